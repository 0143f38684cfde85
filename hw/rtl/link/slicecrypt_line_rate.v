// The UART's rate. A new one takes effect once the reply has gone, and a reset brings back the first.
// It also times the silence after which the host is taken to have gone.
`default_nettype none

module slicecrypt_line_rate #(
    parameter BITS       = 20,
    parameter CLOCK_HZ   = 100000000,
    parameter START_BAUD = 115200
) (
    input  wire            clk,
    input  wire            rst,
    input  wire            set,
    input  wire [BITS-1:0] wanted,
    input  wire            quiet,    // nothing is being carried out or sent
    input  wire            heard,
    output reg  [BITS-1:0] step,
    output wire            silent,   // for a second, since the last byte that was heard
    output wire            tick      // a pulse every 4 million cycles, or oftener if START_BAUD is very high
);
    /* verilator lint_off WIDTH */
    localparam [63:0] CLOCK = CLOCK_HZ, BAUD = START_BAUD;
    /* verilator lint_on WIDTH */
    localparam [63:0] START_STEP = ((BAUD << BITS) + CLOCK / 2) / CLOCK;
    // A second is 115,200 bits at the usual first rate. It shrinks with the bits on a quick virtual board.
    localparam [63:0] SILENCE = CLOCK * 115200 / BAUD;
    localparam TICK_BITS = SILENCE >> 22 != 0 ? 22 : 15;
    localparam [63:0] FIRST_COUNT = 256 - (SILENCE >> TICK_BITS) - 2;

    reg [BITS-1:0] next_step;
    reg [8:0] silence;
    reg used, noise;

    assign silent = silence[8];

    slicecrypt_long_count #(.BITS(TICK_BITS)) prescaler (.clk(clk), .clear(rst), .step(1'b1), .last(tick));

    always @(posedge clk) begin
        used <= !rst && (used || heard);
        noise <= !used || heard || !quiet;
        if (rst || noise) silence <= FIRST_COUNT[8:0];
        else if (tick) silence <= silence + 9'd1;

        if (rst) next_step <= START_STEP[BITS-1:0];
        else if (set) next_step <= wanted;
        if (rst) step <= START_STEP[BITS-1:0];
        else if (quiet) step <= next_step;
    end
endmodule

`default_nettype wire
