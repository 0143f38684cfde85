// The datapath of the duo32 cores. Every column is one XOR: four T-table entries, a key word and a bypass
// input, any of which can be zero. The column's bytes then wait in four shift registers, one for each row.
`default_nettype none

module slicecrypt_duo_datapath #(
    parameter REGISTERED = 0   // at the tables' addresses and outputs, and after the bypass input
) (
    input  wire        clk,
    input  wire [15:0] taps,          // row 0 at the bottom
    input  wire [1:0]  table_select,  // {last round, decrypt}
    input  wire        no_table,
    input  wire [1:0]  bypass_select, // nothing, the input, the rotated column, the cipher key
    input  wire [31:0] in_data,
    input  wire [31:0] key_word,
    input  wire [31:0] round_key,
    output reg  [31:0] column
);
    wire [127:0] entries;   // one table entry for each row, row 0 on top
    wire [31:0]  lookup_d, bypass_d, sum;
    reg  [31:0]  lookup_q, bypass_q;
    wire [31:0]  lookup = REGISTERED ? lookup_q : lookup_d, bypass = REGISTERED ? bypass_q : bypass_d;

    slicecrypt_select #(.WIDTH(32)) bypass_input (
        .which(bypass_select), .one(in_data), .two({column[7:0], column[31:8]}), .three(key_word), .y(bypass_d)
    );
    slicecrypt_xor #(.TERMS(6)) add (
        .terms({bypass, round_key, entries[127:96], entries[71:64], entries[95:72],
                entries[47:32], entries[63:48], entries[23:0], entries[31:24]}),
        .sum(sum)
    );

    always @(posedge clk) begin
        column   <= sum;
        lookup_q <= lookup_d;
        bypass_q <= bypass_d;
    end

    genvar r;
    generate
        for (r = 0; r < 4; r = r + 1) begin : row
            slicecrypt_dynamic_shift state (
                .clk(clk), .shift(1'b1), .d(column[24-8*r+:8]), .tap(taps[4*r+:4]), .q(lookup_d[24-8*r+:8])
            );
        end
        for (r = 0; r < 2; r = r + 1) begin : pair
            slicecrypt_ttable_wide_rom #(.REGISTERED(REGISTERED)) tables (
                .clk(clk), .clear(no_table),
                .address_a({table_select, lookup[16*r+:8]}), .word_a(entries[64*r+:32]),
                .address_b({table_select, lookup[16*r+8+:8]}), .word_b(entries[64*r+32+:32])
            );
        end
    endgenerate
endmodule

`default_nettype wire
