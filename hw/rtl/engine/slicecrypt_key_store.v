// The cipher keys: written in 32-bit words, and read by the core in its own, a cycle after it asks.
`default_nettype none

module slicecrypt_key_store #(
    parameter WIDTH     = 32,
    parameter SLOTS     = 1,
    parameter LONG_KEYS = 0
) (
    input  wire             clk,
    input  wire             write,
    /* verilator lint_off UNUSED */
    input  wire [      3:0] write_slot,
    input  wire [      2:0] write_word,
    input  wire [      3:0] read_slot,
    input  wire [      4:0] key_index,
    /* verilator lint_on UNUSED */
    input  wire [     31:0] data,
    output reg  [WIDTH-1:0] key_word
);
    `include "slicecrypt_functions.vh"

    // A row is a word of the wider side, and a lane one of the narrower.
    localparam ROW = WIDTH > 32 ? WIDTH : 32;
    localparam LANES_IN = ROW / 32, LANES_OUT = ROW / WIDTH;
    localparam KEY_ROWS = (LONG_KEYS ? 256 : 128) / ROW, ROW_BITS = log2_up(KEY_ROWS);
    localparam ROWS = KEY_ROWS << log2_up(SLOTS);

    /* verilator lint_off WIDTH */
    wire [1:0] lane_in = write_word & LANES_IN - 1;

    genvar n;
    generate
        if (ROWS == 1) begin : one_row
            for (n = 0; n < LANES_IN; n = n + 1) begin : lane
                always @(posedge clk) if (write && lane_in == n) key_word[ROW-1-32*n-:32] <= data;
            end
        end else begin : many_rows
            wire [log2_up(ROWS)-1:0] write_row = write_slot << ROW_BITS | write_word >> log2_up(LANES_IN) & KEY_ROWS - 1;
            wire [log2_up(ROWS)-1:0] read_row = read_slot << ROW_BITS | key_index >> log2_up(LANES_OUT) & KEY_ROWS - 1;
            wire [1:0] from_bottom = ~key_index & LANES_OUT - 1;
            wire [ROW-1:0] row;

            for (n = 0; n < LANES_IN; n = n + 1) begin : lane
                (* ram_style = "distributed" *) reg [31:0] words[0:ROWS-1];

                always @(posedge clk) if (write && lane_in == n) words[write_row] <= data;

                assign row[ROW-1-32*n-:32] = words[read_row];
            end

            always @(posedge clk) key_word <= row[from_bottom*WIDTH+:WIDTH];
        end
    endgenerate
    /* verilator lint_on WIDTH */
endmodule

`default_nettype wire
