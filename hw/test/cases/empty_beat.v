// An empty packet arrives as one null beat with tlast, as m_axis sends it. The next three keep their own data.
`define CORE "ring128_enc"
`define W 128
`define MODES 12
module tb;
    `include "harness.vh"
    integer n, m;
    initial begin
        key(0, 0);
        fork
            begin descriptor(CTR, 0, 0, 0, 0, 0); for (n = 1; n < 4; n = n + 1) descriptor(CTR, 0, 0, 0, 16, 0); end
            begin beat(0, 0, 1); for (m = 1; m < 4; m = m + 1) beat(m, 16'hffff, 1); end
            begin cycles(900); $finish; end
        join
    end
endmodule
