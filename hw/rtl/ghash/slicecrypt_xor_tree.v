// The XOR of many words, six to a LUT. The last few, which may come from logic, are left to the mapper.
`default_nettype none

module slicecrypt_xor_tree #(
    parameter WIDTH = 128,
    parameter TERMS = 6
) (
    input  wire [TERMS*WIDTH-1:0] terms,
    output wire [      WIDTH-1:0] sum
);
    localparam GROUPS = (TERMS - 1) / 6;
    localparam ROOT = GROUPS > 5 ? 5 : GROUPS;  // the groups that go straight to the last LUT

    wire [(GROUPS+1)*WIDTH-1:0] groups;
    reg [WIDTH-1:0] loose, rest;
    integer n;

    assign groups[GROUPS*WIDTH+:WIDTH] = loose;

    always @* begin
        loose = {WIDTH{1'b0}};
        for (n = 6 * GROUPS; n < TERMS; n = n + 1) loose = loose ^ terms[n*WIDTH+:WIDTH];
    end

    integer k;

    always @* begin
        rest = {WIDTH{1'b0}};
        for (k = ROOT; k <= GROUPS; k = k + 1) rest = rest ^ groups[k*WIDTH+:WIDTH];
    end

    genvar g;
    generate
        for (g = 0; g < GROUPS; g = g + 1) begin : group
            slicecrypt_xor #(.WIDTH(WIDTH), .TERMS(6)) six (
                .terms(terms[6*g*WIDTH+:6*WIDTH]), .sum(groups[g*WIDTH+:WIDTH])
            );
        end

        if (ROOT == 0) begin : flat
            assign sum = rest;
        end else begin : tree
            slicecrypt_xor #(.WIDTH(WIDTH), .TERMS(ROOT + 1)) root (.terms({rest, groups[ROOT*WIDTH-1:0]}), .sum(sum));
        end
    endgenerate
endmodule

`default_nettype wire
