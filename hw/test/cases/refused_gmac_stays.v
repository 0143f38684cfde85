// A build without GCM refuses a GMAC packet, and takes its AAD in. The next packet gets its own data.
`define CORE "ring128_enc"
`define W 128
`define MODES 7
module tb;
    `include "harness.vh"
    initial begin
        key(0, 0);
        fork
            begin descriptor(GCM, 0, 12, 16, 0, 0); descriptor(ECB, 0, 0, 0, 16, 0); end
            begin beat({4{32'haad0aad0}}, 16'hffff, 1); beat(0, 16'hffff, 1); end
            begin cycles(400); $finish; end
        join
    end
endmodule
