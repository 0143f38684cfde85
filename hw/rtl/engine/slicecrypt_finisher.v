// Finishes each operation in order, once the core has answered it: adds the answer to the mask, and hands the
// result to the hashes, the chaining value and the output. Its buffers take up the output's stalls.
//
//   before    slicecrypt_turns decides that the operation can start
//   cycle 0   `reading`: a word of the mask and of the answer is read
//   cycle 1   they are added
//   cycle 2   the hashes take `hashed`. Without GHASH, `result` is there too
//   later     `result`, with GHASH's value added
//
// Every stage moves only with `advance`. An operation that has no use for a result takes one word's turn.
`default_nettype none

module slicecrypt_finisher #(
    parameter [7:0] MODES      = 8'h1f,
    parameter       STREAM     = 32,
    parameter       WIDTH      = 32,
    parameter       CORE_BITS  = 32,
    parameter       DEPTH_BITS = 3,
    parameter       HASH_LAG   = 0,   // cycles from `hashed` until `ghash` is that operation's
    parameter       OP_WIDTH   = 24
) (
    input  wire                 clk,
    input  wire                 clear,
    // From the issue stage
    input  wire                 issuing,
    input  wire [          1:0] issue_word,
    input  wire                 issue_ends,
    input  wire [ OP_WIDTH-1:0] issue_op,
    input  wire [          1:0] issue_beat,
    input  wire [ STREAM/8-1:0] issue_keep,
    input  wire [          7:0] issue_id,
    input  wire [    WIDTH-1:0] mask_in,       // a cycle later
    output wire                 room,
    output reg                  quiet,         // no issued operation is left
    // From the core
    input  wire                 answer_valid,
    input  wire [CORE_BITS-1:0] answer_in,
    // The hashes
    input  wire                 hash_room,
    input  wire                 hash_idle,
    output wire                 hash_claim,    // cycle 0, or by blocks the one before: a block is coming for GHASH,
    output wire                 key_claim,     // or H is,
    output wire                 clear_claim,   // or it will be cleared,
    output wire                 read_claim,    // or its value will be read
    output reg  [ OP_WIDTH-1:0] hash_op,       // cycle 2: none of its fields is set but with a word
    output reg  [          1:0] hash_word,
    output reg                  hash_ends,
    output reg  [    WIDTH-1:0] hashed,
    output wire [          1:0] ghash_word,    // the word to show in the next cycle
    /* verilator lint_off UNUSED */
    input  wire [    WIDTH-1:0] ghash,
    /* verilator lint_on UNUSED */
    // What goes with the next word of the result
    input  wire                 output_room,
    input  wire                 advance,
    output wire                 returning,     // the next cycle has a new word of it for the chaining value
    output wire                 valid,
    output wire [          1:0] word,
    output wire                 ends,
    output wire [ OP_WIDTH-1:0] op,
    output wire [          1:0] last_beat,
    output wire [ STREAM/8-1:0] last_keep,
    output wire [          7:0] id,
    // A stage later
    output wire [    WIDTH-1:0] result,
    output wire                 bad_tag,       // a verified result of this packet was not zero
    output reg                  finished       // an operation's last word has been read
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_operations.vh"

    localparam [OP_BITS-1:0] USED = fields_of(MODES), ONE = 1;
    // The fields that come from no row of the control table are there in every build.
    localparam [OP_BITS-1:0] ALL_BUILT = (USED | ~fields_of(8'hff) | ONE << OP_WORDS)
        & ~(USED[OP_MAC_SHIFTED] ? {OP_BITS{1'b0}} : ONE << OP_LONG_AAD);
    localparam [FINISH_BITS-1:0] BUILT = ALL_BUILT[FINISH_BITS-1:0];
    localparam WORDS = 128 / WIDTH, WORD_BITS = log2_up(WORDS), BYTES = WIDTH / 8, DEPTH = 1 << DEPTH_BITS;
    localparam CORE_WORD_BITS = log2_up(128 / CORE_BITS);
    localparam [0:0] WORD_WIDE = WORDS > 1;
    localparam integer LAST_BEAT = 128 / STREAM - 1;
    // An entry is the id, the size and the operation.
    localparam KEEP = FINISH_BITS, BEAT = KEEP + STREAM / 8, ID = BEAT + 2, ENTRY = ID + 8;
    localparam [ENTRY-1:0] ENTRY_BUILT = {8'hff, LAST_BEAT[1:0], {STREAM / 8{1'b1}}, BUILT};

    // The buffers

    (* ram_style = "distributed" *) reg [ENTRY-1:0] entries[0:DEPTH-1];
    wire [DEPTH_BITS:0] issued, oldest, oldest_answer;
    wire [DEPTH_BITS+CORE_WORD_BITS:0] answered;
    reg [DEPTH_BITS:0] mask_block;
    reg [1:0] mask_word;
    reg mask_write;
    wire [1:0] word_0;
    wire [WIDTH-1:0] mask_0, answer_0, new_mask;
    wire [11:0] mask_write_address;
    wire writes_mask;

    /* verilator lint_off WIDTH */
    wire [11:0] mask_place = mask_block << WORD_BITS | mask_word, mask_address = oldest << WORD_BITS | word_0;
    wire [11:0] answer_write_address = answered, answer_address = oldest_answer << WORD_BITS | word_0;
    /* verilator lint_on WIDTH */

    // LUT RAM needs its data early, and a word-wide engine reads a mask no sooner than four cycles later.
    slicecrypt_stage #(.WIDTH(13 + WIDTH), .REGISTERED(WORD_WIDE)) before_masks (
        .clk(clk), .d({mask_write, mask_place, mask_in}), .q({writes_mask, mask_write_address, new_mask})
    );

    slicecrypt_block_buffer #(.IN(WIDTH), .OUT(WIDTH), .BLOCKS(DEPTH), .BITS(12)) masks (
        .clk(clk), .write(writes_mask), .write_address(mask_write_address), .write_data(new_mask),
        .read_address(mask_address), .read_data(mask_0)
    );

    slicecrypt_block_buffer #(.IN(CORE_BITS), .OUT(WIDTH), .BLOCKS(DEPTH), .BITS(12)) answers (
        .clk(clk), .write(answer_valid), .write_address(answer_write_address), .write_data(answer_in),
        .read_address(answer_address), .read_data(answer_0)
    );

    always @(posedge clk) begin
        if (issuing) entries[issued[DEPTH_BITS-1:0]] <= {issue_id, issue_beat, issue_keep, issue_op} & ENTRY_BUILT;
        mask_write <= issuing;
        mask_block <= issued;
        mask_word <= issue_word;
    end

    // Cycle 0

    reg [ENTRY-1:0] entry_1;
    wire [ENTRY-1:0] stored = entries[oldest[DEPTH_BITS-1:0]] & ENTRY_BUILT;
    /* verilator lint_off UNUSED */
    wire [ENTRY-1:0] entry_0 = WORD_WIDE ? entry_1 : stored;
    wire [FINISH_BITS-1:0] next;  // the operation that waits
    /* verilator lint_on UNUSED */
    wire reading, claims, ends_0;

    slicecrypt_turns #(
        .WORD_WIDE(WORD_WIDE), .DEPTH_BITS(DEPTH_BITS), .CORE_WORD_BITS(CORE_WORD_BITS), .OP_WIDTH(FINISH_BITS),
        .BUILT(BUILT)
    ) turns (
        .clk(clk), .clear(clear), .advance(advance), .issued_whole(issuing && issue_ends), .issue_op(issue_op),
        .oldest_op(entry_1[FINISH_BITS-1:0]), .answer_valid(answer_valid), .output_room(output_room),
        .hash_room(hash_room), .hash_idle(hash_idle), .room(room), .issued(issued), .oldest(oldest),
        .oldest_answer(oldest_answer), .answered(answered), .reading(reading), .word(word_0), .ends(ends_0),
        .claims(claims), .next(next)
    );

    assign hash_claim = advance && claims && next[OP_GHASH_ADD];
    assign key_claim = advance && claims && next[OP_GHASH_KEY];
    assign clear_claim = advance && claims && next[OP_HASH_CLEAR];
    assign read_claim = advance && claims && next[OP_GHASH_READ];

    // The bytes of a word that are part of its block.
    /* verilator lint_off UNUSED */
    function [BYTES-1:0] kept_in(input [ENTRY-1:0] entry, input [1:0] index);
    /* verilator lint_on UNUSED */
        reg [15:0] of_block;
        begin
            /* verilator lint_off WIDTH */
            of_block = kept_bytes(STREAM / 8, entry[BEAT+:2], entry[KEEP+:STREAM/8]);
            /* verilator lint_on WIDTH */
            kept_in = of_block[index*BYTES+:BYTES];
        end
    endfunction

    wire [BYTES-1:0] kept_0 = kept_in(entry_0, word_0);

    reg [WIDTH-1:0] mask_1, answer_1;
    reg [BYTES-1:0] add_answer, hash_answer;
    reg [1:0] word_1;
    reg valid_1, ends_1;

    always @(posedge clk) begin
        if (advance) begin
            entry_1 <= stored;
            mask_1 <= mask_0;
            answer_1 <= answer_0;
            word_1 <= word_0;
            ends_1 <= ends_0;
            // The mask is zero in a null byte, and so is all that is added to it: no keystream shows there.
            add_answer <= kept_0 & {BYTES{entry_0[OP_CORE]}};
            hash_answer <= kept_0 & {BYTES{entry_0[OP_CORE] && !entry_0[OP_HASH_MASK]}};
        end

        if (clear) valid_1 <= 1'b0;
        else if (advance) valid_1 <= reading;

        finished <= valid_1 && ends_1;
    end

    // Cycle 1

    wire [WIDTH-1:0] sum, hash_sum;

    genvar n;
    generate
        for (n = 0; n < WIDTH; n = n + 8) begin : each_byte
            assign sum[n+:8] = mask_1[n+:8] ^ answer_1[n+:8] & {8{add_answer[n/8]}};
            assign hash_sum[n+:8] = mask_1[n+:8] ^ answer_1[n+:8] & {8{hash_answer[n/8]}};
        end
    endgenerate

    always @(posedge clk) begin
        hashed <= hash_sum;
        hash_word <= word_1;
        hash_ends <= ends_1;
        hash_op <= entry_1[FINISH_BITS-1:0] & {FINISH_BITS{advance && valid_1 && !clear}};
    end

    assign ghash_word = word_1;

    // From cycle 2 on. The last stage adds GHASH's value, where there is one.

    localparam STAGES = USED[OP_GHASH_READ] ? 2 + HASH_LAG : 1;
    localparam TOKEN = 3 + ENTRY;

    wire [STAGES:0] valids;
    wire [(STAGES+1)*TOKEN-1:0] tokens;
    wire [(STAGES+1)*WIDTH-1:0] words;

    assign valids[0] = valid_1;
    assign tokens[TOKEN-1:0] = {ends_1, word_1, entry_1};
    assign words[WIDTH-1:0] = sum;

    genvar s;
    generate
        for (s = 0; s < STAGES; s = s + 1) begin : stage
            wire [WIDTH-1:0] addend;
            (* keep = "true" *) reg [WIDTH-1:0] word_q;  // flip-flops are spare here, and SRLs are not
            reg [TOKEN-1:0] token_q;
            reg valid_q;

            if (USED[OP_GHASH_READ] && s == STAGES - 1) begin : with_ghash
                wire [ENTRY-1:0] coming = tokens[(s-1)*TOKEN+:ENTRY];
                reg [BYTES-1:0] adds;

                always @(posedge clk)
                    if (advance) adds <= kept_in(coming, tokens[(s-1)*TOKEN+ENTRY+:2]) & {BYTES{coming[OP_GHASH_READ]}};

                for (n = 0; n < WIDTH; n = n + 8) begin : each_byte
                    assign addend[n+:8] = ghash[n+:8] & {8{adds[n/8]}};
                end
            end else begin : as_it_is
                assign addend = {WIDTH{1'b0}};
            end

            always @(posedge clk) begin
                if (advance) {token_q, word_q} <= {tokens[s*TOKEN+:TOKEN], words[s*WIDTH+:WIDTH] ^ addend};

                if (clear) valid_q <= 1'b0;
                else if (advance) valid_q <= valids[s];
            end

            assign {valids[s+1], tokens[(s+1)*TOKEN+:TOKEN], words[(s+1)*WIDTH+:WIDTH]} = {valid_q, token_q, word_q};
        end
    endgenerate

    /* verilator lint_off UNUSED */
    wire [TOKEN-1:0] result_token = tokens[STAGES*TOKEN+:TOKEN];
    /* verilator lint_on UNUSED */

    assign valid = valids[STAGES-1];
    assign {ends, word, id, last_beat, last_keep, op} = tokens[(STAGES-1)*TOKEN+:TOKEN];
    assign returning = advance && valid && op[OP_TO_CHAIN];
    assign result = words[STAGES*WIDTH+:WIDTH];

    // Every byte of a tag is tested, wherever it differs.
    localparam PARTS = WORD_WIDE ? 2 : 4;

    wire verifies = valids[STAGES] && result_token[OP_VERIFY] && !clear;
    reg [PARTS-1:0] differs;
    reg was_bad;
    integer p;

    // A block-wide engine needs the verdict for the very next operation.
    assign bad_tag = was_bad || USED[OP_VERIFY] && !WORD_WIDE && |differs;

    always @(posedge clk) begin
        for (p = 0; p < PARTS; p = p + 1) differs[p] <= verifies && |result[p*WIDTH/PARTS+:WIDTH/PARTS];

        if (clear) was_bad <= 1'b0;
        else was_bad <= USED[OP_VERIFY] && (bad_tag && !(advance && valids[STAGES] && result_token[OP_FINAL])
                                            || WORD_WIDE && |differs);

        quiet <= issued == oldest && !issuing && valids == 0;
    end
endmodule

`default_nettype wire
