// The memory and pointers of a FIFO, in LUT RAM. Its user keeps count, and never fills the last place:
// the place after the newest entry is written in every cycle, so that `push` drives only a pointer.
`default_nettype none

module slicecrypt_ring_buffer #(
    parameter WIDTH = 128,
    parameter BITS  = 4,    // of the depth
    parameter LANES = 1     // parts of an entry that are written one after another
) (
    input  wire             clk,
    input  wire             clear,
    input  wire             scrub,     // overwrite one place after another, for a wipe
    input  wire [LANES-1:0] lanes,     // those to write in this cycle
    input  wire             push,
    input  wire [WIDTH-1:0] in_data,
    input  wire             pop,
    output wire [WIDTH-1:0] out_data   // the oldest entry
);
    localparam LANE = WIDTH / LANES;

    reg [BITS-1:0] write_address, read_address;

    always @(posedge clk) begin
        if (clear && !scrub) write_address <= {BITS{1'b0}};
        else if (push || scrub) write_address <= write_address + 1'b1;

        if (clear) read_address <= {BITS{1'b0}};
        else if (pop) read_address <= read_address + 1'b1;
    end

    genvar n;
    generate
        for (n = 0; n < LANES; n = n + 1) begin : lane
            (* ram_style = "distributed" *) reg [LANE-1:0] words[0:(1<<BITS)-1];

            always @(posedge clk) if (lanes[n] || scrub) words[write_address] <= in_data[n*LANE+:LANE];

            assign out_data[n*LANE+:LANE] = words[read_address];
        end
    endgenerate
endmodule

`default_nettype wire
