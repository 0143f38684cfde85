# Maps, places and routes each core alone, with no pads:  xtclsh core.tcl
# The area is that of the bare core, once mapped. The clock is that of the core with a register on each port,
# so that every path is timed.
set here [file dirname [file normalize [info script]]]
source [file join $here core_settings.tcl]

# Runs one top up to a step, in a folder of its own.
proc implement {top files step} {
    global here part folder sources
    set place [file join $here core_runs $top]
    file delete -force $place
    file mkdir $place
    cd $place
    project new $top
    foreach {name value} $part { project set $name $value }
    source [file join $here $folder the-flow options.tcl]
    project set "Verilog Include Directories" ../../$folder -process "Synthesize - XST"
    foreach name [concat $sources $files] { xfile add ../../$name }
    project set top $top
    project set "Add I/O Buffers" false -process "Synthesize - XST"
    project set "Trim Unconnected Signals" false -process "Map"
    if {![process run $step]} {
        puts "ERROR: the step \"$step\" failed"
        exit 1
    }
    project close
    cd $here
    return $place
}

foreach {top utilization timing bare} $cores {
    file delete [file join $here $utilization] [file join $here $timing]
    set mapped [implement $bare $top.v "Map"]
    set routed [implement $top [list $top.v $top.ucf] "Generate Post-Place & Route Static Timing"]
    file copy [file join $mapped ${bare}_map.mrp] $utilization
    file copy [file join $routed $top.twr] $timing
}
