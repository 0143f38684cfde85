// After a whole IV of zeros, an out-of-order write of IV[2] is refused. It changes nothing, on either path.
module tb;
    reg clk = 0, aresetn = 0;
    always #5 clk = !clk;
    genvar g;
    for (g = 0; g < 2; g = g + 1) begin : path
        reg [11:0] address; reg [31:0] data; reg w = 0, r = 0;
        wire bvalid, rvalid; wire [1:0] bresp; wire [31:0] rdata;
        slicecrypt_axil #(.CORE("tap8"), .STREAM(g), .BENCHMARK(0)) dut (.aclk(clk), .aresetn(aresetn),
            .s_axil_awaddr(address), .s_axil_awvalid(w), .s_axil_wdata(data), .s_axil_wstrb(4'hf), .s_axil_wvalid(w), .s_axil_bvalid(bvalid),
            .s_axil_bresp(bresp), .s_axil_bready(1'b1), .s_axil_araddr(address), .s_axil_arvalid(r), .s_axil_rdata(rdata), .s_axil_rvalid(rvalid),
            .s_axil_rready(1'b1), .s_axis_tvalid(1'b0), .m_axis_tready(1'b0));
        task write(input [11:0] a, input [31:0] d); begin {w, address, data} <= {1'b1, a, d}; @(posedge clk) w <= 0; do @(posedge clk); while (!bvalid); @(posedge clk); end endtask
        initial begin
            repeat (9) @(posedge clk);
            write('ha0, 0); write('ha4, 0); write('ha8, 0); write('hac, 0); write('ha8, 'hbad0bad0);
            r <= 1; @(posedge clk) r <= 0; do @(posedge clk); while (!rvalid);
            $display("%s: IV[2] reads %h", g ? "general" : "lean", rdata);
        end
    end
    initial begin repeat (4) @(posedge clk); aresetn <= 1; repeat (200) @(posedge clk); $finish; end
endmodule
