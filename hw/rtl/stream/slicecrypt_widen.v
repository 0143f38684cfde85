// A stream at a greater width: through an upsizer, or straight through if it is that wide already.
`default_nettype none

module slicecrypt_widen #(
    parameter NARROW = 32,
    parameter WIDE   = 128
) (
    /* verilator lint_off UNUSED */
    input  wire                clk,    // the two are unused at equal widths
    input  wire                clear,
    /* verilator lint_on UNUSED */
    input  wire [  NARROW-1:0] s_data,
    input  wire [NARROW/8-1:0] s_keep,
    input  wire                s_last,
    input  wire                s_valid,
    output wire                s_ready,
    output wire [    WIDE-1:0] m_data,
    output wire [  WIDE/8-1:0] m_keep,
    output wire                m_last,
    output wire                m_valid,
    input  wire                m_ready,
    output wire                holding
);
    localparam LANES = WIDE / NARROW;

    generate
        if (LANES == 1) begin : same
            assign {m_data, m_keep, m_last, m_valid, s_ready} = {s_data, s_keep, s_last, s_valid, m_ready};
            assign holding = 1'b0;
        end else begin : wider
            /* verilator lint_off PINCONNECTEMPTY */
            slicecrypt_upsizer #(.NARROW(NARROW), .WIDE(WIDE)) upsizer (
                .clk(clk), .clear(clear), .erase(clear), .wanted({LANES{1'b1}}), .unwanted({LANES{1'b0}}),
                .s_data(s_data), .s_keep(s_keep), .s_last(s_last), .s_valid(s_valid), .s_ready(s_ready),
                .m_data(m_data), .m_keep(m_keep), .m_last(m_last), .m_whole(), .m_tidy(), .m_coming(),
                .m_valid(m_valid), .m_ready(m_ready), .holding(holding)
            );
            /* verilator lint_on PINCONNECTEMPTY */
        end
    endgenerate
endmodule

`default_nettype wire
