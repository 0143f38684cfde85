// For each group of bits, whether it and all the groups below it are ones: a counter's carries.
`default_nettype none

module slicecrypt_all_ones #(
    parameter BITS  = 9,
    parameter GROUP = 3
) (
    input  wire [                BITS-1:0] value,
    output wire [(BITS+GROUP-1)/GROUP-1:0] so_far
);
    genvar n;
    generate
        for (n = 0; n * GROUP < BITS; n = n + 1) begin : each_group
            assign so_far[n] = &(value | {BITS{1'b1}} << GROUP * (n + 1));
        end
    endgenerate
endmodule

`default_nettype wire
