// AES-128 encryption at a round a cycle on T-tables in block RAM, with four blocks going round one loop.
// Full-width T-tables in block RAM are from Drimer, Güneysu and Paar, "DSPs, BRAMs and a Pinch of Logic".
//
// Why it is small:
// - One 18-Kbit RAM serves two bytes, so SubBytes and MixColumns of a whole round take eight and no LUT.
// - The rest of the round is one LUT a bit, and the input is another.
// - The control and the key expansion are those of slicecrypt_ring128.
//
//   in_data ^ key -> select -|-> tables -|-|-> XOR with the round key -|-> out_data      (each | is a register)
//                      ^-------------------------------------------------'
`default_nettype none

module slicecrypt_ttable128 (
    input  wire         clk,
    input  wire         rst,
    input  wire         rekey,
    input  wire         decrypt,
    input  wire [1:0]   key_size,
    output wire [4:0]   key_index,
    input  wire [127:0] key_word,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [127:0] in_data,
    output wire         out_valid,
    output wire [127:0] out_data
);
    wire [127:0] key, first_key, state, shifted;
    wire [3:0]   rounds_left, write_address;
    wire [1:0]   length;
    wire         writing, mix, load;
    reg  [3:0]   key_address;   // a cycle later than in slicecrypt_ring128, as the loop has a stage more

    always @(posedge clk) key_address <= rounds_left;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_ring_keys #(.STACKED(1)) keys (
        .clk(clk), .rst(rst), .rekey(rekey), .decrypt(decrypt), .key_size(key_size), .key_slot(4'd0),
        .key_index(key_index), .key_word(key_word), .decrypting(), .length(length), .writing(writing),
        .write_address(write_address), .address(key_address), .key(key), .first_key(first_key)
    );
    slicecrypt_ring_control #(.STAGES(4), .STACKED(1)) control (
        .clk(clk), .rst(rst), .rekey(rekey), .length(length), .writing(writing), .write_address(write_address),
        .decrypt(1'b0), .in_valid(in_valid), .in_ready(in_ready), .out_valid(out_valid),
        .address(rounds_left), .unmix(), .mix(mix), .load(load)
    );
    /* verilator lint_on PINCONNECTEMPTY */
    slicecrypt_shift_rows shift_rows (.x(state), .y(shifted));

    genvar c;
    generate
        for (c = 0; c < 128; c = c + 32) begin : columns
            slicecrypt_ttable_column column (
                .clk(clk), .last_round(rounds_left == 4'd0), .mix(mix), .load(load), .shifted(shifted[c+:32]),
                .key(key[c+:32]), .first_key(first_key[c+:32]), .block(in_data[c+:32]),
                .result(out_data[c+:32]), .state(state[c+:32])
            );
        end
    endgenerate
endmodule

`default_nettype wire
