// The last 32 bits of GCM's counter block: those of J0, plus the blocks before this one, plus one.
// A word-wide engine adds them in two halves, the low one a cycle ahead, as a whole carry chain would set its clock.
`default_nettype none

module slicecrypt_gcm_counter #(
    parameter [0:0] WORD_WIDE = 1'b1
) (
    input  wire        clk,
    /* verilator lint_off UNUSED */
    input  wire        high_half,  // is being added
    /* verilator lint_on UNUSED */
    input  wire [31:0] j0,         // each half in its cycle, or all in the cycle of `count`
    input  wire [31:0] blocks,     // a cycle before `count`, and in words two
    output wire [31:0] count
);
    generate
        if (WORD_WIDE) begin : by_halves
            reg [15:0] low, high;
            reg borrow;

            assign count = {high, low};

            // Taking away the complement adds one more.
            /* verilator lint_off UNUSED */
            wire [16:0] high_sum = {j0[31:16], 1'b0} - {~blocks[31:16], borrow};
            /* verilator lint_on UNUSED */

            always @(posedge clk) begin
                if (!high_half) {borrow, low} <= {1'b0, j0[15:0]} - {1'b0, ~blocks[15:0]};
                high <= high_sum[16:1];
            end
        end else begin : at_once
            reg [31:0] complement;

            assign count = j0 - complement;

            always @(posedge clk) complement <= ~blocks;
        end
    endgenerate
endmodule

`default_nettype wire
