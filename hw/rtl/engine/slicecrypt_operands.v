// The blocks that are neither text nor chaining value: the IV, and those that a mode forms from its lengths.
// A word of the one that the operation names is there a cycle later.
`default_nettype none

module slicecrypt_operands #(
    parameter [7:0] MODES    = 8'h1f,
    parameter       WIDTH    = 32,
    parameter       OP_WIDTH = 80
) (
    input  wire                clk,
    /* verilator lint_off UNUSED */
    input  wire [OP_WIDTH-1:0] op,
    input  wire [       287:0] descriptor,
    /* verilator lint_on UNUSED */
    input  wire                begins,       // a packet's first operation is being read
    /* verilator lint_off UNUSED */
    input  wire [         1:0] word,
    /* verilator lint_on UNUSED */
    input  wire [       127:0] lengths,      // GCM's, with the first byte on top
    input  wire [        31:0] aad_total,    // CCM's
    input  wire [        31:0] text_total,
    input  wire [       127:0] mac,
    output reg  [         3:0] count_bytes,  // of CCM's counter block
    output reg  [   WIDTH-1:0] extra
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    localparam [OP_BITS-1:0] USED = fields_of(MODES);
    localparam [0:0] ONLY_IV = !(USED[OP_EXTRA_J0] || USED[OP_EXTRA_MAC]);

    wire [127:0] iv = descriptor[DESCRIPTOR_IV+:128];
    wire [3:0] nonce_bytes = descriptor[DESCRIPTOR_NONCE_BYTES+:4];
    wire [2:0] tag_code = descriptor[DESCRIPTOR_TAG_BYTES+1+:3] - 3'd1;
    reg [3:0] padding_byte;

    always @(posedge clk)
        if (begins) begin
            padding_byte <= descriptor[DESCRIPTOR_TEXT_BYTES+:4];
            if (!descriptor[DESCRIPTOR_CARRY_ON]) count_bytes <= ~nonce_bytes;
        end

    // SP 800-38C: the first counter block that meets text, and what B0 has that A0 has not.
    wire [103:0] nonce = iv[103:0] & ~({104{1'b1}} << {nonce_bytes, 3'd0}) | {48'd0, iv[55:0]};
    wire [127:0] a1 = {16'h0100, nonce, 5'd0, 3'd6 - nonce_bytes[2:0]};
    wire [127:0] b0 = {swap_word(text_total), 89'd0, aad_total != 0, tag_code, 3'd0};
    wire [127:0] aad_length = op[OP_LONG_AAD] ? {80'd0, swap_word(aad_total), 16'hfeff} : {112'd0, aad_total[7:0], aad_total[15:8]};

    // SP 800-38B: a one after the last byte.
    wire [127:0] padding = 128'h80 << {padding_byte, 3'd0};

    // SP 800-38D: J0 for a nonce of 12 bytes is the nonce, and then a count of one.
    wire [127:0] formed = {swap_word({31'd0, op[OP_EXTRA_J0]}), 96'd0}
        | swap_bytes(lengths) & {128{op[OP_EXTRA_LENGTHS]}} | a1 & {128{op[OP_EXTRA_A1]}}
        | b0 & {128{op[OP_EXTRA_B0]}} | aad_length & {128{op[OP_EXTRA_AAD_LENGTH]}}
        | padding & {128{op[OP_EXTRA_PADDING]}} | mac & {128{op[OP_EXTRA_MAC]}};
    wire of_iv = op[OP_EXTRA_IV] || ONLY_IV;

    generate
        if (WIDTH == 128) begin : by_blocks
            always @(posedge clk) extra <= iv & {{32{of_iv}}, {96{of_iv || op[OP_EXTRA_J0]}}} | formed;
        end else begin : by_words
            wire [31:0] iv_word;
            reg takes_iv;  // `op` stands from the cycle before its first word

            slicecrypt_word_select of_the_iv (.block(iv), .index(word), .word(iv_word));

            always @(posedge clk) begin
                takes_iv <= of_iv || op[OP_EXTRA_J0] && word != 2'd2;
                extra <= iv_word & {32{takes_iv || ONLY_IV}} | formed[32*word+:32];
            end
        end
    endgenerate
endmodule

`default_nettype wire
