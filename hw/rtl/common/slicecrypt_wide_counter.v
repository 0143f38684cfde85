// A long counter that can be loaded, at one LUT a bit and with no carry chain, which would set the clock.
// The bits above the lowest three move once in eight steps, so their carries are ready in registers.
// No step may follow a load at once.
`default_nettype none

module slicecrypt_wide_counter #(
    parameter       BITS = 32,
    parameter [0:0] LATE = 1'b0  // the upper half's carries, and `nearly_full`, may take a cycle more
) (
    input  wire            clk,
    input  wire            clear,
    input  wire            load,
    input  wire [BITS-1:0] start,
    input  wire            step,
    output reg  [BITS-1:0] count,
    output wire            nearly_full  // the bits above the lowest three were all set, a cycle ago
);
    localparam UPPER = BITS - 3, GROUPS = (UPPER + 2) / 3;
    localparam [UPPER-1:0] ALL = {UPPER{1'b1}};

    wire [UPPER-1:0] upper = count[BITS-1:3];
    wire [UPPER-1:0] flips;
    wire [GROUPS-1:0] all_ones;
    wire [2:0] low;
    reg [GROUPS:1] carries;  // into each group of three
    wire [GROUPS:0] reached = {carries, 1'b1};

    assign nearly_full = reached[GROUPS];

    genvar n;
    generate
        if (LATE) begin : in_halves
            localparam HALF = GROUPS / 2;
            wire [GROUPS-1:HALF] above;

            slicecrypt_all_ones #(.BITS(3 * HALF)) low_half (.value(upper[3*HALF-1:0]), .so_far(all_ones[HALF-1:0]));
            slicecrypt_all_ones #(.BITS(UPPER - 3 * HALF)) high_half (.value(upper[UPPER-1:3*HALF]), .so_far(above));

            assign all_ones[GROUPS-1:HALF] = above & {GROUPS - HALF{carries[HALF]}};
        end else begin : at_once
            slicecrypt_all_ones #(.BITS(UPPER)) look_ahead (.value(upper), .so_far(all_ones));
        end

        for (n = 0; n < UPPER; n = n + 1) begin : each_bit
            assign flips[n] = reached[n/3] && &(upper | ALL << n | ~(ALL << n / 3 * 3));
        end
    endgenerate

    assign low = count[2:0] ^ {&count[1:0], count[0], 1'b1} & {3{step}};

    always @(posedge clk) begin
        carries <= all_ones;

        if (clear) count[2:0] <= 3'd0;
        else count[2:0] <= start[2:0] & {3{load}} | low & {3{!load}};

        if (clear) count[BITS-1:3] <= {UPPER{1'b0}};
        else if (load || step && &count[2:0]) count[BITS-1:3] <= load ? start[BITS-1:3] : upper ^ flips;
    end
endmodule

`default_nettype wire
