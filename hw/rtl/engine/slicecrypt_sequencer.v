// Walks through a packet's plan, and makes an operation for each block of each step. The control table says
// what the operation does; this module adds its place in the packet. No data passes through it.
//
// A block-wide engine makes an operation in every cycle. A word-wide one has cycles to spare, and spends
// them on registers between the steps of the logic.
`default_nettype none

module slicecrypt_sequencer #(
    parameter [7:0] MODES      = 8'h1f,
    parameter [0:0] DECRYPTS   = 1'b1,
    parameter [3:0] SLOT_MASK  = 4'd1,
    parameter [0:0] WORD_WIDE  = 1'b1,
    parameter       STEP_COUNT = 29,
    parameter       OP_WIDTH   = 80
) (
    input  wire                  clk,
    input  wire                  clear,
    /* verilator lint_off UNUSED */
    input  wire [         287:0] descriptor,
    /* verilator lint_on UNUSED */
    input  wire                  wiping,
    input  wire [           3:0] wipe_slot,
    input  wire                  wipe_decrypt,
    // From the decoder. The plan is taken in a cycle with `plan_ready` and `idle`.
    input  wire                  plan_ready,
    output reg                   idle,
    input  wire [STEP_COUNT-1:0] plan,
    input  wire [           7:0] plan_mode,
    input  wire [           3:0] plan_refusal,
    input  wire                  plan_depends,
    input  wire                  plan_endless,
    input  wire                  plan_steals,
    input  wire                  plan_sends_text,
    input  wire                  plan_new_h,
    input  wire                  plan_long_aad,
    // The operation, until it is passed on
    output reg  [  OP_WIDTH-1:0] op,
    output reg                   op_valid,
    input  wire                  passed,
    output reg  [           3:0] refusal,     // these two go with a packet's first operation
    output reg                   depends,
    input  wire                  cut_short    // the packet's data has ended, so run each step only once more
);
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    localparam [STEPS-1:0] ONE = 1;
    localparam [OP_BITS-1:0] USED = fields_of(MODES);
    // Steps and fields that no built mode has cost no logic.
    localparam [STEPS-1:0] BUILT = (steps_of(MODES) | STEPS_REFUSED) & ~(ONE << STEP_MAC);
    localparam [OP_BITS-1:0] OP_ONE = 1;
    localparam [OP_BITS-1:0] FROM_TABLE = USED | OP_ONE << OP_CORE;

    // The packet. These follow the descriptor until its plan is taken.

    reg [7:0] mode_q;
    reg [3:0] slot, tag_bytes;
    reg decrypt, more, pass_aad, padded, endless, steals, sends_text, new_h, long_aad;

    wire [7:0] mode = mode_q & (MODES | 8'd1 << MODE_WIPE);

    always @(posedge clk)
        if (idle) begin
            mode_q <= plan_mode;
            refusal <= plan_refusal;
            depends <= plan_depends;
            endless <= plan_endless;
            steals <= plan_steals;
            sends_text <= plan_sends_text;
            new_h <= plan_new_h;
            long_aad <= plan_long_aad;
            slot <= (wiping ? wipe_slot : descriptor[DESCRIPTOR_SLOT+:4]) & SLOT_MASK;
            decrypt <= wiping ? wipe_decrypt : descriptor[DESCRIPTOR_DECRYPT];
            padded <= descriptor[DESCRIPTOR_PADDED] && !plan_endless;
            more <= descriptor[DESCRIPTOR_MORE];
            pass_aad <= descriptor[DESCRIPTOR_PASS_AAD];
            tag_bytes <= descriptor[DESCRIPTOR_TAG_BYTES+:4];
        end

    // The steps that are left. The lowest is the present one.

    function [STEPS-1:0] lowest_of(input [STEPS-1:0] steps);
        reg seen;
        integer n;
        begin
            seen = 1'b0;
            for (n = 0; n < STEPS; n = n + 1) begin
                lowest_of[n] = steps[n] && BUILT[n] && !seen;
                seen = seen || steps[n] && BUILT[n];
            end
        end
    endfunction

    reg [STEPS-1:0] pending;
    reg owes_mac;
    wire [STEPS-1:0] lowest, planned_step;
    wire [3:0] nonce_tail, aad_tail, text_tail;
    wire nonce_last, aad_last, text_last, nonce_ends, aad_ends, text_ends, emit, repeats;

    wire inserts_mac = USED[OP_THEN_MAC] && owes_mac;

    generate
        if (WORD_WIDE) begin : by_words
            assign lowest = lowest_of(pending);
        end else begin : by_blocks
            // Every plan has a step that starts, resumes or continues.
            localparam [STEPS-1:0] OPENING = ~({STEPS{1'b1}} << STEP_CONTINUE + 1);

            reg [STEPS-1:0] found;

            assign lowest = found;

            wire moves_on = emit && !repeats && !inserts_mac;

            // In gates, as `emit` is too late for a clock enable.
            always @(posedge clk)
                found <= idle ? lowest_of(plan) & OPENING
                    : lowest_of(pending & ~found) & {STEPS{moves_on}} | found & {STEPS{!moves_on}};
        end
    endgenerate

    wire [STEPS-1:0] lowest_or_mac = inserts_mac ? ONE << STEP_MAC : lowest;

    slicecrypt_stage #(.WIDTH(STEPS + 3), .REGISTERED(WORD_WIDE)) present (
        .clk(clk),
        .d({lowest_or_mac, nonce_last || cut_short, aad_last || cut_short, text_last && !endless || cut_short}),
        .q({planned_step, nonce_ends, aad_ends, text_ends})
    );

    wire [STEPS-1:0] step = planned_step & (BUILT | {STEPS{USED[OP_THEN_MAC]}} & ONE << STEP_MAC);
    wire [STEPS-1:0] later = pending & BUILT & ~step;
    wire goes_again = step[STEP_NONCE] && !nonce_ends || step[STEP_AAD] && !aad_ends || step[STEP_TEXT] && !text_ends;
    wire is_final, was_idle;

    slicecrypt_stage #(.WIDTH(3), .REGISTERED(WORD_WIDE)) ahead (
        .clk(clk), .d({goes_again, !goes_again && later == 0, idle}), .q({repeats, is_final, was_idle})
    );

    slicecrypt_countdown #(.AHEAD(!WORD_WIDE)) nonce_blocks (
        .clk(clk), .load(idle), .bytes(descriptor[DESCRIPTOR_NONCE_BYTES+:16]), .steals(1'b0),
        .step(emit && step[STEP_NONCE]), .last(nonce_last), .tail(nonce_tail)
    );

    slicecrypt_countdown #(.AHEAD(!WORD_WIDE)) aad_blocks (
        .clk(clk), .load(idle), .bytes(descriptor[DESCRIPTOR_AAD_BYTES+:16]), .steals(1'b0),
        .step(emit && step[STEP_AAD]), .last(aad_last), .tail(aad_tail)
    );

    slicecrypt_countdown #(.BITS(24), .AHEAD(!WORD_WIDE)) text_blocks (
        .clk(clk), .load(idle), .bytes(descriptor[DESCRIPTOR_TEXT_BYTES+:24]), .steals(plan_steals),
        .step(emit && step[STEP_TEXT]), .last(text_last), .tail(text_tail)
    );

    // The operation

    wire passes = pass_aad || padded;
    wire [STEPS-1:0] inputs = TAKES_ALWAYS | {STEPS{decrypt || padded}} & TAKES_TAG;
    wire [STEPS-1:0] outputs = OUT_ALWAYS | {STEPS{padded}} & OUT_PADDED | {STEPS{passes}} & OUT_PASSED
        | {STEPS{passes || sends_text}} & OUT_TEXT | {STEPS{!decrypt || padded}} & OUT_TAG;
    wire [OP_BITS-1:0] row;
    reg [OP_BITS-1:0] next_op;

    // A core that only encrypts has had decryption in ECB, CBC and XTS refused.
    wire backwards = decrypt && (DECRYPTS || (mode & MODES_INVERSE) == 0);

    slicecrypt_control_table rows (
        .mode(mode), .step(step), .encrypt(!backwards), .decrypt(backwards), .new_h(new_h),
        .goes_on(more || !text_ends), .fields(row)
    );

    always @* begin
        next_op = row & FROM_TABLE;
        next_op[OP_BEGINS] = step[STEP_START] || step[STEP_RESUME] || step[STEP_CONTINUE];
        next_op[OP_RELEASES] = (step & STEPS_READING_DESCRIPTOR) != 0 && (later & STEPS_READING_DESCRIPTOR) == 0;
        next_op[OP_TAKES] = (step & inputs) != 0;
        next_op[OP_LAST_INPUT] = !repeats && (later & inputs) == 0;
        next_op[OP_SENDS] = (step & outputs) != 0;
        next_op[OP_LAST] = !repeats && (later & outputs) == 0;
        next_op[OP_FINAL] = is_final;
        next_op[OP_LONG_AAD] = long_aad;
        next_op[OP_PADDED] = padded;
        next_op[OP_ENDLESS] = endless && step[STEP_TEXT];
        next_op[OP_ANY_LENGTH] = (mode & MODES_WHOLE_BLOCKS) == 0;
        next_op[OP_SLOT+:4] = slot ^ {3'd0, next_op[OP_KEY_PARTNER]};
        next_op[OP_INVERSE] = DECRYPTS && decrypt && (mode & MODES_INVERSE) != 0 && !next_op[OP_KEY_PARTNER];
        next_op[OP_BYTES+:4] = {4{step[STEP_NONCE] && nonce_ends}} & nonce_tail
            | {4{step[STEP_AAD] && aad_ends}} & aad_tail
            | {4{step[STEP_TEXT] && text_ends && !steals || step[STEP_STEAL_SECOND] || step[STEP_STEAL_REST]}} & text_tail
            | {4{step[STEP_TAG]}} & tag_bytes;
    end

    // In a word-wide engine `emit` is a register, and at least three cycles apart: one for each stage above.
    slicecrypt_stage #(.REGISTERED(WORD_WIDE)) emitting (
        .clk(clk), .d(!idle && !was_idle && (!op_valid || passed) && !(WORD_WIDE && (emit || clear))), .q(emit)
    );

    always @(posedge clk) begin
        if (WORD_WIDE ? !op_valid : !op_valid || passed) op <= next_op;

        pending <= idle ? plan : pending & ~(step & {STEPS{emit && !repeats}});

        if (clear) begin
            idle <= 1'b1;
            op_valid <= 1'b0;
            owes_mac <= 1'b0;
        end else begin
            idle <= idle && !plan_ready || emit && is_final;
            op_valid <= emit || op_valid && !passed;
            owes_mac <= emit && next_op[OP_THEN_MAC] || owes_mac && !emit;
        end
    end
endmodule

`default_nettype wire
