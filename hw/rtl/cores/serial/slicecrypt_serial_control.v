// The sequencer of every core that passes the state through its S-boxes a word at a time.
//
// A round is a pass of 128 / W steps, then PAUSE steps more. Round 0 takes the block and the cipher key,
// and the pass of round 10 gives the result. The round constant counts the rounds.
`default_nettype none

module slicecrypt_serial_control #(
    parameter W         = 8,
    parameter PAUSE     = 0,
    parameter RCON_STEP = 0,  // the step in which the key schedule adds the round constant
    parameter OVERLAP   = 0   // 1: a block may come in while the one before it goes out
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       rekey,
    output wire [4:0] key_index,
    input  wire       in_valid,
    output wire       in_ready,
    output reg        out_valid,
    output reg  [4:0] step,
    output wire [3:0] offset,      // the step in bytes, modulo 16
    output wire       paused,
    output wire       loading,     // the pass of round 0, or idle
    output wire       last_round,  // round 9, in which the last round's work starts
    output wire [7:0] constant     // the next round's constant in RCON_STEP, and otherwise zero
);
    localparam WORDS = 128 / W;
    localparam STEPS = WORDS + PAUSE;
    localparam [4:0] USED_BITS = STEPS > 16 ? 31 : STEPS > 8 ? 15 : STEPS > 4 ? 7 : STEPS > 2 ? 3 : 1;
    localparam integer PASS_END = WORDS - 1, ROUND_END = STEPS - 1, BYTES = W / 8;

    reg rekeying, keyed;
    reg looping;  // rounds 1 to 9
    reg filling;  // a block started with this pass
    wire [7:0] rcon;

    wire start = in_valid && in_ready;
    wire pass_end = step == PASS_END[4:0];
    wire round_end = step == ROUND_END[4:0];
    wire stop = pass_end && out_valid && !(OVERLAP != 0 && filling);
    wire running = start || step != 5'd0 || looping || out_valid;
    wire [4:0] flipping = {&step[3:0], &step[2:0], &step[1:0], step[0], running};  // no carry chain
    wire [4:0] next_step = round_end || stop ? 5'd0 : (step ^ flipping) & USED_BITS;

    assign offset = step[3:0] * BYTES[3:0];
    assign paused = PAUSE != 0 && (step & ~PASS_END[4:0]) != 5'd0;
    assign loading = !looping && !paused && (OVERLAP != 0 || !out_valid);
    assign in_ready = keyed && loading && step == 5'd0;
    assign key_index = next_step & PASS_END[4:0];
    assign constant = step == RCON_STEP[4:0] ? rcon : 8'h00;

    slicecrypt_rcon rounds (
        .clk(clk), .restart(!looping && !round_end), .advance(round_end), .rcon(rcon), .last_round(last_round)
    );

    always @(posedge clk) begin
        rekeying <= rekey;
        keyed <= !rekey && (keyed || rekeying);
        step <= next_step;
        if (step == 5'd0) filling <= start;
        if (pass_end) out_valid <= 1'b0;
        if (round_end && !stop) {looping, out_valid} <= {!last_round, last_round};

        if (rst) {rekeying, keyed, looping, out_valid, step} <= 9'b0;
    end
endmodule

`default_nettype wire
