// A factor times H, or times H squared, from tables in LUT RAM. Each page of table k holds v * x^(4k) times its
// power of H for every four bits v, already reduced. The product is the XOR of `rows`, one read of each table.
//
// One register fills them. For each v it first builds v * H, a bit a cycle, and then passes down the tables,
// multiplied by x^4 at each. That is 32 * 37 cycles for a new H. The factor is the write address too, as
// a slice holds eight bits of such a RAM, and only six of one with two addresses.
//
// It is kept whole, or synthesis takes the factor's register into the RAM.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_gf128_tables (
    input  wire          clk,
    input  wire          rst,
    input  wire          load,
    input  wire [ 127:0] key,
    output reg           filling,
    output wire [   3:0] fill_digit,  // each digit of the factor is to be this; zero unless `filling`
    input  wire          squared,     // two cycles before its factor
    input  wire          unwanted,    // a cycle before it: its rows are to be zero
    input  wire [ 127:0] factor,
    output wire [4095:0] rows         // a cycle after it. Each flip-flop stands behind its bit of RAM, in that slice
);
    `include "slicecrypt_gf128.vh"

    localparam TABLES = 32;

    // The phases of one v, one-hot: clear the register, four bits, then a write to each table.
    localparam CLEAR = 0, WRITE = 5, PHASES = WRITE + TABLES;

    reg [PHASES-1:0] phase;
    reg [4:0] v;  // below its page
    reg [127:0] power, entry;
    reg clearing, building, add_power, turns_page, next_page;

    wire written = phase[PHASES-1];

    assign fill_digit = v[3:0];

    always @(posedge clk) begin
        if (rst) begin
            phase <= {PHASES{1'b0}};
            filling <= 1'b0;
            v <= 5'd0;
        end else begin
            phase <= {phase[PHASES-2:0], load || written && ~&v};
            filling <= load || filling && !(written && &v);
            if (written) v <= v + 5'd1;
        end

        next_page <= squared || v[4];
        turns_page <= written && v == 5'd15;
        if (load) power <= key;
        else if (turns_page) power <= square(power);

        building <= phase[CLEAR+:4] != 0;
        add_power <= (phase[CLEAR+:4] & {v[0], v[1], v[2], v[3]}) != 0;
        clearing <= written || !filling;
        if (clearing) entry <= 128'd0;
        else entry <= building ? times_x_to_the(entry, 1) ^ power & {128{add_power}} : times_x_to_the(entry, 4);
    end

    genvar k;
    generate
        for (k = 0; k < TABLES; k = k + 1) begin : each_table
            wire page, blank;
            wire [127:0] multiple;
            reg [127:0] row;
            wire [4:0] address = {page, factor[4*k+:4]};

            slicecrypt_register #(.WIDTH(2)) own_copy (.clk(clk), .d({next_page, unwanted}), .q({page, blank}));

`ifdef SLICECRYPT_XC7
            slicecrypt_byte_ram #(.BITS(5)) bytes [15:0] (
                .clk(clk), .address(address), .write(phase[WRITE+k]), .d(entry), .q(multiple)
            );
`else
            (* ram_style = "distributed" *) reg [127:0] entries[0:31];

            always @(posedge clk) if (phase[WRITE+k]) entries[address] <= entry;

            assign multiple = entries[address];
`endif

            always @(posedge clk) row <= blank ? 128'd0 : multiple;

            assign rows[128*k+:128] = row;
        end
    endgenerate
endmodule

`default_nettype wire
