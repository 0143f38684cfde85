// All of a board but its clock source: the reset, the UART bridge, the peripheral and three lights.
// The virtual board is this module under Verilator.
`default_nettype none

module slicecrypt_board #(
    parameter CORE        = "ttable32",
    parameter BOARD       = "",
    parameter CLOCK_HZ    = 100000000,
    parameter START_BAUD  = 115200,
    parameter BUFFER_BITS = 14,         // 12 to 15: the bridge buffers 2 ** BUFFER_BITS bytes in block RAM
    parameter SIMULATED   = 0,
    parameter SOURCE_HASH = 0,
    parameter MODES       = 7           // bit n builds mode n: 0 ECB, 1 CBC, 2 CTR, 3 GCM, 4 XTS
) (
    input  wire clk,
    input  wire reset,      // active high, from any clock or none
    input  wire uart_rx,
    output wire uart_tx,
    output wire heartbeat,
    output reg  activity,   // a request is being served
    output reg  fault       // a frame was dropped or an access refused; it shows for about a second
);
    localparam FRAME_BITS = 11;

    (* ASYNC_REG = "TRUE" *) reg [1:0] synchroniser;
    reg [3:0] hold;
    reg aresetn;

    // Flip-flops start at these values when the FPGA is configured, so it resets without the button.
    initial begin
        synchroniser = 2'b11;
        hold = 4'hf;
        aresetn = 1'b0;
    end

    always @(posedge clk) begin
        synchroniser <= {synchroniser[0], reset};
        hold <= synchroniser[1] ? 4'hf : hold << 1;
        aresetn <= ~hold[3];
    end

    wire [11:0] awaddr, araddr;
    wire [31:0] wdata, rdata;
    wire [1:0] bresp, rresp;
    wire awvalid, awready, wvalid, wready, bvalid, bready, arvalid, arready, rvalid, rready;
    wire wiping, tick, active, dropped;

    slicecrypt_bridge #(
        .CLOCK_HZ(CLOCK_HZ), .START_BAUD(START_BAUD), .BUFFER_BITS(BUFFER_BITS), .FRAME_BITS(FRAME_BITS)
    ) bridge (
        .clk(clk), .rst(~aresetn), .uart_rx(uart_rx), .uart_tx(uart_tx),
        .wiping(wiping), .tick(tick), .active(active), .dropped(dropped),
        .m_axil_awaddr(awaddr), .m_axil_awvalid(awvalid), .m_axil_awready(awready),
        .m_axil_wdata(wdata), .m_axil_wvalid(wvalid), .m_axil_wready(wready),
        .m_axil_bresp(bresp), .m_axil_bvalid(bvalid), .m_axil_bready(bready),
        .m_axil_araddr(araddr), .m_axil_arvalid(arvalid), .m_axil_arready(arready),
        .m_axil_rdata(rdata), .m_axil_rresp(rresp), .m_axil_rvalid(rvalid), .m_axil_rready(rready)
    );

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_axil #(
        .CORE(CORE), .STREAM(0), .BOARD(BOARD), .CLOCK_HZ(CLOCK_HZ), .SIMULATED(SIMULATED),
        .SOURCE_HASH(SOURCE_HASH), .FRAME_BYTES((1 << FRAME_BITS) - 3), .WINDOW_BYTES((1 << BUFFER_BITS) - 2),
        .START_BAUD(START_BAUD), .MODES(MODES)
    ) aes (
        .aclk(clk), .aresetn(aresetn),
        .s_axil_awaddr(awaddr), .s_axil_awprot(3'd0), .s_axil_awvalid(awvalid), .s_axil_awready(awready),
        .s_axil_wdata(wdata), .s_axil_wstrb(4'hf), .s_axil_wvalid(wvalid), .s_axil_wready(wready),
        .s_axil_bresp(bresp), .s_axil_bvalid(bvalid), .s_axil_bready(bready),
        .s_axil_araddr(araddr), .s_axil_arprot(3'd0), .s_axil_arvalid(arvalid), .s_axil_arready(arready),
        .s_axil_rdata(rdata), .s_axil_rresp(rresp), .s_axil_rvalid(rvalid), .s_axil_rready(rready),
        .s_axis_tdata(32'd0), .s_axis_tkeep(4'd0), .s_axis_tlast(1'b0), .s_axis_tvalid(1'b0), .s_axis_tready(),
        .m_axis_tdata(), .m_axis_tkeep(), .m_axis_tlast(), .m_axis_tvalid(), .m_axis_tready(1'b0),
        .irq(), .wiping(wiping)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    // The heartbeat's period is 0.7 to 1.4 s at 24 to 400 MHz. Its counter also stretches the other lights.
    localparam BEAT = CLOCK_HZ > 192000000 ? 5 : CLOCK_HZ > 96000000 ? 4 : CLOCK_HZ > 48000000 ? 3 : 2;

    reg [BEAT:0] ticks;
    reg was_active, was_faulty;

    wire trouble = dropped | bvalid & bresp[1] | rvalid & rresp[1];

    assign heartbeat = ticks[BEAT];

    always @(posedge clk)
        if (!aresetn) begin
            ticks <= {BEAT + 1{1'b0}};
            activity <= 1'b0;
            was_active <= 1'b0;
            fault <= 1'b0;
            was_faulty <= 1'b0;
        end else begin
            if (tick) ticks <= ticks + 1'b1;
            if (active || tick) begin
                activity <= active || was_active;
                was_active <= active;
            end
            if (trouble || tick && &ticks) begin
                fault <= trouble || was_faulty;
                was_faulty <= trouble;
            end
        end
endmodule

`default_nettype wire
