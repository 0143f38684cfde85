// A FIFO for a few control bits. Its user keeps it from filling. The oldest entry is in a register, with a
// skid buffer behind it, so `pop` reaches neither the memory nor its counters in the same cycle.
`default_nettype none

module slicecrypt_fifo #(
    parameter WIDTH = 8,
    parameter BITS  = 4    // the memory holds up to 2 ** BITS - 1 entries
) (
    input  wire             clk,
    input  wire             clear,
    input  wire             scrub,
    input  wire             push,
    input  wire [WIDTH-1:0] in_data,
    output reg              valid,     // two cycles after a push, at the earliest
    input  wire             pop,       // ignored unless `valid`
    output reg  [WIDTH-1:0] out_data,
    output wire [ BITS-1:0] level,     // of the memory
    output wire             empty
);
    wire [WIDTH-1:0] oldest;
    reg [WIDTH-1:0] skid;
    reg skid_full;
    wire stored;

    wire read = stored && !skid_full;
    wire stalled = valid && !pop;

    assign empty = !stored && !valid;

    slicecrypt_ring_buffer #(.WIDTH(WIDTH), .BITS(BITS)) buffer (
        .clk(clk), .clear(clear), .scrub(scrub), .lanes(1'b1), .push(push), .in_data(in_data),
        .pop(read), .out_data(oldest)
    );

    slicecrypt_counter #(.BITS(BITS)) entries (
        .clk(clk), .clear(clear), .up(push), .down(read), .count(level), .any(stored)
    );

    always @(posedge clk) begin
        if (!skid_full) skid <= oldest;
        if (!stalled) out_data <= skid_full ? skid : oldest;

        if (clear) begin
            valid <= 1'b0;
            skid_full <= 1'b0;
        end else begin
            valid <= stalled || skid_full || stored;
            skid_full <= stalled && (skid_full || stored);
        end
    end
endmodule

`default_nettype wire
