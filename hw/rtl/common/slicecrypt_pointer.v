// A small counter in LUTs alone. A carry chain, or a clock enable of its own, would each cost it a slice.
`default_nettype none

module slicecrypt_pointer #(
    parameter BITS  = 4,
    parameter WIDTH = BITS   // of `value`, whose other bits are zero
) (
    /* verilator lint_off UNUSED */
    input  wire             clk,
    input  wire             clear,
    input  wire             step,
    /* verilator lint_on UNUSED */
    output wire [WIDTH-1:0] value
);
    genvar n;
    generate
        for (n = 0; n < WIDTH; n = n + 1) begin : each_bit
            if (n < BITS) begin : counted
                localparam [WIDTH-1:0] FROM_HERE = {WIDTH{1'b1}} << n;
                reg q;

                always @(posedge clk) q <= clear ? 1'b0 : q ^ (step && &(value | FROM_HERE));

                assign value[n] = q;
            end else begin : zero
                assign value[n] = 1'b0;
            end
        end
    endgenerate
endmodule

`default_nettype wire
