// Gives the core the key that is wanted. The core's own slots are a direct-mapped cache of the engine's:
// a hit costs at most a change of `key_slot`, and a miss a key setup. A core without slots has one line.
//
// A request is granted as soon as no block waits for the old key. The next blocks are then made ready while
// the core empties, and `changing` holds them back.
`default_nettype none

module slicecrypt_key_setup #(
    parameter       SLOTS = 2,     // of the engine
    parameter       LINES = 1,     // slots of the core that are used
    parameter [0:0] MIXES = 1'b0   // blocks under different keys may be in the core together
) (
    input  wire             clk,
    input  wire             clear,         // the core is being reset
    input  wire             forget_all,
    input  wire             forget,        // this slot has a new key
    input  wire [      3:0] forget_slot,
    input  wire             want,
    input  wire [      3:0] want_slot,
    input  wire             want_decrypt,
    output wire             granted,
    output reg              changing,
    output reg              missed,        // and the change takes a key setup
    output wire [LINES-1:0] expanded,      // the line holds its slot's key
    input  wire             drained,
    // The core and the key store
    output wire             rekey,
    output reg              decrypt,
    output reg  [      3:0] slot,
    output wire [      3:0] line,
    input  wire             in_ready,
    output wire             keying         // from `rekey` to `in_ready`
);
    `include "slicecrypt_functions.vh"

    // The states, one-hot. None is set while it is idle.
    localparam LOOK_UP = 0;
    localparam DRAIN   = 1;
    localparam SELECT  = 2;  // the core and the key store need the slot two cycles ahead
    localparam PREPARE = 3;
    localparam REKEY   = 4;
    localparam EXPAND  = 5;

    localparam integer LAST_LINE = LINES - 1, LAST_SLOT = (1 << log2_up(SLOTS)) - 1;
    localparam [3:0] LINE_MASK = LAST_LINE[3:0], TAG_MASK = LAST_SLOT[3:0] & ~LINE_MASK;

    reg [5:0] state;
    reg [3:0] next_slot;
    reg hit;
    wire [LINES-1:0] hits;

    assign line = slot & LINE_MASK;
    assign keying = state[EXPAND];
    assign rekey = state[REKEY];
    assign granted = state[LOOK_UP];

    genvar n;
    generate
        for (n = 0; n < LINES; n = n + 1) begin : cache
            localparam [3:0] LINE = n;
            reg valid, tag_decrypt;
            reg [3:0] tag;

            assign expanded[n] = valid;
            assign hits[n] = valid && (next_slot & LINE_MASK) == LINE
                && (next_slot & TAG_MASK) == tag && decrypt == tag_decrypt;

            wire fills = rekey && line == LINE;

            // The line counts as filled from the start of its key setup, as no block can get ahead of that.
            always @(posedge clk) begin
                if (clear) valid <= 1'b0;
                else valid <= (valid || fills) && !forget_all && !(valid && forget && forget_slot == (tag | LINE));

                tag <= either(fills, slot, tag) & TAG_MASK;
                tag_decrypt <= fills && decrypt || !fills && tag_decrypt;
            end
        end
    endgenerate

    wire may_select = state[DRAIN] && (drained || MIXES && hit);
    wire done = state[SELECT] && hit || state[EXPAND] && in_ready;

    always @(posedge clk) begin
        hit <= hits != 0;
        next_slot <= either(changing, next_slot, want_slot) & (TAG_MASK | LINE_MASK);
        decrypt <= changing && decrypt || !changing && want_decrypt;

        if (clear) begin
            state <= 6'd0;
            slot <= 4'd0;
            changing <= 1'b0;
            missed <= 1'b0;
        end else begin
            state[LOOK_UP] <= want && !changing;
            state[DRAIN] <= state[LOOK_UP] || state[DRAIN] && !may_select;
            state[SELECT] <= may_select;
            state[PREPARE] <= state[SELECT] && !hit;
            state[REKEY] <= state[PREPARE];
            state[EXPAND] <= state[REKEY] || state[EXPAND] && !in_ready;
            slot <= either(may_select, next_slot, slot) & (TAG_MASK | LINE_MASK);
            missed <= (missed || state[DRAIN] && !hit) && !done;
            changing <= (changing || want) && !done;
        end
    end
endmodule

`default_nettype wire
