// slicecrypt_axil with its registers and `irq` on a CPU's clock, and its engine and streams on another.
// The clocks may be unrelated. docs/integration.md has the ports and the constraints.
`default_nettype none

module slicecrypt_axil_two_clocks #(
    parameter CORE           = "ttable32",
    parameter DATA_REGISTERS = 1,
    parameter STREAM         = 1,
    parameter STREAM_WIDTH   = 32,
    parameter BENCHMARK      = 1,
    parameter CLOCK_HZ       = 0,  // of aclk, which the timer counts
    parameter MODES          = 7
) (
    input  wire                      s_axil_aclk,
    input  wire                      s_axil_aresetn,
    /* verilator lint_off UNUSED */
    input  wire [               2:0] s_axil_awprot,
    input  wire [               2:0] s_axil_arprot,
    /* verilator lint_on UNUSED */
    input  wire [              11:0] s_axil_awaddr,
    input  wire                      s_axil_awvalid,
    output wire                      s_axil_awready,
    input  wire [              31:0] s_axil_wdata,
    input  wire [               3:0] s_axil_wstrb,
    input  wire                      s_axil_wvalid,
    output wire                      s_axil_wready,
    output wire [               1:0] s_axil_bresp,
    output wire                      s_axil_bvalid,
    input  wire                      s_axil_bready,
    input  wire [              11:0] s_axil_araddr,
    input  wire                      s_axil_arvalid,
    output wire                      s_axil_arready,
    output wire [              31:0] s_axil_rdata,
    output wire [               1:0] s_axil_rresp,
    output wire                      s_axil_rvalid,
    input  wire                      s_axil_rready,
    output wire                      irq,

    input  wire                      aclk,
    input  wire                      aresetn,
    input  wire [  STREAM_WIDTH-1:0] s_axis_tdata,
    input  wire [STREAM_WIDTH/8-1:0] s_axis_tkeep,
    input  wire                      s_axis_tlast,
    input  wire                      s_axis_tvalid,
    output wire                      s_axis_tready,
    output wire [  STREAM_WIDTH-1:0] m_axis_tdata,
    output wire [STREAM_WIDTH/8-1:0] m_axis_tkeep,
    output wire                      m_axis_tlast,
    output wire                      m_axis_tvalid,
    input  wire                      m_axis_tready,
    output wire                      wiping
);
    wire [11:0] awaddr, araddr;
    wire [31:0] wdata, rdata;
    wire [3:0] wstrb;
    wire [1:0] bresp, rresp;
    wire awvalid, awready, wvalid, wready, bvalid, bready, arvalid, arready, rvalid, rready, interrupt;

    slicecrypt_axil_crossing axil_crossing (
        .s_aclk(s_axil_aclk), .s_aresetn(s_axil_aresetn),
        .s_axil_awaddr(s_axil_awaddr), .s_axil_awvalid(s_axil_awvalid), .s_axil_awready(s_axil_awready),
        .s_axil_wdata(s_axil_wdata), .s_axil_wstrb(s_axil_wstrb), .s_axil_wvalid(s_axil_wvalid),
        .s_axil_wready(s_axil_wready),
        .s_axil_bresp(s_axil_bresp), .s_axil_bvalid(s_axil_bvalid), .s_axil_bready(s_axil_bready),
        .s_axil_araddr(s_axil_araddr), .s_axil_arvalid(s_axil_arvalid), .s_axil_arready(s_axil_arready),
        .s_axil_rdata(s_axil_rdata), .s_axil_rresp(s_axil_rresp), .s_axil_rvalid(s_axil_rvalid),
        .s_axil_rready(s_axil_rready),
        .m_aclk(aclk), .m_aresetn(aresetn),
        .m_axil_awaddr(awaddr), .m_axil_awvalid(awvalid), .m_axil_awready(awready),
        .m_axil_wdata(wdata), .m_axil_wstrb(wstrb), .m_axil_wvalid(wvalid), .m_axil_wready(wready),
        .m_axil_bresp(bresp), .m_axil_bvalid(bvalid), .m_axil_bready(bready),
        .m_axil_araddr(araddr), .m_axil_arvalid(arvalid), .m_axil_arready(arready),
        .m_axil_rdata(rdata), .m_axil_rresp(rresp), .m_axil_rvalid(rvalid), .m_axil_rready(rready)
    );

    slicecrypt_axil #(
        .CORE(CORE), .DATA_REGISTERS(DATA_REGISTERS), .STREAM(STREAM), .STREAM_WIDTH(STREAM_WIDTH),
        .BENCHMARK(BENCHMARK), .CLOCK_HZ(CLOCK_HZ), .MODES(MODES)
    ) aes (
        .aclk(aclk), .aresetn(aresetn),
        .s_axil_awaddr(awaddr), .s_axil_awprot(3'd0), .s_axil_awvalid(awvalid), .s_axil_awready(awready),
        .s_axil_wdata(wdata), .s_axil_wstrb(wstrb), .s_axil_wvalid(wvalid), .s_axil_wready(wready),
        .s_axil_bresp(bresp), .s_axil_bvalid(bvalid), .s_axil_bready(bready),
        .s_axil_araddr(araddr), .s_axil_arprot(3'd0), .s_axil_arvalid(arvalid), .s_axil_arready(arready),
        .s_axil_rdata(rdata), .s_axil_rresp(rresp), .s_axil_rvalid(rvalid), .s_axil_rready(rready),
        .s_axis_tdata(s_axis_tdata), .s_axis_tkeep(s_axis_tkeep), .s_axis_tlast(s_axis_tlast),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready),
        .m_axis_tdata(m_axis_tdata), .m_axis_tkeep(m_axis_tkeep), .m_axis_tlast(m_axis_tlast),
        .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready),
        .irq(interrupt), .wiping(wiping)
    );

    // The interrupt is a level, so two flip-flops carry it.
    reg irq_to_cross;
    (* ASYNC_REG = "TRUE", SHREG_EXTRACT = "NO" *) reg [1:0] irq_crossed;

    initial {irq_to_cross, irq_crossed} = 3'd0;
    assign irq = irq_crossed[1];

    always @(posedge aclk) irq_to_cross <= aresetn && interrupt;
    always @(posedge s_axil_aclk) irq_crossed <= {irq_crossed[0], irq_to_cross};
endmodule

`default_nettype wire
