// One round of an unrolled core. `y` follows `x` by two cycles, and is not registered: the next round
// does that. Between rounds the state is in the sparse basis, and so is every key but the last.
`default_nettype none

module slicecrypt_stream_round #(
    parameter ROUND = 2,
    parameter ROUNDS = 10
) (
    input  wire         clk,
    input  wire [127:0] x,
    input  wire [3:0]   drop,   // by column, a cycle after `x`: the block is lost, and `y` is the key
    input  wire [127:0] key,    // in the cycle of `y`
    output wire [127:0] y
);
    wire [127:0] substituted, shifted_d;
    reg  [127:0] state;

    slicecrypt_shift_rows shift_rows (.x(substituted), .y(shifted_d));

    always @(posedge clk) state <= x;

    genvar n;
    generate
        for (n = 0; n < 128; n = n + 32) begin : column
            reg [31:0] shifted;

            slicecrypt_stream_sub_word #(.ROUND(ROUND), .ROUNDS(ROUNDS)) sboxes (
                .x(state[n+:32]), .y(substituted[n+:32])
            );
            always @(posedge clk) shifted <= drop[n/32] ? 32'd0 : shifted_d[n+:32];

            if (ROUND < ROUNDS) begin : mixed
                slicecrypt_sparse_mix mix (.a(shifted), .key(key[n+:32]), .y(y[n+:32]));
            end else begin : last
                assign y[n+:32] = shifted ^ key[n+:32];
            end
        end
    endgenerate
endmodule

`default_nettype wire
