// CTR with KEEP_IV, where every other packet names an empty slot. No two good packets share a counter.
`define CORE "ttable32"
`define W 128
`define MODES 7
module tb;
    `include "harness.vh"
    integer n;
    initial begin
        key(0, 0);
        descriptor(CTR, 'h1234, 0, 0, 16, 0);
        beat(0, 16'hffff, 1);
        for (n = 1; n <= 4; n = n + 1) begin
            slot = n % 2;
            descriptor(CTR, 0, 0, 0, 16, KEEP_IV);
            beat(0, 16'hffff, 1);
        end
        cycles(400); $finish;
    end
endmodule
