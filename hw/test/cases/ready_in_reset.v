// The master leaves reset 8 cycles before the peripheral. Its requests wait, and are answered.
module tb;
    `include "axil_master.vh"
    initial begin
        cycles(4);
        $display("in reset: awready %b wready %b arready %b, right 0 0 0", awready, wready, arready);
        fork read(12'h000); begin cycles(8); aresetn <= 1; end join
        if (lost) $display("read of MAGIC: no answer in 20000 cycles"); else $display("read of MAGIC: %h", got);
        aresetn <= 0; cycles(4);
        fork write(12'h0c4, 1, 4'hf); begin cycles(8); aresetn <= 1; end join
        if (lost) $display("write of IRQ_ENABLE: no answer in 20000 cycles"); else $display("write: response %0d", response);
        $finish;
    end
endmodule
