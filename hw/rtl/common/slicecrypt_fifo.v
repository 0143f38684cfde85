// A FIFO for control bits: its oldest entry is in a register. Its user keeps it from filling.
`default_nettype none

module slicecrypt_fifo #(
    parameter WIDTH = 8,
    parameter BITS  = 4    // it holds up to 2 ** BITS - 1 entries, and the one in the register
) (
    input  wire             clk,
    input  wire             clear,
    input  wire             scrub,
    input  wire             push,
    input  wire [WIDTH-1:0] in_data,
    output reg              valid,     // two cycles after a push, at the earliest
    input  wire             pop,       // only while `valid`
    output reg  [WIDTH-1:0] out_data,
    output wire [ BITS-1:0] level,     // without the one in the register
    output wire             empty
);
    wire [WIDTH-1:0] oldest;
    wire stored;
    wire refill = !valid || pop;

    assign empty = !stored && !valid;

    slicecrypt_ring_buffer #(.WIDTH(WIDTH), .BITS(BITS)) buffer (
        .clk(clk), .clear(clear), .scrub(scrub), .lanes(1'b1), .push(push), .in_data(in_data),
        .pop(refill && stored), .out_data(oldest)
    );

    slicecrypt_counter #(.BITS(BITS)) entries (
        .clk(clk), .clear(clear), .up(push), .down(refill && stored), .count(level), .any(stored)
    );

    always @(posedge clk) begin
        if (refill) out_data <= oldest;
        if (clear) valid <= 1'b0;
        else if (refill) valid <= stored;
    end
endmodule

`default_nettype wire
