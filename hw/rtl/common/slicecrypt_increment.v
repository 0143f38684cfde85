// A number plus one, or plus nothing, in LUTs: written as a sum, it would get a carry chain.
`default_nettype none

module slicecrypt_increment #(
    parameter BITS = 4
) (
    input  wire [BITS-1:0] value,
    input  wire            carry,
    output wire [BITS-1:0] sum
);
    genvar n;
    generate
        for (n = 0; n < BITS; n = n + 1) begin : each_bit
            assign sum[n] = value[n] ^ (carry && &(value | {BITS{1'b1}} << n));
        end
    endgenerate
endmodule

`default_nettype wire
