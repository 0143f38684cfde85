// Offers the chaining value itself to a 128-bit core, in a build whose only block is that: CTR alone.
// It saves a register for the block. The operation starts, and turns the counter, once the core has taken it.
`default_nettype none

module slicecrypt_direct_feeder #(
    parameter IN_FLIGHT = 1
) (
    input  wire clk,
    input  wire clear,
    input  wire wanted,   // an operation with a block waits, and the finisher has room for its answer
    output reg  room,     // its block has gone in
    input  wire claim,    // it starts
    input  wire hold,     // the core's key is being changed
    output reg  in_valid,
    input  wire in_ready,
    input  wire out_valid,
    output wire empty,
    output wire drained
);
    `include "slicecrypt_functions.vh"

    reg entered, left;
    wire in_core;

    wire enters = in_valid && in_ready;

    assign empty = !in_valid;
    assign drained = !in_core && !entered;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_counter #(.BITS(log2_up(IN_FLIGHT + 2))) blocks (
        .clk(clk), .clear(clear), .up(entered), .down(left), .count(), .any(in_core)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    always @(posedge clk)
        if (clear) begin
            {in_valid, room, entered, left} <= 4'd0;
        end else begin
            in_valid <= wanted && !hold && !room && !enters;
            room <= enters || room && !claim;
            entered <= enters;
            left <= out_valid;
        end
endmodule

`default_nettype wire
