// The first of a round's two linear layers, for one column: one LUT for each output.
// Row r of MixColumns is a[r] + 2 (a[r] + a[r+1]) + the sum of all four. `row_term` is the row's part
// with its key, short of the doubling's carry. With `mix` low it is the last round's result.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_ring_terms #(
    // Spends `add_key`'s LUT input on half of each carry. The other halves are then plain bits of `a`,
    // which saves their LUTs but loads the top bits more.
    parameter SPLIT_CARRIES = 0
) (
    input  wire [31:0] a,
    input  wire [31:0] key,
    input  wire        add_key,
    input  wire        mix,
    output wire [31:0] row_term,
    output wire [7:0]  total,
    output wire [3:0]  carries
);
    wire [31:0] pairs = a ^ {a[23:0], a[31:24]};
    wire [31:0] halves = SPLIT_CARRIES ? 32'h1b1b1b1b & {{8{a[31]}}, {16{a[15]}}, {8{a[31]}}} : 32'd0;
    wire [31:0] doubled = (pairs << 1) & 32'hfefefefe ^ halves;

    assign row_term = a ^ (key & {32{add_key || SPLIT_CARRIES}}) ^ (doubled & {32{mix}});
    assign total = pairs[31:24] ^ pairs[15:8];
    assign carries = SPLIT_CARRIES ? {a[23], a[23], a[7], a[7]} : {pairs[31], pairs[23], pairs[15], pairs[7]};
endmodule

`default_nettype wire
