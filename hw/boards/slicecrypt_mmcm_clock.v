// The clocks of a 7-series board: the link's, and the engines'. It is an MMCM, as a PLL can't take a 12 MHz
// oscillator. Nothing outside the chip is timed by these clocks, so the feedback needs no buffer.
`default_nettype none

module slicecrypt_mmcm_clock #(
    parameter PERIOD_PS   = 10000,
    parameter PREDIVIDE   = 1,
    parameter MULTIPLY    = 80,  // in eighths
    parameter DIVIDE      = 80,  // in eighths, for engine_clk
    parameter LINK_DIVIDE = 10   // for clk
) (
    input  wire oscillator,
    output wire clk,
    output wire engine_clk,
    output wire locked
);
    wire feedback, link_unbuffered, engine_unbuffered;

    // Not MMCME2_BASE: nextpnr would leave its reconfiguration port enabled, and that port's clock open.
    /* verilator lint_off PINMISSING */
    MMCME2_ADV #(
        .CLKIN1_PERIOD(PERIOD_PS / 1000.0), .DIVCLK_DIVIDE(PREDIVIDE), .CLKFBOUT_MULT_F(MULTIPLY / 8.0),
        .CLKOUT0_DIVIDE_F(DIVIDE / 8.0), .CLKOUT1_DIVIDE(LINK_DIVIDE), .COMPENSATION("INTERNAL")
    ) mmcm (
        .CLKIN1(oscillator), .CLKFBIN(feedback), .CLKFBOUT(feedback), .CLKOUT0(engine_unbuffered),
        .CLKOUT1(link_unbuffered), .LOCKED(locked), .PWRDWN(1'b0), .RST(1'b0), .CLKINSEL(1'b1),
        .DCLK(1'b0), .DEN(1'b0), .DWE(1'b0), .PSCLK(1'b0), .PSEN(1'b0), .PSINCDEC(1'b0)
    );
    /* verilator lint_on PINMISSING */

    // An unsteady clock can corrupt an enabled block RAM, and no reset restores a table. So a clock passes
    // only while the MMCM is locked. The pin S0, unlike CE0, may change at any time without a glitch.
    BUFGCTRL link_buffer (
        .I0(link_unbuffered), .S0(locked), .CE0(1'b1), .IGNORE0(1'b0),
        .I1(1'b1), .S1(1'b0), .CE1(1'b0), .IGNORE1(1'b1), .O(clk)
    );

    BUFGCTRL engine_buffer (
        .I0(engine_unbuffered), .S0(locked), .CE0(1'b1), .IGNORE0(1'b0),
        .I1(1'b1), .S1(1'b0), .CE1(1'b0), .IGNORE1(1'b1), .O(engine_clk)
    );
endmodule

`default_nettype wire
