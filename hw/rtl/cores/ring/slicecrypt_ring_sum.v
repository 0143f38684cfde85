// The second of a round's two linear layers, for one column: it sums the terms of
// slicecrypt_ring_terms, or takes a new block with its first key. One LUT a bit.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_ring_sum (
    input  wire [31:0] row_term,
    input  wire [7:0]  total,
    input  wire [3:0]  carries,
    input  wire        load,
    input  wire [31:0] block,
    input  wire [31:0] first_key,
    output wire [31:0] y
);
    wire [31:0] reduction = 32'h1b1b1b1b & {{8{carries[3]}}, {8{carries[2]}}, {8{carries[1]}}, {8{carries[0]}}};

    assign y = load ? block ^ first_key : row_term ^ {4{total}} ^ reduction;
endmodule

`default_nettype wire
