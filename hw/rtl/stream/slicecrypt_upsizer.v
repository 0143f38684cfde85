// Gathers stream beats into a wider register, or one as wide. A wide beat ends when it is full, at tlast,
// at a beat with a null byte, or where the far side says that it wants no more.
`default_nettype none

module slicecrypt_upsizer #(
    parameter NARROW = 32,
    parameter WIDE   = 128
) (
    input  wire                   clk,
    input  wire                   clear,
    input  wire                   erase,        // zero the data too
    input  wire [     NARROW-1:0] s_data,
    input  wire [   NARROW/8-1:0] s_keep,
    input  wire                   s_last,
    input  wire                   s_valid,
    output wire                   s_ready,
    // For each lane but the first. With neither, a wide beat that has got so far waits.
    input  wire [WIDE/NARROW-1:0] wanted,
    input  wire [WIDE/NARROW-1:0] unwanted,
    output reg  [       WIDE-1:0] m_data,
    output reg  [     WIDE/8-1:0] m_keep,
    output reg                    m_last,
    output reg                    m_whole,      // no byte is null
    output reg                    m_tidy,       // or only those at the end of a packet are
    output reg                    m_valid,
    output wire                   m_coming,     // `m_valid` is certain to be high in the next cycle
    input  wire                   m_ready,
    output wire                   holding       // all or part of a wide beat
);
    localparam LANES = WIDE / NARROW, BYTES = NARROW / 8;

    reg [LANES-1:0] next_lane;  // one-hot
    wire [LANES-1:0] lane = LANES == 1 ? 1 : next_lane;

    wire full_beat = &s_keep;
    wire has_gap = |(~s_keep & s_keep >> 1);
    wire ends = lane[LANES-1] || s_last || !full_beat;
    wire cut = !lane[0] && |(lane & unwanted);
    wire free = !m_valid || m_ready;
    wire take = s_valid && s_ready;

    assign s_ready = lane[0] ? free : |(lane & wanted);
    assign m_coming = m_valid && !m_ready || s_valid && (LANES == 1 || lane[LANES-1] && wanted[LANES-1]);
    assign holding = m_valid || !lane[0];

    always @(posedge clk) begin
        next_lane <= (lane << 1) & {LANES{take && !ends && !clear}} | lane & {LANES{!take && !cut && !clear}};
        next_lane[0] <= clear || cut || (take ? ends : lane[0]);
        m_valid <= !clear && (take && ends || cut || !free);

        if (free) begin
            m_last <= s_last && !cut;
            m_whole <= full_beat && lane[LANES-1] && !cut;
            m_tidy <= !cut && (s_last ? !has_gap : full_beat);
        end
    end

    genvar n;
    generate
        for (n = 0; n < LANES; n = n + 1) begin : fill
            // A lane follows the input until it has its beat, so that tvalid does not drive its enable.
            wire open = lane[n] && (n != 0 || free) || clear;

            always @(posedge clk) begin
                if (erase) m_data[n*NARROW+:NARROW] <= {NARROW{1'b0}};
                else if (open) m_data[n*NARROW+:NARROW] <= s_data;

                if (open || lane[0] && free)
                    m_keep[n*BYTES+:BYTES] <= s_keep & {BYTES{n == 0 || lane[n] && wanted[n] && s_valid}};
            end
        end
    endgenerate
endmodule

`default_nettype wire
