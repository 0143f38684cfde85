# Places and routes each core alone, out of context:  vivado -mode batch -source core.tcl
# Its top puts a register on each port, so that every path is timed, and only the core's cells are counted.
#
# Left alone, Vivado spreads a design over the empty die, and stops once it meets its clock. So a pblock holds
# the core to about the slices of its saved route, and a few runs search for the least period.
cd [file dirname [file normalize [info script]]]
source core_settings.tcl

set runs 3
set first_room 1.1
set widening 1.2
set widenings 4
set eagerness 0.93

# A square of slices at the bottom of the die, round its first column of block RAM.
proc confine {slices} {
    set height [expr {int(ceil(sqrt($slices)))}]
    set width [expr {2 * int(ceil($slices / 2.0 / $height))}]
    set left [expr {max(0, 8 - $width / 4 * 2)}]
    set pblock [create_pblock core_area]
    resize_pblock $pblock -add SLICE_X${left}Y0:SLICE_X[expr {$left + $width - 1}]Y[expr {$height - 1}]
    add_cells_to_pblock $pblock \
        [get_cells -hierarchical -filter {IS_PRIMITIVE && NAME =~ core/* && REF_NAME !~ RAMB*}]
}

# Gives the setup slack. With no slices there is no pblock.
proc implement {checkpoint period slices} {
    open_checkpoint $checkpoint
    create_clock -name clk -period $period [get_ports clk]
    if {$slices > 0} { confine $slices }
    place_design
    phys_opt_design
    route_design
    return [get_property SLACK [get_timing_paths -setup]]
}

file mkdir core_runs
foreach {top utilization timing slices period shortest} $cores {
    file delete $utilization $timing
    read_verilog [concat $sources $top.v]
    read_xdc -mode out_of_context $top.xdc
    synth_design -mode out_of_context -top $top -part $part -include_dirs $folder
    opt_design
    write_checkpoint -force core_runs/$top.dcp
    close_project

    set room [expr {$first_room * $slices}]
    set widened 0
    set best Inf
    for {set run 0} {$run < $runs} {incr run} {
        while {[catch {implement core_runs/$top.dcp $period $room} slack]} {
            if {$room == 0} { error $slack }
            catch close_project
            set room [expr {[incr widened] > $widenings ? 0 : $widening * $room}]
        }
        set reached [expr {$period - $slack}]
        if {$reached < $best} {
            set best $reached
            report_utilization -cells [get_cells core] -file $utilization
            report_timing_summary -file $timing
        }
        close_project
        if {$best <= $shortest} break
        set next [expr {$slack >= 0 ? $eagerness * $best : ($period + $best) / 2}]
        set period [format %.3f [expr {max($shortest, $next)}]]
    }
}
