// GCM's lengths so far. The blocks of text also number the counter blocks, so J0 itself never changes.
`default_nettype none

module slicecrypt_gcm_lengths (
    input  wire         clk,
    input  wire         load,
    input  wire         resume,       // with `load`: from the two below, and not from zero
    input  wire [ 31:0] aad_before,   // bytes
    input  wire [ 31:0] text_before,  // blocks
    input  wire         fire,
    input  wire         count_aad,    // with `fire`: a whole block more
    input  wire         count_text,
    input  wire         ends_aad,     // with a block of this many bytes:
    input  wire         ends_text,
    input  wire [  3:0] bytes,
    output wire         too_long,
    output reg  [ 31:0] text_blocks,
    output wire [127:0] block         // len(A) || len(C), in bits
);
    reg [27:0] aad_blocks;
    reg [3:0] aad_tail, text_tail;

    assign too_long = (count_text || ends_text) && &text_blocks[31:1] || count_aad && &aad_blocks;
    assign block = {29'd0, aad_blocks, aad_tail, 3'd0, 25'd0, text_blocks, text_tail, 3'd0};

    // The load goes through the adder, so that the two share one LUT a bit.
    wire [31:0] aad_start = aad_before & {32{resume}}, text_start = text_before & {32{resume}};

    always @(posedge clk) begin
        aad_blocks <= (load ? aad_start[31:4] : aad_blocks) + {27'd0, fire && count_aad};
        text_blocks <= (load ? text_start : text_blocks) + {31'd0, fire && count_text};
        if (load || ends_aad) aad_tail <= load ? aad_start[3:0] : bytes;
        if (load || ends_text) text_tail <= load ? 4'd0 : bytes;
    end
endmodule

`default_nettype wire
