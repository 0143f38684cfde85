// Deals a 128-bit core's answer out in four words. Answers must be at least four cycles apart.
`default_nettype none

module slicecrypt_answer_words (
    input  wire         clk,
    input  wire         clear,
    input  wire         block_valid,
    input  wire [127:0] block,
    output reg          word_valid,
    output wire [ 31:0] word
);
    reg [127:0] words;
    reg [2:0] more;  // a bit for each word after this one

    assign word = words[31:0];

    // The top word moves on before it is overwritten, so it needs no multiplexer.
    always @(posedge clk) begin
        words <= {block[127:96], block_valid ? block[95:0] : words[127:32]};

        if (clear) {more, word_valid} <= 4'd0;
        else {more, word_valid} <= {1'b0, more} | {4{block_valid}};
    end
endmodule

`default_nettype wire
