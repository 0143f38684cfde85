// AES encryption at every key size, unrolled: a block every cycle, each under any of 16 keys.
// It has slicecrypt_stream128's rounds, fourteen of them.
//
// - Every block takes the same time, so blocks stay in order. One with a 192-bit key waits in a
//   shift register LUT and joins after round 2; one with a 128-bit key joins after round 4.
// - Joining takes no multiplexer in the rounds. That round's state is zeroed by its reset pins, and
//   the block is added to the round's key.
// - Each round has its keys in a LUT RAM, and a block's key slot travels beside it as the address.
`default_nettype none

module slicecrypt_stream128_long (
    input  wire         clk,
    input  wire         rst,
    input  wire         rekey,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire         decrypt,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [1:0]   key_size,
    input  wire [3:0]   key_slot,
    output wire [4:0]   key_index,
    input  wire [127:0] key_word,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [127:0] in_data,
    output wire         out_valid,
    output wire [127:0] out_data
);
    // Cycles count from the one that takes a block. Round r has its S-boxes in cycle 2r.
    localparam ROUNDS = 14, LATENCY = 2 * ROUNDS + 1;

    wire [128*(ROUNDS+1)-1:0] keys;    // key r in cycle 2r; the first in cycle 1
    wire [127:0]              state [0:ROUNDS];
    wire [1:0]                joins;   // in cycle 2: {after round 4, after round 2}
    wire [127:0]              waited [0:1];
    reg  [3:0]                joins_later;
    reg  [127:0]              block;
    reg  [LATENCY-1:0]        valid;

    always @(posedge clk) begin
        block       <= in_data;
        joins_later <= {joins_later[2:0], joins[1]};
        valid       <= rst ? {LATENCY{1'b0}} : {valid[LATENCY-2:0], in_valid && in_ready};
    end

    assign state[0] = block ^ keys[127:0];
    assign out_data = state[ROUNDS];
    assign out_valid = valid[LATENCY-1];

    slicecrypt_stream_keys round_keys (
        .clk(clk), .rst(rst), .rekey(rekey), .key_size(key_size), .key_slot(key_slot), .key_index(key_index),
        .key_word(key_word), .ready(in_ready), .joins(joins), .keys(keys)
    );

    genvar r;
    generate
        for (r = 1; r <= ROUNDS; r = r + 1) begin : rounds
            wire [127:0] key_d;
            wire [3:0]   drop;
            reg  [127:0] key;

            if (r == 2 || r == 4) begin : entrance
                slicecrypt_stream_entrance #(.WAIT(r == 2 ? 3 : 4)) late (
                    .clk(clk), .block(r == 2 ? block : waited[0]), .waited(waited[r/4]),
                    .joins(r == 2 ? joins[0] : joins_later[3]), .key(keys[128*r+:128]), .joining(drop), .y(key_d)
                );
            end else begin : plain
                assign {drop, key_d} = {4'd0, keys[128*r+:128]};
            end

            always @(posedge clk) key <= key_d;
            slicecrypt_stream_round #(.ROUND(r), .ROUNDS(ROUNDS)) round (
                .clk(clk), .x(state[r-1]), .drop(drop), .key(key), .y(state[r])
            );
        end
    endgenerate
endmodule

`default_nettype wire
