// The output stream and the status. It holds a packet's last beat back until its status is known, so that a
// wrong tag shows in tuser on the text's own last beat. The data is zero while there is no beat.
`default_nettype none

module slicecrypt_output #(
    parameter       STREAM     = 32,
    parameter       PART       = 32,   // a beat comes in parts of this width
    parameter [0:0] END_FRAMES = 1'b1
) (
    input  wire                   clk,
    input  wire                   rst,
    input  wire                   withdraw,    // a cancel or a wipe, in its own cycle
    input  wire                   closed,      // from the cycle after that, or after a reset
    output wire                   ending_frame,
    output wire                   busy,
    // All of these are taken in a cycle with `moves`.
    output wire                   moves,
    input  wire [       PART-1:0] part,
    input  wire [STREAM/PART-1:0] fills,       // the lane that it is for, if any
    input  wire [   STREAM/8-1:0] keep,
    input  wire                   offers,      // a beat is to be offered,
    input  wire                   holds,       // or to wait for its packet's status
    input  wire                   concludes,   // the beat on offer is to be its packet's last,
    input  wire                   reports,     // and a status is to follow it
    input  wire [            3:0] code,
    input  wire [            7:0] id,

    output reg  [     STREAM-1:0] m_data,
    output reg  [   STREAM/8-1:0] m_keep,
    output reg                    m_last,
    output reg                    m_failed,
    output reg  [            7:0] m_id,        // the status has it too
    output reg                    m_valid,
    input  wire                   m_ready,
    output reg  [            3:0] m_status,
    output reg                    m_status_valid,
    input  wire                   m_status_ready
);
    localparam LANES = STREAM / PART;

    reg offering;   // `m_valid`, but for the beat that ends a cancelled frame
    reg held;       // the packet's last beat is here, and waits for its status
    reg reporting;  // that beat is on offer or has gone, and the status is still to be taken
    reg in_frame;   // a beat without tlast has gone

    assign moves = !reporting && (!offering || m_ready);
    assign ending_frame = END_FRAMES && in_frame && closed;
    assign busy = offering || held || reporting;

    // A cancelled frame ends with an empty beat. It stays on offer through a wipe, and through further cancels.
    wire cuts_off = ending_frame && !(m_valid && m_ready);
    wire stops = rst || withdraw || closed;
    wire offers_next = offering && !m_ready || moves && offers;
    wire loads = moves && !held;
    wire leaves = offering && m_ready;
    integer n;

    always @(posedge clk) begin
        for (n = 0; n < LANES; n = n + 1)
            if (closed || leaves && (reporting || !fills[n])) m_data[n*PART+:PART] <= {PART{1'b0}};
            else if (moves && fills[n]) m_data[n*PART+:PART] <= part;

        if (moves && offers && !closed) {m_id, m_status} <= {id, code};

        m_keep <= {STREAM / 8{!closed}} & (keep & {STREAM / 8{loads}} | m_keep & {STREAM / 8{!loads}});
        m_last <= END_FRAMES && closed || moves && concludes || !moves && m_last;
        m_failed <= END_FRAMES && closed || moves && reports && code != 4'd0 || !moves && m_failed;
        m_valid <= !rst && cuts_off || !stops && offers_next;
        in_frame <= END_FRAMES && !rst && (m_valid && m_ready && !m_last || in_frame && !(m_valid && m_ready));

        if (stops) begin
            {offering, held, reporting, m_status_valid} <= 4'd0;
        end else begin
            offering <= offers_next;
            held <= (held || moves && holds) && !(moves && concludes);
            reporting <= moves && reports || reporting && !(m_status_valid && m_status_ready);
            m_status_valid <= reporting && leaves || m_status_valid && !m_status_ready;
        end
    end
endmodule

`default_nettype wire
