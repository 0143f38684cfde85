// A GCM decryption is cancelled after part of its text has come out. That frame ends with tlast and tuser.
`define CORE "ring128_enc"
`define W 128
`define MODES 12
module tb;
    `include "harness.vh"
    initial begin
        key(0, 0);
        descriptor(GCM | DECRYPT, 0, 12, 0, 64, 0);
        repeat (3) beat(1, 16'hffff, 0);
        cycles(800);
        cancel <= 1; cycles(1); cancel <= 0; cycles(10);
        descriptor(CTR, 0, 0, 0, 16, 0);
        beat(2, 16'hffff, 1);
        cycles(200); $finish;
    end
endmodule
