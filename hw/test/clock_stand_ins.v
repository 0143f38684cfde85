// Stand-ins for Xilinx's clock primitives, and a real board's top on an oscillator, for a simulator that
// has no delays. Time passes in ticks of top_on_oscillator.clk, and every other clock changes on a tick.
`default_nettype none

// Gives MULTIPLY edges for each DIVIDE edges that it gets, as soon as it has earned them.
module rate_multiplier #(
    parameter integer MULTIPLY = 1,
    parameter integer DIVIDE   = 1
) (
    input  wire in,
    input  wire stopped,
    output reg  out,
    output wire locked
);
    reg earlier;
    reg [31:0] credit;
    /* verilator lint_off SYNCASYNCNET */
    reg [6:0] edges;
    /* verilator lint_on SYNCASYNCNET */
    wire due = credit >= DIVIDE;

    initial {out, earlier, credit, edges} = 0;
    assign locked = edges[6];

    always @(posedge top_on_oscillator.clk)
        if (!stopped) begin
            earlier <= in;
            credit <= credit + (in != earlier ? MULTIPLY : 0) - (due ? DIVIDE : 0);
            if (due) out <= ~out;
            if (due && !locked) edges <= edges + 7'd1;
        end
endmodule

module MMCME2_ADV #(
    parameter real    CLKIN1_PERIOD    = 0.0,
    parameter integer DIVCLK_DIVIDE    = 1,
    parameter real    CLKFBOUT_MULT_F  = 5.0,
    parameter real    CLKOUT0_DIVIDE_F = 1.0,
    parameter integer CLKOUT1_DIVIDE   = 1,
    parameter         COMPENSATION     = "ZHOLD"
) (
    input  wire CLKIN1, CLKFBIN, PWRDWN, RST, CLKINSEL, DCLK, DEN, DWE, PSCLK, PSEN, PSINCDEC,
    output wire CLKFBOUT, CLKOUT0, CLKOUT1, LOCKED
);
    localparam real ERROR = CLKIN1_PERIOD - 1.0e9 / `OSCILLATOR_HZ;

    localparam integer MULTIPLY = $rtoi(8.0 * CLKFBOUT_MULT_F);

    wire misused = !CLKINSEL || DCLK || DEN || DWE || PSCLK || PSEN || PSINCDEC || COMPENSATION != "INTERNAL";
    wire stopped = RST || PWRDWN || CLKFBIN != CLKFBOUT || misused || ERROR * ERROR > 1.0e-6;

    assign CLKFBOUT = CLKIN1;

    rate_multiplier #(.MULTIPLY(MULTIPLY), .DIVIDE(DIVCLK_DIVIDE * $rtoi(8.0 * CLKOUT0_DIVIDE_F))) first (
        .in(CLKIN1), .out(CLKOUT0), .locked(LOCKED), .stopped(stopped)
    );

    /* verilator lint_off PINCONNECTEMPTY */
    rate_multiplier #(.MULTIPLY(MULTIPLY), .DIVIDE(DIVCLK_DIVIDE * 8 * CLKOUT1_DIVIDE)) second (
        .in(CLKIN1), .out(CLKOUT1), .locked(), .stopped(stopped)
    );
    /* verilator lint_on PINCONNECTEMPTY */
endmodule

module DCM_SP #(
    parameter real    CLKIN_PERIOD   = 10.0,
    parameter integer CLKFX_MULTIPLY = 4,
    parameter integer CLKFX_DIVIDE   = 1,
    parameter         CLK_FEEDBACK   = "1X"
) (
    /* verilator lint_off UNUSED */
    input  wire CLKIN, CLKFB, RST, DSSEN, PSCLK, PSEN, PSINCDEC,
    /* verilator lint_on UNUSED */
    output wire CLKFX, LOCKED
);
    localparam real ERROR = CLKIN_PERIOD - 1.0e9 / `OSCILLATOR_HZ;

    rate_multiplier #(.MULTIPLY(CLKFX_MULTIPLY), .DIVIDE(CLKFX_DIVIDE)) model (
        .in(CLKIN), .out(CLKFX), .locked(LOCKED), .stopped(RST || CLK_FEEDBACK != "NONE" || ERROR * ERROR > 1.0e-6)
    );
endmodule

// The enable is taken while the clock is low, so no pulse is cut short.
module BUFGCE (
    input  wire I, CE,
    output wire O
);
    reg enabled;

    initial enabled = 1'b0;
    always @(negedge I) enabled <= CE;
    assign O = I & enabled;
endmodule

module BUFGCTRL (
    /* verilator lint_off UNUSED */
    input  wire I0, S0, CE0, IGNORE0, I1, S1, CE1, IGNORE1,
    /* verilator lint_on UNUSED */
    output wire O
);
    BUFGCE first (.I(I0), .CE(S0 && CE0 && !IGNORE0 && !(S1 && CE1)), .O(O));
endmodule

// It has the ports of slicecrypt_board, so the virtual board's serial adapter can drive it.
module top_on_oscillator (
    input  wire clk,
    input  wire reset,
    input  wire uart_rx,
    output wire uart_tx
);
    reg oscillator;
    reg [31:0] phase;
    wire [`LEDS-1:0] led;
    wire [31:0] next = phase + 2 * `OSCILLATOR_HZ;
    wire fault = top.top.fault;
    reg was_lit;

    initial {oscillator, phase, was_lit} = 0;

    always @(posedge clk) begin
        phase <= next >= `TICK_HZ ? next - `TICK_HZ : next;
        if (next >= `TICK_HZ) oscillator <= ~oscillator;
        if ((top.top.clk || top.top.engine_clk) && !top.top.locked) $stop;  // the design sees no clock before the lock
        if (led[1]) was_lit <= 1'b1;
        // No reply without the activity light. The first heartbeat is further off than any test runs.
        if (!uart_tx && top.top.board.aresetn)
            if (!was_lit || led[0] != (`LEDS == 2 && fault) || led[`LEDS-1] != (`LEDS == 2 || fault)) $stop;
    end

    board_under_test top (
        .oscillator(oscillator), .button(reset == `RESET_LEVEL), .uart_rx(uart_rx), .uart_tx(uart_tx), .led(led)
    );
endmodule

`default_nettype wire
