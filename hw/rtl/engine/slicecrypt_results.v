// Takes the finisher's results to the output. A word-wide finisher stalls with the sink. A block-wide one has
// too many registers for that, so it never stalls, and a FIFO stands between them.
`default_nettype none

module slicecrypt_results #(
    parameter       STREAM     = 32,
    parameter       WIDTH      = 32,
    parameter       FIFO_BITS  = 4,
    parameter [0:0] END_FRAMES = 1'b1,
    parameter       OP_WIDTH   = 24
) (
    input  wire                clk,
    input  wire                rst,
    input  wire                withdraw,
    /* verilator lint_off UNUSED */
    input  wire                flush,
    /* verilator lint_on UNUSED */
    input  wire                closed,
    output wire                busy,
    // As at slicecrypt_finisher
    output wire                room,
    output wire                advance,
    input  wire                valid,
    input  wire [   WIDTH-1:0] data,
    input  wire [         1:0] word,
    input  wire                ends,
    /* verilator lint_off UNUSED */
    input  wire [OP_WIDTH-1:0] op,
    /* verilator lint_on UNUSED */
    input  wire [         1:0] last_beat,
    input  wire [STREAM/8-1:0] last_keep,
    input  wire [         7:0] id,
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
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    localparam BYTES = STREAM / 8, ENTRY = WIDTH + BYTES + 19;
    localparam integer LAST_BEAT = 128 / STREAM - 1;

    // What is left of a verified tag is the difference from the right one, so zeros come out in its place.
    wire [ENTRY-1:0] offered;
    wire [ENTRY-1:0] arriving = {
        op[OP_SENDS], op[OP_VERIFY], op[OP_LAST], op[OP_FINAL], !op[OP_ENDLESS],
        op[OP_CODE+:4] == RESULT_OK && bad_tag ? RESULT_BAD_TAG : op[OP_CODE+:4], id,
        op[OP_PADDED] ? LAST_BEAT[1:0] : last_beat, last_keep | {BYTES{op[OP_PADDED]}}, data
    };
    wire offering, taken, queued, sending;

    assign busy = queued || sending;

    generate
        if (WIDTH == 32) begin : direct
            assign {offering, offered, queued} = {valid, arriving, 1'b0};
            assign {room, advance} = {1'b1, taken};
        end else begin : through_fifo
            wire empty;

            assign {queued, advance} = {!empty, 1'b1};

            slicecrypt_fifo #(.WIDTH(ENTRY), .BITS(FIFO_BITS), .SLACK(5)) queue (
                .clk(clk), .clear(flush), .room(room), .push(valid && (op[OP_SENDS] || op[OP_FINAL])),
                .in_data(arriving), .valid(offering), .pop(taken), .out_data(offered), .empty(empty)
            );
        end
    endgenerate

    wire [WIDTH-1:0] out_data;
    wire [BYTES-1:0] out_keep;
    wire [7:0] out_id;
    wire [3:0] code;
    wire [1:0] out_beat;
    wire sends, zeros, last, final_op, reports;

    assign {sends, zeros, last, final_op, reports, code, out_id, out_beat, out_keep, out_data} = offered;

    slicecrypt_output #(.STREAM(STREAM), .WIDTH(WIDTH), .END_FRAMES(END_FRAMES)) port (
        .clk(clk), .rst(rst), .withdraw(withdraw), .closed(closed), .busy(sending),
        .ready(taken), .valid(offering), .data(out_data), .word(word), .word_ends(WIDTH == 128 || ends),
        .last_beat(out_beat), .last_keep(out_keep), .sends(sends), .zeros(zeros), .last(last), .final_op(final_op),
        .reports(reports), .code(code), .id(out_id),
        .m_data(m_data), .m_keep(m_keep), .m_last(m_last), .m_failed(m_failed), .m_id(m_id),
        .m_valid(m_valid), .m_ready(m_ready),
        .m_status(m_status), .m_status_valid(m_status_valid), .m_status_ready(m_status_ready)
    );
endmodule

`default_nettype wire
