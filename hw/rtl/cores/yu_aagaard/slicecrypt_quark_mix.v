// The last column of Quark's state register, with the lightweight serial MixColumns behind it (Yu and
// Aagaard, figure 5): byte r is s[r] + sum + 2 (s[r] + s[r+1]), where sum is that of the whole column.
// The column shifts out as it is mixed, so two more registers keep the sum and s[0].
`default_nettype none

module slicecrypt_quark_mix #(
    parameter W = 8
) (
    input  wire         clk,
    input  wire         enable,
    /* verilator lint_off UNUSED */
    input  wire [  1:0] row,  // of y's first byte
    /* verilator lint_on UNUSED */
    input  wire         mix,  // 0: x only passes through
    input  wire [W-1:0] x,
    output wire [W-1:0] y     // one column after x
);
    localparam integer LAST_ROW = 4 - W / 8;

    reg [31:0] column;
    wire [W+31:0] window = {column, x};
    wire [W-1:0] own = window[W+31-:W];
    wire [W-1:0] mixed;

    assign y = mix ? mixed : own;

    always @(posedge clk) if (enable) column <= window[31:0];

    genvar i;
    generate
        if (W < 32) begin : serial
            reg [7:0] mc_tmp, mc_buf;
            reg [W-1:0] pair;
            wire last = row == LAST_ROW[1:0];

            always @* begin
                pair = own ^ column[23-:W];
                if (last) pair[7:0] = own[7:0] ^ mc_buf;
            end

            for (i = 0; i < W; i = i + 8) begin : lane
                assign mixed[i+:8] = own[i+:8] ^ mc_tmp ^ {pair[i+:7], 1'b0} ^ (pair[i+7] ? 8'h1b : 8'h00);
            end

            always @(posedge clk) begin
                if (enable && last) mc_tmp <= window[31:24] ^ window[23:16] ^ window[15:8] ^ window[7:0];
                if (enable && row == 2'd0) mc_buf <= column[31:24];
            end
        end else begin : whole_column
            slicecrypt_mix_column product (.x(column), .y(mixed));
        end
    endgenerate
endmodule

`default_nettype wire
