// All of a board but its clock source: the reset, the UART bridge, up to four cores and three lights.
// The virtual board is this module under Verilator.
//
//          clk            |     engine_clk, if ENGINE_HZ is set
//   UART -> bridge -> crossing -> a peripheral for each core
//
// The button, a break and a second of silence all reset the board, and after a reset the bridge wipes it.
`default_nettype none

module slicecrypt_board #(
    parameter CORE        = "ttable32",
    parameter CORE_1      = "",         // further cores, or "" for none
    parameter CORE_2      = "",
    parameter CORE_3      = "",
    parameter BOARD       = "",
    parameter CLOCK_HZ    = 100000000,  // of clk
    parameter ENGINE_HZ   = 0,          // of engine_clk, or 0 to run everything on clk
    parameter START_BAUD  = 115200,
    parameter BUFFER_BITS = 14,         // 12 to 15: the bridge buffers 2 ** BUFFER_BITS bytes in block RAM
    parameter SIMULATED   = 0,
    parameter SOURCE_HASH = 0,
    parameter MODES       = 7           // bit n builds mode n
) (
    input  wire clk,
    /* verilator lint_off UNUSED */
    input  wire engine_clk,
    /* verilator lint_on UNUSED */
    input  wire reset,      // active high, from any clock or none
    input  wire uart_rx,
    output wire uart_tx,
    output wire heartbeat,
    output reg  activity,   // a request is being served
    output reg  fault       // a frame was dropped or an access refused; it shows for about a second
);
    localparam FRAME_BITS = 11;

    /* verilator lint_off WIDTH */
    localparam [255:0] NAME_0 = CORE, NAME_1 = CORE_1, NAME_2 = CORE_2, NAME_3 = CORE_3;
    /* verilator lint_on WIDTH */
    localparam CORES = NAME_3 != 0 ? 4 : NAME_2 != 0 ? 3 : NAME_1 != 0 ? 2 : 1;

    (* ASYNC_REG = "TRUE" *) reg [1:0] synchroniser;
    reg [3:0] hold;
    reg aresetn;
    wire host_gone;

    // Flip-flops start at these values when the FPGA is configured, so it resets without the button.
    initial begin
        synchroniser = 2'b11;
        hold = 4'hf;
        aresetn = 1'b0;
    end

    always @(posedge clk) begin
        synchroniser <= {synchroniser[0], reset};
        hold <= synchroniser[1] || host_gone ? 4'hf : hold << 1;
        aresetn <= ~hold[3];
    end

    // The bus at the bridge, and at the cores.
    wire [11:0] address, core_address;
    wire [31:0] wdata, rdata, core_wdata, core_rdata;
    wire [1:0] bresp, rresp, core_bresp, core_rresp;
    wire awvalid, awready, wvalid, wready, bvalid, bready, arvalid, arready, rvalid, rready;
    wire core_awvalid, core_awready, core_wvalid, core_wready, core_bvalid, core_bready;
    wire core_arvalid, core_arready, core_rvalid, core_rready;
    wire core_clk, core_resetn, tick, active, dropped, refused;

    slicecrypt_bridge #(
        .CLOCK_HZ(CLOCK_HZ), .START_BAUD(START_BAUD), .BUFFER_BITS(BUFFER_BITS), .FRAME_BITS(FRAME_BITS),
        .CORES(CORES)
    ) bridge (
        .clk(clk), .rst(~aresetn), .uart_rx(uart_rx), .uart_tx(uart_tx),
        .host_gone(host_gone), .tick(tick), .active(active), .dropped(dropped), .refused(refused),
        .m_axil_addr(address), .m_axil_awvalid(awvalid), .m_axil_awready(awready),
        .m_axil_wdata(wdata), .m_axil_wvalid(wvalid), .m_axil_wready(wready),
        .m_axil_bresp(bresp), .m_axil_bvalid(bvalid), .m_axil_bready(bready),
        .m_axil_arvalid(arvalid), .m_axil_arready(arready),
        .m_axil_rdata(rdata), .m_axil_rresp(rresp), .m_axil_rvalid(rvalid), .m_axil_rready(rready)
    );

    generate
        if (ENGINE_HZ == 0) begin : one_clock
            assign core_clk = clk;
            assign core_resetn = aresetn;
            assign {core_address, core_wdata} = {address, wdata};
            assign {core_awvalid, core_wvalid, core_arvalid} = {awvalid, wvalid, arvalid};
            assign {core_bready, core_rready} = {bready, rready};
            assign {awready, wready, arready} = {core_awready, core_wready, core_arready};
            assign {bvalid, bresp, rvalid, rresp, rdata} = {core_bvalid, core_bresp, core_rvalid, core_rresp, core_rdata};
        end else begin : two_clocks
            assign core_clk = engine_clk;

            slicecrypt_reset_crossing core_reset (
                .s_aclk(clk), .s_aresetn(aresetn), .m_aclk(engine_clk), .m_aresetn(core_resetn)
            );

            /* verilator lint_off PINCONNECTEMPTY */
            slicecrypt_axil_crossing #(.ADDRESS_BITS(12)) crossing (
                .s_aclk(clk), .s_aresetn(aresetn),
                .s_axil_awaddr(address), .s_axil_awvalid(awvalid), .s_axil_awready(awready),
                .s_axil_wdata(wdata), .s_axil_wstrb(4'hf), .s_axil_wvalid(wvalid), .s_axil_wready(wready),
                .s_axil_bresp(bresp), .s_axil_bvalid(bvalid), .s_axil_bready(bready),
                .s_axil_araddr(address), .s_axil_arvalid(arvalid), .s_axil_arready(arready),
                .s_axil_rdata(rdata), .s_axil_rresp(rresp), .s_axil_rvalid(rvalid), .s_axil_rready(rready),
                .m_aclk(engine_clk), .m_aresetn(core_resetn),
                .m_axil_awaddr(core_address), .m_axil_awvalid(core_awvalid), .m_axil_awready(core_awready),
                .m_axil_wdata(core_wdata), .m_axil_wstrb(), .m_axil_wvalid(core_wvalid), .m_axil_wready(core_wready),
                .m_axil_bresp(core_bresp), .m_axil_bvalid(core_bvalid), .m_axil_bready(core_bready),
                .m_axil_araddr(), .m_axil_arvalid(core_arvalid), .m_axil_arready(core_arready),
                .m_axil_rdata(core_rdata), .m_axil_rresp(core_rresp), .m_axil_rvalid(core_rvalid),
                .m_axil_rready(core_rready)
            );
            /* verilator lint_on PINCONNECTEMPTY */
        end
    endgenerate

    slicecrypt_board_cores #(
        .CORES(CORES), .NAMES({NAME_3, NAME_2, NAME_1, NAME_0}), .MODES(MODES), .BOARD(BOARD),
        .CLOCK_HZ(CLOCK_HZ), .ENGINE_HZ(ENGINE_HZ), .SIMULATED(SIMULATED), .SOURCE_HASH(SOURCE_HASH),
        .FRAME_BYTES((1 << FRAME_BITS) - 3), .WINDOW_BYTES((1 << BUFFER_BITS) - 2), .START_BAUD(START_BAUD)
    ) cores (
        .aclk(core_clk), .aresetn(core_resetn), .address(core_address),
        .awvalid(core_awvalid), .awready(core_awready), .wdata(core_wdata), .wvalid(core_wvalid), .wready(core_wready),
        .bresp(core_bresp), .bvalid(core_bvalid), .bready(core_bready), .arvalid(core_arvalid), .arready(core_arready),
        .rdata(core_rdata), .rresp(core_rresp), .rvalid(core_rvalid), .rready(core_rready)
    );

    // The heartbeat's period is 0.7 to 1.4 s at 24 to 400 MHz. Its counter also stretches the other lights.
    localparam BEAT = CLOCK_HZ > 192000000 ? 5 : CLOCK_HZ > 96000000 ? 4 : CLOCK_HZ > 48000000 ? 3 : 2;

    reg [BEAT:0] ticks;
    reg was_active, was_faulty;

    wire trouble = dropped | refused;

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
