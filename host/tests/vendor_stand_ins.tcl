# Stands in for Vivado, ISE and Vitis HLS under tclsh:  tclsh vendor_stand_ins.tcl TOOL SCRIPT [ARGUMENT...]
#
# Each call goes to $STAND_INS/calls, as words between tabs. A command or an option that is not listed here
# is an error, as is a file that does not exist. Reports are made from the templates in $STAND_INS.

# command {least and most plain arguments} {options; one that takes a value ends in =}
set commands(vivado) {
    create_project {1 2} {-force -part=}
    close_project {0 0} {}
    current_project {0 0} {}
    current_fileset {0 0} {}
    current_design {0 0} {}
    current_run {0 0} {}
    get_filesets {1 1} {}
    get_runs {1 1} {}
    get_ports {1 1} {}
    get_cells {0 1} {-hierarchical -regexp -filter=}
    get_pins {0 1} {-hierarchical -filter=}
    get_clocks {0 1} {-quiet -of_objects=}
    get_timing_paths {0 0} {-setup}
    set_max_delay {1 1} {-datapath_only -from= -to=}
    write_checkpoint {1 1} {-force}
    open_checkpoint {1 1} {}
    create_pblock {1 1} {}
    resize_pblock {1 1} {-add=}
    add_cells_to_pblock {2 2} {}
    get_iobanks {1 1} {}
    set_property {1 3} {-dict=}
    get_property {2 2} {}
    list_property {1 2} {}
    add_files {1 1} {-norecurse}
    update_compile_order {0 0} {-fileset=}
    read_verilog {1 1} {}
    read_xdc {1 1} {-mode=}
    create_clock {1 1} {-name= -period=}
    set_false_path {0 0} {-from= -to=}
    launch_runs {1 1} {-to_step=}
    wait_on_run {1 1} {}
    reset_runs {1 1} {}
    synth_design {0 0} {-mode= -top= -part= -include_dirs=}
    opt_design {0 0} {}
    place_design {0 0} {}
    phys_opt_design {0 0} {}
    route_design {0 0} {}
    report_utilization {0 0} {-cells= -file=}
    report_timing_summary {0 0} {-file= -no_detailed_paths -return_string}
    open_hw_manager {0 0} {}
    connect_hw_server {0 0} {}
    disconnect_hw_server {0 0} {}
    get_hw_targets {0 1} {}
    current_hw_target {1 1} {}
    open_hw_target {0 0} {}
    close_hw_target {0 0} {}
    get_hw_devices {0 0} {}
    current_hw_device {0 1} {}
    program_hw_devices {1 1} {}
    ipx::package_project {0 0} {-root_dir= -vendor= -library= -taxonomy= -import_files -set_current= -force}
    ipx::current_core {0 0} {}
    ipx::get_file_groups {0 1} {-of_objects=}
    ipx::get_files {1 1} {-of_objects=}
    ipx::add_file {2 2} {}
    ipx::associate_bus_interfaces {1 1} {-busif= -clock= -remove}
    ipx::get_bus_interfaces {1 1} {-of_objects=}
    ipx::infer_bus_interface {3 3} {}
    ipx::add_bus_parameter {2 2} {}
    ipx::remove_all_memory_map {1 1} {}
    ipx::add_memory_map {2 2} {}
    ipx::add_address_block {2 2} {}
    ipx::add_register {2 2} {}
    ipx::get_user_parameters {1 1} {-of_objects=}
    ipx::create_xgui_files {1 1} {}
    ipx::update_checksums {1 1} {}
    ipx::check_integrity {1 1} {}
    ipx::save_core {1 1} {}
    ipgui::get_guiparamspec {0 0} {-name= -component=}
    ipgui::remove_param {1 1} {-component=}
}
set commands(ise) {
    project {1 3} {-process=}
    xfile {2 3} {}
    process {2 2} {}
}
set commands(hls) {
    open_project {1 1} {-reset}
    set_top {1 1} {}
    add_files {1 1} {-tb -cflags=}
    open_solution {1 1} {-reset -flow_target=}
    set_part {1 1} {}
    create_clock {0 0} {-period=}
    csim_design {0 0} {}
    csynth_design {0 0} {}
    cosim_design {0 0} {-rtl= -argv=}
    export_design {0 0} {-flow= -format= -rtl= -vendor=}
}

namespace eval ipx {}
namespace eval ipgui {}
namespace eval stand_in {
    variable state
    array set state {PROGRESS 0% clocks {} top "" part "" project ""}

    proc save {path text {mode w}} {
        file mkdir [file dirname $path]
        set channel [open $path $mode]
        puts $channel $text
        close $channel
    }

    proc report {template {command ""}} {
        variable state
        set channel [open [file join $::env(STAND_INS) $template]]
        set text [read $channel]
        close $channel
        return [string map [list @TOP@ $state(top) @PART@ $state(part) @COMMAND@ $command] $text]
    }

    proc must_exist {paths} {
        foreach path $paths {
            if {![file isfile $path]} { error "$path does not exist" }
        }
    }

    proc call {name counts known words} {
        save [file join $::env(STAND_INS) calls] [string map {\n " "} [join [linsert $words 0 $name] \t]] a
        set plain {}
        set options {}
        for {set i 0} {$i < [llength $words]} {incr i} {
            set word [lindex $words $i]
            if {"$word=" in $known} {
                dict set options $word [lindex $words [incr i]]
            } elseif {$word in $known} {
                dict set options $word 1
            } elseif {[regexp {^-[a-z_]+$} $word]} {
                error "$name has no option $word"
            } else {
                lappend plain $word
            }
        }
        if {[llength $plain] < [lindex $counts 0] || [llength $plain] > [lindex $counts 1]} {
            error "$name can't take the arguments $plain"
        }
        return [act $name $plain $options "$name $words"]
    }

    # The report of a failed timing is given only as often as the file `failures` says, if there is one.
    proc board_timing {} {
        set path [file join $::env(STAND_INS) failures]
        if {[file exists $path]} {
            set left [report failures]
            save $path [expr {$left - 1}]
            if {$left == 0} { file copy -force [file join $::env(STAND_INS) later_timing] [file join $::env(STAND_INS) timing] }
        }
        return [report timing report_timing_summary]
    }

    proc implement {} {
        variable state
        set run $state(project).runs/impl_1/$state(top)
        save ${run}_utilization_placed.rpt [report board_utilization report_utilization]
        save ${run}_timing_summary_routed.rpt [board_timing]
        set state(DIRECTORY) [file normalize [file dirname $run]]
        set project_folder [pwd]
        cd $state(DIRECTORY)
        set failed [expr {[info exists state(STEPS.WRITE_BITSTREAM.TCL.PRE)]
            && [catch {uplevel #0 [list source $state(STEPS.WRITE_BITSTREAM.TCL.PRE)]} message]}]
        cd $project_folder
        if {$failed} { return [puts "ERROR: $message"] }
        save $run.bit "$state(top);UserID=0XFFFFFFFF"
        set state(PROGRESS) 100%
    }

    proc act {name plain options line} {
        variable state
        lassign $plain first second third
        switch -- $name {
            create_project { set state(project) $first }
            current_project { return $state(project) }
            add_files - read_verilog { must_exist $first }
            read_xdc { uplevel #0 [list source $first] }
            create_clock {
                lappend state(clocks) $first
                set state(PERIOD) [dict get $options -period]
            }
            get_clocks { return [expr {[dict exists $options -of_objects] ? [dict get $options -of_objects] : $state(clocks)}] }
            get_pins { return [dict get $options -filter] }
            get_cells {
                if {[string match *slicecrypt_packets* $line]} {
                    return [list {top/cores/window[0].built.aes/engine} {top/cores/window[1].built.aes/engine}]
                }
            }
            write_checkpoint { save $first $state(top) }
            open_checkpoint {
                must_exist [list $first]
                set state(room) Inf
            }
            resize_pblock {
                scan [dict get $options -add] SLICE_X%dY%d:SLICE_X%dY%d left bottom right top
                set state(room) [expr {($right - $left + 1) * ($top - $bottom + 1)}]
            }
            place_design { if {$state(room) < [report core_slices]} { error "the pblock is too small" } }
            set_property { if {![dict exists $options -dict]} { set state($first) $second } }
            get_property {
                if {$first eq "PART"} { return $::env(STAND_IN_DEVICE) }
                if {$first eq "NEEDS_REFRESH"} { return 0 }
                if {$first eq "PROGRESS" && $second eq "synth_1"} { return [lindex [array get state SYNTHESIS] 1] }
                if {$first eq "SLACK"} { return [expr {$state(PERIOD) - [report core_period]}] }
                return [expr {[string tolower $first] eq "name" ? $second : $state($first)}]
            }
            launch_runs { if {$first eq "impl_1"} implement }
            wait_on_run {
                if {$first eq "synth_1"} {
                    puts [set log [report synthesis]]
                    if {![string match ERROR* $log]} { set state(SYNTHESIS) 100% }
                }
            }
            synth_design { array set state [list top [dict get $options -top] part [dict get $options -part]] }
            report_utilization { save [dict get $options -file] [report [regsub {(_\d)?_utilization.rpt} [dict get $options -file] _utilization] $line] }
            report_timing_summary {
                if {![dict exists $options -file]} { return [report timing] }
                save [dict get $options -file] [report core_timing $line]
            }
            ipx::package_project {
                unset -nocomplain state(irq)
                set state(root) [dict get $options -root_dir]
                file mkdir [file join $state(root) src]
            }
            ipx::get_file_groups {
                return {xilinx_anylanguagesynthesis xilinx_anylanguagebehavioralsimulation xilinx_xpgui}
            }
            ipx::get_files { return {} }
            ipx::add_file { must_exist [list [file join $state(root) $first]] }
            ipx::get_bus_interfaces { return [expr {$first eq "irq" && ![info exists state(irq)] ? {} : $first}] }
            ipx::infer_bus_interface { set state($first) 1 }
            project { if {$first eq "set"} { set state([string map {device part} $second]) $third } }
            xfile { if {$first eq "add"} { must_exist [list $second] } else { error "$second is not in the project" } }
            process {
                save $state(top)_map.mrp [report ise_map]
                save $state(top).twr [report ise_timing]
                if {$second eq "Generate Programming File"} { save $state(top).bit "$state(top).ncd;HW_TIMEOUT=FALSE" }
                return true
            }
        }
        return [expr {[llength $plain] ? $first : $name}]
    }
}

set argv [lassign $argv stand_in::tool stand_in::script]
set argc [llength $argv]
foreach {name counts known} $commands($stand_in::tool) {
    proc $name args "stand_in::call [list $name $counts $known] \$args"
}
unset commands name counts known
if {[catch {source $stand_in::script} message]} {
    puts "ERROR: $message"
    exit 1
}
