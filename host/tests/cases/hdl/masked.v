// tap8, with its output XORed with a byte that a file holds. The test fills in LOAD.
module masked #(parameter IMAGE = "") (
    input wire clk, rst, rekey, decrypt, input wire [1:0] key_size, output wire [4:0] key_index,
    input wire [7:0] key_word, input wire in_valid, output wire in_ready, input wire [7:0] in_data,
    output wire out_valid, output wire [7:0] out_data
);
    reg [7:0] rom[0:0];
    wire [7:0] result;
    initial LOAD;
    assign out_data = result ^ rom[0];
    slicecrypt_tap8 cipher (clk, rst, rekey, decrypt, key_size, key_index, key_word, in_valid, in_ready, in_data,
                            out_valid, result);
endmodule
