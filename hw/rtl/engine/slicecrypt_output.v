// The output stream and the status. It turns the finisher's words into beats, and holds a packet's last beat
// back until its status is known, so that a wrong tag shows in tuser on the text's own last beat.
// The data is zero while there is no beat.
`default_nettype none

module slicecrypt_output #(
    parameter       STREAM     = 32,
    parameter       WIDTH      = 32,
    parameter [0:0] END_FRAMES = 1'b1
) (
    input  wire                clk,
    input  wire                rst,
    input  wire                withdraw,   // a cancel or a wipe, in its own cycle
    input  wire                closed,     // from the cycle after that, or after a reset
    output wire                busy,
    // A word of an operation's result
    output wire                ready,
    input  wire                valid,
    input  wire [   WIDTH-1:0] data,
    /* verilator lint_off UNUSED */
    input  wire [         1:0] word,
    /* verilator lint_on UNUSED */
    input  wire                word_ends,
    input  wire [         1:0] last_beat,
    input  wire [STREAM/8-1:0] last_keep,
    input  wire                sends,
    input  wire                zeros,
    input  wire                last,
    input  wire                final_op,
    input  wire                reports,    // with `final_op`: there is a status
    input  wire [         3:0] code,
    input  wire [         7:0] id,

    output reg  [  STREAM-1:0] m_data,
    output reg  [STREAM/8-1:0] m_keep,
    output reg                 m_last,
    output reg                 m_failed,
    output reg  [         7:0] m_id,       // the status has it too
    output reg                 m_valid,
    input  wire                m_ready,
    output reg  [         3:0] m_status,
    output reg                 m_status_valid,
    input  wire                m_status_ready
);
    `include "slicecrypt_functions.vh"

    // A part is a word or a beat, whichever is narrower.
    localparam PART = WIDTH < STREAM ? WIDTH : STREAM, LANES = STREAM / PART;

    reg held;       // the packet's last beat is here, and waits for its status
    reg reporting;  // it is on offer or has gone, and the status is still to be taken
    reg in_frame;   // a beat without tlast has gone

    wire [PART-1:0] part;
    wire [1:0] beat, lane;
    wire op_ends;
    wire moves = !reporting && (!m_valid || m_ready);

    generate
        if (WIDTH > STREAM) begin : dealt
            reg [1:0] count;

            assign {beat, lane} = {count, 2'd0};
            assign part = data[count*STREAM+:STREAM];
            assign op_ends = word_ends && (!sends || count == last_beat);
            assign ready = moves && (!valid || op_ends) || closed;

            always @(posedge clk)
                if (closed) count <= 2'd0;
                else if (moves && valid) count <= op_ends ? 2'd0 : count + 2'd1;
        end else begin : gathered
            /* verilator lint_off WIDTH */
            assign beat = word >> log2_up(LANES);
            assign lane = word & LANES - 1;
            /* verilator lint_on WIDTH */
            assign part = data;
            assign op_ends = word_ends;
            assign ready = moves || closed;
        end
    endgenerate

    wire fills = valid && !reporting && sends && beat <= last_beat;
    wire completes = fills && {30'd0, lane} == LANES - 1;
    wire is_last = completes && last && beat == last_beat;
    // The status is known by the last word that goes out, unless another operation is to follow.
    wire concludes = valid && final_op && (sends ? is_last : op_ends);
    // A frame that is cut off ends with an empty beat, and so does a packet that sends nothing.
    wire cuts_off = END_FRAMES && closed && in_frame && !m_valid;

    assign busy = m_valid || held || reporting;

    integer n;

    always @(posedge clk) begin
        for (n = 0; n < LANES; n = n + 1)
            if (closed) m_data[n*PART+:PART] <= {PART{1'b0}};
            else if ((!m_valid || m_ready) && !held && (LANES == 1 || m_valid || fills && lane == n[1:0]))
                m_data[n*PART+:PART] <= part & {PART{fills && lane == n[1:0] && !zeros}};

        if (closed) m_keep <= {STREAM / 8{1'b0}};
        else if (moves && !held) m_keep <= (last_keep | {STREAM / 8{beat != last_beat}}) & {STREAM / 8{completes}};

        if (closed) begin
            {m_last, m_failed} <= {2{END_FRAMES}};
        end else if (moves) begin
            m_last <= concludes;
            m_failed <= concludes && reports && code != 4'd0;
            m_status <= code;
            if (valid && (sends || final_op)) m_id <= id;
        end
    end

    // The beat that ends a frame stays on offer through a wipe, and through further cancels.
    reg cutting_off;

    always @(posedge clk)
        if (rst) begin
            m_valid <= 1'b0;
            in_frame <= 1'b0;
            cutting_off <= 1'b0;
        end else begin
            if (m_valid && m_ready) in_frame <= !m_last;
            cutting_off <= cuts_off || cutting_off && !m_ready;

            if (cuts_off || cutting_off && !m_ready) m_valid <= 1'b1;
            else if (withdraw || closed) m_valid <= 1'b0;
            else m_valid <= moves ? completes && !is_last || concludes : m_valid && !m_ready;
        end

    always @(posedge clk)
        if (rst || withdraw || closed) begin
            held <= 1'b0;
            reporting <= 1'b0;
            m_status_valid <= 1'b0;
        end else begin
            if (moves) held <= (held || is_last) && !concludes;
            reporting <= reporting ? !(m_status_valid && m_status_ready) : moves && concludes && reports;
            m_status_valid <= m_status_valid ? !m_status_ready : reporting && m_valid && m_ready;
        end
endmodule

`default_nettype wire
