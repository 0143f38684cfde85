// AES in both directions and at every key size, a column a cycle, with no block RAM.
// It is one column of slicecrypt_ring128, with three blocks taking turns of four cycles.
//
// - ShiftRows is the taps of four shift register LUTs, which also make the loop twelve cycles long.
// - A block enters in the turn in which another leaves, so a round costs four cycles and no more.
`default_nettype none

module slicecrypt_ring32 (
    input  wire        clk,
    input  wire        rst,
    input  wire        rekey,
    input  wire        decrypt,
    input  wire [1:0]  key_size,
    output wire [4:0]  key_index,
    input  wire [31:0] key_word,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [31:0] in_data,
    output wire        out_valid,
    output wire [31:0] out_data
);
    wire [31:0] key, first_key, substituted, shifted_d;
    wire [15:0] taps_d;
    wire [3:0]  round;
    wire [1:0]  next_column, length;
    wire        decrypting, keyed, unmix, mix, load;
    reg  [31:0] shifted;
    reg  [15:0] taps;

    slicecrypt_ring32_keys keys (
        .clk(clk), .rst(rst), .rekey(rekey), .decrypt(decrypt), .key_size(key_size), .key_index(key_index),
        .key_word(key_word), .decrypting(decrypting), .length(length), .keyed(keyed),
        .round(round), .next_column(next_column), .key(key), .first_key(first_key)
    );
    slicecrypt_ring32_control control (
        .clk(clk), .rst(rst), .rekey(rekey), .keyed(keyed), .length(length), .decrypt(decrypting),
        .in_valid(in_valid), .in_ready(in_ready), .out_valid(out_valid),
        .next_column(next_column), .round(round), .unmix(unmix), .mix(mix), .load(load)
    );
    slicecrypt_ring_column #(.DECRYPT(1)) datapath (
        .clk(clk), .decrypt(decrypting), .unmix(unmix), .mix(mix), .load(load),
        .forward(shifted), .backward(shifted), .key(key), .first_key(first_key),
        .block(in_data), .row_term(out_data), .substituted(substituted)
    );
    slicecrypt_row_taps #(.MIDDLE(4)) shift_rows (
        .inverse(decrypting), .column(next_column), .taps(taps_d)
    );

    always @(posedge clk) begin
        taps    <= taps_d;
        shifted <= shifted_d;
    end

    genvar r;
    generate
        for (r = 0; r < 4; r = r + 1) begin : row
            slicecrypt_dynamic_shift state (
                .clk(clk), .shift(1'b1), .d(substituted[24-8*r+:8]), .tap(taps[4*r+:4]), .q(shifted_d[24-8*r+:8])
            );
        end
    endgenerate
endmodule

`default_nettype wire
