// LUT RAM for a few 128-bit blocks, written in words of one width and read in words of another.
// An address is a block's number above its word's, and the first word is the lowest. Bits above those are ignored.
`default_nettype none

module slicecrypt_block_buffer #(
    parameter IN     = 32,
    parameter OUT    = 32,
    parameter BLOCKS = 2,   // a power of two
    parameter BITS   = 8    // of the addresses, at least 4
) (
    input  wire            clk,
    input  wire            write,
    /* verilator lint_off UNUSED */
    input  wire [BITS-1:0] write_address,
    input  wire [BITS-1:0] read_address,
    /* verilator lint_on UNUSED */
    input  wire [  IN-1:0] write_data,
    output wire [ OUT-1:0] read_data
);
    `include "slicecrypt_functions.vh"

    // A row is a word of the wider side, and a lane one of the narrower.
    localparam ROW = IN > OUT ? IN : OUT, ROWS = BLOCKS * 128 / ROW;
    localparam LANES_IN = ROW / IN, LANES_OUT = ROW / OUT;
    localparam ROW_BITS = ROWS > 1 ? log2_up(ROWS) : 1;

    /* verilator lint_off WIDTH */
    /* verilator lint_off UNUSED */
    wire [ROW_BITS-1:0] write_row = write_address >> log2_up(LANES_IN), read_row = read_address >> log2_up(LANES_OUT);
    /* verilator lint_on UNUSED */
    wire [3:0] lane_in = write_address & LANES_IN - 1, lane_out = read_address & LANES_OUT - 1;
    /* verilator lint_on WIDTH */
    wire [ROW-1:0] row;

    assign read_data = row[lane_out*OUT+:OUT];

    genvar n;
    generate
        for (n = 0; n < LANES_IN; n = n + 1) begin : lane
            if (ROWS == 1) begin : register
                reg [IN-1:0] word;

                always @(posedge clk) if (write && lane_in == n) word <= write_data;

                assign row[n*IN+:IN] = word;
            end else begin : memory
                (* ram_style = "distributed" *) reg [IN-1:0] words[0:ROWS-1];

                always @(posedge clk) if (write && lane_in == n) words[write_row] <= write_data;

                assign row[n*IN+:IN] = words[read_row];
            end
        end
    endgenerate
endmodule

`default_nettype wire
