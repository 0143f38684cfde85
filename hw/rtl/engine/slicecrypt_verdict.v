// Decides what is left of an operation, now that its block has been seen, and hands it to the issue stage.
//
// From a packet's first fault on, its operations keep only their place in the packet: no block goes to the
// core, no state changes, and zeros come out. A fault in an endless message does that to its own block alone.
`default_nettype none

module slicecrypt_verdict #(
    parameter [7:0] MODES     = 8'h1f,
    parameter [0:0] WORD_WIDE = 1'b1,
    parameter       OP_WIDTH  = 80
) (
    input  wire                clk,
    input  wire                clear,
    input  wire                chain_lost,  // the chaining value is being erased
    input  wire [OP_WIDTH-1:0] op,
    input  wire [         3:0] refusal,
    input  wire                depends,
    input  wire                pass,
    output reg                 in_packet,   // of one that has a length
    // From the collector
    input  wire                ended,
    input  wire                is_empty,
    input  wire                mismatch,
    input  wire                had_last,
    input  wire                whole,
    input  wire                has_hole,
    input  wire                too_long,
    // With `pass`
    output reg  [OP_WIDTH-1:0] judged,
    output wire [OP_WIDTH-1:0] voided,      // its fields that must not act; a word-wide engine has them cleared here
    output wire                finishes,    // the finisher has a part in it
    output reg  [         3:0] block_fault
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    localparam [OP_BITS-1:0] ONE = 1;
    localparam [OP_BITS-1:0] ACTIONS = fields_of(MODES) & ~(ONE << OP_KEY);

    reg [3:0] code;   // the packet's first fault
    reg failed;       // it has one
    reg broken;       // the chaining value is not what a whole packet left
    reg fed_back;     // this packet has had a block of CBC encryption
    reg hash_used;    // a hash may be other than zero

    wire begins = op[OP_BEGINS], endless = op[OP_ENDLESS];
    wire partial = !whole && !op[OP_ANY_LENGTH] && !is_empty;
    wire over_limit = too_long && op[OP_TAKES] && !ended;
    wire fails_now = begins ? refusal != RESULT_OK || depends && broken : mismatch || over_limit;
    wire unfit = endless && (has_hole || partial || is_empty);

    wire [3:0] code_now;
    wire failing, spoiled;

    slicecrypt_stage #(.WIDTH(6), .REGISTERED(WORD_WIDE)) decided (
        .clk(clk),
        .d({
            either(begins, either(refusal == RESULT_OK && depends && broken, RESULT_NO_MESSAGE, refusal),
                   either(failed, code, either(mismatch, RESULT_MISMATCH, either(over_limit, RESULT_TOO_LONG, RESULT_OK)))),
            fails_now || failed && !begins,
            fails_now || failed && !begins || unfit
        }),
        .q({code_now, failing, spoiled})
    );

    wire starts_anew = begins && (op[OP_TURN] || op[OP_TO_CHAIN] || op[OP_HASH_CLEAR]);
    // Only a packet's first block of CBC encryption reads the chaining value. The rest take the last answer.
    wire chained = op[OP_CORE_FEEDBACK] && fed_back;
    // A word-wide engine saves time by not clearing a hash that a tag has left at zero.
    wire skips_clear = WORD_WIDE && !hash_used;

    // The first fault in a packet's data. A block-wide engine has no time to wait for `failing`.
    wire breaks = !failed && (WORD_WIDE ? op[OP_TAKES] && failing : mismatch || over_limit);

    assign voided = ACTIONS & {OP_BITS{spoiled}};

    always @* begin
        judged = op;
        judged[OP_CORE_CHAINED] = chained;
        judged[OP_CORE_CHAIN] = op[OP_CORE_CHAIN] && !chained;
        judged[OP_TURN] = op[OP_TURN] && !chained;
        judged[OP_WAIT_CHAIN] = op[OP_WAIT_CHAIN] && !chained;
        judged[OP_HASH_CLEAR] = op[OP_HASH_CLEAR] && !skips_clear;
        if (WORD_WIDE) judged = judged & ~voided;

        judged[OP_CODE+:4] = code_now;
        judged[OP_SENDS] = op[OP_SENDS] && !ended;
        if (endless) {judged[OP_LAST], judged[OP_FINAL]} = {2{had_last}};
        judged[OP_WORDS] = judged[OP_WORDS] || judged[OP_CORE] || judged[OP_SENDS];
    end

    // It does not wait for `spoiled`, which is late: an operation with nothing left only passes through.
    assign finishes = op[OP_WORDS] || op[OP_CORE] || judged[OP_SENDS] || op[OP_FINAL] || op[OP_HASH_CLEAR] && !skips_clear;

    always @(posedge clk) begin
        block_fault <= either(pass && endless && !clear, either(failed, RESULT_NO_MESSAGE,
            either(has_hole, RESULT_NULL_BYTE, either(partial, RESULT_PARTIAL_BLOCK, RESULT_OK))), RESULT_OK);

        if (pass) begin
            {failed, code} <= {failing, code_now};
            fed_back <= !begins && (fed_back || op[OP_CORE_FEEDBACK] && !spoiled);
        end

        broken <= chain_lost || pass && breaks || broken && !(pass && !clear && starts_anew);

        if (clear) begin
            in_packet <= 1'b0;
            hash_used <= 1'b1;
        end else begin
            in_packet <= (in_packet || pass && op[OP_TAKES] && !endless) && !(pass && op[OP_FINAL]);
            hash_used <= pass && (judged[OP_GHASH_ADD] || judged[OP_MAC_ADD] || judged[OP_MAC_LOAD])
                || hash_used && !(pass && (judged[OP_HASH_CLEAR] || judged[OP_GHASH_READ]));
        end
    end
endmodule

`default_nettype wire
