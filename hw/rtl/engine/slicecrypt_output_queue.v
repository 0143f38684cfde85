// The output stream and the statuses. The queue takes up the sink's stalls, and holds each packet's last
// block back until its status is known, so that a wrong tag shows in `tuser` on the text's own last beat.
`default_nettype none

module slicecrypt_output_queue #(
    parameter WIDTH = 32
) (
    input  wire               clk,
    input  wire               clear,
    input  wire               scrub,
    output reg                room,         // for seven more blocks
    output wire               empty,
    input  wire               push,
    input  wire [      127:0] data,         // with the first byte at the bottom
    input  wire [       15:0] keep,
    input  wire               last,
    input  wire [        7:0] id,
    input  wire               commit,
    input  wire               reports,
    input  wire [        3:0] status,

    output wire [  WIDTH-1:0] m_data,
    output wire [WIDTH/8-1:0] m_keep,
    output wire               m_last,
    output wire               m_failed,
    output wire [        7:0] m_id,
    output wire               m_valid,
    input  wire               m_ready,

    output wire [        3:0] m_status,
    output wire [        7:0] m_status_id,
    output wire               m_status_valid,
    input  wire               m_status_ready
);
    localparam BEATS = 128 / WIDTH, BYTES = WIDTH / 8;

    wire [127:0] head_data;
    wire [15:0] head_keep;
    wire [3:0] head_status;
    wire [1:0] head_last_beat;
    wire head_last, head_reports, any_block, no_status;
    /* verilator lint_off UNUSED */
    wire [3:0] blocks;
    wire [4:0] statuses;
    /* verilator lint_on UNUSED */
    reg [11:0] report;
    reg [1:0] beat;
    reg popped, reported;

    wire [1:0] lane = beat & {BEATS > 2, BEATS > 1};
    wire block_ends = BEATS == 1 || lane == head_last_beat;
    wire pop = m_valid && m_ready && block_ends;

    assign m_data = head_data[lane*WIDTH+:WIDTH];
    assign m_keep = head_keep[lane*BYTES+:BYTES];
    assign m_last = head_last && block_ends;
    assign m_failed = m_last && head_reports && head_status != 4'd0;
    assign empty = !any_block && no_status;

    slicecrypt_ring_buffer #(.WIDTH(153), .BITS(4)) queue (
        .clk(clk), .clear(clear), .scrub(scrub), .lanes(1'b1), .push(push), .in_data({id, last, keep, data}),
        .pop(pop), .out_data({m_id, head_last, head_keep, head_data})
    );

    slicecrypt_counter #(.BITS(4)) level (
        .clk(clk), .clear(clear), .up(push), .down(popped), .count(blocks), .any(any_block)
    );

    // A block goes out in beats up to the last that has a byte. That number waits for the block's commit.
    reg [1:0] last_beat;
    wire [1:0] committed_last_beat;
    integer n;

    always @* begin
        last_beat = 2'd0;
        for (n = 1; n < BEATS; n = n + 1) if (keep[n*BYTES+:BYTES] != 0) last_beat = n[1:0];
    end

    slicecrypt_ring_buffer #(.WIDTH(2), .BITS(2)) held_back (
        .clk(clk), .clear(clear), .scrub(scrub), .lanes(1'b1), .push(push), .in_data(last_beat),
        .pop(commit), .out_data(committed_last_beat)
    );

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_fifo #(.WIDTH(7), .BITS(4)) committed (
        .clk(clk), .clear(clear), .scrub(scrub), .push(commit), .in_data({committed_last_beat, reports, status}),
        .valid(m_valid), .pop(m_ready && block_ends), .out_data({head_last_beat, head_reports, head_status}),
        .level(), .empty()
    );
    /* verilator lint_on PINCONNECTEMPTY */

    slicecrypt_fifo #(.WIDTH(12), .BITS(5)) status_queue (
        .clk(clk), .clear(clear), .scrub(scrub), .push(reported), .in_data(report),
        .valid(m_status_valid), .pop(m_status_ready), .out_data({m_status_id, m_status}),
        .level(statuses), .empty(no_status)
    );

    always @(posedge clk) begin
        report <= {m_id, head_status};
        if (clear) begin
            room <= 1'b0;
            beat <= 2'd0;
            popped <= 1'b0;
            reported <= 1'b0;
        end else begin
            room <= !blocks[3] && !statuses[4];
            if (m_valid && m_ready) beat <= block_ends ? 2'd0 : beat + 2'd1;
            popped <= pop;
            reported <= pop && head_reports;
        end
    end
endmodule

`default_nettype wire
