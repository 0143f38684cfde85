// The top of every real board: the clock source, the button's sense and the lights, around slicecrypt_board.
// The clock is OSCILLATOR_HZ * MULTIPLY / (PREDIVIDE * DIVIDE); `slicecrypt build` works the three out.
`default_nettype none

module slicecrypt_top #(
    parameter CORE          = "ttable32",
    parameter BOARD         = "",
    parameter SOURCE_HASH   = 0,
    parameter OSCILLATOR_HZ = 100000000,
    parameter CLOCK_HZ      = 100000000,
    parameter USE_DCM       = 0,   // 1 on Spartan-3E and Spartan-6, which have no MMCM
    parameter PREDIVIDE     = 1,   // 1 with a DCM
    parameter MULTIPLY      = 80,  // in eighths with an MMCM
    parameter DIVIDE        = 80,  // in eighths with an MMCM
    parameter RESET_LEVEL   = 1,   // of the button while it is pressed
    parameter LEDS          = 3,   // 2 or 3
    parameter MODES         = 7    // bit n builds mode n: 0 ECB, 1 CBC, 2 CTR, 3 GCM, 4 XTS
) (
    input  wire            oscillator,
    input  wire            button,
    input  wire            uart_rx,
    output wire            uart_tx,
    output wire [LEDS-1:0] led
);
    localparam PERIOD_PS = 1000000000 / (OSCILLATOR_HZ / 1000);

    wire clk, locked, heartbeat, activity, fault;
    reg starting;

    // The clock stops while there is no lock, so the reset for that comes when it starts again.
    initial starting = 1'b1;
    always @(posedge clk or negedge locked)
        if (!locked) starting <= 1'b1;
        else starting <= 1'b0;

    generate
        if (USE_DCM != 0) begin : dcm
            slicecrypt_dcm_clock #(.PERIOD_PS(PERIOD_PS), .MULTIPLY(MULTIPLY), .DIVIDE(DIVIDE)) source (
                .oscillator(oscillator), .clk(clk), .locked(locked)
            );
        end else begin : mmcm
            slicecrypt_mmcm_clock #(
                .PERIOD_PS(PERIOD_PS), .PREDIVIDE(PREDIVIDE), .MULTIPLY(MULTIPLY), .DIVIDE(DIVIDE)
            ) source (
                .oscillator(oscillator), .clk(clk), .locked(locked)
            );
        end

        if (LEDS == 2) begin : shared
            assign led = {activity | fault, heartbeat | fault};
        end else begin : apart
            assign led = {fault, activity, heartbeat};
        end
    endgenerate

    slicecrypt_board #(
        .CORE(CORE), .BOARD(BOARD), .CLOCK_HZ(CLOCK_HZ), .SOURCE_HASH(SOURCE_HASH), .MODES(MODES)
    ) board (
        .clk(clk), .engine_clk(1'b0), .reset(starting || button == (RESET_LEVEL != 0)), .uart_rx(uart_rx), .uart_tx(uart_tx),
        .heartbeat(heartbeat), .activity(activity), .fault(fault)
    );
endmodule

`default_nettype wire
