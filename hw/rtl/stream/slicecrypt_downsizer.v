// Deals wide stream beats out as narrow ones, up to the last that has a byte. It holds no data itself.
`default_nettype none

module slicecrypt_downsizer #(
    parameter NARROW = 32,
    parameter WIDE   = 128
) (
    /* verilator lint_off UNUSED */
    input  wire                clk,    // the two are unused at equal widths
    input  wire                clear,
    /* verilator lint_on UNUSED */
    input  wire [    WIDE-1:0] s_data,
    input  wire [  WIDE/8-1:0] s_keep,
    input  wire                s_last,
    input  wire                s_valid,
    output wire                s_ready,
    output wire [  NARROW-1:0] m_data,
    output wire [NARROW/8-1:0] m_keep,
    output wire                m_last,
    output wire                m_valid,
    input  wire                m_ready
);
    localparam LANES = WIDE / NARROW, BYTES = NARROW / 8, BITS = LANES / 2;

    assign m_valid = s_valid;

    genvar n;
    generate
        if (LANES == 1) begin : same
            assign {m_data, m_keep, m_last, s_ready} = {s_data, s_keep, s_last, m_ready};
        end else begin : narrower
            reg  [ BITS-1:0] lane;
            wire [LANES-1:0] nothing_after;
            wire             ends = nothing_after[lane];

            for (n = 0; n < LANES; n = n + 1) begin : look_ahead
                assign nothing_after[n] = s_keep >> (n + 1) * BYTES == 0;
            end

            assign m_data = s_data[lane*NARROW+:NARROW];
            assign m_keep = s_keep[lane*BYTES+:BYTES];
            assign m_last = s_last && ends;
            assign s_ready = m_ready && ends;

            always @(posedge clk)
                if (clear) lane <= {BITS{1'b0}};
                else if (s_valid && m_ready) lane <= ends ? {BITS{1'b0}} : lane + 1'b1;
        end
    endgenerate
endmodule

`default_nettype wire
