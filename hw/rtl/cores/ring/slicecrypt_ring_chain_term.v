// A column plus its round key, plus a new block's column if `load`: one LUT a bit.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_ring_chain_term (
    input  wire [31:0] column,
    input  wire [31:0] key,
    input  wire        load,
    input  wire [31:0] block,
    output wire [31:0] y
);
    assign y = column ^ key ^ (block & {32{load}});
endmodule

`default_nettype wire
