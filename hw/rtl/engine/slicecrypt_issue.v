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
    input  wire                next_finishes,
    input  wire [         1:0] next_last_beat,
    input  wire [STREAM/8-1:0] next_last_keep,
    output reg  [OP_WIDTH-1:0] op,
    output reg                 op_valid,
    // What it may wait for
    input  wire                finisher_room,
    input  wire                quiet,
    input  wire                core_room,
    input  wire                key_granted,
    // Cycle 0
    output wire                reading,
    output wire [         1:0] word,
    output wire                starts,        // the first word's
    output wire                ends,          // the last word's
    input  wire [   WIDTH-1:0] text_word,
    input  wire [   WIDTH-1:0] held_word,
    input  wire [         3:0] count_bytes,   // of CCM's counter block
    input  wire [        31:0] blocks,        // GCM's whole blocks of text, with this one
    output wire                to_finisher,
    output wire [         1:0] result_beat,
    output wire [STREAM/8-1:0] result_keep,
    output reg                 chain_due,     // a result is on its way to the chaining value
    // Cycle 1
    output reg  [   WIDTH-1:0] text,
    input  wire [   WIDTH-1:0] extra,
    input  wire [   WIDTH-1:0] chain,
    output wire [   WIDTH-1:0] mask,
    // Cycle 1 or 2
    output wire                push,
    output wire [   WIDTH-1:0] core_word
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_operations.vh"

    localparam [OP_BITS-1:0] USED = fields_of(MODES);
    localparam WORDS = 128 / WIDTH, BYTES = WIDTH / 8;
    localparam integer LAST_BEAT = 128 / STREAM - 1;

    reg [1:0] last_beat;
    reg [STREAM/8-1:0] last_keep;
    reg finishes;

    wire may_start = op_valid && !op[OP_KEY] && finisher_room && (core_room || !op[OP_CORE])
        && !(op[OP_WAIT_CHAIN] && chain_due) && (quiet || !op[OP_WAIT_QUIET]);
    wire done = ends || key_granted;

    generate
        if (WORDS > 1) begin : by_words
            reg [1:0] count;
            reg first, active, last;

            assign {reading, word, starts, ends} = {active, count, first, last};
            assign next_ready = !op_valid || last;

            always @(posedge clk)
                if (clear) begin
                    count <= 2'd0;
                    {first, active, last} <= 3'b000;
                end else begin
                    count <= count + {1'b0, active};
                    first <= may_start && !active;
                    active <= active ? !last : may_start;
                    last <= count == 2'd2;
                end
        end else begin : by_blocks
            assign {reading, word, starts, ends} = {may_start, 2'd0, may_start, may_start};
            assign next_ready = !op_valid || may_start;
        end
    endgenerate

    always @(posedge clk) begin
        if (WORDS > 1 ? !op_valid : next_ready)
            {op, finishes, last_beat, last_keep} <= {next_op, next_finishes, next_last_beat, next_last_keep};

        if (clear) op_valid <= 1'b0;
        else op_valid <= pass || op_valid && !done;

        // A new IV makes the results that are still on their way needless.
        if (clear || reading && op[OP_NEXT_EXTRA]) chain_due <= 1'b0;
        else chain_due <= USED[OP_TO_CHAIN] && (ends && op[OP_TO_CHAIN] || chain_due && !quiet);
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
    wire counts = op[OP_CORE_COUNTER] && (WORDS == 1 || ends);

    // Where every block of the built modes has the same term, it needs no gate.
    localparam [0:0] ONLY_CHAIN = !USED[OP_CORE_TEXT] && !USED[OP_CORE_EXTRA] && !USED[OP_CORE_ZERO];

    reg [BYTES-1:0] core_chain, mask_text, mask_chain, mask_extra;
    reg [31:0] offset;
    reg core_text, core_extra, is_tail, pushing;
    integer n;

    always @(posedge clk) begin
        for (n = 0; n < BYTES; n = n + 1)
            text[8*n+:8] <= op[OP_TEXT_HELD] || op[OP_TEXT_FILLED] && !kept[n] ? held_word[8*n+:8] : text_word[8*n+:8];

        core_text <= op[OP_CORE_TEXT];
        core_chain <= {BYTES{op[OP_CORE_CHAIN] || ONLY_CHAIN}} & of_chain;
        core_extra <= op[OP_CORE_EXTRA];
        mask_text <= {BYTES{op[OP_MASK_TEXT]}} & kept;
        mask_chain <= {BYTES{op[OP_MASK_CHAIN]}} & of_chain;
        mask_extra <= {BYTES{op[OP_MASK_EXTRA]}} & kept;
        offset <= counts ? blocks : 32'd0;
        is_tail <= counts && op[OP_BYTES+:4] != 4'd0;
        pushing <= reading && op[OP_CORE] && !clear;
    end

    // Cycle 1

    wire [WIDTH-1:0] terms, counted;

    genvar b;
    generate
        for (b = 0; b < WIDTH; b = b + 8) begin : each_byte
            assign terms[b+:8] = text[b+:8] & {8{core_text}} ^ chain[b+:8] & {8{core_chain[b/8]}}
                ^ extra[b+:8] & {8{core_extra}};
            assign mask[b+:8] = text[b+:8] & {8{mask_text[b/8]}} ^ chain[b+:8] & {8{mask_chain[b/8]}}
                ^ extra[b+:8] & {8{mask_extra[b/8]}};
        end

        // GCM's counter block is J0 plus the number of the block, in 32 bits. J0 itself never changes.
        if (USED[OP_CORE_COUNTER]) begin : with_counter
            /* verilator lint_off UNUSED */
            wire [32:0] sum = {swap_word(terms[WIDTH-1-:32]), is_tail} + {offset, is_tail};
            /* verilator lint_on UNUSED */

            assign counted[WIDTH-1-:32] = swap_word(sum[32:1]);
            if (WIDTH > 32) begin : nonce
                assign counted[WIDTH-33:0] = terms[WIDTH-33:0];
            end
        end else begin : no_counter
            /* verilator lint_off UNUSED */
            wire unused = &{offset, is_tail};
            /* verilator lint_on UNUSED */

            assign counted = terms;
        end
    endgenerate

    slicecrypt_stage #(.WIDTH(WIDTH + 1), .REGISTERED(LATE_PUSH)) to_core (
        .clk(clk), .d({pushing && !(LATE_PUSH && clear), counted}), .q({push, core_word})
    );
endmodule

`default_nettype wire
