// A counter that can be loaded, in two halves so that no carry chain is long. No step follows a load at once.
`default_nettype none

module slicecrypt_block_count #(
    parameter BITS = 32
) (
    input  wire            clk,
    input  wire            enable,
    input  wire            load,
    input  wire [BITS-1:0] start,
    input  wire            step,
    output reg  [BITS-1:0] count,
    output reg             nearly_full  // every bit from the fifth up was set, a cycle ago
);
    reg low_full;  // the same for the lower half, but for its last bit

    // The load goes through the adders, so that the two share one LUT a bit.
    wire [BITS-1:0] base = load ? start : count;

    always @(posedge clk) begin
        low_full <= &count[15:1] && !(enable && step && count[0]);
        nearly_full <= &count[BITS-1:4];

        if (enable) begin
            count[15:0] <= base[15:0] + {15'd0, step};
            count[BITS-1:16] <= base[BITS-1:16] + {{BITS - 17{1'b0}}, step && low_full && count[0]};
        end
    end
endmodule

`default_nettype wire
