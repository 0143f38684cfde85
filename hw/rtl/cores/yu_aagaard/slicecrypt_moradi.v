// The architecture of Moradi, Poschmann, Ling, Paar and Wang, in Yu and Aagaard's column-major variation.
// AES-128 encryption with W / 8 S-boxes.
//
// A round is a pass for AddRoundKey and SubBytes, one cycle for ShiftRows, and 32 / W for MixColumns, on
// W / 8 columns at a time. During MixColumns the S-boxes serve the key schedule.
`default_nettype none

module slicecrypt_moradi #(
    parameter W = 8  // 8, 16 or 32
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         rekey,
    /* verilator lint_off UNUSED */
    input  wire         decrypt,
    input  wire [  1:0] key_size,
    /* verilator lint_on UNUSED */
    output wire [  4:0] key_index,
    input  wire [W-1:0] key_word,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [W-1:0] in_data,
    output wire         out_valid,
    output wire [W-1:0] out_data
);
    localparam integer SHIFT_ROWS = 128 / W;

    wire [4:0] step;
    /* verilator lint_off UNUSED */
    wire [3:0] offset;
    /* verilator lint_on UNUSED */
    wire [7:0] constant;
    wire paused, loading, last_round;
    wire [W-1:0] key_head, rot_word, substituted;
    wire [4*W-1:0] columns, mixed;

    wire permute = step == SHIFT_ROWS[4:0];

    slicecrypt_serial_control #(.W(W), .PAUSE(1 + 32 / W), .RCON_STEP(SHIFT_ROWS + 1)) control (
        .clk(clk), .rst(rst), .rekey(rekey), .key_index(key_index),
        .in_valid(in_valid), .in_ready(in_ready), .out_valid(out_valid),
        .step(step), .offset(offset), .paused(paused), .loading(loading), .last_round(last_round),
        .constant(constant)
    );

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_rotating_key #(.W(W)) key_expansion (
        .clk(clk), .enable(!permute), .rotate(paused), .load(loading), .column(offset[3:2]),
        .constant(constant), .cipher_key(key_word), .rot_word(rot_word), .substituted(substituted),
        .head(key_head), .lagging()
    );
    /* verilator lint_on PINCONNECTEMPTY */

    assign out_data = (loading ? in_data : columns[4*W-1-:W]) ^ (loading ? key_word : key_head);

    slicecrypt_sbox_composite #(.LANES(W / 8)) sub_bytes (
        .clk(clk), .x(paused ? rot_word : out_data), .y(substituted)
    );
    slicecrypt_mix_column mix_columns[W/8-1:0] (.x(columns), .y(mixed));
    slicecrypt_state_array #(.W(W), .TURN(4 * W)) array (
        .clk(clk), .enable(1'b1), .permute(permute), .turn(paused), .word_in(substituted),
        .columns_in(last_round ? columns : mixed), .columns_out(columns)
    );
endmodule

`default_nettype wire
