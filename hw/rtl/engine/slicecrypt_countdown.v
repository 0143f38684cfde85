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
    input  wire            endless,    // with `load` and after it: no step is the last
    input  wire            cut_short,  // every step is
    output reg             last        // the next step is the section's last
);
    // It counts up from the complement, so that the load and the adder share one LUT a bit.
    reg  [BITS-1:0] complement;
    wire [BITS-1:0] left = ~complement;

    always @(posedge clk) begin
        if (load || step) complement <= (load ? ~blocks : complement) + {{BITS - 1{1'b0}}, !load};

        if (load) last <= blocks[BITS-1:2] == 0 && blocks[1:0] == (spare_one ? 2'd2 : 2'd1) && !endless;
        else if (cut_short) last <= 1'b1;
        else if (step) last <= left[BITS-1:2] == 0 && left[1:0] == (spare_one ? 2'd3 : 2'd2) && !endless;
    end
endmodule

`default_nettype wire
