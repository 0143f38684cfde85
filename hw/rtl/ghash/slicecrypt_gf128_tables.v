// addend + factor * H from tables in LUT RAM. Table k holds v * x^(5k) * H for every five bits v, already
// reduced, so the product is one read of each table and their XOR.
//
// One register fills them. For each v it first builds v * H, a bit a cycle, and then passes down the
// tables, multiplied by x^5 at each. That is 32 * (6 + tables) cycles for a new H.
//
// It is kept whole, or synthesis takes the factor's register into the RAM, and makes LUTs of its enable and reset.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_gf128_tables (
    input  wire             clk,
    input  wire             rst,
    input  wire [    127:0] h,
    input  wire             fill,     // `h` is new from the next cycle
    output reg              filling,
    input  wire [    127:0] factor,
    input  wire [    127:0] addend,
    output wire [    127:0] product
);
    `include "slicecrypt_gf128.vh"

    localparam TABLES = 26;

    // The phases of one v, one-hot: clear the register, five bits, then a write to each table.
    localparam CLEAR = 0, WRITE = 6, PHASES = WRITE + TABLES;

    reg [PHASES-1:0] phase;
    reg [4:0] v;
    reg [127:0] entry;
    reg clearing, building, add_h;

    wire [127:0] times_x = times_x_to_the(entry, 1), times_x5 = times_x_to_the(entry, 5);
    wire written = phase[PHASES-1];

    always @(posedge clk) begin
        if (rst) phase <= {PHASES{1'b0}};
        else phase <= {phase[PHASES-2:0], fill || written && ~&v};

        if (rst) filling <= 1'b0;
        else if (fill) filling <= 1'b1;
        else if (written && &v) filling <= 1'b0;

        if (written) v <= v + 5'd1;
        else if (!filling) v <= 5'd0;

        building <= phase[CLEAR+:5] != 0;
        add_h <= (phase[CLEAR+:5] & {v[0], v[1], v[2], v[3], v[4]}) != 0;
        clearing <= written || !filling;
        if (clearing) entry <= 128'd0;
        else entry <= building ? times_x ^ h & {128{add_h}} : times_x5;
    end

    /* verilator lint_off WIDTH */
    wire [5*TABLES-1:0] bits = factor;
    /* verilator lint_on WIDTH */
    wire [128*TABLES-1:0] multiples;

    genvar k;
    generate
        for (k = 0; k < TABLES; k = k + 1) begin : each_table
            (* ram_style = "distributed" *) reg [127:0] entries[0:31];

            always @(posedge clk) if (phase[WRITE+k]) entries[v] <= entry;

            assign multiples[128*k+:128] = entries[bits[5*k+:5]];
        end
    endgenerate

    slicecrypt_xor_tree #(.TERMS(TABLES + 1)) tree (.terms({addend, multiples}), .sum(product));
endmodule

`default_nettype wire
