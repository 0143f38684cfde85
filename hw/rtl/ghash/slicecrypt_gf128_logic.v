// addend + factor * H in gates, for an H that may change at any time: a carry-less product, then reduced.
`default_nettype none

module slicecrypt_gf128_logic (
    input  wire [127:0] h,
    input  wire [127:0] factor,
    input  wire [127:0] addend,
    output wire [127:0] product
);
    `include "slicecrypt_gf128.vh"

    // A LUT sums three rows of the product.
    localparam GROUPS = 43, WIDTH = 255;

    /* verilator lint_off WIDTH */
    wire [3*GROUPS-1:0] bits = factor;
    wire [GROUPS*WIDTH-1:0] rows;
    wire [WIDTH-1:0] sum;

    genvar n;
    generate
        for (n = 0; n < GROUPS; n = n + 1) begin : group
            wire [WIDTH-1:0] wide = h, row = wide << 3 * n;

            assign rows[n*WIDTH+:WIDTH] = row & {WIDTH{bits[3*n]}} ^ row << 1 & {WIDTH{bits[3*n+1]}}
                ^ row << 2 & {WIDTH{bits[3*n+2]}};
        end
    endgenerate

    slicecrypt_xor_tree #(.WIDTH(WIDTH), .TERMS(GROUPS)) tree (.terms(rows), .sum(sum));

    assign product = reduce(sum) ^ addend;
    /* verilator lint_on WIDTH */
endmodule

`default_nettype wire
