// A column-major key schedule that borrows the state's S-boxes (Yu and Aagaard, figure 3a).
//
// In a pass the key circulates, and each byte that enters the first column gains the one that leaves it.
// In a pause only the outer columns rotate: the last feeds the S-boxes, and the first adds their result.
`default_nettype none

module slicecrypt_rotating_key #(
    parameter W = 8  // 32 at most
) (
    input  wire         clk,
    input  wire         enable,
    input  wire         rotate,
    input  wire         load,
    input  wire [  1:0] column,       // of `head`, in a pass
    input  wire [  7:0] constant,
    input  wire [W-1:0] cipher_key,
    output wire [W-1:0] rot_word,
    input  wire [W-1:0] substituted,
    output wire [W-1:0] head,         // the round key, in step with the pass
    output wire [W-1:0] lagging       // the same, one column later
);
    reg [31:0] first, last;
    reg [63:0] middle;

    /* verilator lint_off UNUSED */
    wire [31:0] rcon_word = {constant, 24'b0};
    wire [31:0] next_row = {last[23:0], last[31:24]};
    /* verilator lint_on UNUSED */
    wire [W-1:0] addend = rotate ? substituted ^ rcon_word[31-:W] : middle[63-:W];
    wire [W-1:0] into_first = addend ^ (rotate || column != 2'd3 ? head : {W{1'b0}});
    wire [W-1:0] into_last = rotate ? lagging : load ? cipher_key : head;

    assign head = first[31-:W];
    assign lagging = last[31-:W];
    assign rot_word = next_row[31-:W];

    always @(posedge clk) begin
        if (enable) begin
            first <= first << W;
            first[W-1:0] <= into_first;
            last <= last << W;
            last[W-1:0] <= into_last;
        end
        if (enable && !rotate) middle <= {middle[63-W:0], lagging};
    end
endmodule

`default_nettype wire
