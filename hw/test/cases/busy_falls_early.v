// A packet with MORE has only an 8-byte nonce. `chain` and `hash` are final once `busy` has fallen.
`define CORE "ring128_enc"
`define W 128
`define MODES 8
module tb;
    `include "harness.vh"
    initial begin
        key(0, 0);
        descriptor(GCM, 0, 8, 0, 0, MORE);
        beat(64'h0123456789abcdef, 16'h00ff, 1);
        do @(posedge clk); while (busy);
        $display("busy is low:  chain %h hash %h", chain, hash);
        cycles(100);
        $display("100 later:    chain %h hash %h", chain, hash);
        $finish;
    end
endmodule
