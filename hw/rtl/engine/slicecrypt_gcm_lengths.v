// GCM's lengths so far. The blocks of text also number the counter blocks.
`default_nettype none

module slicecrypt_gcm_lengths #(
    parameter [0:0] WORD_WIDE = 1'b1
) (
    input  wire         clk,
    input  wire         pass,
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
    wire aad_full, text_full, loads, from_saved, whole_aad, whole_text;

    slicecrypt_stage #(.WIDTH(4), .REGISTERED(WORD_WIDE)) decoded (
        .clk(clk), .d({load, saved, count_aad && bytes == 4'd0, count_text && bytes == 4'd0}),
        .q({loads, from_saved, whole_aad, whole_text})
    );

    assign too_long = count_text && text_full && &text_blocks[3:1] || count_aad && bytes == 4'd0 && aad_full && &aad_blocks[3:0];
    assign block = {29'd0, aad_blocks, aad_tail, 3'd0, 25'd0, text_blocks, text_tail, 3'd0};

    slicecrypt_block_count #(.BITS(28)) aad (
        .clk(clk), .enable(pass), .load(loads), .start(aad_before[31:4] & {28{from_saved}}), .step(whole_aad),
        .count(aad_blocks), .nearly_full(aad_full)
    );

    slicecrypt_block_count #(.BITS(32)) text (
        .clk(clk), .enable(pass), .load(loads), .start(text_before & {32{from_saved}}), .step(whole_text),
        .count(text_blocks), .nearly_full(text_full)
    );

    always @(posedge clk)
        if (pass) begin
            if (loads || count_aad) aad_tail <= loads ? aad_before[3:0] & {4{from_saved}} : bytes;
            if (loads || count_text) text_tail <= loads ? 4'd0 : bytes;
        end
endmodule

`default_nettype wire
