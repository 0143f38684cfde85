# Runs on the routed design, and stops the run before a bitstream is written.
# With no clock Vivado still says that all constraints are met, so the clock is looked for first.
if {[llength [get_clocks -quiet]] == 0} {
    error "no clock is constrained, so there is no bitstream"
}
set summary [report_timing_summary -no_detailed_paths -return_string]
if {![string match "*All user specified timing constraints are met*" $summary]} {
    error "timing is not met, so there is no bitstream: lower the clock"
}

# The slices of each core with its engine, for `slicecrypt bench`. The bitstream does not depend on them.
catch {
    foreach cell [get_cells -hierarchical -filter {ORIG_REF_NAME == slicecrypt_packets || REF_NAME == slicecrypt_packets}] {
        if {[regexp {window\[(\d)\]} [get_property NAME $cell] -> number]} {
            report_utilization -cells $cell -file engine_${number}_utilization.rpt
        }
    }
}
