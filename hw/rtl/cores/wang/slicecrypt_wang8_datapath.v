// The datapath of slicecrypt_wang8 with its key expansion: what Wang's figure 4.2 shows and table 4.3 counts.
//
// The loop is 20 cycles: 12 in ShiftRows, 4 in the S-box and 4 in MixColumns. Once a round all 16 bytes
// are outside the S-box. The state then freezes for four cycles, and four key bytes enter in its place.
`default_nettype none

module slicecrypt_wang8_datapath (
    input  wire       clk,
    input  wire       load,
    input  wire       feed_key,      // key bytes enter the S-box
    input  wire       absorb_key,    // they leave it
    input  wire [3:0] offset,        // of the byte that leaves the S-box
    input  wire [3:0] shift_offset,  // of the byte that leaves ShiftRows
    input  wire [7:0] constant,
    input  wire [7:0] cipher_key,
    input  wire [7:0] in_data,
    output wire [7:0] out_data
);
    wire [7:0] key_head, key_lagging, rot_word, shifted, last_stage, mixed;
    reg [7:0] substituted;

    slicecrypt_rotating_key key_expansion (
        .clk(clk), .enable(1'b1), .rotate(feed_key || absorb_key), .load(load), .column(offset[3:2]),
        .constant(constant), .cipher_key(cipher_key), .rot_word(rot_word),
        .substituted(absorb_key ? substituted : 8'h00), .head(key_head), .lagging(key_lagging)
    );
    slicecrypt_mix_accumulator mix_columns (
        .clk(clk), .enable(!feed_key), .row(offset[1:0]), .mix(!load), .x(load ? in_data : substituted), .y(mixed)
    );
    slicecrypt_byte_permutation shift_rows (
        .clk(clk), .enable(!feed_key), .offset(shift_offset), .x(mixed ^ key_lagging), .y(shifted)
    );
    // Of the two four-stage forms this has the shorter first stage, which shares its cycle with the taps.
    slicecrypt_sbox_composite #(.STAGES(4)) sub_bytes (
        .clk(clk), .x(feed_key ? rot_word : shifted), .y(last_stage)
    );

    always @(posedge clk) substituted <= last_stage;

    assign out_data = substituted ^ key_head;
endmodule

`default_nettype wire
