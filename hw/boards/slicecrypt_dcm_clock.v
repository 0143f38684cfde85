// The clock of a Spartan-3E or Spartan-6 board: a DCM's frequency synthesizer, which needs no feedback.
`default_nettype none

module slicecrypt_dcm_clock #(
    parameter PERIOD_PS = 20000,
    parameter MULTIPLY  = 2,
    parameter DIVIDE    = 2
) (
    input  wire oscillator,
    output wire clk,
    output wire locked
);
    wire unbuffered;

    /* verilator lint_off PINMISSING */
    DCM_SP #(
        .CLKIN_PERIOD(PERIOD_PS / 1000.0), .CLKFX_MULTIPLY(MULTIPLY), .CLKFX_DIVIDE(DIVIDE),
        .CLK_FEEDBACK("NONE")
    ) dcm (
        .CLKIN(oscillator), .CLKFB(1'b0), .CLKFX(unbuffered), .LOCKED(locked), .RST(1'b0),
        .DSSEN(1'b0), .PSCLK(1'b0), .PSEN(1'b0), .PSINCDEC(1'b0)
    );
    /* verilator lint_on PINMISSING */

    // An unsteady clock can corrupt an enabled block RAM, so it passes only while the DCM is locked.
    BUFGCE buffer (.I(unbuffered), .CE(locked), .O(clk));
endmodule

`default_nettype wire
