// GCM's lengths so far. The blocks of text also number the counter blocks.
//
// A whole block is counted once its operation has left the issue stage. So while an operation is there,
// the counts are of the blocks before it.
`default_nettype none

module slicecrypt_gcm_lengths #(
    parameter [0:0] WORD_WIDE = 1'b1
) (
    input  wire         clk,
    input  wire         offered,      // an operation is, to the issue stage,
    input  wire         free,         // which can take it,
    input  wire         pass,         // and does
    input  wire         load,         // these five stand for a cycle before `pass`, in a word-wide engine
    input  wire         saved,        // with `load`: from the two below, and not from zero
    input  wire         count_aad,
    input  wire         count_text,
    input  wire [  3:0] bytes,        // of a short block, or 0
    input  wire [ 31:0] aad_before,   // bytes
    input  wire [ 31:0] text_before,  // blocks
    output wire         too_long,     // there is no counting this block
    output wire [ 31:0] text_blocks,
    output wire [127:0] block         // len(A) || len(C), in bits
);
    wire [27:0] aad_blocks;
    reg [3:0] aad_tail, text_tail;
    reg aad_due, text_due;
    wire aad_full, text_full, clears, loads, aad_step, text_step;

    wire whole = bytes == 4'd0;

    // In a block-wide engine `pass` is late. An operation that loads takes no data, so it waits only for `free`.
    wire moves = WORD_WIDE ? pass : free, may_load = WORD_WIDE ? pass : free && offered;

    // The descriptor stands until the issue stage has read it, so all this can be a cycle after `pass`.
    slicecrypt_stage #(.WIDTH(4), .REGISTERED(WORD_WIDE)) commands (
        .clk(clk), .d({{load && !saved, saved} & {2{may_load}}, {aad_due, text_due} & {2{moves}}}),
        .q({clears, loads, aad_step, text_step})
    );

    // A message has at most 2^32 - 2 blocks of text, and 2^28 - 1 whole ones of AAD.
    slicecrypt_stage #(.REGISTERED(WORD_WIDE)) limits (
        .clk(clk), .q(too_long),
        .d(count_text && text_full && text_blocks[2] && (text_blocks[1] || text_blocks[0] && text_due)
           || count_aad && whole && aad_full && &aad_blocks[2:1] && (aad_blocks[0] || aad_due))
    );

    assign block = {29'd0, aad_blocks, aad_tail, 3'd0, 25'd0, text_blocks, text_tail, 3'd0};

    slicecrypt_wide_counter #(.BITS(28), .LATE(WORD_WIDE)) aad (
        .clk(clk), .clear(clears), .load(loads), .start(aad_before[31:4]), .step(aad_step),
        .count(aad_blocks), .nearly_full(aad_full)
    );

    slicecrypt_wide_counter #(.BITS(32), .LATE(WORD_WIDE)) text (
        .clk(clk), .clear(clears), .load(loads), .start(text_before), .step(text_step),
        .count(text_blocks), .nearly_full(text_full)
    );

    always @(posedge clk) begin
        if (moves) {aad_due, text_due} <= {count_aad, count_text} & {2{whole && (WORD_WIDE || pass)}};

        if (pass) begin
            aad_tail <= aad_before[3:0] & {4{saved}} | bytes & {4{count_aad}} | aad_tail & {4{!load}};
            text_tail <= bytes & {4{count_text}} | text_tail & {4{!load}};
        end
    end
endmodule

`default_nettype wire
