// The serial GHASH's partial products, from copies of one table in LUT RAM: entry v is the sum of
// x^(ROWS * n) * H over the bits n of v.
//
// The multiplier fills the table itself. Entry 2v + b is x^ROWS times entry v, plus b times H, which is the
// product of a digit that has v in its last row and b at the bottom. An entry takes three cycles.
`default_nettype none

module slicecrypt_ghash_tables #(
    parameter ROWS = 3,
    parameter BITS = 5
) (
    input  wire                 clk,
    input  wire                 rst,
    input  wire [ROWS*BITS-1:0] addresses,
    output wire [ ROWS*128-1:0] rows,        // a cycle later
    input  wire                 fill,
    output reg                  filling,
    output reg  [  ROWS*BITS:0] fill_digit,  // to be the digit two cycles later
    output wire                 accumulate,  // these two act on `product` a cycle later
    output wire                 restart,
    input  wire [        127:0] product
);
    // The phases of an entry. The first three name the digit; the last two overlap with the next entry's.
    localparam READ = 0, MULTIPLY = 2, SUM = 3, WRITE = 4;

    reg [WRITE:0] phase;
    wire [BITS-1:0] entry;
    integer r, b;

    slicecrypt_pointer #(.BITS(BITS)) entries_made (
        .clk(clk), .clear(rst), .enable(1'b1), .step(phase[MULTIPLY]), .value(entry)
    );

    assign accumulate = phase[MULTIPLY] && entry != 0;
    assign restart = phase[SUM];

    always @* begin
        fill_digit = {{ROWS * BITS{1'b0}}, entry[0]};
        for (r = 0; r < ROWS; r = r + 1)
            for (b = 0; b < BITS; b = b + 1)
                fill_digit[1+r+ROWS*b] = phase[READ] ? r == ROWS - 1 && b < BITS - 1 && entry[(b+1)%BITS] : entry[b];
    end

    always @(posedge clk) begin
        if (rst) begin
            phase <= {WRITE + 1{1'b0}};
            filling <= 1'b0;
        end else begin
            phase <= {phase[WRITE-1:0], fill || phase[MULTIPLY] && !(&entry)};
            filling <= fill || filling && phase[SUM:READ] != 0;
        end
    end

    genvar n;
    generate
        for (n = 0; n < ROWS; n = n + 1) begin : copy
            (* ram_style = "distributed" *) reg [127:0] entries[0:(1<<BITS)-1];
            reg [127:0] row;
            wire [BITS-1:0] address = addresses[n*BITS+:BITS];

            always @(posedge clk) begin
                if (phase[WRITE]) entries[address] <= product;
                row <= entries[address];
            end

            assign rows[128*n+:128] = row;
        end
    endgenerate
endmodule

`default_nettype wire
