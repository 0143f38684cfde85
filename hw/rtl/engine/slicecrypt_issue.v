// Holds one operation until all that it needs is there, and then issues it, in the cycle of `fire`.
// That is decided a cycle ahead, so the wide registers have their enables straight from a flip-flop.
// It also checks the packet against its descriptor, and passes the operation on with the verdict.
`default_nettype none

module slicecrypt_issue #(
    parameter       LANES   = 4,    // beats in a block
    parameter [0:0] ENDLESS = 1'b1  // a mode that can be endless is built
) (
    input  wire             clk,
    input  wire             clear,
    input  wire [     65:0] next_op,
    input  wire             next_valid,
    output reg              next_ready,
    output wire             cut_short,
    output reg  [     65:0] op,
    output reg              op_valid,
    output reg              fire,
    output wire             serve,         // `fire`, unless the block is one that must change nothing
    // The input block
    input  wire             in_valid,
    input  wire             in_coming,     // one is certain to be there in the next cycle
    output reg              in_ready,
    input  wire [     15:0] in_keep,
    input  wire             in_last,
    input  wire             in_whole,
    input  wire             in_tidy,
    output reg  [LANES-1:0] lanes_wanted,
    output reg  [LANES-1:0] lanes_unwanted,
    output reg  [     15:0] use_held,      // for each byte of the text
    // What an operation may wait for
    input  wire             room,          // in the finisher
    input  wire             core_room,     // in the next cycle
    input  wire             first_key,     // the core has the key that the next descriptor needs first
    input  wire             data_key,      // or the one that this operation names
    input  wire             chain_busy,
    input  wire             quiet,
    input  wire             too_long,      // GCM can't count this operation's block
    output reg  [      2:0] chain_source,
    output reg              chain_load,
    output wire [      3:0] block_fault,   // a cycle after `fire`: why an endless message's block is zeros
    // To the finisher, a cycle after `fire`
    output reg              issued,
    output reg  [     28:0] finish_op,
    output wire [     15:0] finish_keep,
    output reg              mismatch       // a cycle later still
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_registers.vh"
    `include "slicecrypt_steps.vh"

    // How the packet's tlast agrees with its descriptor
    localparam [1:0] IN_STEP    = 2'b00;
    localparam [1:0] ENDED      = 2'b01;  // it came early: the other operations get no data
    localparam [1:0] DISCARDING = 2'b10;  // it is late: drop blocks until it comes

    reg [1:0] state;
    wire waiting = !next_ready;  // there is an operation, and it does not fire in this cycle

    wire ended = state == ENDED, discarding = state == DISCARDING;
    wire checked = op[OP_CHECKED] && !ended;
    wire [15:0] bytes = first_bytes(op[OP_BYTES+:5]);

    // An endless message has no lengths. Its blocks are judged by their tkeep alone.
    wire unfit = ENDLESS && op[OP_ENDLESS] && !in_whole && !(op[OP_ANY_LENGTH] && in_tidy && in_keep[0]);

    assign serve = fire && !unfit;
    assign cut_short = ended;

    // A new operation may go at once if it has nothing to wait for. So may a packet's first, as its key
    // was looked up from the descriptor. The others, and those that read the held block, look first.
    wire feeding_back = chain_busy || op_valid && op[OP_FEEDBACK];
    wire next_is_clear = next_op[OP_START] ? next_valid && !feeding_back && (first_key || !next_op[OP_NEEDS_KEY])
        : !next_op[OP_NEEDS_KEY] && !next_op[OP_NEEDS_QUIET] && !next_op[OP_HELD];
    wire is_clear = (!op[OP_NEEDS_KEY] || (op[OP_START] ? first_key : data_key))
        && (!op[OP_NEEDS_CHAIN] || !chain_busy) && (!op[OP_NEEDS_QUIET] || quiet && !issued);

    // The block after a packet's tlast is not that packet's.
    wire has_block = in_coming && !discarding && !(in_ready && op[OP_CHECKED] && in_last);
    wire will_take = !ended && (waiting ? op[OP_INPUT] : next_op[OP_INPUT]);
    wire may_fire = room && core_room && (waiting ? is_clear : next_is_clear);
    wire will_fire = may_fire && (has_block || !will_take);

    always @(posedge clk)
        if (clear) begin
            state <= IN_STEP;
            op_valid <= 1'b0;
            next_ready <= 1'b1;
            fire <= 1'b0;
            in_ready <= 1'b0;
            issued <= 1'b0;
        end else begin
            case (state)
                IN_STEP:
                    if (in_ready && op[OP_CHECKED] && in_last != op[OP_LAST_INPUT])
                        state <= in_last ? ENDED : DISCARDING;
                ENDED:   if (fire && op[OP_FINAL]) state <= IN_STEP;
                default: if (in_ready && in_last) state <= IN_STEP;
            endcase
            op_valid <= waiting || next_valid;
            next_ready <= will_fire || !waiting && !next_valid;
            fire <= will_fire;
            in_ready <= may_fire && has_block && will_take || discarding && in_valid && !in_ready;
            issued <= fire;
        end

    integer n;

    always @(posedge clk) begin
        if (next_ready) op <= next_op;

        chain_source <= feeding_back ? CHAIN_ANSWER
            : waiting ? op[OP_CHAIN_SOURCE+:3] : next_op[OP_CHAIN_SOURCE+:3];
        chain_load <= !clear && !feeding_back && (waiting ? op[OP_CHAIN_LOAD] : next_valid && next_op[OP_CHAIN_LOAD]);
        use_held <= fire || !op_valid ? 16'd0 : {16{op[OP_HELD]}} | {16{op[OP_FILL]}} & ~bytes;

        // On a narrow stream, a section may end at any beat of a block.
        for (n = 0; n < LANES; n = n + 1) begin
            lanes_wanted[n] <= discarding ? !in_valid
                : fire ? next_op[OP_INPUT] && next_op[OP_BYTES+4] && !ended && !(checked && in_last)
                : op_valid && op[OP_INPUT] && !ended && (!checked || bytes[16/LANES*n]);
            lanes_unwanted[n] <= !discarding && !fire && op_valid && checked && !bytes[16/LANES*n];
        end
    end

    // A cycle later: the verdict

    reg [FINISH_BITS-1:0] sent;
    reg [15:0] keep, given;
    reg was_checked, misplaced_last, was_too_long, filled_up, null_byte, partial_block;

    always @(posedge clk) begin
        sent <= op[FINISH_BITS-1:0];
        sent[OP_ANSWERED] <= op[OP_ANSWERED] && !unfit;
        if (op[OP_ENDLESS]) sent[OP_LAST] <= in_last;
        if (ended) sent[OP_OUTPUT] <= 1'b0;

        keep <= op[OP_ENDLESS] ? in_keep : bytes;
        given <= in_keep;
        filled_up <= op[OP_FILL];
        was_checked <= checked;
        misplaced_last <= in_last != op[OP_LAST_INPUT];
        was_too_long <= too_long;
        null_byte <= fire && unfit && !in_tidy;
        partial_block <= fire && unfit && in_keep[0];
    end

    assign block_fault = null_byte ? RESULT_NULL_BYTE : partial_block ? RESULT_PARTIAL_BLOCK : RESULT_OK;
    assign finish_keep = keep | {16{filled_up}};

    always @* begin
        finish_op = sent;
        if (was_too_long) finish_op[OP_CODE+:4] = RESULT_TOO_LONG;
        finish_op[OP_FAULT] = was_too_long || null_byte || partial_block || sent[OP_CODE+:4] != 0;
    end

    always @(posedge clk) mismatch <= was_checked && (misplaced_last || given != keep);
endmodule

`default_nettype wire
