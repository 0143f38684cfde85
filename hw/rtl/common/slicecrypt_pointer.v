// A small counter in LUTs alone. A carry chain, or a clock enable of its own, would each cost it a slice.
`default_nettype none

module slicecrypt_pointer #(
    parameter BITS  = 4,
    parameter WIDTH = BITS   // of `value`, whose other bits are zero
) (
    /* verilator lint_off UNUSED */
    input  wire             clk,
    input  wire             clear,
    input  wire             enable,  // one that other registers have too, or 1
    input  wire             step,
    /* verilator lint_on UNUSED */
    output wire [WIDTH-1:0] value
);
    generate
        if (BITS > 0) begin : counted
            reg [BITS-1:0] count;
            wire [BITS-1:0] next;

            slicecrypt_increment #(.BITS(BITS)) increment (.value(count), .carry(step), .sum(next));

            always @(posedge clk)
                if (clear) count <= {BITS{1'b0}};
                else if (enable) count <= next;

            assign value[BITS-1:0] = count;
        end
        if (WIDTH > BITS) begin : padding
            assign value[WIDTH-1:BITS] = {WIDTH - BITS{1'b0}};
        end
    endgenerate
endmodule

`default_nettype wire
