# C simulation, synthesis, co-simulation and export, into the folder slicecrypt_hls_STYLE under the present one:
#
#   vitis_hls -f run.tcl                  up to 2024
#   vitis-run --mode hls --tcl run.tcl    from then on
#
# vitis-run passes no arguments, so the settings come from the environment. docs/hls.md lists them.
# Releases up to 2021.2 fail at the export unless they have AMD's date patch (answer record 76960).

proc setting {name default} {
    return [expr {[info exists ::env($name)] ? $::env($name) : $default}]
}

proc require {name words choices} {
    foreach word $words {
        if {$word ni $choices} {
            puts "ERROR: $name takes $choices, and not $word"
            exit 2
        }
    }
}

set here [file dirname [file normalize [info script]]]
set style [setting HLS_STYLE ttable]
set steps [regexp -all -inline {[^ ,]+} [setting HLS_STEPS {csim csynth cosim export}]]
require HLS_STYLE [list $style] {ttable composite}
require HLS_STEPS $steps {csim csynth cosim export impl}
set project [file normalize slicecrypt_hls_$style]

open_project -reset slicecrypt_hls_$style
file delete [file join $project slicecrypt.json]
set_top slicecrypt_hls
set source [list [file join $here slicecrypt_hls.cpp]]
if {$style eq "composite"} {
    add_files $source -cflags -DSLICECRYPT_COMPOSITE_FIELD
} else {
    add_files $source
}
add_files -tb [list [file join $here testbench.cpp] [file join $here vectors.txt]]
open_solution -reset -flow_target vivado solution
set_part [setting HLS_PART xc7a35tcpg236-1]
create_clock -period [setting HLS_PERIOD 10]

if {"csim" in $steps} { csim_design }
if {[llength [lsearch -all -not -exact $steps csim]]} { csynth_design }
if {"cosim" in $steps} {
    cosim_design -rtl verilog
    # The report that stays is of this run, whose longest packet has 256 blocks more than its shortest.
    cosim_design -rtl verilog -argv --timed
    set record [open [file join $project slicecrypt.json] w]
    puts $record "{\"format_version\": 1, \"style\": \"$style\", \"timed_blocks\": 256}"
    close $record
}
if {"impl" in $steps} {
    export_design -flow impl -format ip_catalog -rtl verilog -vendor slicecrypt
} elseif {"export" in $steps} {
    export_design -format ip_catalog -rtl verilog -vendor slicecrypt
}
exit 0
