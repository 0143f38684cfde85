// ShiftRows on a stream of columns: the taps of four shift registers, one for each row of the state.
// A row that does not move has the tap MIDDLE, and the others are within three of it.
`default_nettype none

module slicecrypt_row_taps #(
    parameter MIDDLE = 3
) (
    input  wire        inverse,
    input  wire [1:0]  column,   // the one that comes out
    output wire [15:0] taps      // row 0 at the bottom
);
    genvar r, c;
    generate
        for (r = 0; r < 4; r = r + 1) begin : row
            wire [31:0] choices;
            for (c = 0; c < 4; c = c + 1) begin : choice
                localparam integer FORWARD = MIDDLE + c - (c + r) % 4, BACKWARD = MIDDLE + c - (c + 4 - r) % 4;
                assign {choices[16+4*c+:4], choices[4*c+:4]} = {BACKWARD[3:0], FORWARD[3:0]};
            end
            assign taps[4*r+:4] = choices[{inverse, column, 2'd0}+:4];
        end
    endgenerate
endmodule

`default_nettype wire
