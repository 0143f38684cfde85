// The key RAM of slicecrypt_duo32, in pages of 64 words. Page 0 takes the expanded key, and page 1
// InvMixColumns of it; pages 2 and 3 are the same for a second key slot. Pages 5, 6 and 7 are never
// written: for the three key sizes they hold each round constant, at the address of the key word that
// it is added to. That saves their generator.
`default_nettype none

module slicecrypt_duo_keys (
    input  wire        clk,
    input  wire [8:0]  read_address,
    input  wire        clear,   // `word` is zero in the next cycle
    output reg  [31:0] word,
    input  wire [7:0]  write_address,
    input  wire        write,
    input  wire [31:0] data
);
    (* ram_style = "block", no_rw_check *) reg [31:0] words [0:511];

    function [31:0] at_first (input integer address);
        integer key_words, n;
        begin
            key_words = 2 * (address / 64 % 4) + 2;
            at_first = address >= 320 && address % 64 % key_words == 0 ? 32'h01 : 32'h00;
            for (n = key_words; n <= address % 64; n = n + key_words)
                at_first = (at_first << 1) ^ (at_first[7] ? 32'h11b : 32'h0);
        end
    endfunction

    integer i;
    initial for (i = 0; i < 512; i = i + 1) words[i] = at_first(i);

    always @(posedge clk) if (write) words[{1'b0, write_address}] <= data;
    always @(posedge clk) word <= clear ? 32'd0 : words[read_address];
endmodule

`default_nettype wire
