// A padded packet with tkeep low comes out as its own AAD, and not as the plaintext of the packet before.
`define CORE "ring128_enc"
`define W 32
`define MODES 12
module tb;
    `include "harness.vh"
    integer i;
    initial begin
        key(0, 0); show = 0;
        descriptor(CTR, 1, 0, 0, 16, 0);
        for (i = 0; i < 4; i = i + 1) beat(32'h5ec00000 + i, 4'hf, i == 3);
        cycles(100); show = 1;
        $display("PADDED GCM with MORE, 16 bytes of AAD, tkeep low. Expected aad00000 .. aad00003, status 0");
        descriptor(GCM, 0, 12, 16, 0, PADDED | PASS_AAD | MORE);
        fork
            for (i = 0; i < 4; i = i + 1) beat(32'haad00000 + i, 4'h0, 0);
            begin cycles(400); $finish; end
        join
        cycles(400); $finish;
    end
endmodule
