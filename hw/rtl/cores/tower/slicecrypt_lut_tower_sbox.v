// SubBytes or its inverse on one column, in GF(((2^2)^2)^2), cut to fit LUT6s. As in Ueno et al.,
// one inversion serves both directions, and a multiplicative offset lightens the maps round it.
//
//   x -> enter -|-> norm, sums -|-> reciprocal, products -|-> inverse;   forward, backward -> leave -> y
//
// Each | is a register, and each step but the first is two LUTs deep. The inversion is 28 LUTs a byte: the norm is
// split so that no LUT sees more than two products, and each nibble's product takes three in GF(4).
// ShiftRows goes between `inverse` and `leave`, which also adds decryption's round key.
`default_nettype none

module slicecrypt_lut_tower_sbox (
    input  wire        clk,
    input  wire        decrypt,    // a cycle early
    input  wire [31:0] x,
    output wire [31:0] inverse,    // three cycles after `x`
    input  wire [31:0] forward,    // `inverse` after ShiftRows
    input  wire [31:0] backward,   // and after InvShiftRows
    input  wire [31:0] key,
    output wire [31:0] y
);
    // Inside, a word is eight planes, each with one bit of the four bytes. These are only wires.
    function [31:0] planes(input [31:0] b);
        integer n;
        for (n = 0; n < 8; n = n + 1) planes[4*n+:4] = {b[24+n], b[16+n], b[8+n], b[n]};
    endfunction

    function [31:0] bytes(input [31:0] p);
        integer n;
        for (n = 0; n < 8; n = n + 1) {bytes[24+n], bytes[16+n], bytes[8+n], bytes[n]} = p[4*n+:4];
    endfunction

    wire        entering_back, leaving_back_a, leaving_back_b;
    wire [35:0] to_enter = {{4{entering_back}}, planes(x)};
    wire [99:0] to_leave = {{2{leaving_back_a}}, {2{leaving_back_b}},
                            planes(key), planes(backward), planes(forward)};
    wire [31:0] entered_d, factors, products_d, left;
    wire [23:0] leave_ahead;
    wire [15:0] norm_ahead, norm_d, sums_d;
    reg  [31:0] entered, held, products;
    reg  [15:0] norm, sums;

    slicecrypt_register enter_copy (.clk(clk), .d(decrypt), .q(entering_back));
    slicecrypt_register leave_copy_a (.clk(clk), .d(decrypt), .q(leaving_back_a));
    slicecrypt_register leave_copy_b (.clk(clk), .d(decrypt), .q(leaving_back_b));

    slicecrypt_lut_tower_layer #("enter", 9, 8) enter (.x(to_enter), .y(entered_d));
    slicecrypt_lut_tower_layer #("norm ahead", 8, 8) norm_1 (.x(entered), .y({sums_d, norm_ahead}));
    slicecrypt_lut_tower_layer #("norm", 12, 4) norm_2 (.x({norm_ahead, entered}), .y(norm_d));
    slicecrypt_lut_tower_layer #("reciprocal", 8, 8) divide_1 (.x({sums, norm}), .y(factors));
    slicecrypt_lut_tower_layer #("products", 16, 8) divide_2 (.x({factors, held}), .y(products_d));
    slicecrypt_lut_tower_layer #("leave ahead", 25, 6) leave_1 (.x(to_leave), .y(leave_ahead));
    slicecrypt_lut_tower_layer #("leave", 31, 8) leave_2 (.x({leave_ahead, to_leave}), .y(left));

    always @(posedge clk) begin
        entered  <= entered_d;
        held     <= entered;
        norm     <= norm_d;
        sums     <= sums_d;
        products <= products_d;
    end

    assign inverse = bytes(products);
    assign y = bytes(left);
endmodule

`default_nettype wire
