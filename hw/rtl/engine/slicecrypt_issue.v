// Holds one operation until all that it needs is there. Then it makes the core's block, the mask and the next
// chaining value, a word a cycle and without a pause.
//
//   cycle 0   `reading`: the text and the extra operand are read
//   cycle 1   the terms are added up: the mask is written, and the chaining value turns by a word
//   cycle 2   the core's word is pushed, if it has a register; else in cycle 1
`default_nettype none

module slicecrypt_issue #(
    parameter [7:0] MODES     = 8'h1f,
    parameter       STREAM    = 32,
    parameter       WIDTH     = 32,
    parameter [0:0] LATE_PUSH = 1'b1,
    parameter       OP_WIDTH  = 80
) (
    input  wire                clk,
    input  wire                clear,
    input  wire                pass,
    output wire                next_ready,
    input  wire [OP_WIDTH-1:0] next_op,
    /* verilator lint_off UNUSED */
    input  wire [OP_WIDTH-1:0] next_voided,   // fields that a block-wide engine has still to clear
    /* verilator lint_on UNUSED */
    input  wire                next_finishes,
    input  wire [         1:0] next_last_beat,
    input  wire [STREAM/8-1:0] next_last_keep,
    output wire [OP_WIDTH-1:0] op,
    output reg                 op_valid,
    // What it may wait for
    input  wire                finisher_room,
    input  wire                quiet,
    input  wire                core_room,
    input  wire                key_granted,
    input  wire                key_missed,    // a packet starts, and its descriptor is taken, only after key setup
    // Cycle 0
    output wire                reading,
    output wire [         1:0] word,
    output wire                starts,        // the first word's
    output wire                ends,          // the last word's
    input  wire [   WIDTH-1:0] text_word,
    input  wire [   WIDTH-1:0] held_word,
    input  wire [         3:0] count_bytes,   // of CCM's counter block
    /* verilator lint_off UNUSED */
    input  wire [        31:0] blocks,        // GCM's blocks of text before this one
    /* verilator lint_on UNUSED */
    output wire                to_finisher,
    output wire [         1:0] result_beat,
    output wire [STREAM/8-1:0] result_keep,
    output reg                 chain_due,     // a result is on its way to the chaining value
    // Cycle 1
    output reg  [   WIDTH-1:0] text,
    input  wire [   WIDTH-1:0] extra,
    input  wire [   WIDTH-1:0] chain,
    /* verilator lint_off UNUSED */
    input  wire [        31:0] chain_end,     // its last 32 bits, when a word-wide slicecrypt_gcm_counter needs them
    /* verilator lint_on UNUSED */
    output wire [   WIDTH-1:0] mask,
    // Cycle 1 or 2
    output wire                push,
    output wire [   WIDTH-1:0] core_word
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_operations.vh"

    localparam [OP_BITS-1:0] USED = fields_of(MODES), ONE = 1;
    localparam WORDS = 128 / WIDTH, BYTES = WIDTH / 8;
    localparam integer LAST_BEAT = 128 / STREAM - 1;

    reg [1:0] last_beat;
    reg [STREAM/8-1:0] last_keep;
    reg [OP_WIDTH-1:0] held_op;
    reg finishes;

    wire done = ends || key_granted;
    // A new IV makes the results that are still on their way needless.
    wire still_due = USED[OP_TO_CHAIN] && (ends && op[OP_TO_CHAIN] || chain_due && !quiet && !(reading && op[OP_NEXT_EXTRA]));
    // What holds an operation back. A block-wide engine decides while the one before is being read.
    wire [OP_BITS-1:0] barred = ONE << OP_KEY | ONE << OP_CORE & {OP_BITS{!core_room}}
        | ONE << OP_WAIT_CHAIN & {OP_BITS{WORDS > 1 ? chain_due : still_due}}
        | ONE << OP_WAIT_QUIET & {OP_BITS{!quiet || WORDS == 1 && reading}} | ONE << OP_BEGINS & {OP_BITS{key_missed}};
    wire may_start = op_valid && finisher_room && (held_op & barred) == 0;

    generate
        if (WORDS > 1) begin : by_words
            reg [1:0] count;
            reg first, active, last;

            assign {reading, word, starts, ends} = {active, count, first, last};
            assign next_ready = !op_valid || last;
            assign op = held_op;

            always @(posedge clk)
                if (clear) begin
                    count <= 2'd0;
                    {first, active, last} <= 3'b000;
                end else begin
                    count <= count ^ {count[0], active};
                    first <= may_start && !active;
                    active <= active && !last || !active && may_start;
                    last <= count == 2'd2;
                end
        end else begin : by_blocks
            reg [OP_WIDTH-1:0] voided;
            reg active, free;

            wire will_start = pass && finisher_room && (next_op & barred) == 0 || may_start && !active;

            assign {reading, word, starts, ends} = {active, 2'd0, active, active};
            assign next_ready = free;
            assign op = held_op & ~voided;

            // After a key it is free a cycle late, as `key_missed` is.
            always @(posedge clk) begin
                if (free) voided <= next_voided;
                active <= !clear && will_start;
                free <= clear || will_start || !pass && (!op_valid || active);
            end
        end
    endgenerate

    always @(posedge clk) begin
        if (WORDS > 1 ? !op_valid : next_ready)
            {held_op, finishes, last_beat, last_keep} <= {next_op, next_finishes, next_last_beat, next_last_keep};

        if (clear) op_valid <= 1'b0;
        else op_valid <= pass || op_valid && !done;

        if (clear) chain_due <= 1'b0;
        else chain_due <= still_due;
    end

    // Cycle 0. A block that the held one has filled up is whole.

    assign to_finisher = reading && finishes;
    assign result_beat = op[OP_TEXT_FILLED] ? LAST_BEAT[1:0] : last_beat;
    assign result_keep = last_keep | {STREAM / 8{op[OP_TEXT_FILLED]}};

    /* verilator lint_off WIDTH */
    wire [15:0] block_keep = kept_bytes(STREAM / 8, last_beat, last_keep);
    /* verilator lint_on WIDTH */
    wire [15:0] a0_keep = 16'hffff >> count_bytes;
    wire [BYTES-1:0] kept = block_keep[word*BYTES+:BYTES];
    wire [BYTES-1:0] of_chain = op[OP_CHAIN_A0] ? a0_keep[word*BYTES+:BYTES] : {BYTES{1'b1}};

    // Where every block of the built modes has the same term, it needs no gate.
    localparam [0:0] ONLY_CHAIN = !USED[OP_CORE_TEXT] && !USED[OP_CORE_EXTRA] && !USED[OP_CORE_ZERO];

    reg [BYTES-1:0] core_chain, mask_one, mask_extra;
    reg core_text, core_extra, pushing;
    integer n;

    always @(posedge clk) begin
        for (n = 0; n < BYTES; n = n + 1)
            text[8*n+:8] <= op[OP_TEXT_HELD] || op[OP_TEXT_FILLED] && !kept[n] ? held_word[8*n+:8] : text_word[8*n+:8];

        // A mask has the text or the chaining value, and the text only if the core's block has not. So one
        // select serves both, and their two LUTs for a bit have five inputs between them.
        core_text <= op[OP_CORE_TEXT] || op[OP_MASK_CHAIN];
        core_chain <= {BYTES{op[OP_CORE_CHAIN] || ONLY_CHAIN}} & of_chain;
        core_extra <= op[OP_CORE_EXTRA];
        mask_one <= {BYTES{op[OP_MASK_TEXT]}} & kept | {BYTES{op[OP_MASK_CHAIN]}} & of_chain;
        mask_extra <= {BYTES{op[OP_MASK_EXTRA]}} & kept;
        pushing <= reading && op[OP_CORE] && !clear;
    end

    // Cycle 1

    wire [WIDTH-1:0] terms, counted;

    genvar b;
    generate
        for (b = 0; b < WIDTH; b = b + 8) begin : each_byte
            assign terms[b+:8] = text[b+:8] & {8{core_text}} ^ chain[b+:8] & {8{core_chain[b/8]}}
                ^ extra[b+:8] & {8{core_extra}};
            assign mask[b+:8] = (core_text ? chain[b+:8] : text[b+:8]) & {8{mask_one[b/8]}}
                ^ extra[b+:8] & {8{mask_extra[b/8]}};
        end

        // GCM's counter block is J0 plus the blocks before it plus one, in 32 bits. J0 itself never changes.
        if (USED[OP_CORE_COUNTER]) begin : with_counter
            wire [31:0] count;

            slicecrypt_gcm_counter #(.WORD_WIDE(WORDS > 1)) adder (
                .clk(clk), .counts(op[OP_CORE_COUNTER] && (WORDS == 1 || ends)), .j0(swap_word(chain_end)),
                .blocks(blocks), .plain(swap_word(terms[WIDTH-1-:32])), .word(count)
            );

            assign counted[WIDTH-1-:32] = swap_word(count);
            if (WIDTH > 32) begin : nonce
                assign counted[WIDTH-33:0] = terms[WIDTH-33:0];
            end
        end else begin : no_counter
            assign counted = terms;
        end
    endgenerate

    slicecrypt_stage #(.WIDTH(WIDTH + 1), .REGISTERED(LATE_PUSH)) to_core (
        .clk(clk), .d({pushing && !(LATE_PUSH && clear), counted}), .q({push, core_word})
    );
endmodule

`default_nettype wire
