// The blocks that are left in one section of a packet.
`default_nettype none

module slicecrypt_countdown #(
    parameter BITS = 16
) (
    input  wire            clk,
    input  wire            load,
    input  wire [BITS-1:0] bytes,
    input  wire            steals,  // with `load`: leave the short block, and the one before it, to other steps
    input  wire            step,
    output wire            last,    // the next step is the section's last; from two cycles after `load`
    output reg  [     3:0] tail     // the bytes of a last block that is short, or 0
);
    /* verilator lint_off UNUSED */
    wire [BITS-5:0] complement;  // of the whole blocks that are left
    /* verilator lint_on UNUSED */
    reg [1:0] at_last;
    wire few;  // it may be a cycle late, as seven blocks are then left

    assign last = few && ~complement[2:0] == {1'b0, at_last};

    slicecrypt_wide_counter #(.BITS(BITS - 4)) blocks (
        .clk(clk), .clear(1'b0), .load(load), .start(~bytes[BITS-1:4]), .step(step), .count(complement), .nearly_full(few)
    );

    always @(posedge clk)
        if (load) begin
            tail <= bytes[3:0];
            at_last <= {steals, !steals && bytes[3:0] == 4'd0};
        end
endmodule

`default_nettype wire
