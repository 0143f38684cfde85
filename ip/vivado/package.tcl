# Packages slicecrypt_axil and slicecrypt_axil_two_clocks for Vivado's block designer:
#
#   vivado -mode batch -source ip/vivado/package.tcl [-tclargs FOLDER [PART]]
#
# Then add FOLDER, by default build/ip, to the IP repositories of your project.

set here [file dirname [file normalize [info script]]]
set root [file normalize [file join $here .. ..]]
set rtl [file join $root hw rtl]
source [file join $here settings.tcl]

set repository [file normalize [expr {$argc > 0 ? [lindex $argv 0] : "build/ip"}]]
set part [expr {$argc > 1 ? [lindex $argv 1] : "xc7a35tcpg236-1"}]

proc files_under {folder pattern} {
    set found [lsort [glob -nocomplain -types f -directory $folder $pattern]]
    foreach inner [lsort [glob -nocomplain -types d -directory $folder *]] {
        set found [concat $found [files_under $inner $pattern]]
    }
    return $found
}

set sources [concat [files_under $rtl *.vh] [files_under $rtl *.v]]

# The buses, the clocks and the resets are inferred from their ports' names.
proc begin_package {top title constraints} {
    global repository part rtl sources version
    create_project -force -part $part slicecrypt_packaging [file join $repository .packaging]
    add_files -norecurse [concat $sources $constraints]
    set_property include_dirs [list [file join $rtl include]] [current_fileset]
    set_property top $top [current_fileset]
    update_compile_order -fileset sources_1

    ipx::package_project -root_dir [file join $repository $top] \
        -vendor slicecrypt -library user -taxonomy /UserIP -import_files -set_current true -force
    set ip [ipx::current_core]
    set_property name $top $ip
    set_property version [join [lrange [split $version .] 0 1] .] $ip
    set_property display_name $title $ip
    set_property description \
        "AES in ECB, CBC, CTR, GCM, XTS, CCM and CMAC, with AXI4-Lite registers and AXI4-Stream data" $ip
    set_property supported_families {
        artix7 Production artix7l Production spartan7 Production kintex7 Production virtex7 Production
        zynq Production zynquplus Production
    } $ip
    return $ip
}

# An IP is synthesized without its project's macros, so a copy that tests for ours defines it itself.
proc copy_source {path copy} {
    set original [open $path rb]
    set text [read $original]
    close $original
    if {[regexp {`(ifn?def|elsif) SLICECRYPT_XC7} $text]} {
        set text "`ifndef SLICECRYPT_XC7\n`define SLICECRYPT_XC7\n`endif\n$text"
    }
    set written [open $copy wb]
    puts -nonewline $written $text
    close $written
}

# Vivado imports only the files that the default parameters reach. The drop-downs need all of them.
proc add_all_sources {ip folder} {
    global sources
    foreach path $sources { copy_source $path [file join $folder src [file tail $path]] }
    foreach group [ipx::get_file_groups -of_objects $ip] {
        if {![regexp {(synthesis|simulation)$} [get_property name $group]]} continue
        foreach path $sources {
            set name src/[file tail $path]
            if {[llength [ipx::get_files $name -of_objects $group]] > 0} continue
            set added [ipx::add_file $name $group]
            set_property type verilogSource $added
            if {[file extension $name] eq ".vh"} { set_property is_include true $added }
        }
    }
}

proc describe_interfaces {ip register_clock} {
    foreach {bus clock} [list s_axil $register_clock s_axis aclk m_axis aclk] {
        ipx::associate_bus_interfaces -busif $bus -clock $clock $ip
    }
    if {$register_clock ne "aclk"} { ipx::associate_bus_interfaces -busif s_axil -clock aclk -remove $ip }
    foreach bus {s_axis m_axis} {
        set_property enablement_dependency {$STREAM != 0} [ipx::get_bus_interfaces $bus -of_objects $ip]
    }
    if {[llength [ipx::get_bus_interfaces irq -of_objects $ip]] == 0} {
        ipx::infer_bus_interface irq xilinx.com:signal:interrupt_rtl:1.0 $ip
    }
    set_property value LEVEL_HIGH [ipx::add_bus_parameter SENSITIVITY [ipx::get_bus_interfaces irq -of_objects $ip]]
}

proc describe_registers {ip} {
    global registers
    ipx::remove_all_memory_map $ip
    set map [ipx::add_memory_map s_axil $ip]
    set_property slave_memory_map_ref s_axil [ipx::get_bus_interfaces s_axil -of_objects $ip]
    set block [ipx::add_address_block registers $map]
    set_property -dict {range 4096 width 32 usage register access read-write} $block
    foreach {name offset access} $registers {
        set_property -dict [list address_offset $offset size 32 access $access] [ipx::add_register $name $block]
    }
}

proc describe_parameters {ip hidden} {
    global cores mode_choices
    foreach {name title choices} [list \
        CORE "Cipher core" [join $cores] \
        STREAM_WIDTH "Stream width" {32 64 128} \
        STREAM "Stream ports" {0 1} \
        DATA_REGISTERS "Data registers" {0 1} \
        BENCHMARK "Benchmark and timer" {0 1} \
    ] {
        set_property -dict [list value_validation_type list value_validation_list $choices] \
            [ipx::get_user_parameters $name -of_objects $ip]
        set_property -dict [list widget comboBox display_name $title] \
            [ipgui::get_guiparamspec -name $name -component $ip]
    }
    set_property -dict [list value_validation_type pairs value_validation_pairs [join $mode_choices]] \
        [ipx::get_user_parameters MODES -of_objects $ip]
    set_property -dict {widget comboBox display_name Modes} [ipgui::get_guiparamspec -name MODES -component $ip]
    foreach name $hidden {
        ipgui::remove_param -component $ip [ipgui::get_guiparamspec -name $name -component $ip]
    }
}

# These only fill the identity registers of a slicecrypt board.
set of_boards {BOARD SIMULATED SOURCE_HASH FRAME_BYTES WINDOW_BYTES START_BAUD ENGINE_HZ BOARD_CORES}
set crossing [list [file join $root constraints two_clocks slicecrypt_two_clocks.xdc]]

foreach {top title register_clock constraints hidden} [list \
    slicecrypt_axil "slicecrypt AES" aclk {} $of_boards \
    slicecrypt_axil_two_clocks "slicecrypt AES, two clocks" s_axil_aclk $crossing {} \
] {
    set ip [begin_package $top $title $constraints]
    add_all_sources $ip [file join $repository $top]
    describe_interfaces $ip $register_clock
    describe_registers $ip
    describe_parameters $ip $hidden
    ipx::create_xgui_files $ip
    ipx::update_checksums $ip
    ipx::check_integrity $ip
    ipx::save_core $ip
    close_project
}
puts "Add $repository to the IP repositories of your project."
