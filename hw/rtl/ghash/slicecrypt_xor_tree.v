// The XOR of many words. Each whole group of six is one LUT a bit, and what is left is the mapper's.
`default_nettype none

module slicecrypt_xor_tree #(
    parameter WIDTH = 128,
    parameter TERMS = 6
) (
    input  wire [TERMS*WIDTH-1:0] terms,
    output reg  [      WIDTH-1:0] sum
);
    localparam GROUPS = (TERMS - 1) / 6, PARTS = TERMS - 5 * GROUPS;

    wire [PARTS*WIDTH-1:0] parts;
    integer n;

    assign parts[PARTS*WIDTH-1:GROUPS*WIDTH] = terms[TERMS*WIDTH-1:6*GROUPS*WIDTH];

    genvar g;
    generate
        for (g = 0; g < GROUPS; g = g + 1) begin : group
            slicecrypt_xor #(.WIDTH(WIDTH), .TERMS(6)) six (
                .terms(terms[6*g*WIDTH+:6*WIDTH]), .sum(parts[g*WIDTH+:WIDTH])
            );
        end
    endgenerate

    always @* begin
        sum = {WIDTH{1'b0}};
        for (n = 0; n < PARTS; n = n + 1) sum = sum ^ parts[n*WIDTH+:WIDTH];
    end
endmodule

`default_nettype wire
