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
    output reg              granted,
    output reg              changing,
    output wire [LINES-1:0] expanded,      // the line holds its slot's key
    input  wire             drained,
    // The core and the key store
    output reg              rekey,
    output reg              decrypt,
    output reg  [      3:0] slot,
    output wire [      3:0] line,
    input  wire             in_ready,
    output wire             keying         // from `rekey` to `in_ready`
);
    `include "slicecrypt_functions.vh"

    localparam [2:0] IDLE    = 3'd0;
    localparam [2:0] LOOK_UP = 3'd1;
    localparam [2:0] DRAIN   = 3'd2;
    localparam [2:0] SELECT  = 3'd3;  // the core and the key store need the slot two cycles ahead
    localparam [2:0] REKEY   = 3'd4;
    localparam [2:0] EXPAND  = 3'd5;

    localparam integer LAST_LINE = LINES - 1, LAST_SLOT = (1 << log2_up(SLOTS)) - 1;
    localparam [3:0] LINE_MASK = LAST_LINE[3:0], TAG_MASK = LAST_SLOT[3:0] & ~LINE_MASK;

    reg [2:0] state;
    reg [3:0] next_slot;
    reg hit;
    wire [LINES-1:0] hits;

    assign line = slot & LINE_MASK;
    assign keying = state == EXPAND && !rekey;

    genvar n;
    generate
        for (n = 0; n < LINES; n = n + 1) begin : cache
            localparam [3:0] LINE = n;
            reg valid, tag_decrypt;
            reg [3:0] tag;

            assign expanded[n] = valid;
            assign hits[n] = valid && (next_slot & LINE_MASK) == LINE
                && (next_slot & TAG_MASK) == tag && decrypt == tag_decrypt;

            // The line counts as filled from the start of its key setup, as no block can get ahead of that.
            always @(posedge clk) begin
                if (clear || forget_all || forget && forget_slot == (tag | LINE)) valid <= 1'b0;
                else if (rekey && line == LINE) valid <= 1'b1;

                if (clear) {tag, tag_decrypt} <= 5'd0;
                else if (rekey && line == LINE) {tag, tag_decrypt} <= {slot & TAG_MASK, decrypt};
            end
        end
    endgenerate

    always @(posedge clk) begin
        hit <= hits != 0;
        if (!changing) {next_slot, decrypt} <= {want_slot & (TAG_MASK | LINE_MASK), want_decrypt};

        if (clear) begin
            state <= IDLE;
            slot <= 4'd0;
            granted <= 1'b0;
            changing <= 1'b0;
            rekey <= 1'b0;
        end else begin
            granted <= want && !changing;
            rekey <= state == REKEY;
            case (state)
                IDLE:
                    if (want) begin
                        state <= LOOK_UP;
                        changing <= 1'b1;
                    end
                LOOK_UP: state <= DRAIN;
                DRAIN:
                    if (drained || MIXES && hit) begin
                        state <= SELECT;
                        slot <= next_slot;
                    end
                SELECT: begin
                    state <= hit ? IDLE : REKEY;
                    changing <= !hit;
                end
                REKEY: state <= EXPAND;
                default:
                    if (in_ready && !rekey) begin
                        state <= IDLE;
                        changing <= 1'b0;
                    end
            endcase
        end
    end
endmodule

`default_nettype wire
