// The top of every real board: the clock source, the button's sense and the lights, around slicecrypt_board.
// The engines' clock is OSCILLATOR_HZ * MULTIPLY / (PREDIVIDE * DIVIDE); `slicecrypt build` works the three out.
// An MMCM also gives the link a clock of its own. With a DCM there is only the one.
`default_nettype none

module slicecrypt_top #(
    parameter CORE          = "ttable32",
    parameter CORE_1        = "",
    parameter CORE_2        = "",
    parameter CORE_3        = "",
    parameter BOARD         = "",
    parameter SOURCE_HASH   = 0,
    parameter OSCILLATOR_HZ = 100000000,
    parameter CLOCK_HZ      = 100000000,  // of the engines
    parameter LINK_HZ       = 100000000,
    parameter USE_DCM       = 0,   // 1 on Spartan-3E and Spartan-6, which have no MMCM
    parameter PREDIVIDE     = 1,   // 1 with a DCM
    parameter MULTIPLY      = 80,  // in eighths with an MMCM
    parameter DIVIDE        = 80,  // in eighths with an MMCM
    parameter LINK_DIVIDE   = 10,  // whole, in place of DIVIDE
    parameter RESET_LEVEL   = 1,   // of the button while it is pressed
    parameter LEDS          = 3,   // 2 or 3
    parameter MODES         = 7    // bit n builds mode n
) (
    input  wire            oscillator,
    input  wire            button,
    input  wire            uart_rx,
    output wire            uart_tx,
    output wire [LEDS-1:0] led
);
    localparam PERIOD_PS = 1000000000 / (OSCILLATOR_HZ / 1000);

    wire clk, engine_clk, locked, heartbeat, activity, fault;
    reg starting;

    // The clock stops while there is no lock, so the reset for that comes when it starts again.
    initial starting = 1'b1;
    always @(posedge clk or negedge locked)
        if (!locked) starting <= 1'b1;
        else starting <= 1'b0;

    generate
        if (USE_DCM != 0) begin : dcm
            assign engine_clk = 1'b0;

            slicecrypt_dcm_clock #(.PERIOD_PS(PERIOD_PS), .MULTIPLY(MULTIPLY), .DIVIDE(DIVIDE)) source (
                .oscillator(oscillator), .clk(clk), .locked(locked)
            );
        end else begin : mmcm
            slicecrypt_mmcm_clock #(
                .PERIOD_PS(PERIOD_PS), .PREDIVIDE(PREDIVIDE), .MULTIPLY(MULTIPLY), .DIVIDE(DIVIDE),
                .LINK_DIVIDE(LINK_DIVIDE)
            ) source (
                .oscillator(oscillator), .clk(clk), .engine_clk(engine_clk), .locked(locked)
            );
        end

        if (LEDS == 2) begin : shared
            assign led = {activity | fault, heartbeat | fault};
        end else begin : apart
            assign led = {fault, activity, heartbeat};
        end
    endgenerate

    slicecrypt_board #(
        .CORE(CORE), .CORE_1(CORE_1), .CORE_2(CORE_2), .CORE_3(CORE_3), .BOARD(BOARD), .MODES(MODES),
        .CLOCK_HZ(LINK_HZ), .ENGINE_HZ(USE_DCM != 0 ? 0 : CLOCK_HZ), .SOURCE_HASH(SOURCE_HASH)
    ) board (
        .clk(clk), .engine_clk(engine_clk), .reset(starting || button == (RESET_LEVEL != 0)),
        .uart_rx(uart_rx), .uart_tx(uart_tx), .heartbeat(heartbeat), .activity(activity), .fault(fault)
    );
endmodule

`default_nettype wire
