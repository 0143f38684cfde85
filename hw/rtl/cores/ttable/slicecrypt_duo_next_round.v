// The round after this one in slicecrypt_duo32_fast: up from 1 to 11, or down from 11 to 1, and round
// again. It stays at the first until a block is taken, and goes there from 0. One LUT a bit.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_duo_next_round (
    input  wire       backward,
    input  wire       taken,
    input  wire [3:0] round,
    output wire [3:0] next
);
    // By {backward, taken, round}, from the bottom.
    localparam [255:0] NEXT = {
        64'hbbbb_a987_6543_21bb, 64'hbbbb_b987_6543_21bb, 64'h1111_1ba9_8765_4321, 64'h1111_1ba9_8765_4311
    };

    assign next = NEXT[{backward, taken, round, 2'd0}+:4];
endmodule

`default_nettype wire
