// Takes up the sink's stalls, and holds each packet's last block back until the packet's status is known.
// So a wrong tag shows in `tuser` on the last beat of the text itself.
`default_nettype none

module slicecrypt_output_queue (
    input  wire         clk,
    input  wire         clear,
    input  wire         scrub,
    output reg          room,         // for seven more blocks
    output wire         empty,
    input  wire         push,
    input  wire [127:0] data,
    input  wire [ 15:0] keep,
    input  wire         last,
    input  wire         reports,      // a status belongs to this block
    input  wire [  7:0] id,
    input  wire         status_push,
    input  wire [  3:0] status,

    output wire [127:0] m_data,
    output wire [ 15:0] m_keep,
    output wire         m_last,
    output wire         m_failed,
    output wire [  7:0] m_id,
    output wire         m_valid,
    input  wire         m_ready,

    output reg  [  3:0] m_status,
    output reg  [  7:0] m_status_id,
    output reg          m_status_valid,
    input  wire         m_status_ready
);
    /* verilator lint_off UNUSED */
    wire [3:0] level;
    /* verilator lint_on UNUSED */
    wire [3:0] head_status;
    wire head_valid, head_reports, status_known;

    wire pop = m_valid && m_ready;

    assign m_valid = head_valid && (!head_reports || status_known && !m_status_valid);
    assign m_failed = head_reports && head_status != 4'd0;

    slicecrypt_ring_buffer #(.BITS(4)) blocks (
        .clk(clk), .clear(clear), .scrub(scrub), .lanes(1'b1), .push(push), .in_data(data),
        .pop(pop), .out_data(m_data)
    );

    slicecrypt_fifo #(.WIDTH(26), .BITS(4)) shapes (
        .clk(clk), .clear(clear), .scrub(scrub), .push(push), .in_data({id, reports, last, keep}),
        .valid(head_valid), .pop(pop), .out_data({m_id, head_reports, m_last, m_keep}), .level(level), .empty(empty)
    );

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_fifo #(.WIDTH(4), .BITS(4)) statuses (
        .clk(clk), .clear(clear), .scrub(scrub), .push(status_push), .in_data(status),
        .valid(status_known), .pop(pop && head_reports), .out_data(head_status), .level(), .empty()
    );
    /* verilator lint_on PINCONNECTEMPTY */

    always @(posedge clk) begin
        room <= !clear && !level[3];
        if (!m_status_valid) begin
            m_status <= head_status;
            m_status_id <= m_id;
        end
        if (clear) m_status_valid <= 1'b0;
        else m_status_valid <= m_status_valid ? !m_status_ready : pop && head_reports;
    end
endmodule

`default_nettype wire
