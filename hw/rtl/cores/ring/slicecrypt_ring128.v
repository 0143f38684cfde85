// AES at a round a cycle, with several blocks going round one pipelined loop: three stages to
// encrypt, or six for both directions.
//
// Why it is fast:
// - A table S-box is the least that a LUT6 stage can hold, and no other stage takes longer.
// - MixColumns, the round key, the last round and the input fit two LUTs a bit. A block enters in
//   the place that another is leaving, so the S-boxes never idle.
// - Decryption uses the same S-box tables and the same MixColumns.
// - Round keys are made once, by a byte-wide unit, and kept in LUTs.
// - Each column has its own copy of every select, and of the round keys' address.
`default_nettype none

module slicecrypt_ring128 #(
    parameter DECRYPT = 1,
    parameter LONG_KEYS = 0,   // 192- and 256-bit keys too
    parameter TOWER = 0,       // with DECRYPT: S-boxes in a tower field, which take one more stage
    parameter KEY_SLOTS = 1    // 1, or with DECRYPT 4, which fill the depth of a LUT
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         rekey,
    input  wire         decrypt,
    input  wire [1:0]   key_size,
    input  wire [3:0]   key_slot,   // ignored with one slot
    output wire [4:0]   key_index,
    input  wire [127:0] key_word,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [127:0] in_data,
    output wire         out_valid,
    output wire [127:0] out_data
);
    localparam STACKED = !DECRYPT && !LONG_KEYS;

    wire [127:0] key, first_key, substituted, forward, backward;
    wire [3:0]   address, write_address;
    wire [1:0]   length;
    wire         decrypting, writing, unmix, mix, load;

    slicecrypt_ring_keys #(
        .DECRYPT(DECRYPT), .LONG_KEYS(LONG_KEYS), .KEY_SLOTS(KEY_SLOTS), .STACKED(STACKED)
    ) keys (
        .clk(clk), .rst(rst), .rekey(rekey), .decrypt(decrypt), .key_size(key_size), .key_slot(key_slot),
        .key_index(key_index), .key_word(key_word), .decrypting(decrypting), .length(length),
        .writing(writing), .write_address(write_address), .address(address), .key(key), .first_key(first_key)
    );
    slicecrypt_ring_control #(.STAGES(!DECRYPT ? 3 : TOWER ? 7 : 6), .STACKED(STACKED)) control (
        .clk(clk), .rst(rst), .rekey(rekey), .length(length), .writing(writing), .write_address(write_address),
        .decrypt(decrypting), .in_valid(in_valid), .in_ready(in_ready), .out_valid(out_valid),
        .address(address), .unmix(unmix), .mix(mix), .load(load)
    );
    slicecrypt_shift_rows shift_rows (.x(substituted), .y(forward));
    slicecrypt_shift_rows #(.INVERSE(1)) inverse_shift_rows (.x(substituted), .y(backward));

    genvar c;
    generate
        for (c = 0; c < 128; c = c + 32) begin : columns
            slicecrypt_ring_column #(.DECRYPT(DECRYPT), .TOWER(TOWER)) column (
                .clk(clk), .decrypt(decrypting), .unmix(unmix), .mix(mix), .load(load),
                .forward(forward[c+:32]), .backward(backward[c+:32]), .key(key[c+:32]),
                .first_key(first_key[c+:32]), .block(in_data[c+:32]), .row_term(out_data[c+:32]),
                .substituted(substituted[c+:32])
            );
        end
    endgenerate
endmodule

`default_nettype wire
