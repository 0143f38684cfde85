// Four table S-boxes between registers: `y` follows `x` by two cycles.
`default_nettype none

module slicecrypt_ring_sub_word (
    input  wire        clk,
    input  wire [31:0] x,
    output wire [31:0] y
);
    wire [31:0] y_d;
    reg  [31:0] held;

    slicecrypt_sub_word tables (.x(held), .y(y_d));
    slicecrypt_register #(.WIDTH(32)) result (.clk(clk), .d(y_d), .q(y));   // not to join a shift register

    always @(posedge clk) held <= x;
endmodule

`default_nettype wire
