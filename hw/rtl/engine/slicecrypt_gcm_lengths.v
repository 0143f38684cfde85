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

    always @(posedge clk)
        if (fire) begin
            if (load) begin
                {aad_blocks, aad_tail} <= resume ? aad_before : 32'd0;
                {text_blocks, text_tail} <= resume ? {text_before, 4'd0} : 36'd0;
            end else begin
                if (count_aad && bytes[4]) aad_blocks <= aad_blocks + 1'b1;
                if (count_aad) aad_tail <= bytes[3:0];
                if (count_text && bytes[4]) text_blocks <= text_blocks + 1'b1;
                if (count_text) text_tail <= bytes[3:0];
            end
        end
endmodule

`default_nettype wire
