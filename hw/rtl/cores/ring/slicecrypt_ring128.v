// slicecrypt_ring128_slots with one key, and so with no port to choose one.
`default_nettype none

module slicecrypt_ring128 #(
    parameter DECRYPT = 1,
    parameter LONG_KEYS = 0,   // 192- and 256-bit keys too
    parameter TOWER = 0        // with DECRYPT: S-boxes in a tower field
) (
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
    slicecrypt_ring128_slots #(.DECRYPT(DECRYPT), .LONG_KEYS(LONG_KEYS), .TOWER(TOWER), .KEY_SLOTS(1)) core (
        .clk(clk), .rst(rst), .rekey(rekey), .decrypt(decrypt), .key_size(key_size), .key_slot(4'd0),
        .key_index(key_index), .key_word(key_word), .in_valid(in_valid), .in_ready(in_ready),
        .in_data(in_data), .out_valid(out_valid), .out_data(out_data)
    );
endmodule

`default_nettype wire
