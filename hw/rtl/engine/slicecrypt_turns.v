// Keeps the places in the finisher's buffers, and decides, from registers alone, when its oldest operation starts:
// once the core has answered it, and the output and the hashes can take it.
`default_nettype none

module slicecrypt_turns #(
    parameter WORD_WIDE      = 1'b1,
    parameter DEPTH_BITS     = 3,
    parameter CORE_WORD_BITS = 2,   // of a word's number within an answer
    parameter OP_WIDTH       = 24,
    parameter [OP_WIDTH-1:0] BUILT = {OP_WIDTH{1'b1}}  // the fields that can be set
) (
    input  wire                clk,
    input  wire                clear,
    input  wire                advance,
    input  wire                issued_whole,  // an operation's last word comes from the issue stage
    /* verilator lint_off UNUSED */
    input  wire [OP_WIDTH-1:0] issue_op,
    input  wire [OP_WIDTH-1:0] oldest_op,     // a cycle after `oldest`
    /* verilator lint_on UNUSED */
    input  wire                answer_valid,
    input  wire                output_room,
    input  wire                hash_room,
    input  wire                hash_idle,
    output reg                 room,
    // A pointer has a bit more than an address, to tell full from empty.
    output wire [DEPTH_BITS:0] issued,
    output wire [DEPTH_BITS:0] oldest,
    output wire [DEPTH_BITS:0] oldest_answer,
    output wire [DEPTH_BITS+CORE_WORD_BITS:0] answered,
    // The finisher's cycle 0
    output wire                reading,
    output wire [         1:0] word,
    output wire                ends,
    // An operation starts in that cycle, or by blocks in the next. Only the fields that decide it are sure.
    output wire                claims,
    output wire [OP_WIDTH-1:0] next
);
    `include "slicecrypt_operations.vh"

    localparam DEPTH = 1 << DEPTH_BITS;

    wire [DEPTH_BITS:0] level = issued - oldest;
    wire answer_ends, waiting, has_answer;

    wire may_start = waiting && output_room && (has_answer || !next[OP_CORE])
        && (hash_room || !next[OP_GHASH_ADD] || !WORD_WIDE) && (hash_idle || !next[OP_WAIT_HASH]);

    // A block-wide engine sees `room` two cycles late.
    always @(posedge clk)
        room <= WORD_WIDE ? (issued ^ oldest) != DEPTH[DEPTH_BITS:0] : !level[DEPTH_BITS] && !(&level[DEPTH_BITS-1:1]);

    generate
        if (WORD_WIDE) begin : by_words
            reg [1:0] count;
            reg first, active, last, entry_shown, answer_seen;

            assign {reading, word, claims, ends, answer_ends} = {active, count, first, last, last && next[OP_CORE]};
            assign {next, waiting, has_answer} = {oldest_op, entry_shown, answer_seen};

            always @(posedge clk)
                if (clear) begin
                    count <= 2'd0;
                    {first, active, last, entry_shown, answer_seen} <= 5'd0;
                end else if (advance) begin
                    count <= count ^ {count[0], active && next[OP_WORDS]};
                    first <= may_start && !active;
                    active <= active && !last || !active && may_start;
                    last <= count == 2'd2 || !active && may_start && !next[OP_WORDS];
                    entry_shown <= issued != oldest && !active;
                    answer_seen <= answered[CORE_WORD_BITS+:DEPTH_BITS+1] != oldest_answer;
                end
        end else begin : by_blocks
            localparam [OP_WIDTH-1:0] ONE = 1;
            localparam [OP_WIDTH-1:0] NEEDS = ONE << OP_CORE | ONE << OP_GHASH_ADD | ONE << OP_GHASH_KEY
                | ONE << OP_GHASH_READ | ONE << OP_HASH_CLEAR | ONE << OP_WAIT_HASH;

            // Here GHASH has room whenever it is idle, so one field stands for both needs, and `may_start` is one LUT.
            wire [OP_WIDTH-1:0] new_needs = issue_op | ONE << OP_WAIT_HASH & {OP_WIDTH{issue_op[OP_GHASH_ADD]}};
            wire [OP_WIDTH-1:0] needs;
            wire completes_answer = answer_valid && &(answered | {DEPTH_BITS + CORE_WORD_BITS + 1{1'b1}} << CORE_WORD_BITS);
            wire takes_answer = may_start && next[OP_CORE];
            reg active, with_answer;

            assign {reading, word, claims, ends, answer_ends} = {active, 2'd0, may_start, active, with_answer};
            assign next = needs & NEEDS & BUILT;

            /* verilator lint_off PINCONNECTEMPTY */
            slicecrypt_fifo #(.WIDTH(OP_WIDTH), .BITS(DEPTH_BITS)) ahead (
                .clk(clk), .clear(clear), .room(), .push(issued_whole), .in_data(new_needs), .valid(waiting),
                .pop(may_start), .out_data(needs), .empty()
            );

            slicecrypt_counter #(.BITS(DEPTH_BITS + 1)) unread_answers (
                .clk(clk), .clear(clear), .up(completes_answer), .down(takes_answer), .count(), .any(has_answer)
            );
            /* verilator lint_on PINCONNECTEMPTY */

            always @(posedge clk) {active, with_answer} <= {may_start, takes_answer} & {2{!clear}};
        end
    endgenerate

    slicecrypt_pointer #(.BITS(DEPTH_BITS + 1)) issue_pointer (
        .clk(clk), .clear(clear), .enable(1'b1), .step(issued_whole), .value(issued)
    );

    slicecrypt_pointer #(.BITS(DEPTH_BITS + CORE_WORD_BITS + 1)) answer_pointer (
        .clk(clk), .clear(clear), .enable(1'b1), .step(answer_valid), .value(answered)
    );

    slicecrypt_pointer #(.BITS(DEPTH_BITS + 1)) oldest_pointer (
        .clk(clk), .clear(clear), .enable(advance), .step(ends), .value(oldest)
    );

    slicecrypt_pointer #(.BITS(DEPTH_BITS + 1)) oldest_answer_pointer (
        .clk(clk), .clear(clear), .enable(advance), .step(answer_ends), .value(oldest_answer)
    );
endmodule

`default_nettype wire
