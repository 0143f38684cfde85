// GHASH at a block a cycle, round a multiplier of tables that takes two cycles.
//
// The hash is split between two lanes, which take turns in `x` and in the multiplier. Each block, and each read,
// is a step that multiplies all before it by H. So a lane goes in with H squared if two steps fall in its time
// there, and with H if one does. With no step ahead it stays in `x`, and the other is added to it as that comes out.
//
// `hash` is then the newest block plus the product before it, as in slicecrypt_parallel_ghash.
`default_nettype none

module slicecrypt_two_lane_ghash (
    input  wire         clk,
    input  wire         rst,
    input  wire         erase,
    output reg          ready,       // for any claim
    input  wire         add_claim,   // these four come three cycles ahead of their block
    input  wire         key_claim,
    input  wire         clear_claim,
    input  wire         read_claim,  // `hash` is the product five cycles later, and then zero
    input  wire         load,
    input  wire [127:0] block,
    output wire [127:0] hash
);
    `include "slicecrypt_gf128.vh"

    // Claims move up these, a bit a cycle.
    localparam IN_TWO = 0, NEXT = 1, NOW = 2;

    reg [NEXT:0] steps;
    reg [NOW:0] keys, reads;
    reg [NOW:NEXT] drops;  // both lanes become zero
    reg clears, erased;
    reg erases;            // at once, as `hash` is a port, and for two cycles: one for each lane
    reg [3:0] stays, adds;  // for each bit of a digit. Both at once set that bit, for the filling of the tables
    reg [127:0] x;
    wire [32*128-1:0] rows;
    wire [127:0] sum;
    wire [3:0] fill_digit;
    wire filling;

    wire claims_step = add_claim || read_claim;
    // The step that follows a read is of another message.
    wire will_go_in = steps[NEXT] || steps[IN_TWO] && !reads[NOW];
    wire [127:0] addend = x & {32{stays}} ^ coefficients(block) & {32{adds}} | {32{stays & adds}};

    assign hash = coefficients(x);

    slicecrypt_gf128_tables multiplier (
        .clk(clk), .rst(rst), .load(load), .key(coefficients(block)), .filling(filling), .fill_digit(fill_digit),
        .squared(steps[IN_TWO] && claims_step), .unwanted(!will_go_in || drops != 0), .factor(x), .rows(rows)
    );

    // Two LUTs deep: the addend's four inputs share one with the last two rows.
    slicecrypt_xor_tree #(.WIDTH(128), .TERMS(33)) adder (.terms({addend, rows}), .sum(sum));

    always @(posedge clk) begin
        if (rst) begin
            {steps, keys, reads, clears} <= 0;
        end else begin
            steps <= {steps[IN_TWO], claims_step};
            keys <= {keys[NEXT:0], key_claim};
            reads <= {reads[NEXT:0], read_claim};
            clears <= clear_claim;
        end

        ready <= !(read_claim || key_claim || keys != 0 || filling);
        drops <= {drops[NEXT], clears || reads[NEXT] || filling};

        stays <= {4{!drops[NOW] && !will_go_in}} | fill_digit;
        adds <= {4{steps[NEXT] && !reads[NEXT]}} | fill_digit;
        {erases, erased} <= {erase || erased, erase};
        x <= erases ? 128'd0 : sum;
    end
endmodule

`default_nettype wire
