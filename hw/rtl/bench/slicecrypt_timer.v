// Counts the cycles in which one chosen signal is high: one counter for all of the benchmark's figures.
`default_nettype none

module slicecrypt_timer (
    input  wire        clk,
    input  wire        clear,
    input  wire [ 1:0] source,
    input  wire        benchmark,
    input  wire        key_setup,
    input  wire        latency,
    output wire [31:0] count
);
    `include "slicecrypt_registers.vh"

    reg tick;

    always @(posedge clk) begin
        tick <= source == TIME_CLOCK | source == TIME_BENCHMARK & benchmark
            | source == TIME_KEY_SETUP & key_setup | source == TIME_LATENCY & latency;
    end

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_wide_counter #(.LATE(1'b1)) counter (
        .clk(clk), .clear(clear), .load(1'b0), .start(32'd0), .step(tick), .count(count), .nearly_full()
    );
    /* verilator lint_on PINCONNECTEMPTY */
endmodule

`default_nettype wire
