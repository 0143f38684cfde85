// slicecrypt_axis: an all-null beat inside a block comes out again. CLEAR clears a refusal that came before it.
module tb;
    reg clk = 0, aresetn = 0, set_valid = 0, s_valid = 0, s_last = 0;
    reg [3:0] address = 0, keep = 0;
    reg [31:0] data = 0;
    wire s_ready, m_valid, m_last;
    wire [3:0] m_keep, error;
    integer i;
    always #5 clk = !clk;
    slicecrypt_axis dut (.aclk(clk), .aresetn(aresetn), .s_axis_tdata(32'd0), .s_axis_tkeep(keep), .s_axis_tlast(s_last),
        .s_axis_tvalid(s_valid), .s_axis_tready(s_ready), .m_axis_tkeep(m_keep), .m_axis_tlast(m_last), .m_axis_tvalid(m_valid),
        .m_axis_tready(1'b1), .set_valid(set_valid), .set_address(address), .set_data(data), .error(error), .chain_address(2'd0));
    always @(posedge clk) if (aresetn && m_valid) $display("beat keep %h last %b", m_keep, m_last);
    task set(input [3:0] a, input [31:0] d); begin {set_valid, address, data} <= {1'b1, a, d}; @(posedge clk) set_valid <= 0; end endtask
    task beat(input [3:0] k, input l); begin {s_valid, keep, s_last} <= {1'b1, k, l}; do @(posedge clk); while (!s_ready); s_valid <= 0; end endtask
    initial begin
        repeat (4) @(posedge clk); aresetn <= 1; repeat (4) @(posedge clk);
        for (i = 0; i < 4; i = i + 1) begin set(i, 0); set(8 + i, 0); end
        set(12, 2); beat(15, 0); beat(0, 0); beat(15, 1);
        repeat (300) @(posedge clk);
        set(13, 1); repeat (9) @(posedge clk); set(15, 0); set(13, 1); repeat (9) @(posedge clk);
        $display("error %0d", error); $finish;
    end
endmodule
