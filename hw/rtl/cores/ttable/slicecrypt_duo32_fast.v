// slicecrypt_duo32 for AES-128, with a register at every block RAM's address and output.
//
// Why it is fast:
// - A block RAM's own output register takes 1.6 ns off the longest path.
// - Two blocks still fill the loop. Its two new registers replace two of the cycles that a byte spent
//   waiting in a shift register, and ShiftRows needs no more than the four that are left.
//
//   column -> shift registers -|-> tables -|-|-> XOR -|-> column      (each | is a register)
`default_nettype none

module slicecrypt_duo32_fast (
    input  wire        clk,
    input  wire        rst,
    input  wire        rekey,
    input  wire        decrypt,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [1:0]  key_size,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [4:0]  key_index,
    input  wire [31:0] key_word,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [31:0] in_data,
    output wire        out_valid,
    output wire [31:0] out_data
);
    // The key RAM has pages of 64 words: the expanded key, InvMixColumns of it, and the round constants,
    // each at the address of the key word that it is added to.
    function [16383:0] round_constants(input integer rounds);
        integer   n;
        reg [7:0] rcon;
        begin
            round_constants = 0;
            rcon = 8'h01;
            for (n = 1; n <= rounds; n = n + 1) begin
                round_constants[32*(128+4*n)+:8] = rcon;
                rcon = {rcon[6:0], 1'b0} ^ (rcon[7] ? 8'h1b : 8'h00);
            end
        end
    endfunction

    wire [31:0] round_key;
    wire [15:0] taps;
    wire [7:0]  read_address;
    wire [6:0]  write_address;
    wire [1:0]  table_select, bypass_select;
    wire        no_table, no_key, write;

    slicecrypt_duo_fast_control control (
        .clk(clk), .rst(rst), .rekey(rekey), .decrypt(decrypt), .key_index(key_index),
        .in_valid(in_valid), .in_ready(in_ready), .out_valid(out_valid), .taps(taps),
        .table_select(table_select), .no_table(no_table), .bypass_select(bypass_select),
        .read_address(read_address), .no_key(no_key), .write_address(write_address), .write(write)
    );
    slicecrypt_block_ram #(.WRITABLE(1), .CONTENTS(round_constants(10))) keys (
        .clk(clk), .address_a({2'd0, read_address}), .clear(no_key), .q(round_key),
        .address_b({3'd0, write_address}), .write(write), .d(out_data)
    );
    slicecrypt_duo_datapath #(.REGISTERED(1)) datapath (
        .clk(clk), .taps(taps), .table_select(table_select), .no_table(no_table), .bypass_select(bypass_select),
        .in_data(in_data), .key_word(key_word), .round_key(round_key), .column(out_data)
    );
endmodule

`default_nettype wire
