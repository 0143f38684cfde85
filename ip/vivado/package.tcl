# Packages slicecrypt_axil for Vivado's block designer:
#
#   vivado -mode batch -source ip/vivado/package.tcl [-tclargs FOLDER [PART]]
#
# Then add FOLDER, by default build/ip, to the IP repositories of your project.

set here [file dirname [file normalize [info script]]]
set rtl [file normalize [file join $here .. .. hw rtl]]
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

create_project -force -part $part slicecrypt_packaging [file join $repository .packaging]
add_files -norecurse [concat [files_under $rtl *.v] [files_under $rtl *.vh]]
set_property include_dirs [list [file join $rtl include]] [current_fileset]
set_property top slicecrypt_axil [current_fileset]
update_compile_order -fileset sources_1

# The three buses, the clock and the reset are inferred from their ports' names.
ipx::package_project -root_dir [file join $repository slicecrypt_axil] \
    -vendor slicecrypt -library user -taxonomy /UserIP -import_files -set_current true -force
set ip [ipx::current_core]
set_property name slicecrypt_axil $ip
set_property version [join [lrange [split $version .] 0 1] .] $ip
set_property display_name "slicecrypt AES" $ip
set_property description "AES in ECB, CBC, CTR, GCM and XTS, with AXI4-Lite registers and AXI4-Stream data" $ip
set_property supported_families {
    artix7 Production artix7l Production spartan7 Production kintex7 Production virtex7 Production
    zynq Production zynquplus Production
} $ip

# Vivado imports only the files that the default core uses. The drop-down needs those of every core.
foreach group [ipx::get_file_groups -of_objects $ip] {
    if {![regexp {(synthesis|simulation)$} [get_property name $group]]} continue
    foreach path [files_under $rtl *.v] {
        set name src/[file tail $path]
        if {[llength [ipx::get_files $name -of_objects $group]] == 0} {
            file copy -force $path [file join $repository slicecrypt_axil $name]
            set_property type verilogSource [ipx::add_file $name $group]
        }
    }
}

# An IP is synthesized without its project's macros, so the copies that test for ours define it themselves.
foreach path [files_under $rtl *.v] {
    set original [open $path rb]
    set text [read $original]
    close $original
    if {[string match {*`ifdef SLICECRYPT_XC7*} $text]} {
        set copy [open [file join $repository slicecrypt_axil src [file tail $path]] wb]
        puts -nonewline $copy "`ifndef SLICECRYPT_XC7\n`define SLICECRYPT_XC7\n`endif\n$text"
        close $copy
    }
}

foreach bus {s_axil s_axis m_axis} {
    ipx::associate_bus_interfaces -busif $bus -clock aclk $ip
}
foreach bus {s_axis m_axis} {
    set_property enablement_dependency {$STREAM != 0} [ipx::get_bus_interfaces $bus -of_objects $ip]
}
if {[llength [ipx::get_bus_interfaces irq -of_objects $ip]] == 0} {
    ipx::infer_bus_interface irq xilinx.com:signal:interrupt_rtl:1.0 $ip
}
set_property value LEVEL_HIGH [ipx::add_bus_parameter SENSITIVITY [ipx::get_bus_interfaces irq -of_objects $ip]]

ipx::remove_all_memory_map $ip
set map [ipx::add_memory_map s_axil $ip]
set_property slave_memory_map_ref s_axil [ipx::get_bus_interfaces s_axil -of_objects $ip]
set block [ipx::add_address_block registers $map]
set_property -dict {range 4096 width 32 usage register access read-write} $block
foreach {name offset access} $registers {
    set_property -dict [list address_offset $offset size 32 access $access] [ipx::add_register $name $block]
}

foreach {name title choices} [list \
    CORE "Cipher core" [join $cores] \
    STREAM_WIDTH "Stream width" {32 64 128} \
    STREAM "Stream ports" {0 1} \
    DATA_REGISTERS "Data registers" {0 1} \
    BENCHMARK "Benchmark and timer" {0 1} \
] {
    set_property -dict [list value_validation_type list value_validation_list $choices] \
        [ipx::get_user_parameters $name -of_objects $ip]
    set_property -dict [list widget comboBox display_name $title] [ipgui::get_guiparamspec -name $name -component $ip]
}
set_property -dict [list value_validation_type pairs value_validation_pairs [join $mode_choices]] \
    [ipx::get_user_parameters MODES -of_objects $ip]
set_property -dict {widget comboBox display_name Modes} [ipgui::get_guiparamspec -name MODES -component $ip]
# These only fill the identity registers of a slicecrypt board.
foreach name {BOARD SIMULATED SOURCE_HASH FRAME_BYTES WINDOW_BYTES START_BAUD} {
    ipgui::remove_param -component $ip [ipgui::get_guiparamspec -name $name -component $ip]
}

ipx::create_xgui_files $ip
ipx::update_checksums $ip
ipx::check_integrity $ip
ipx::save_core $ip
close_project
puts "Add $repository to the IP repositories of your project."
