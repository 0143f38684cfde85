// The whole blocks that are left in one section of a packet.
`default_nettype none

module slicecrypt_countdown #(
    parameter BITS = 12
) (
    input  wire            clk,
    input  wire            load,
    input  wire [BITS-1:0] blocks,
    input  wire            spare_one,  // with `load` and after it: the section ends a block early
    input  wire            step,
    output reg             last        // the next step is the section's last
);
    // It counts up from the complement, so that the load and the adder share one LUT a bit.
    reg  [BITS-1:0] complement;
    wire [BITS-1:0] left = ~complement;

    always @(posedge clk)
        if (load || step) begin
            complement <= (load ? ~blocks : complement) + {{BITS - 1{1'b0}}, !load};
            last <= load ? blocks[BITS-1:2] == 0 && blocks[1:0] == (spare_one ? 2'd2 : 2'd1)
                         : left[BITS-1:2] == 0 && left[1:0] == (spare_one ? 2'd3 : 2'd2);
        end
endmodule

`default_nettype wire
