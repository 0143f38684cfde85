// Quark-AES: Yu and Aagaard, "Benchmarking and Optimizing AES for Lightweight Cryptography on ASICs",
// section 5. AES-128 encryption with W / 8 S-boxes that never rest.
//
// The state is twelve bytes in the byte permutation unit and four before MixColumns, so MixColumns and
// AddRoundKey run one column behind the S-boxes. After each pass the state waits for one column's time,
// while the S-boxes serve the key schedule.
`default_nettype none

module slicecrypt_quark #(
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
    wire [3:0] offset;
    wire [7:0] constant;
    wire paused, loading;
    wire [W-1:0] key_head, key_lagging, rot_word, mixed, shifted, substituted;
    reg mix;  // low while the plaintext leaves the last column

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_serial_control #(.W(W), .PAUSE(32 / W), .RCON_STEP(128 / W)) control (
        .clk(clk), .rst(rst), .rekey(rekey), .key_index(key_index),
        .in_valid(in_valid), .in_ready(in_ready), .out_valid(out_valid),
        .step(), .offset(offset), .paused(paused), .loading(loading), .last_round(), .constant(constant)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    always @(posedge clk) if (!paused && {1'b0, offset} == 5'd4 - W[7:3]) mix <= !loading;

    slicecrypt_rotating_key #(.W(W)) key_expansion (
        .clk(clk), .enable(1'b1), .rotate(paused), .load(loading), .column(offset[3:2]), .constant(constant),
        .cipher_key(key_word), .rot_word(rot_word), .substituted(substituted),
        .head(key_head), .lagging(key_lagging)
    );
    slicecrypt_quark_mix #(.W(W)) mix_columns (
        .clk(clk), .enable(!paused), .row(offset[1:0]), .mix(mix), .x(loading ? in_data : substituted), .y(mixed)
    );
    slicecrypt_byte_permutation #(.W(W)) shift_rows (
        .clk(clk), .enable(!paused), .offset(offset), .x(mixed ^ key_lagging), .y(shifted)
    );
    slicecrypt_sbox_composite #(.LANES(W / 8)) sub_bytes (
        .clk(clk), .x(paused ? rot_word : shifted), .y(substituted)
    );

    assign out_data = substituted ^ key_head;
endmodule

`default_nettype wire
