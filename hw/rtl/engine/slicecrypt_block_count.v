// A long counter that can be loaded, at one LUT a bit and with no carry chain, which would set the clock.
// The bits above the lowest three move once in eight steps, so their carries are ready in registers.
// No step may follow a load at once.
`default_nettype none

module slicecrypt_block_count #(
    parameter BITS = 32
) (
    input  wire            clk,
    input  wire            clear,
    input  wire            load,
    input  wire [BITS-1:0] start,
    input  wire            step,
    output reg  [BITS-1:0] count,
    output reg             nearly_full  // the bits above the lowest three were all set, a cycle ago
);
    localparam GROUPS = (BITS + 2) / 3;
    localparam [BITS-1:0] ALL = {BITS{1'b1}};

    wire [BITS-1:0] upper = count | 7;
    wire [BITS-1:0] flips;

    genvar g, n;
    generate
        for (g = 0; g < GROUPS; g = g + 1) begin : group
            reg reached;

            always @(posedge clk) reached <= &(upper | ALL << 3 * g);

            for (n = 3 * g; n < 3 * g + 3 && n < BITS; n = n + 1) begin : each_bit
                assign flips[n] = (g < 2 || reached) && &(count | ALL << n | ~(ALL << 3 * g));
            end
        end
    endgenerate

    always @(posedge clk) begin
        nearly_full <= &upper;

        if (clear) count[2:0] <= 3'd0;
        else count[2:0] <= start[2:0] & {3{load}} | (count[2:0] ^ flips[2:0] & {3{step}}) & {3{!load}};

        if (clear) count[BITS-1:3] <= {BITS - 3{1'b0}};
        else if (load || step && &count[2:0])
            count[BITS-1:3] <= load ? start[BITS-1:3] : count[BITS-1:3] ^ flips[BITS-1:3];
    end
endmodule

`default_nettype wire
