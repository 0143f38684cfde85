// A RISC-V CPU, its memory, the smallest AES peripheral and an output port, on one AXI4-Lite bus.
//
//   0x0000_0000  64 KiB of RAM with the firmware, which answers in the next cycle, as block RAM does
//   0x4000_0000  slicecrypt_axil
//   0x8000_0000  a word that is written here shows on `out_*`
`default_nettype none

module soc #(
    parameter CORE  = "duo32",
    parameter MODES = 7
) (
    input  wire        clk,
    input  wire        resetn,
    output reg         out_valid,
    output reg  [ 1:0] out_address,  // of the word
    output reg  [31:0] out_data,
    output wire        trap,
    output reg         bus_error     // picorv32 itself ignores SLVERR
);
    localparam RAM_WORDS = 16384;

    wire [31:0] awaddr, wdata, araddr, aes_rdata;
    wire [3:0] wstrb;
    wire [1:0] aes_bresp, aes_rresp;
    wire awvalid, wvalid, bready, arvalid, rready;
    wire aes_awready, aes_wready, aes_bvalid, aes_arready, aes_rvalid;
    reg [31:0] ram[0:RAM_WORDS-1];
    reg [31:0] ram_rdata;
    reg ram_bvalid, ram_rvalid;

    // This CPU has one access under way, offers AW and W together, and holds its address until the response.
    wire to_aes = awaddr[30], from_aes = araddr[30];

    picorv32_axi #(.STACKADDR(4 * RAM_WORDS)) cpu (
        .clk(clk), .resetn(resetn), .trap(trap),
        .mem_axi_awvalid(awvalid), .mem_axi_awready(!to_aes || aes_awready), .mem_axi_awaddr(awaddr),
        .mem_axi_wvalid(wvalid), .mem_axi_wready(!to_aes || aes_wready), .mem_axi_wdata(wdata), .mem_axi_wstrb(wstrb),
        .mem_axi_bvalid(ram_bvalid || aes_bvalid), .mem_axi_bready(bready),
        .mem_axi_arvalid(arvalid), .mem_axi_arready(!from_aes || aes_arready), .mem_axi_araddr(araddr),
        .mem_axi_rvalid(ram_rvalid || aes_rvalid), .mem_axi_rready(rready),
        .mem_axi_rdata(from_aes ? aes_rdata : ram_rdata),
        .pcpi_wr(1'b0), .pcpi_rd(32'd0), .pcpi_wait(1'b0), .pcpi_ready(1'b0), .irq(32'd0)
    );

    slicecrypt_axil #(.CORE(CORE), .STREAM(0), .BENCHMARK(0), .MODES(MODES)) aes (
        .aclk(clk), .aresetn(resetn),
        .s_axil_awaddr(awaddr[11:0]), .s_axil_awprot(3'd0), .s_axil_awvalid(awvalid && to_aes),
        .s_axil_awready(aes_awready),
        .s_axil_wdata(wdata), .s_axil_wstrb(wstrb), .s_axil_wvalid(wvalid && to_aes), .s_axil_wready(aes_wready),
        .s_axil_bresp(aes_bresp), .s_axil_bvalid(aes_bvalid), .s_axil_bready(bready),
        .s_axil_araddr(araddr[11:0]), .s_axil_arprot(3'd0), .s_axil_arvalid(arvalid && from_aes),
        .s_axil_arready(aes_arready),
        .s_axil_rdata(aes_rdata), .s_axil_rresp(aes_rresp), .s_axil_rvalid(aes_rvalid), .s_axil_rready(rready),
        .s_axis_tdata(32'd0), .s_axis_tkeep(4'd0), .s_axis_tlast(1'b0), .s_axis_tvalid(1'b0), .m_axis_tready(1'b0)
    );

    initial $readmemh("firmware.hex", ram);

    wire writes = awvalid && wvalid && !to_aes;
    integer n;

    always @(posedge clk) begin
        ram_bvalid <= resetn && writes;
        ram_rvalid <= resetn && arvalid && !from_aes;
        ram_rdata <= ram[araddr[15:2]];
        for (n = 0; n < 4; n = n + 1)
            if (writes && !awaddr[31] && wstrb[n]) ram[awaddr[15:2]][8*n+:8] <= wdata[8*n+:8];

        out_valid <= resetn && writes && awaddr[31];
        out_address <= awaddr[3:2];
        out_data <= wdata;
        bus_error <= resetn && (bus_error || aes_bvalid && aes_bresp[1] || aes_rvalid && aes_rresp[1]);
    end
endmodule

`default_nettype wire
