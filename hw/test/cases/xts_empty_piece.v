// An empty packet with MORE is served in XTS, as in the other modes.
`define CORE "ring128_enc"
`define W 128
`define MODES 20
module tb;
    `include "harness.vh"
    initial begin
        key(0, 0); key(1, 1);
        descriptor(CTR, 0, 0, 0, 0, MORE);
        descriptor(XTS, 0, 0, 0, 0, MORE);
        cycles(100); $finish;
    end
endmodule
