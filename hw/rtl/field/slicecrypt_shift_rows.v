// ShiftRows on a whole state, first byte on top, or its inverse. It is only wiring.
`default_nettype none

module slicecrypt_shift_rows #(
    parameter INVERSE = 0,
    parameter PLANES = 0   // the state is eight planes of 16 bits, each with one bit of every byte
) (
    input  wire [127:0] x,
    output reg  [127:0] y
);
    localparam CELL = PLANES ? 1 : 8, COLUMN = 4 * CELL, GRID = 4 * COLUMN;
    localparam [127:0] ROW_0 = {128 / COLUMN{{CELL{1'b1}}, {3 * CELL{1'b0}}}};

    // Whole words at once, which keeps event-driven simulators quick.
    function [127:0] left(input [127:0] state, input integer columns);
        reg [127:0] kept;
        begin
            kept = {128 / GRID{{GRID{1'b1}} << COLUMN * columns}};
            left = (state << COLUMN * columns) & kept | (state >> GRID - COLUMN * columns) & ~kept;
        end
    endfunction

    always @*
        y = x & ROW_0
          | left(x, INVERSE ? 3 : 1) & ROW_0 >> CELL
          | left(x, 2) & ROW_0 >> 2 * CELL
          | left(x, INVERSE ? 1 : 3) & ROW_0 >> 3 * CELL;
endmodule

`default_nettype wire
