// GCM's lengths so far. The blocks of text also number the counter blocks, so J0 itself never changes.
`default_nettype none

module slicecrypt_gcm_lengths (
    input  wire         clk,
    input  wire         load,
    input  wire         resume,       // with `load`: from the two below, and not from zero
    input  wire [ 31:0] aad_before,   // bytes
    input  wire [ 31:0] text_before,  // blocks
    input  wire         fire,
    input  wire         count_aad,
    input  wire         count_text,
    input  wire [  4:0] bytes,        // 16, or fewer in a section's last block
    output wire         too_long,
    output reg  [ 31:0] text_blocks,
    output wire [127:0] block         // len(A) || len(C), in bits
);
    reg [27:0] aad_blocks;
    reg [3:0] aad_tail, text_tail;

    assign too_long = count_text && &text_blocks[31:1] || count_aad && bytes[4] && &aad_blocks;
    assign block = {29'd0, aad_blocks, aad_tail, 3'd0, 25'd0, text_blocks, text_tail, 3'd0};

    // The load goes through the adder, so that the two share one LUT a bit.
    wire [31:0] aad_start = aad_before & {32{resume}}, text_start = text_before & {32{resume}};
    wire more_aad = fire && count_aad, more_text = fire && count_text;

    always @(posedge clk) begin
        aad_blocks <= (load ? aad_start[31:4] : aad_blocks) + {27'd0, more_aad && bytes[4]};
        text_blocks <= (load ? text_start : text_blocks) + {31'd0, more_text && bytes[4]};
        if (load || more_aad) aad_tail <= load ? aad_start[3:0] : bytes[3:0];
        if (load || more_text) text_tail <= load ? 4'd0 : bytes[3:0];
    end
endmodule

`default_nettype wire
