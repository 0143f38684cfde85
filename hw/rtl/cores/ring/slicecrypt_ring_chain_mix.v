// MixColumns on one column. Row r is 2a + 3b + c + d, with b, c and d the rows after it, and `keyed`
// stands for d. A bit is one LUT of five terms, or of six with the doubling's carry.
`default_nettype none

module slicecrypt_ring_chain_mix (
    input  wire [31:0] a,
    input  wire [31:0] keyed,
    output wire [31:0] y
);
    wire [31:0] b = {a[23:0], a[31:24]}, c = {a[15:0], a[31:16]};
    wire [3:0]  carries;

    slicecrypt_xor #(.WIDTH(4)) tops (
        .terms({a[31], a[23], a[15], a[7], b[31], b[23], b[15], b[7]}), .sum(carries)
    );

    genvar n;
    generate
        for (n = 0; n < 32; n = n + 1) begin : bits
            localparam BELOW = n % 8 == 0 ? n + 7 : n - 1;
            localparam TERMS = n % 8 == 1 || n % 8 == 3 || n % 8 == 4 ? 6 : 5;
            /* verilator lint_off UNUSEDSIGNAL */
            wire [5:0] terms = {carries[n/8], a[BELOW], b[BELOW], b[n], c[n], keyed[n]};
            /* verilator lint_on UNUSEDSIGNAL */

            slicecrypt_xor #(.WIDTH(1), .TERMS(TERMS)) add (.terms(terms[TERMS-1:0]), .sum(y[n]));
        end
    endgenerate
endmodule

`default_nettype wire
