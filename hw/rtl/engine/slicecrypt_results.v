// Turns the finisher's words into the output's beats. A word-wide finisher stalls with the sink. A block-wide
// one has too many registers for that, so it never stalls, and a FIFO stands between them.
`default_nettype none

module slicecrypt_results #(
    parameter       STREAM     = 32,
    parameter       WIDTH      = 32,
    parameter [0:0] END_FRAMES = 1'b1,
    parameter       OP_WIDTH   = 24
) (
    input  wire                clk,
    input  wire                rst,
    input  wire                withdraw,
    input  wire                flush,
    input  wire                closed,
    output wire                ending_frame,  // after a cancel: the ports must stay closed
    output wire                busy,
    // As at slicecrypt_finisher
    output wire                room,
    output wire                advance,
    input  wire                valid,
    /* verilator lint_off UNUSED */
    input  wire [         1:0] word,
    input  wire                ends,
    input  wire [OP_WIDTH-1:0] op,
    /* verilator lint_on UNUSED */
    input  wire [         1:0] last_beat,
    input  wire [STREAM/8-1:0] last_keep,
    input  wire [         7:0] id,
    input  wire [   WIDTH-1:0] result,        // these two come a stage later
    input  wire                bad_tag,

    output wire [  STREAM-1:0] m_data,
    output wire [STREAM/8-1:0] m_keep,
    output wire                m_last,
    output wire                m_failed,
    output wire [         7:0] m_id,
    output wire                m_valid,
    input  wire                m_ready,
    output wire [         3:0] m_status,
    output wire                m_status_valid,
    input  wire                m_status_ready
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    // A part is a word or a beat, whichever is narrower.
    localparam PART = WIDTH < STREAM ? WIDTH : STREAM, LANES = STREAM / PART, BYTES = STREAM / 8;
    localparam SHAPE = BYTES + 7, STEP = LANES + BYTES + 4;
    localparam integer LAST_BEAT = 128 / STREAM - 1;

    // What is left of a verified tag is its difference from the right one, so zeros come out in its place.
    wire [SHAPE-1:0] arriving = {
        op[OP_SENDS], op[OP_VERIFY], op[OP_LAST], op[OP_FINAL], op[OP_ENDLESS],
        last_beat | LAST_BEAT[1:0] & {2{op[OP_PADDED]}}, last_keep | {BYTES{op[OP_PADDED]}}
    };

    // What the output does with one part

    wire [SHAPE-1:0] shape;
    wire [BYTES-1:0] final_keep;
    wire [1:0] beat, lane, final_beat;
    wire present, op_ends, sends, zeros, last, final_op, endless;

    assign {sends, zeros, last, final_op, endless, final_beat, final_keep} = shape;

    wire in_block = present && sends && beat <= final_beat;
    wire completes = in_block && {30'd0, lane} == LANES - 1;
    wire is_last = completes && last && beat == final_beat;
    // The status is known by the last beat that goes out, unless another operation is to follow.
    wire concludes = final_op && (is_last || present && !sends && op_ends);
    /* verilator lint_off WIDTH */
    wire [LANES-1:0] fills = (in_block && !zeros) << lane;
    /* verilator lint_on WIDTH */
    wire [STEP-1:0] next_step = {
        fills, (final_keep | {BYTES{beat != final_beat}}) & {BYTES{completes}},
        completes && !is_last || concludes, is_last, concludes, concludes && !endless
    };

    reg [7:0] id_q;
    reg [3:0] code_q;
    // A word-wide engine has a tag's verdict a stage sooner.
    wire [3:0] code = WIDTH == 32 ? op[OP_CODE+:4] : code_q;
    wire [3:0] final_code = code | RESULT_BAD_TAG & {4{code == RESULT_OK && bad_tag}};
    wire [STEP-1:0] step;
    wire [PART-1:0] part;
    wire [7:0] part_id;
    wire [3:0] part_code;
    wire moves, queued, sending;

    always @(posedge clk) if (advance) {id_q, code_q} <= {id, WIDTH == 32 ? final_code : op[OP_CODE+:4]};

    generate
        if (WIDTH == 32) begin : direct
            reg [STEP-1:0] step_q;

            /* verilator lint_off WIDTH */
            assign beat = word >> log2_up(LANES);
            assign lane = word & LANES - 1;
            /* verilator lint_on WIDTH */
            assign {shape, present, op_ends} = {arriving, valid && !flush, ends};
            assign {step, part, part_id, part_code} = {step_q, result, id_q, code_q};
            assign {room, advance, queued} = {1'b1, moves, step_q[3:2] != 2'd0};

            always @(posedge clk) if (advance) step_q <= next_step;
        end else begin : through_fifo
            reg [SHAPE-1:0] shape_q;
            reg push;
            wire [WIDTH-1:0] block;
            wire empty;

            assign op_ends = !sends || beat == final_beat;
            assign {lane, step, part} = {2'd0, next_step, block[beat*PART+:PART]};
            assign {advance, queued} = {1'b1, push || !empty};

            always @(posedge clk) begin
                shape_q <= arriving;
                push <= valid && (op[OP_SENDS] || op[OP_FINAL]) && !flush;
            end

            slicecrypt_fifo #(.WIDTH(SHAPE + 12 + WIDTH), .BITS(4), .SLACK(7)) queue (
                .clk(clk), .clear(flush), .room(room), .push(push), .in_data({shape_q, id_q, final_code, result}),
                .valid(present), .pop(moves && op_ends), .out_data({shape, part_id, part_code, block}), .empty(empty)
            );

            slicecrypt_pointer #(.BITS(log2_up(128 / STREAM)), .WIDTH(2)) beats (
                .clk(clk), .clear(flush || moves && op_ends), .enable(1'b1), .step(moves && present), .value(beat)
            );
        end
    endgenerate

    assign busy = queued || sending;

    slicecrypt_output #(.STREAM(STREAM), .PART(PART), .END_FRAMES(END_FRAMES)) port (
        .clk(clk), .rst(rst), .withdraw(withdraw), .closed(closed), .ending_frame(ending_frame), .busy(sending),
        .moves(moves), .part(part), .fills(step[BYTES+4+:LANES]), .keep(step[4+:BYTES]), .offers(step[3]),
        .holds(step[2]), .concludes(step[1]), .reports(step[0]), .code(part_code), .id(part_id),
        .m_data(m_data), .m_keep(m_keep), .m_last(m_last), .m_failed(m_failed), .m_id(m_id),
        .m_valid(m_valid), .m_ready(m_ready),
        .m_status(m_status), .m_status_valid(m_status_valid), .m_status_ready(m_status_ready)
    );
endmodule

`default_nettype wire
