// Up to 64 round keys in LUT RAM, written a byte at a time. Reading and writing share the address,
// which halves the LUTs. `key` shows the round key that `address` named a cycle ago.
//
// A round key's bytes come on `value` on consecutive cycles, from two cycles after `round_start`.
`default_nettype none

module slicecrypt_key_ram #(
    parameter BY_ROWS = 1,   // the order of the bytes
    parameter BITS = 4,      // of the address
    parameter COPIES = 16    // of the address register: 1, 2, 4, 8 or 16
) (
    input  wire            clk,
    input  wire [BITS-1:0] address,
    input  wire            round_start,
    input  wire [7:0]      value,
    output wire [127:0]    key
);
    reg  [16:0]            turn;   // a token that passes each lane in turn
    wire [BITS*COPIES-1:0] copies;

    always @(posedge clk) turn <= {turn[15:0], round_start};

    genvar n;
    generate
        for (n = 0; n < COPIES; n = n + 1) begin : copy
            slicecrypt_register #(.WIDTH(BITS)) register (.clk(clk), .d(address), .q(copies[BITS*n+:BITS]));
        end
        for (n = 0; n < 16; n = n + 1) begin : lane
            localparam TURN = BY_ROWS ? n % 4 * 4 + n / 4 : n;

            slicecrypt_byte_ram #(.BITS(BITS)) lane_ram (
                .clk(clk), .address(copies[BITS*(n*COPIES/16)+:BITS]), .write(turn[TURN+1]), .d(value),
                .q(key[120-8*n+:8])
            );
        end
    endgenerate
endmodule

`default_nettype wire
