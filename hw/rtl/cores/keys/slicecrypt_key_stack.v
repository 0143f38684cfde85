// AES-128's round keys in shift register LUTs, which take a faster clock than LUT RAM and need no
// address to write. `key` shows the round key that `depth` named a cycle ago: 0 is the last one.
//
// The bytes come by rows, timed as for slicecrypt_key_ram. Each cycle of `push` moves all keys one deeper.
`default_nettype none

module slicecrypt_key_stack (
    input  wire         clk,
    input  wire [3:0]   depth,
    input  wire         push,
    input  wire [7:0]   value,
    output wire [127:0] key
);
    wire [31:0] taps;
    reg  [16:0] turn;   // each push passes each lane in turn

    always @(posedge clk) turn <= {turn[15:0], push};

    genvar n;
    generate
        for (n = 0; n < 8; n = n + 1) begin : copy
            slicecrypt_register #(.WIDTH(4)) register (.clk(clk), .d(depth), .q(taps[4*n+:4]));
        end
        for (n = 0; n < 16; n = n + 1) begin : lane
            slicecrypt_dynamic_shift keys (
                .clk(clk), .shift(turn[n%4*4+n/4+1]), .d(value), .tap(taps[n/2*4+:4]), .q(key[120-8*n+:8])
            );
        end
    endgenerate
endmodule

`default_nettype wire
