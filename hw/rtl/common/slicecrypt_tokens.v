// A FIFO of no width: only whether it holds anything. The first two tokens have flip-flops of their own, so
// `take` does not reach the counter in the same cycle.
`default_nettype none

module slicecrypt_tokens #(
    parameter BITS = 4
) (
    input  wire clk,
    input  wire clear,
    input  wire put,
    input  wire take,   // ignored unless `any`
    output reg  any     // two cycles after a `put`, at the earliest
);
    reg second;
    wire more;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_counter #(.BITS(BITS)) rest (
        .clk(clk), .clear(clear), .up(put), .down(more && !second), .count(), .any(more)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    always @(posedge clk)
        if (clear) begin
            any <= 1'b0;
            second <= 1'b0;
        end else begin
            any <= any && !take || second || more;
            second <= any && !take && (second || more);
        end
endmodule

`default_nettype wire
