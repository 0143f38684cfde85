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
    // It counts up from the complement, so that the load and the adder share one LUT a bit.
    reg  [BITS-5:0] complement;
    wire [BITS-5:0] whole_blocks = ~complement;
    reg  [1:0] at_last;
    reg few;  // it may be a cycle late, as the low bits have then just wrapped round to 7

    assign last = few && whole_blocks[2:0] == {1'b0, at_last};

    always @(posedge clk) begin
        if (load || step) complement <= (load ? ~bytes[BITS-1:4] : complement) + {{BITS - 5{1'b0}}, !load};
        few <= whole_blocks[BITS-5:3] == 0;

        if (load) begin
            tail <= bytes[3:0];
            at_last <= steals ? 2'd2 : {1'b0, bytes[3:0] == 4'd0};
        end
    end
endmodule

`default_nettype wire
