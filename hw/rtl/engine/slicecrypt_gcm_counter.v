// The last 32 bits of GCM's counter block: those of J0, plus the blocks before this one, plus one.
// A word-wide engine adds them in two halves, the low one a cycle ahead, as a whole carry chain would set its clock.
`default_nettype none

module slicecrypt_gcm_counter #(
    parameter [0:0] WORD_WIDE = 1'b1
) (
    input  wire        clk,
    input  wire        counts,     // the next cycle's word is those bits
    /* verilator lint_off UNUSED */
    input  wire [31:0] j0,         // each half in its cycle
    /* verilator lint_on UNUSED */
    input  wire [31:0] blocks,     // a cycle before `word`, and in words two
    input  wire [31:0] plain,      // the word without a count
    output wire [31:0] word
);
    generate
        if (WORD_WIDE) begin : by_halves
            reg [15:0] early_low, low, high;  // with no enable, these can share the slices of the carry chains
            reg borrow, counted;

            assign word = counted ? {high, low} : plain;

            // Taking away the complement adds one more.
            /* verilator lint_off UNUSED */
            wire [16:0] high_sum = {j0[31:16], 1'b0} - {~blocks[31:16], borrow};
            /* verilator lint_on UNUSED */

            always @(posedge clk) begin
                {borrow, early_low} <= {1'b0, j0[15:0]} - {1'b0, ~blocks[15:0]};
                low <= early_low;
                high <= high_sum[16:1];
                counted <= counts;
            end
        end else begin : at_once
            reg [32:0] addend;  // its lowest bit makes the carry in

            /* verilator lint_off UNUSED */
            wire [32:0] sum = addend + {plain, 1'b1};
            /* verilator lint_on UNUSED */

            assign word = sum[32:1];

            always @(posedge clk) addend <= {blocks, 1'b1} & {33{counts}};
        end
    endgenerate
endmodule

`default_nettype wire
