// The CBC-MAC of CCM and CMAC. Blocks are added to it here, and the core's answer then replaces it.
//
// CCM's AAD stands two or six bytes behind the start of a block. So the end of each of its blocks waits in
// `overflow`, and is added to the next answer.
`default_nettype none

module slicecrypt_mac #(
    parameter       WIDTH  = 32,
    parameter [0:0] SHIFTS = 1'b1
) (
    input  wire             clk,
    input  wire             clear,
    input  wire             add,
    input  wire             shifted,
    input  wire             long_aad,
    input  wire             load,
    input  wire [      1:0] index,
    input  wire [WIDTH-1:0] word,
    output wire [    127:0] value
);
    localparam PER_WORD = WIDTH / 16;

    reg [175:0] state;  // `value`, and then `overflow`

    wire [175:0] overflow = SHIFTS ? state >> 128 : 176'd0;
    wire [2:0] shift = !(SHIFTS && shifted) ? 3'b001 : long_aad ? 3'b100 : 3'b010;  // by 0, 1 or 3 times 16 bits

    assign value = state[127:0];

    genvar n, s;
    generate
        for (n = 0; n < 11; n = n + 1) begin : each_half
            wire [47:0] terms;
            wire loads = load && (n & 7) / PER_WORD == {30'd0, index};

            for (s = 0; s < 3; s = s + 1) begin : each_shift
                localparam FROM = n - (s == 2 ? 3 : s);

                if (FROM >= 0 && FROM < 8) begin : reached
                    assign terms[16*s+:16] = word[16*(FROM%PER_WORD)+:16] & {16{shift[s] && FROM / PER_WORD == {30'd0, index}}};
                end else begin : unreached
                    assign terms[16*s+:16] = 16'd0;
                end
            end

            wire [15:0] term = terms[15:0] | terms[31:16] | terms[47:32];

            always @(posedge clk)
                if (clear) state[16*n+:16] <= 16'd0;
                else if (loads) state[16*n+:16] <= term ^ overflow[16*n+:16];
                else if (add) state[16*n+:16] <= term ^ state[16*n+:16];
        end
    endgenerate
endmodule

`default_nettype wire
