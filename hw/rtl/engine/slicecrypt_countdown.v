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
    reg [BITS-1:0] left;

    always @(posedge clk)
        if (load) begin
            left <= blocks;
            last <= blocks[BITS-1:2] == 0 && blocks[1:0] == (spare_one ? 2'd2 : 2'd1);
        end else if (step) begin
            left <= left - 1'b1;
            last <= left[BITS-1:2] == 0 && left[1:0] == (spare_one ? 2'd3 : 2'd2);
        end
endmodule

`default_nettype wire
