// GCM with a zero key and nonce. Neither H nor the tag's mask is ever on m_axis_tdata.
`define CORE "ring128_enc"
`define W 128
`define MODES 8
module tb;
    `include "harness.vh"
    always @(posedge clk) begin
        if (swap(m_data) === 128'h66e94bd4ef8a2c3b884cfa59ca342b2e) $display("FAULT: H on m_axis_tdata, tvalid %b", m_valid);
        if (swap(m_data) === 128'h58e2fccefa7e3061367f1d57a4e7455a) $display("FAULT: E(J0) on m_axis_tdata, tvalid %b", m_valid);
    end
    initial begin
        key(0, 0);
        descriptor(GCM, 0, 12, 0, 16, 0);
        cycles(600);
        beat(0, 16'hffff, 1);
        cycles(200); $finish;
    end
endmodule
