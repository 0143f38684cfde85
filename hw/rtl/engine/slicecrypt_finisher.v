// Finishes each operation in order, once the core has answered it: adds the answer to the mask, hashes
// the result, and sends it out. Operations wait in the sideband FIFO while their blocks are in the core.
//
//   before    the oldest operation is released, by the few of its bits that say what it waits for
//   cycle 0   all of it leaves the FIFO
//   cycle 1   `result`: to the output, and into the hash
//   cycle 2   the hash is the tag: to the output, or tested for zero a byte at a time
//   cycle 3   the packet's status
`default_nettype none

module slicecrypt_finisher #(
    parameter       WIDTH      = 128,  // of the core
    parameter       DEPTH_BITS = 4,
    parameter [0:0] GCM        = 1'b1
) (
    input  wire                 clk,
    input  wire                 clear,
    input  wire                 scrub,
    // From the issue stage
    input  wire                 fire,
    input  wire [        127:0] mask_in,
    input  wire                 issued,       // a cycle after `fire`
    input  wire [         28:0] op_in,
    input  wire [         15:0] keep_in,
    input  wire                 mismatch,     // a cycle after `issued`
    output reg                  room,
    output wire                 quiet,        // no issued operation is left
    output reg  [        127:0] held,
    // From the core
    input  wire [128/WIDTH-1:0] answer_word,
    input  wire                 answer_ends,
    input  wire [    WIDTH-1:0] answer_in,
    // GHASH
    input  wire                 hash_ready,
    output wire                 hash_clear,
    output wire                 hash_subkey,
    output wire                 hash_add,
    output wire                 hash_finish,
    output reg  [        127:0] result,
    output wire [        127:0] hash_block,
    input  wire [        127:0] hash,
    // To the output queue
    input  wire                 out_room,
    output reg                  out_push,
    output wire [        127:0] out_data,
    output reg  [         15:0] out_keep,
    output reg                  out_last,
    output reg  [          7:0] out_id,
    output reg                  commit,       // the oldest block that is held back may go,
    output reg                  reports,      // and a status goes with it
    output wire [          3:0] status
);
    `include "slicecrypt_registers.vh"
    `include "slicecrypt_steps.vh"

    // `room` is seen three cycles late, and a FIFO keeps one place free.
    localparam integer MOST = (1 << DEPTH_BITS) - 5;

    // The release

    wire [DEPTH_BITS-1:0] pending;
    wire waiting, needs_answer, loads_subkey, adds, answered, any_pending;
    reg pop, popped;

    wire may_go = out_room && hash_ready && (answered || !needs_answer);
    wire release_op = waiting && may_go;

    assign hash_subkey = release_op && loads_subkey;
    assign hash_add = release_op && adds;
    assign quiet = !any_pending && hash_ready;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_fifo #(.WIDTH(4), .BITS(DEPTH_BITS)) needs (
        .clk(clk), .clear(clear), .scrub(scrub), .push(issued),
        .in_data({op_in[OP_ANSWERED], op_in[OP_SUBKEY], op_in[OP_HASH], op_in[OP_HASH_FINISH]}),
        .valid(waiting), .pop(may_go), .out_data({needs_answer, loads_subkey, adds, hash_finish}), .level(), .empty()
    );

    slicecrypt_tokens #(.BITS(DEPTH_BITS)) answer_count (
        .clk(clk), .clear(clear), .put(answer_ends), .take(waiting && needs_answer && out_room && hash_ready),
        .any(answered)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    slicecrypt_counter #(.BITS(DEPTH_BITS)) op_count (
        .clk(clk), .clear(clear), .up(issued), .down(popped), .count(pending), .any(any_pending)
    );

    // Cycle 0

    reg [FINISH_BITS+15:0] arrival, judged;
    reg arrived;
    wire [FINISH_BITS+15:0] oldest;
    wire [127:0] mask, answer;
    /* verilator lint_off UNUSED */
    reg [FINISH_BITS-1:0] op;
    /* verilator lint_on UNUSED */
    reg [15:0] keep, live;  // a byte is live unless it is null, or its operation has failed
    reg failed;       // an earlier operation of this message had a fault
    reg closed;       // the packet's last block has been sent, and waits for its status
    reg [3:0] code;   // the packet's first fault

    always @* begin
        judged = arrival;
        if (mismatch) {judged[OP_FAULT], judged[OP_CODE+:4]} = {1'b1, RESULT_MISMATCH};
    end

    slicecrypt_ring_buffer #(.WIDTH(FINISH_BITS + 16), .BITS(DEPTH_BITS)) sideband (
        .clk(clk), .clear(clear), .scrub(scrub), .lanes(1'b1), .push(arrived), .in_data(judged),
        .pop(release_op), .out_data(oldest)
    );

    slicecrypt_ring_buffer #(.BITS(DEPTH_BITS)) masks (
        .clk(clk), .clear(clear), .scrub(scrub), .lanes(1'b1), .push(fire), .in_data(mask_in),
        .pop(pop), .out_data(mask)
    );

    slicecrypt_ring_buffer #(.BITS(DEPTH_BITS), .LANES(128 / WIDTH)) answers (
        .clk(clk), .clear(clear), .scrub(scrub), .lanes(answer_word), .push(answer_ends),
        .in_data({128 / WIDTH{answer_in}}), .pop(pop && op[OP_ANSWERED]), .out_data(answer)
    );

    wire spoiled = failed && (!op[OP_START] || op[OP_CARRY_ON]);
    wire fails = pop ? !op[OP_ENDLESS] && (op[OP_FAULT] || spoiled) : failed;
    wire next_is_blank = oldest[OP_FAULT] || fails && !oldest[OP_START] || !release_op;
    wire is_tag = GCM && op[OP_TAG];
    // A packet whose last block never came ends with an empty one.
    wire sends = op[OP_OUTPUT] || op[OP_FINAL] && !closed;
    wire has_status = op[OP_FINAL] && !op[OP_ENDLESS];
    wire goes_at_once = op[OP_OUTPUT] && (op[OP_ENDLESS] || !op[OP_LAST]);

    // Cycles 1 to 3. A tag goes out in the turn of the next packet's first operation, which sends nothing.

    reg [127:0] masked;
    reg [15:0] live_1, tag_bytes, differs;
    reg [3:0] code_2, code_3;
    reg hash_mask, hold, send_tag, tag_1, tag_2, verify_1, verify_2, show_tag;
    reg commit_1, commit_2, reports_1, reports_2;

    assign hash_clear = pop && op[OP_CLEAR_HASH] || tag_1;
    assign hash_block = hash_mask ? masked : result;
    assign status = code_3 == RESULT_OK && differs != 0 ? RESULT_BAD_TAG : code_3;

    always @(posedge clk)
        if (clear) begin
            room <= 1'b0;
            pop <= 1'b0;
            popped <= 1'b0;
            failed <= 1'b0;
            closed <= 1'b0;
            out_push <= 1'b0;
            tag_1 <= 1'b0;
            commit_1 <= 1'b0;
            commit_2 <= 1'b0;
            commit <= 1'b0;
        end else begin
            room <= pending < MOST[DEPTH_BITS-1:0];
            pop <= release_op;
            popped <= pop;
            failed <= fails;
            if (pop) closed <= !has_status && !op[OP_ENDLESS] && (closed || op[OP_OUTPUT] && op[OP_LAST]);
            out_push <= pop && sends && !is_tag || tag_1 && send_tag;
            tag_1 <= pop && is_tag;
            commit_1 <= pop && (goes_at_once || has_status);
            commit_2 <= commit_1;
            commit <= commit_2;
        end

    always @(posedge clk) begin
        arrival <= {keep_in, op_in};
        arrived <= issued && !clear;
        {keep, op} <= oldest;
        live <= oldest[FINISH_BITS+:16] & {16{!next_is_blank}};

        if (pop) begin
            if (op[OP_START]) code <= !op[OP_FAULT] && spoiled ? RESULT_NO_MESSAGE : op[OP_CODE+:4];
            else if (!failed) code <= op[OP_CODE+:4];
        end
        if (!tag_1) begin
            out_keep <= {16{op[OP_OUTPUT]}} & (keep | {16{op[OP_PADDED] && !op[OP_ENDLESS]}});
            out_last <= op[OP_LAST] || !op[OP_OUTPUT];
            out_id <= op[OP_ID+:8];
        end
        hash_mask <= op[OP_HASH_MASK];
        hold <= pop && op[OP_HOLD] || scrub;
        send_tag <= sends;
        verify_1 <= op[OP_VERIFY];
        reports_1 <= has_status;
        live_1 <= live;

        if (hold) held <= result;
        tag_2 <= tag_1;
        tag_bytes <= live_1;
        show_tag <= tag_1 && !verify_1;
        verify_2 <= tag_1 && verify_1;
        reports_2 <= reports_1;
        code_2 <= code;

        reports <= reports_2;
        code_3 <= code_2;
    end

    genvar n;
    generate
        for (n = 0; n < 16; n = n + 1) begin : each_byte
            localparam LOW = 120 - 8 * n;

            // Null bytes are zeros, or they would give keystream away. So is all between operations, when
            // `answer` may be anything that a core shows, round keys included.
            always @(posedge clk)
                if (!live[n]) begin
                    result[LOW+:8] <= 8'd0;
                    masked[LOW+:8] <= 8'd0;
                end else begin
                    result[LOW+:8] <= mask[LOW+:8] ^ answer[LOW+:8] & {8{op[OP_ANSWERED]}};
                    masked[LOW+:8] <= mask[LOW+:8];
                end

            // Every byte is tested in the same cycle, wherever the tags differ.
            always @(posedge clk) differs[n] <= verify_2 && tag_bytes[n] && hash[LOW+:8] != 8'd0;

            assign out_data[LOW+:8] = tag_2 ? hash[LOW+:8] & {8{show_tag && tag_bytes[n]}} : result[LOW+:8];
        end
    endgenerate
endmodule

`default_nettype wire
