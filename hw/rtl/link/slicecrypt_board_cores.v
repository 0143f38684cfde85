// A board's cores, each in a peripheral of its own. Address bits 11:10 choose one, and the others see
// nothing of the access, not even its data.
//
// The master makes one access at a time, to a core that is there, and holds its address until the response.
`default_nettype none

module slicecrypt_board_cores #(
    parameter          CORES        = 1,
    parameter [1023:0] NAMES        = 0,  // 256 bits for each core, the first at the bottom
    parameter          MODES        = 7,
    // These only fill the identity registers.
    parameter          BOARD        = "",
    parameter          CLOCK_HZ     = 0,
    parameter          ENGINE_HZ    = 0,
    parameter          SIMULATED    = 0,
    parameter          SOURCE_HASH  = 0,
    parameter          FRAME_BYTES  = 0,
    parameter          WINDOW_BYTES = 0,
    parameter          START_BAUD   = 0
) (
    input  wire        aclk,
    input  wire        aresetn,
    input  wire [11:0] address,
    input  wire        awvalid,
    output wire        awready,
    input  wire [31:0] wdata,
    input  wire        wvalid,
    output wire        wready,
    output wire [ 1:0] bresp,
    output wire        bvalid,
    input  wire        bready,
    input  wire        arvalid,
    output wire        arready,
    output wire [31:0] rdata,
    output wire [ 1:0] rresp,
    output wire        rvalid,
    input  wire        rready
);
    wire [1:0] chosen = CORES > 2 ? address[11:10] : CORES > 1 ? {1'b0, address[10]} : 2'd0;
    wire [11:0] offset = {2'd0, address[9:0]};
    wire [127:0] each_rdata;
    wire [7:0] each_bresp, each_rresp;
    wire [3:0] each_awready, each_wready, each_bvalid, each_arready, each_rvalid;

    assign awready = each_awready[chosen];
    assign wready = each_wready[chosen];
    assign bresp = each_bresp[2*chosen+:2];
    assign bvalid = |each_bvalid;
    assign arready = each_arready[chosen];
    assign rdata = each_rdata[32*chosen+:32];
    assign rresp = each_rresp[2*chosen+:2];
    assign rvalid = |each_rvalid;

    genvar n;
    generate
        for (n = 0; n < 4; n = n + 1) begin : window
            if (n < CORES) begin : built
                wire mine = chosen == n;

                /* verilator lint_off PINCONNECTEMPTY */
                slicecrypt_axil #(
                    .CORE(NAMES[256*n+:256]), .STREAM(0), .MODES(MODES), .BOARD(BOARD), .BOARD_CORES(CORES),
                    .CLOCK_HZ(CLOCK_HZ), .ENGINE_HZ(ENGINE_HZ), .SIMULATED(SIMULATED), .SOURCE_HASH(SOURCE_HASH),
                    .FRAME_BYTES(FRAME_BYTES), .WINDOW_BYTES(WINDOW_BYTES), .START_BAUD(START_BAUD)
                ) aes (
                    .aclk(aclk), .aresetn(aresetn),
                    .s_axil_awaddr(offset), .s_axil_awprot(3'd0), .s_axil_awvalid(awvalid && mine),
                    .s_axil_wdata(wdata & {32{mine}}), .s_axil_wstrb(4'hf), .s_axil_wvalid(wvalid && mine),
                    .s_axil_araddr(offset), .s_axil_arprot(3'd0), .s_axil_arvalid(arvalid && mine),
                    .s_axil_bready(bready), .s_axil_rready(rready),
                    .s_axil_awready(each_awready[n]), .s_axil_wready(each_wready[n]),
                    .s_axil_bresp(each_bresp[2*n+:2]), .s_axil_bvalid(each_bvalid[n]),
                    .s_axil_arready(each_arready[n]), .s_axil_rdata(each_rdata[32*n+:32]),
                    .s_axil_rresp(each_rresp[2*n+:2]), .s_axil_rvalid(each_rvalid[n]),
                    .s_axis_tdata(32'd0), .s_axis_tkeep(4'd0), .s_axis_tlast(1'b0), .s_axis_tvalid(1'b0),
                    .s_axis_tready(), .m_axis_tdata(), .m_axis_tkeep(), .m_axis_tlast(), .m_axis_tvalid(),
                    .m_axis_tready(1'b0), .irq(), .wiping()
                );
                /* verilator lint_on PINCONNECTEMPTY */
            end else begin : absent
                assign {each_awready[n], each_wready[n], each_bresp[2*n+:2], each_bvalid[n]} = 5'd0;
                assign {each_arready[n], each_rdata[32*n+:32], each_rresp[2*n+:2], each_rvalid[n]} = 36'd0;
            end
        end
    endgenerate
endmodule

`default_nettype wire
