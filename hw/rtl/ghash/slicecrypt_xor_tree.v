// The XOR of up to 216 words, as a tree with six terms to a LUT.
`default_nettype none

module slicecrypt_xor_tree #(
    parameter WIDTH = 128,
    parameter TERMS = 6
) (
    input  wire [TERMS*WIDTH-1:0] terms,
    output reg  [      WIDTH-1:0] sum
);
    reg [WIDTH-1:0] of_6, of_36;
    integer n;

    always @* begin
        of_6 = {WIDTH{1'b0}};
        of_36 = {WIDTH{1'b0}};
        sum = {WIDTH{1'b0}};
        for (n = 1; n <= TERMS; n = n + 1) begin
            of_6 = of_6 ^ terms[(n-1)*WIDTH+:WIDTH];
            if (n % 6 == 0 || n == TERMS) {of_36, of_6} = {of_36 ^ of_6, {WIDTH{1'b0}}};
            if (n % 36 == 0 || n == TERMS) {sum, of_36} = {sum ^ of_36, {WIDTH{1'b0}}};
        end
    end
endmodule

`default_nettype wire
