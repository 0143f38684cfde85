// Gives the core the key that is wanted. The core's own slots are a direct-mapped cache of the engine's:
// a hit costs at most a change of `key_slot`, and a miss a key setup. A core without slots has one line.
`default_nettype none

module slicecrypt_key_setup #(
    parameter       SLOTS = 2,     // of the engine
    parameter       LINES = 1,     // slots of the core that are used
    parameter [0:0] MIXES = 1'b0   // blocks under different keys may be in the core together
) (
    input  wire       clk,
    input  wire       clear,         // the core is being reset
    input  wire       forget_all,
    input  wire       forget,        // this slot has a new key
    input  wire [3:0] forget_slot,
    input  wire       want,          // low for a cycle between two wishes
    input  wire [3:0] want_slot,
    input  wire       want_decrypt,
    input  wire [1:0] want_size,
    input  wire       may_change,    // an operation waits for this key, and the core is empty
    output reg        keyed,
    // The core and the key store
    output reg        rekey,
    output reg        decrypt,
    output reg  [1:0] key_size,
    output reg  [3:0] slot,
    output wire [3:0] line,
    input  wire       in_ready,
    output reg        busy,
    output wire       keying         // from `rekey` to `in_ready`
);
    `include "slicecrypt_functions.vh"

    localparam [1:0] IDLE   = 2'd0;
    localparam [1:0] SELECT = 2'd1;  // the core and the key store need the slot two cycles ahead
    localparam [1:0] REKEY  = 2'd2;
    localparam [1:0] EXPAND = 2'd3;

    localparam integer LAST_LINE = LINES - 1, LAST_SLOT = (1 << log2_up(SLOTS)) - 1;
    localparam [3:0] LINE_MASK = LAST_LINE[3:0], TAG_MASK = LAST_SLOT[3:0] & ~LINE_MASK;

    reg [1:0] state;
    wire [LINES-1:0] hits;
    wire expanded = keying && in_ready;
    wire selected = MIXES || line == (want_slot & LINE_MASK);

    assign line = slot & LINE_MASK;
    assign keying = state == EXPAND && !rekey;

    genvar n;
    generate
        for (n = 0; n < LINES; n = n + 1) begin : cache
            localparam [3:0] LINE = n;
            reg valid, tag_decrypt;
            reg [3:0] tag;

            assign hits[n] = valid && (want_slot & LINE_MASK) == LINE
                && (want_slot & TAG_MASK) == tag && want_decrypt == tag_decrypt;

            always @(posedge clk) begin
                if (clear || forget_all || forget && forget_slot == (tag | LINE)) valid <= 1'b0;
                else if (busy && line == LINE) valid <= expanded;
                if (clear) begin
                    tag <= 4'd0;
                    tag_decrypt <= 1'b0;
                end else if (busy && line == LINE) begin
                    tag <= slot & TAG_MASK;
                    tag_decrypt <= decrypt;
                end
            end
        end
    endgenerate

    always @(posedge clk)
        if (clear) begin
            state <= IDLE;
            slot <= 4'd0;
            busy <= 1'b0;
            keyed <= 1'b0;
            rekey <= 1'b0;
        end else begin
            keyed <= want && hits != 0 && selected && !busy;
            busy <= busy ? !expanded : want && may_change && hits == 0;
            rekey <= state == REKEY;
            case (state)
                IDLE:
                    if (want && may_change) begin
                        slot <= want_slot & (TAG_MASK | LINE_MASK);
                        if (hits == 0) state <= SELECT;
                    end
                SELECT: state <= REKEY;
                REKEY:  state <= EXPAND;
                EXPAND: if (expanded) state <= IDLE;
            endcase
        end

    always @(posedge clk)
        if (state == IDLE) begin
            decrypt <= want_decrypt;
            key_size <= want_size;
        end
endmodule

`default_nettype wire
