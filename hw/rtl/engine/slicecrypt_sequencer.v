// Walks through a packet's plan, and says what each block's operation is. All that tells one mode from
// another is in the table below: a new mode is a new plan in the decoder, and new terms here.
//
//                    to the core      mask      next chaining value   hashed
//   ECB              text             0
//   CBC encryption   text + chain     0         the answer
//   CBC decryption   text             chain     text
//   CTR              chain            text      chain + 1
//   GCM              chain + blocks   text                            the ciphertext
//   XTS              text + chain     chain     chain * alpha
//
// A block's result is its mask plus the core's answer. No data passes through this module.
`default_nettype none

module slicecrypt_sequencer #(
    parameter [4:0] MODES    = 5'b11111,
    parameter [0:0] DECRYPTS = 1'b1
) (
    input  wire         clk,
    input  wire         clear,
    /* verilator lint_off UNUSED */
    input  wire [287:0] descriptor,
    /* verilator lint_on UNUSED */
    input  wire         plan_ready,
    input  wire [ 19:1] plan,
    input  wire [  4:0] plan_mode,
    input  wire         subkey,
    input  wire [  3:0] refusal,
    input  wire         cut_short,   // the packet's data has ended, so run each remaining step only once
    output wire         idle,
    output reg  [ 65:0] op,
    output wire         op_valid,
    input  wire         op_ready
);
    `include "slicecrypt_registers.vh"
    `include "slicecrypt_steps.vh"

    localparam [STEPS-1:0] ONE = 1;
    localparam [STEPS-1:0] NONCE = ONE << STEP_NONCE | ONE << STEP_NONCE_TAIL;
    localparam [STEPS-1:0] AAD = ONE << STEP_AAD | ONE << STEP_AAD_TAIL;
    localparam [STEPS-1:0] TEXT = ONE << STEP_TEXT | ONE << STEP_TEXT_TAIL;
    localparam [STEPS-1:0] HEADER = NONCE | ONE << STEP_SAVED_HASH | AAD;
    localparam [STEPS-1:0] STEALING = ONE << STEP_STEAL_FIRST | ONE << STEP_STEAL_SECOND;
    // The steps of the modes that are built. The others cost no logic.
    localparam [STEPS-1:0] BUILT = ONE << STEP_START | TEXT | ONE << STEP_END
        | {STEPS{MODES[MODE_GCM]}} & (HEADER | 7 << STEP_NONCE_LENGTH | 3 << STEP_LENGTHS)
        | {STEPS{MODES[MODE_XTS]}} & (3 << STEP_TWEAK | 15 << STEP_STEAL_TWEAK);

    // The state: the present step, one-hot, and the steps after it

    reg  [STEPS-1:0] step_q, later_q;
    wire [STEPS-1:0] step = step_q & BUILT, later = later_q & BUILT & ~(ONE << STEP_TWEAK | ONE << STEP_NONCE);
    reg              running;  // any step but STEP_START; a register of its own, as it has many loads
    wire             start = !running;
    wire             repeats;

    // Taking one away clears the lowest bit that is set, and borrows if there is none.
    wire [STEPS-1:1] planned = plan & BUILT[STEPS-1:1];
    wire [STEPS-1:1] to_do = start ? planned : later[STEPS-1:1];
    wire [STEPS-1:1] less;
    wire             done;

    assign {done, less} = {1'b0, step[STEP_START] ? planned : later[STEPS-1:1]} - 1'b1;  // to_do, but sooner
    assign idle = start;
    assign op_valid = !start || plan_ready;

    always @(posedge clk)
        if (clear) begin
            step_q <= ONE << STEP_START;
            running <= 1'b0;
        end else if (op_ready && (start ? plan_ready : !repeats)) begin
            step_q <= {to_do & ~less, done};
            later_q <= {to_do & less, 1'b0};
            running <= !done;
        end

    // The packet. These follow the descriptor until it starts.

    reg [4:0] mode_q, tag_bytes;
    reg [3:0] text_tail, aad_tail, nonce_tail, slot;
    reg [7:0] id;
    reg decrypt, pass_aad, padded, takes_tag, endless_q, steals;
    wire nonce_last, aad_last, text_last;

    wire [4:0] mode = mode_q & MODES;
    wire ecb = mode[MODE_ECB], cbc = mode[MODE_CBC], ctr = mode[MODE_CTR];
    wire gcm = mode[MODE_GCM], xts = mode[MODE_XTS];
    wire inverse = DECRYPTS && decrypt && (ecb || cbc || xts);
    wire is_endless = descriptor[DESCRIPTOR_ENDLESS] && (plan_mode[MODE_CTR:MODE_ECB] & MODES[MODE_CTR:MODE_ECB]) != 0;
    wire endless = MODES[MODE_CTR:MODE_ECB] != 0 && endless_q;

    always @(posedge clk)
        if (start) begin
            mode_q <= plan_mode;
            decrypt <= descriptor[DESCRIPTOR_DECRYPT];
            slot <= descriptor[DESCRIPTOR_SLOT+:4];
            id <= descriptor[DESCRIPTOR_ID+:8];
            pass_aad <= descriptor[DESCRIPTOR_PASS_AAD];
            padded <= descriptor[DESCRIPTOR_PADDED];
            takes_tag <= descriptor[DESCRIPTOR_DECRYPT] || descriptor[DESCRIPTOR_PADDED];
            endless_q <= is_endless;
            steals <= plan[STEP_STEAL_FIRST];
            text_tail <= descriptor[DESCRIPTOR_TEXT_BYTES+:4];
            aad_tail <= descriptor[DESCRIPTOR_AAD_BYTES+:4];
            nonce_tail <= descriptor[DESCRIPTOR_NONCE_BYTES+:4];
            tag_bytes <= descriptor[DESCRIPTOR_TAG_BYTES+:5];
        end

    slicecrypt_countdown #(.BITS(12)) nonce_blocks (
        .clk(clk), .load(start), .blocks(descriptor[DESCRIPTOR_NONCE_BYTES+4+:12]), .spare_one(1'b0),
        .endless(1'b0), .cut_short(cut_short), .step(op_ready && step[STEP_NONCE]), .last(nonce_last)
    );

    slicecrypt_countdown #(.BITS(12)) aad_blocks (
        .clk(clk), .load(start), .blocks(descriptor[DESCRIPTOR_AAD_BYTES+4+:12]), .spare_one(1'b0),
        .endless(1'b0), .cut_short(cut_short), .step(op_ready && step[STEP_AAD]), .last(aad_last)
    );

    slicecrypt_countdown #(.BITS(20)) text_blocks (
        .clk(clk), .load(start), .blocks(descriptor[DESCRIPTOR_TEXT_BYTES+4+:20]),
        .spare_one(MODES[MODE_XTS] && (start ? plan[STEP_STEAL_FIRST] : steals)),
        .endless(start ? is_endless : endless), .cut_short(cut_short), .step(op_ready && step[STEP_TEXT]), .last(text_last)
    );

    assign repeats = step[STEP_NONCE] && !nonce_last || step[STEP_AAD] && !aad_last || step[STEP_TEXT] && !text_last;

    // The operation

    wire [STEPS-1:0] inputs = HEADER | TEXT | STEALING | {STEPS{takes_tag}} & ONE << STEP_TAG;
    wire [STEPS-1:0] outputs = TEXT | ONE << STEP_STEAL_SECOND | ONE << STEP_STEAL_REST
        | {STEPS{pass_aad}} & AAD | {STEPS{padded}} & HEADER | {STEPS{!decrypt || padded}} & ONE << STEP_TAG;

    wire text = |(step & TEXT), header = |(step & HEADER);
    wire stealing = |(step & STEALING), tweak = step[STEP_TWEAK], tag = step[STEP_TAG];
    wire lengths = step[STEP_NONCE_LENGTH] || step[STEP_LENGTHS];
    wire tweaked = xts && text || stealing;
    wire cbc_encrypt = cbc && !inverse && text, cbc_decrypt = cbc && inverse && text;

    wire carry_on = descriptor[DESCRIPTOR_CARRY_ON];
    wire new_subkey = start && MODES[MODE_GCM] && plan_mode[MODE_GCM] && subkey;
    wire keeps_iv = descriptor[DESCRIPTOR_KEEP_IV] && plan_mode[MODE_CTR:MODE_ECB] != 0;

    always @* begin
        op = {OP_BITS{1'b0}};
        op[OP_START] = start;
        op[OP_CARRY_ON] = carry_on;
        op[OP_ID+:8] = id;
        op[OP_CODE+:4] = start ? refusal : RESULT_OK;
        op[OP_ENDLESS] = endless && !start;
        op[OP_ANY_LENGTH] = ctr;
        op[OP_PADDED] = padded;
        op[OP_FINAL] = !start && !repeats && later == 0;

        op[OP_INPUT] = (step & ~inputs) == 0;
        op[OP_CHECKED] = |(step & inputs) && !padded && !endless;
        op[OP_LAST_INPUT] = !repeats && (later & inputs) == 0;
        op[OP_OUTPUT] = |(step & outputs);
        op[OP_LAST] = !repeats && (later & outputs) == 0;
        op[OP_BYTES+:5] = step[STEP_NONCE_TAIL] ? {1'b0, nonce_tail}
            : step[STEP_AAD_TAIL] ? {1'b0, aad_tail}
            : step[STEP_TEXT_TAIL] || step[STEP_STEAL_SECOND] || step[STEP_STEAL_REST] ? {1'b0, text_tail}
            : tag ? tag_bytes : 5'd16;

        op[OP_NEEDS_KEY] = start && plan_mode != 0 || step[STEP_DATA_KEY];
        op[OP_NEEDS_CHAIN] = start || step[STEP_DATA_KEY];
        op[OP_NEEDS_QUIET] = step[STEP_J0] || step[STEP_STEAL_SECOND];
        op[OP_SLOT+:4] = start ? descriptor[DESCRIPTOR_SLOT+:4] : slot ^ {3'd0, tweak};
        op[OP_DECRYPT] = inverse;

        op[OP_ANSWERED] = new_subkey || text && mode != 0 || tweak || stealing || tag && gcm;
        op[OP_CORE_TEXT] = text && (ecb || cbc) || tweaked;
        op[OP_CORE_CHAIN] = text && (ctr || gcm) || tweaked || tweak || tag;
        op[OP_CORE_COUNTER] = text && gcm;
        op[OP_FEEDBACK] = cbc_encrypt || tweak;
        op[OP_CBC] = cbc_encrypt;

        op[OP_MASK_TEXT] = header || text && (ctr || gcm) || tag && decrypt || step[STEP_STEAL_REST];
        op[OP_MASK_CHAIN] = cbc_decrypt || tweaked;
        op[OP_MASK_LENGTHS] = lengths;

        op[OP_CHAIN_LOAD] = start && !carry_on && !keeps_iv || step[STEP_J0];
        op[OP_CHAIN_WRITE] = cbc_decrypt || (ctr || xts) && text || step[STEP_STEAL_TWEAK] || step[STEP_STEAL_FIRST];
        op[OP_CHAIN_SOURCE+:3] = start ? CHAIN_IV : gcm ? CHAIN_HASH : ctr ? CHAIN_COUNT : cbc ? CHAIN_TEXT
            : step[STEP_STEAL_FIRST] && inverse ? CHAIN_HALVE : xts ? CHAIN_DOUBLE : CHAIN_IV;

        op[OP_SUBKEY] = new_subkey;
        op[OP_CLEAR_HASH] = MODES[MODE_GCM] && start && !carry_on || step[STEP_J0];
        op[OP_HASH] = gcm && (header || text || lengths || step[STEP_NONCE_FINISH] || tag);
        op[OP_HASH_MASK] = gcm && text && decrypt;
        op[OP_HASH_FINISH] = step[STEP_NONCE_FINISH] || tag;
        op[OP_RESUME] = start && descriptor[DESCRIPTOR_RESUME];
        op[OP_COUNT_AAD] = step[STEP_AAD];
        op[OP_AAD_TAIL] = step[STEP_AAD_TAIL];
        op[OP_COUNT_TEXT] = gcm && step[STEP_TEXT] || step[STEP_NONCE];
        op[OP_TEXT_TAIL] = gcm && step[STEP_TEXT_TAIL] || step[STEP_NONCE_TAIL];
        op[OP_TAG] = tag;
        op[OP_VERIFY] = tag && decrypt;

        op[OP_HOLD] = step[STEP_STEAL_FIRST];
        op[OP_FILL] = step[STEP_STEAL_SECOND];
        op[OP_HELD] = step[STEP_STEAL_REST];
    end
endmodule

`default_nettype wire
