// A number plus one, or plus nothing, in LUTs. It is kept whole so that the mapper has no slack to spend:
// among other logic it would ripple the carry through a LUT for each bit.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_increment #(
    parameter BITS    = 4,
    parameter CARRIES = 1   // it counts when all are high
) (
    input  wire [   BITS-1:0] value,
    input  wire [CARRIES-1:0] carry,
    output wire [   BITS-1:0] sum
);
    genvar n;
    generate
        for (n = 0; n < BITS; n = n + 1) begin : each_bit
            assign sum[n] = value[n] ^ (&carry && &(value | {BITS{1'b1}} << n));
        end
    endgenerate
endmodule

`default_nettype wire
