// A FIFO in LUT RAM, with its oldest entry in a register. `room` is a register too, and leaves SLACK places
// for the pushes that are already on their way.
`default_nettype none

module slicecrypt_fifo #(
    parameter WIDTH = 8,
    parameter BITS  = 4,   // of the depth
    parameter SLACK = 2
) (
    input  wire             clk,
    input  wire             clear,
    output reg              room,
    input  wire             push,
    input  wire [WIDTH-1:0] in_data,
    output reg              valid,     // two cycles after a push, at the earliest
    input  wire             pop,       // ignored unless `valid`
    output reg  [WIDTH-1:0] out_data,
    output wire             empty
);
    localparam integer MOST = (1 << BITS) - 1 - SLACK;

    (* ram_style = "distributed" *) reg [WIDTH-1:0] entries[0:(1<<BITS)-1];
    wire [BITS-1:0] write_address, read_address;
    wire [BITS:0] level;
    wire stored;

    wire moves = !valid || pop;

    assign empty = !stored && !valid;

    slicecrypt_counter #(.BITS(BITS + 1)) stored_entries (
        .clk(clk), .clear(clear), .up(push), .down(moves && stored), .count(level), .any(stored)
    );

    always @(posedge clk) begin
        if (push) entries[write_address] <= in_data;
        if (moves) out_data <= entries[read_address];
        room <= level < MOST[BITS:0];

        valid <= !clear && (stored || !moves);
    end

    slicecrypt_pointer #(.BITS(BITS)) writes (
        .clk(clk), .clear(clear), .enable(1'b1), .step(push), .value(write_address)
    );
    slicecrypt_pointer #(.BITS(BITS)) reads (
        .clk(clk), .clear(clear), .enable(1'b1), .step(moves && stored), .value(read_address)
    );
endmodule

`default_nettype wire
