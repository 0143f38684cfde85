// The clock of a 7-series board. It is an MMCM, as a PLL can't take a 12 MHz oscillator.
// Nothing outside the chip is timed by this clock, so the feedback needs no buffer.
`default_nettype none

module slicecrypt_mmcm_clock #(
    parameter PERIOD_PS = 10000,
    parameter PREDIVIDE = 1,
    parameter MULTIPLY  = 80,  // in eighths
    parameter DIVIDE    = 80   // in eighths
) (
    input  wire oscillator,
    output wire clk,
    output wire locked
);
    wire feedback, unbuffered;

    /* verilator lint_off PINMISSING */
    MMCME2_BASE #(
        .CLKIN1_PERIOD(PERIOD_PS / 1000.0), .DIVCLK_DIVIDE(PREDIVIDE),
        .CLKFBOUT_MULT_F(MULTIPLY / 8.0), .CLKOUT0_DIVIDE_F(DIVIDE / 8.0)
    ) mmcm (
        .CLKIN1(oscillator), .CLKFBIN(feedback), .CLKFBOUT(feedback), .CLKOUT0(unbuffered),
        .LOCKED(locked), .PWRDWN(1'b0), .RST(1'b0)
    );
    /* verilator lint_on PINMISSING */

    // An unsteady clock can corrupt an enabled block RAM, and no reset restores a table. So the clock passes
    // only while the MMCM is locked. The pin S0, unlike CE0, may change at any time without a glitch.
    BUFGCTRL buffer (
        .I0(unbuffered), .S0(locked), .CE0(1'b1), .IGNORE0(1'b0),
        .I1(1'b1), .S1(1'b0), .CE1(1'b0), .IGNORE1(1'b1), .O(clk)
    );
endmodule

`default_nettype wire
