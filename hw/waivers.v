// FuseSoC gives this file to every tool, ahead of the modules. Only Verilator finds anything in it.
// No module of slicecrypt has a delay, so none has a time scale. That is no fault in a design that has one.
`ifdef VERILATOR
`verilator_config
lint_off -rule TIMESCALEMOD -file "*slicecrypt_*.v"
`verilog
`endif
