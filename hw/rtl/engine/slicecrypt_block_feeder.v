// Gathers a block from words, in one register, for a 128-bit core that takes its blocks evenly.
//
// In CBC encryption the core's answer is added straight into that register, before or after the next text,
// so the next block can enter in the cycle after it.
`default_nettype none

module slicecrypt_block_feeder #(
    parameter       IN_FLIGHT = 1,
    parameter [0:0] FEEDBACK  = 1'b1
) (
    input  wire         clk,
    input  wire         clear,
    // A block is claimed, and its four words follow
    output wire         room,
    input  wire         claim,
    input  wire         feedback,    // the next block may need its answer
    input  wire         chained,     // it needs the last one's
    input  wire [  3:0] slot,
    input  wire         push,
    input  wire [ 31:0] word,
    // The core
    input  wire         hold,        // its key is being changed
    output reg          in_valid,
    input  wire         in_ready,
    output reg  [127:0] in_data,
    output reg  [  3:0] in_slot,
    input  wire         out_valid,
    /* verilator lint_off UNUSED */
    input  wire [127:0] out_data,
    /* verilator lint_on UNUSED */
    output wire         empty,       // no block waits here
    output wire         drained      // and none is in the core
);
    `include "slicecrypt_functions.vh"

    reg [4:0] lanes;  // one-hot: the word that comes next, or that all are there
    reg claimed, entered, left, alone, awaiting;
    wire in_core;

    wire enters = in_valid && in_ready;
    wire loaded = lanes[4] || lanes[3] && push;
    wire answered = awaiting && out_valid;

    assign room = !claimed;
    assign empty = !claimed;
    assign drained = !in_core && !entered;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_counter #(.BITS(log2_up(IN_FLIGHT + 2))) blocks (
        .clk(clk), .clear(clear), .up(entered), .down(left), .count(), .any(in_core)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    // A block whose answer is needed goes through the core alone, so that the next answer is its own.
    always @(posedge clk) begin
        if (claim) {alone, in_slot} <= {FEEDBACK && feedback, slot};

        if (clear) begin
            lanes <= 5'd1;
            {claimed, in_valid, entered, left, awaiting} <= 5'd0;
        end else begin
            lanes <= {lanes[3:0], 1'b0} & {5{push}} | lanes & {5{!push && !entered}} | {4'd0, entered};
            claimed <= claim || claimed && !enters;
            in_valid <= in_valid && !in_ready || !in_valid && loaded && !entered && !hold && (!alone || !in_core || answered);
            entered <= enters;
            left <= out_valid;
            awaiting <= enters && alone || awaiting && !out_valid && !(claim && !chained);
        end
    end

    genvar n;
    generate
        if (FEEDBACK) begin : accumulate
            reg restart;

            always @(posedge clk) restart <= enters || claim && !chained;

            for (n = 0; n < 4; n = n + 1) begin : lane
                always @(posedge clk)
                    in_data[32*n+:32] <= in_data[32*n+:32] & {32{!restart}} ^ word & {32{push && lanes[n]}}
                        ^ out_data[32*n+:32] & {32{answered}};
            end
        end else begin : shift
            always @(posedge clk) if (push) in_data <= {word, in_data[127:32]};
        end
    endgenerate
endmodule

`default_nettype wire
