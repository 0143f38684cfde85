// Offers a block to the core in the core's own words, and follows the answers as they come out.
//
// A block whose answer becomes the chaining value goes through the core alone. In CBC encryption the next
// text waits here meanwhile, and meets the chaining value on its way in: one cycle after the answer.
`default_nettype none

module slicecrypt_feeder #(
    parameter       WIDTH     = 128,
    parameter       IN_FLIGHT = 1,
    parameter [0:0] CBC       = 1'b1,
    parameter [0:0] QUEUE     = 1'b0   // a register takes two cycles to refill, and the core can't spare them
) (
    input  wire                 clk,
    input  wire                 clear,
    /* verilator lint_off UNUSED */
    input  wire                 scrub,
    input  wire                 pushing,     // there may be a push in this cycle
    /* verilator lint_on UNUSED */
    input  wire                 push,
    output wire                 room,        // for a push in the next cycle
    input  wire [        127:0] block,
    input  wire [          3:0] block_slot,
    input  wire                 feedback,
    input  wire                 cbc,
    input  wire [        127:0] chain,
    // The core
    input  wire                 keying,      // it is in key setup, or about to be
    output wire                 in_valid,
    input  wire                 in_ready,
    output wire [    WIDTH-1:0] in_data,
    output wire [          3:0] in_slot,
    input  wire                 out_valid,
    // The answer on the core's output. The first word is the top one.
    output wire [128/WIDTH-1:0] answer_word,
    output wire                 answer_ends,
    output wire [128/WIDTH-1:0] capture,
    output reg                  chain_busy,
    output wire                 drained,
    output reg                  working      // from a block's first word in to the next word out
);
    `include "slicecrypt_functions.vh"

    localparam WORDS = 128 / WIDTH, WORD_BITS = WORDS == 1 ? 1 : log2_up(WORDS);
    localparam integer LAST = WORDS - 1;
    localparam [WORD_BITS-1:0] LAST_WORD = LAST[WORD_BITS-1:0];

    wire [127:0] offer;
    wire offered, alone, add_chain, nothing_waits, chained_waits;
    reg feeds_back;  // the block in the core does
    reg capturing;   // the answer that is coming out does
    reg [WORD_BITS-1:0] words_in, words_out;
    wire in_core;

    wire first_in = WORDS == 1 || words_in == 0, last_in = WORDS == 1 || words_in == LAST_WORD;
    wire first_out = WORDS == 1 || words_out == 0, last_out = WORDS == 1 || words_out == LAST_WORD;
    wire enters = in_valid && first_in && in_ready;
    wire moves = enters || !first_in;
    wire [127:0] sum = offer ^ chain & {128{CBC && add_chain}};
    wire [WORD_BITS-1:0] from_bottom = LAST_WORD & ~words_in;

    assign in_valid = offered && !keying && !(first_in && alone && in_core);
    assign in_data = sum[from_bottom*WIDTH+:WIDTH];
    assign answer_word = 1 << (LAST_WORD & ~words_out);
    assign answer_ends = out_valid && last_out;
    assign capture = answer_word & {WORDS{out_valid && (first_out ? feeds_back : capturing)}};
    assign drained = nothing_waits && !in_core && first_out;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_counter #(.BITS(log2_up(IN_FLIGHT + 2))) blocks (
        .clk(clk), .clear(clear), .up(enters), .down(out_valid && first_out), .count(), .any(in_core)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    generate
        if (QUEUE) begin : queue
            wire [2:0] level;
            reg [127:0] pushed_block;
            reg pushed, has_room, chained;

            assign room = has_room;
            assign chained_waits = chained;

            slicecrypt_ring_buffer #(.BITS(3)) blocks (
                .clk(clk), .clear(clear), .scrub(scrub), .lanes(1'b1), .push(pushed), .in_data(pushed_block),
                .pop(moves && last_in), .out_data(offer)
            );

            slicecrypt_fifo #(.WIDTH(6), .BITS(3)) kinds (
                .clk(clk), .clear(clear), .scrub(scrub), .push(push), .in_data({block_slot, feedback, cbc}),
                .valid(offered), .pop(moves && last_in), .out_data({in_slot, alone, add_chain}),
                .level(level), .empty(nothing_waits)
            );

            always @(posedge clk) begin
                pushed <= push && !clear;
                pushed_block <= block;
                has_room <= !clear && level < 3'd3;
                chained <= !clear && (push && feedback || chained && !nothing_waits);
            end
        end else begin : register
            reg [127:0] held;
            reg [5:0] kind;
            reg full;

            assign {offer, in_slot, alone, add_chain} = {held, kind};
            assign offered = full;
            assign room = !full && !pushing;
            assign nothing_waits = !full;
            assign chained_waits = full && alone;

            always @(posedge clk) begin
                if (!full) {held, kind} <= {block, block_slot, feedback, cbc};
                full <= !clear && (push || full && !(moves && last_in));
            end
        end
    endgenerate

    always @(posedge clk)
        if (clear) begin
            words_in <= {WORD_BITS{1'b0}};
            words_out <= {WORD_BITS{1'b0}};
            feeds_back <= 1'b0;
            capturing <= 1'b0;
            chain_busy <= 1'b0;
            working <= 1'b0;
        end else begin
            if (moves) words_in <= words_in + 1'b1;
            if (out_valid) words_out <= words_out + 1'b1;
            feeds_back <= enters && alone || feeds_back && !(out_valid && first_out);
            capturing <= out_valid && !last_out && (first_out ? feeds_back : capturing);
            chain_busy <= push && feedback || chained_waits || feeds_back || capturing;
            working <= working ? !out_valid : enters;
        end
endmodule

`default_nettype wire
