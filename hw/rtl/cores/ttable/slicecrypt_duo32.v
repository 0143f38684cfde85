// AES in both directions, a quarter round a cycle on T-tables, with two blocks taking turns.
//
// Why it is fast:
// - With two blocks in flight no byte is needed at once, so the tables' sum goes straight to a
//   register. The longest path is a block RAM and one LUT.
// - A 36-Kbit RAM has room for the last round's tables too, and a RAM's reset pin gates its output.
//   So one XOR makes every column: first round, middle rounds, last round and key schedule.
// - The datapath is three LUTs and one flip-flop a bit. Key setup adds only control: see
//   slicecrypt_duo_control.
`default_nettype none

module slicecrypt_duo32 #(
    parameter LONG_KEYS = 0,   // 192- and 256-bit keys too
    parameter KEY_SLOTS = 1    // 1 or 2: the key RAM has room for both
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        rekey,
    input  wire        decrypt,
    input  wire [1:0]  key_size,
    input  wire [3:0]  key_slot,   // ignored with one slot
    output wire [4:0]  key_index,
    input  wire [31:0] key_word,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [31:0] in_data,
    output wire        out_valid,
    output wire [31:0] out_data
);
    wire [31:0] round_key;
    wire [15:0] taps;
    wire [8:0]  read_address;
    wire [7:0]  write_address;
    wire [1:0]  table_select, bypass_select;
    wire        no_table, no_key, write;

    slicecrypt_duo_control #(.LONG_KEYS(LONG_KEYS), .KEY_SLOTS(KEY_SLOTS)) control (
        .clk(clk), .rst(rst), .rekey(rekey), .decrypt(decrypt), .key_size(key_size), .key_slot(key_slot),
        .key_index(key_index), .in_valid(in_valid), .in_ready(in_ready), .out_valid(out_valid), .taps(taps),
        .table_select(table_select), .no_table(no_table), .bypass_select(bypass_select),
        .read_address(read_address), .no_key(no_key), .write_address(write_address), .write(write)
    );
    slicecrypt_duo_keys keys (
        .clk(clk), .read_address(read_address), .clear(no_key), .word(round_key),
        .write_address(write_address), .write(write), .data(out_data)
    );
    slicecrypt_duo_datapath datapath (
        .clk(clk), .taps(taps), .table_select(table_select), .no_table(no_table), .bypass_select(bypass_select),
        .in_data(in_data), .key_word(key_word), .round_key(round_key), .column(out_data)
    );
endmodule

`default_nettype wire
