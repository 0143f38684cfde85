// A register, or a wire where there is no cycle to spare for one.
`default_nettype none

module slicecrypt_stage #(
    parameter       WIDTH      = 1,
    parameter [0:0] REGISTERED = 1'b1
) (
    /* verilator lint_off UNUSED */
    input  wire             clk,
    /* verilator lint_on UNUSED */
    input  wire [WIDTH-1:0] d,
    output wire [WIDTH-1:0] q
);
    generate
        if (REGISTERED) begin : registered
            reg [WIDTH-1:0] value;

            always @(posedge clk) value <= d;

            assign q = value;
        end else begin : direct
            assign q = d;
        end
    endgenerate
endmodule

`default_nettype wire
