// A register that synthesis leaves as it is. Copies of it stay apart, which is how a wide select or
// an address is replicated, and it is never absorbed into a shift register LUT or a RAM.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_register #(
    parameter WIDTH = 1
) (
    input  wire             clk,
    input  wire [WIDTH-1:0] d,
    output reg  [WIDTH-1:0] q
);
    always @(posedge clk) q <= d;
endmodule

`default_nettype wire
