# Builds slicecrypt.bit from the scripts that FuseSoC wrote:  vivado -mode batch -source build.tcl
cd [file dirname [file normalize [info script]]]
file delete slicecrypt.bit
source slicecrypt.tcl
# Vivado shows a run's messages only while that run is waited for.
source slicecrypt_synth.tcl
if {[get_property PROGRESS [get_runs synth_1]] ne "100%"} {
    puts "ERROR: synthesis failed"
    exit 1
}
source slicecrypt_run.tcl
