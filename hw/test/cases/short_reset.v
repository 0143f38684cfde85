// The first reset lasts CYCLES clock edges. One is enough.
module tb;
    `include "axil_master.vh"
    initial begin
        cycles(`CYCLES); aresetn <= 1; cycles(20);
        read(12'h0c0);
        $display("STATUS %h, right 00000004", got);
        $finish;
    end
endmodule
