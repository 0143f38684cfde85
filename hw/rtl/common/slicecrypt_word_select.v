// One of a block's four words: one LUT a bit. It is kept whole, as slicecrypt_increment is.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_word_select (
    input  wire [127:0] block,
    input  wire [  1:0] index,
    output wire [ 31:0] word
);
    assign word = block[32*index+:32];
endmodule

`default_nettype wire
