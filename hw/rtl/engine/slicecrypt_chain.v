// The chaining value: CBC's last ciphertext, CTR's counter, GCM's first counter block J0, or XTS's tweak.
//
// The counter is in 16-bit segments. Whether a carry reaches each is kept in a register, so that all
// 128 bits count in one cycle, also straight after a load.
`default_nettype none

module slicecrypt_chain #(
    parameter [4:0] MODES    = 5'b11111,
    parameter [0:0] DECRYPTS = 1'b1,
    parameter       WIDTH    = 128       // of the core
) (
    input  wire                 clk,
    input  wire                 erase,
    input  wire [          2:0] source,
    input  wire                 write,
    input  wire [128/WIDTH-1:0] capture,  // take `answer` into these words, the last at the bottom
    input  wire [        127:0] iv,
    input  wire                 is_nonce, // GCM's 12 bytes, which a count of 1 follows
    input  wire [    WIDTH-1:0] answer,
    input  wire [        127:0] text,
    input  wire [        127:0] hash,
    output reg  [        127:0] value
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_registers.vh"
    `include "slicecrypt_steps.vh"

    // IEEE 1619 reads a tweak as a little-endian number, modulo x^128 + x^7 + x^2 + x + 1.
    wire [127:0] tweak = swap_bytes(value);
    wire [127:0] doubled = swap_bytes({tweak[126:0], 1'b0} ^ (tweak[127] ? 128'h87 : 128'h0));
    wire [127:0] halved = swap_bytes({tweak[0], tweak[127:1]} ^ (tweak[0] ? 128'h43 : 128'h0));

    wire [127:0] next;
    wire counting = MODES[MODE_CTR] && source == CHAIN_COUNT;
    reg [127:0] chosen;
    reg [7:0] carries;

    always @* begin
        chosen = {iv[127:32], is_nonce ? 32'd1 : iv[31:0]};
        case (source)
            CHAIN_ANSWER: if (MODES[MODE_CBC] || MODES[MODE_XTS]) chosen = {128 / WIDTH{answer}};
            CHAIN_TEXT:   if (MODES[MODE_CBC] && DECRYPTS) chosen = text;
            CHAIN_COUNT:  if (MODES[MODE_CTR]) chosen = value;
            CHAIN_HASH:   if (MODES[MODE_GCM]) chosen = hash;
            CHAIN_DOUBLE: if (MODES[MODE_XTS]) chosen = doubled;
            CHAIN_HALVE:  if (MODES[MODE_XTS] && DECRYPTS) chosen = halved;
            default: ;
        endcase
    end

    genvar n;
    generate
        for (n = 0; n < 8; n = n + 1) begin : segment
            localparam [127:0] FROM_HERE = ~128'd0 << 16 * n;

            assign next[16*n+:16] = chosen[16*n+:16] + {15'd0, counting};

            // After any load but the IV's this is a cycle late, and no count comes so soon.
            always @(posedge clk)
                if (n == 0) carries[n] <= 1'b1;
                else if (write && !counting) carries[n] <= &(iv | FROM_HERE);
                else carries[n] <= &(value[127:1] | FROM_HERE[127:1]) && value[0] != write;
        end

        for (n = 0; n < 16; n = n + 1) begin : each_byte
            always @(posedge clk)
                if (erase) value[8*n+:8] <= 8'd0;
                else if (capture[8*n/WIDTH] || write && (!counting || carries[n/2])) value[8*n+:8] <= next[8*n+:8];
        end
    endgenerate
endmodule

`default_nettype wire
