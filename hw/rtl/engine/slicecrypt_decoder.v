// Turns the descriptor on offer into a plan of steps, and into a refusal if it can't be served.
//
// It only looks: the descriptor stays on its port until the packet starts, which saves a register for it.
// What a mode allows, and which steps it has, comes from hw/modes.toml.
`default_nettype none

module slicecrypt_decoder #(
    parameter [7:0] MODES      = 8'h1f,
    parameter [0:0] DECRYPTS   = 1'b1,
    parameter [2:0] KEY_SIZES  = 3'b001,
    parameter       KEY_SLOTS  = 2,
    parameter       STEP_COUNT = 29
) (
    input  wire                   clk,
    input  wire                   clear,
    input  wire                   wiping,         // plan the wipe's message in place of the descriptor's
    /* verilator lint_off UNUSED */
    input  wire [          287:0] descriptor,
    /* verilator lint_on UNUSED */
    input  wire                   valid,
    input  wire                   taken,          // by the sequencer
    input  wire                   released,       // the descriptor leaves its port
    // The keys
    input  wire                   rekey,
    input  wire                   key_written,
    input  wire [            3:0] written_slot,
    input  wire [  KEY_SLOTS-1:0] filled,
    input  wire [2*KEY_SLOTS-1:0] sizes,
    input  wire [  KEY_SLOTS-1:0] equal,          // to the other slot of its pair
    input  wire [  KEY_SLOTS-1:0] usable,         // the core takes blocks of this slot with no change of key
    // The plan
    output reg                    ready,
    output wire [ STEP_COUNT-1:0] plan,
    output wire [            7:0] mode,           // one-hot; none if the packet is refused
    output reg  [            3:0] refusal,
    output reg                    depends,        // on the chaining value that the packets before have left
    output wire                   endless,
    output wire                   steals,
    output wire                   sends_text,
    output reg                    new_h,
    // CCM: the whole message's lengths, until the descriptor leaves
    output wire [           31:0] aad_total,
    output wire [           31:0] text_total,
    output wire                   long_aad
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    localparam [3:0] SIZES = {1'b0, KEY_SIZES};
    localparam integer LAST_SLOT = (1 << log2_up(KEY_SLOTS)) - 1;
    localparam [3:0] SLOT_MASK = LAST_SLOT[3:0];
    localparam [7:0] SERVED = MODES | 8'd1 << MODE_WIPE;

    wire [23:0] text_bytes = descriptor[DESCRIPTOR_TEXT_BYTES+:24];
    wire [15:0] aad_bytes = descriptor[DESCRIPTOR_AAD_BYTES+:16];
    wire [15:0] nonce_bytes = descriptor[DESCRIPTOR_NONCE_BYTES+:16];
    wire [ 4:0] tag_bytes = descriptor[DESCRIPTOR_TAG_BYTES+:5];
    wire [ 3:0] slot = descriptor[DESCRIPTOR_SLOT+:4];
    wire [ 7:0] named = {1'b0, 7'd1 << descriptor[DESCRIPTOR_MODE+:3]};
    wire [ 7:0] asked = named & MODES;
    wire        decrypt = descriptor[DESCRIPTOR_DECRYPT] && (asked & MODES_ONE_DIRECTION) == 0;
    wire        inverse = descriptor[DESCRIPTOR_DECRYPT] && (asked & MODES_INVERSE) != 0;
    wire        more = descriptor[DESCRIPTOR_MORE];
    wire        carry_on = descriptor[DESCRIPTOR_CARRY_ON];
    wire        resume = descriptor[DESCRIPTOR_RESUME] && !carry_on && (named & MODES_TAG_BYTES) != 0;
    wire        keep_iv = descriptor[DESCRIPTOR_KEEP_IV] && (asked & MODES_ENDLESS) != 0;
    wire        pair = (asked & MODES_KEY_PAIR) != 0;

    // Slots that are not built are empty.
    /* verilator lint_off WIDTH */
    wire [15:0] any_filled = filled, any_equal = equal, any_usable = usable;
    wire [31:0] any_sizes = sizes;
    /* verilator lint_on WIDTH */
    wire [3:0] built_slot = slot & SLOT_MASK, partner = built_slot ^ 4'd1;
    wire [1:0] size = any_sizes[2*built_slot+:2];
    wire [31:0] tag_sizes = tag_bytes_of(asked), nonce_sizes = nonce_bytes_of(asked);

    // What the packets before have left: an unfinished message, the core's key, and GCM's H

    reg       open, open_decrypt, aad_over, chain_spent, key_valid, key_inverse, h_valid;
    reg [2:0] open_mode;
    reg [3:0] last_slot, h_slot;

    // First cycle: facts

    reg [7:0] is;
    reg goes_on, from_saved, endless_asked, text_whole, text_two, text_tail, has_aad, nonce_leads, nonce_given;
    reg tag_given, other_key;
    reg lacking, key_missing, key_unfit, keys_equal, tag_unfit, nonce_unfit, not_open, aad_late;

    wire same_message = open_mode == descriptor[DESCRIPTOR_MODE+:3] && open_decrypt == decrypt && last_slot == built_slot;
    wire [35:0] past_aad = {descriptor[DESCRIPTOR_AAD_BEFORE+:4], descriptor[DESCRIPTOR_TEXT_BEFORE+:32]};
    reg [1:0] resumed_late;

    always @(posedge clk) begin
        text_whole <= text_bytes[23:4] != 0;
        text_two <= text_bytes[23:5] != 0;
        text_tail <= text_bytes[3:0] != 0;
        has_aad <= aad_bytes != 0;
        nonce_leads <= nonce_bytes != 16'd12;
        nonce_given <= nonce_bytes != 0;
        tag_given <= tag_bytes != 0 || descriptor[DESCRIPTOR_PADDED];
        keys_equal <= any_equal[built_slot];
        // CCM's first block has the tag's length.
        tag_unfit <= (!more || (asked & MODES_TOTALS) != 0 && !carry_on && !resume) && !tag_sizes[tag_bytes];
        nonce_unfit <= !carry_on && (nonce_bytes[15:4] != 0 || !nonce_sizes[{1'b0, nonce_bytes[3:0]}]);
        resumed_late <= {|past_aad[35:18], |past_aad[17:0]};
        aad_late <= carry_on ? aad_over : resume && asked[MODE_GCM] && |resumed_late;
        new_h <= !h_valid || h_slot != built_slot;

        if (wiping) begin
            is <= 8'd1 << MODE_WIPE;
            {endless_asked, other_key} <= 2'b11;
            {goes_on, from_saved, depends, lacking, key_missing, key_unfit, not_open} <= 7'd0;
        end else begin
            is <= named;
            endless_asked <= descriptor[DESCRIPTOR_ENDLESS] && (asked & MODES_ENDLESS) != 0;
            other_key <= !(key_valid && last_slot == built_slot && key_inverse == (DECRYPTS && inverse))
                && !any_usable[built_slot];
            goes_on <= carry_on || keep_iv;
            from_saved <= resume;
            depends <= carry_on || keep_iv && (asked & MODES_CHAINED) != 0;
            lacking <= asked == 0 || inverse && !DECRYPTS;
            key_missing <= !any_filled[slot] || pair && !any_filled[partner];
            key_unfit <= !SIZES[size] || pair && (size == 2'd1 || size != any_sizes[2*partner+:2]);
            not_open <= carry_on && !(open && same_message)
                || keep_iv && (asked & MODES_CHAINED) != 0 && chain_spent;
        end
    end

    // Second cycle: the verdict

    wire [7:0] built = is & SERVED;
    wire [STEPS-1:0] steps = steps_of(is), built_steps = steps_of(built);
    wire authenticates = (built & MODES_TAG_BYTES) != 0, pairs = (built & MODES_KEY_PAIR) != 0;
    wire counts = (built & MODES_TOTALS) != 0, text_stays = (built & MODES_TEXT_STAYS) != 0;
    wire is_new = !goes_on && !from_saved, has_text = text_whole || text_tail;
    wire totals_differ, other_tag, too_long, aad_overflows;

    wire no_message = not_open || built_steps[STEP_AAD] && has_aad && aad_late;
    wire bad_tag_length = authenticates && tag_unfit || counts && other_tag;
    wire empty_nonce = built_steps[STEP_NONCE] && is_new && !nonce_given;
    wire bad_nonce_length = (built & MODES_NONCE_BYTES) != 0 && nonce_unfit;
    wire short_unit = (pairs && !text_whole || text_stays && !is_new && !has_text) && !more;
    wire partial_block = text_tail && !endless_asked && (more || (built & MODES_WHOLE_BLOCKS) != 0);
    reg served;

    always @(posedge clk) begin
        refusal <= either(lacking, RESULT_UNSUPPORTED,
                   either(key_missing, RESULT_EMPTY_SLOT,
                   either(key_unfit, RESULT_UNSUPPORTED,
                   either(pairs && keys_equal, RESULT_EQUAL_KEYS,
                   either(no_message, RESULT_NO_MESSAGE,
                   either(bad_tag_length, RESULT_TAG_LENGTH,
                   either(empty_nonce, RESULT_EMPTY_NONCE,
                   either(bad_nonce_length, RESULT_NONCE_LENGTH,
                   either(short_unit, RESULT_SHORT_UNIT,
                   either(partial_block, RESULT_PARTIAL_BLOCK,
                   either(counts && too_long, RESULT_TOO_LONG,
                   either(counts && totals_differ, RESULT_MISMATCH, RESULT_OK))))))))))));
        served <= !(lacking || key_missing || key_unfit || pairs && keys_equal || no_message || bad_tag_length
                    || empty_nonce || bad_nonce_length || short_unit || partial_block
                    || counts && (too_long || totals_differ));
    end

    wire any_aad;

    generate
        if ((MODES & MODES_TOTALS) != 0) begin : with_totals
            slicecrypt_ccm_totals totals (
                .clk(clk), .descriptor(descriptor), .accepted(taken && served && counts),
                .aad_total(aad_total), .text_total(text_total), .any_aad(any_aad), .long_aad(long_aad),
                .aad_overflows(aad_overflows), .too_long(too_long), .differ(totals_differ), .other_tag(other_tag)
            );
        end else begin : no_totals
            assign {aad_total, text_total, any_aad, long_aad, aad_overflows, too_long, totals_differ, other_tag} = 0;
        end
    endgenerate

    // Third cycle: the plan

    wire starts = served && is_new;
    wire has_tag = !more && tag_given;

    assign mode = built & {8{served}};
    assign endless = endless_asked && served;
    assign sends_text = (is & MODES_TEXT_STAYS) == 0;
    assign steals = pairs && served && text_tail;

    wire [STEPS-1:0] wanted = {STEPS{!goes_on}} & WHEN_NEW
        | {STEPS{other_key && !(pairs && !goes_on)}} & WHEN_OTHER_KEY
        | {STEPS{is_new}} & WHEN_STARTS
        | {STEPS{from_saved}} & (WHEN_RESUMES | WHEN_HAS_SAVED_HASH)
        | {STEPS{!starts && !(served && from_saved)}} & WHEN_CONTINUES
        | {STEPS{is_new && any_aad}} & WHEN_STARTS_WITH_AAD
        | {STEPS{is_new && nonce_leads && nonce_given}} & WHEN_HAS_NONCE
        | {STEPS{has_aad}} & WHEN_HAS_AAD
        | {STEPS{aad_overflows}} & WHEN_AAD_OVERFLOWS
        | {STEPS{steals ? text_two : has_text || endless}} & WHEN_HAS_TEXT
        | {STEPS{steals}} & WHEN_STEALS
        | {STEPS{steals && DECRYPTS && descriptor[DESCRIPTOR_DECRYPT]}} & WHEN_STEALS_BACKWARDS
        | {STEPS{!more}} & WHEN_ENDS_MESSAGE
        | {STEPS{!more && (text_tail || !text_whole)}} & WHEN_PADS
        | {STEPS{has_tag}} & WHEN_HAS_TAG
        // A tag's verdict comes after its operation, and the status needs an operation to go with.
        | {STEPS{steps[STEP_TAG] ? !has_tag || descriptor[DESCRIPTOR_DECRYPT] : !has_text}} & WHEN_NEEDS_END;

    // A mode number that nobody has gets the steps of ECB's refusal.
    localparam [STEPS-1:0] ANY_MODE = steps_of(8'd1 << MODE_ECB) & STEPS_REFUSED;

    assign plan = wanted & ({STEPS{served}} & built_steps | (steps & STEPS_REFUSED | ANY_MODE) & {STEPS{!is[MODE_WIPE]}});

    // CCM's totals, and the lengths of a saved message, take longer than the other facts.
    reg [3:0] looked;
    reg in_use;     // the descriptor has been planned, and is still on its port
    reg comparing;  // `equal` does not yet show the last word of a key

    wire looking = valid && !key_written && !comparing && !ready && !in_use;
    wire makes_h = taken && served && built_steps[STEP_J0];

    always @(posedge clk)
        if (clear) begin
            looked <= 4'd0;
            {ready, in_use, open, key_valid, h_valid} <= 5'd0;
        end else begin
            looked <= {looked[2:0], 1'b1} & {4{looking}};
            ready <= looking && looked[0] && (looked[3] || !counts && !(from_saved && built[MODE_GCM])) || ready && !taken;
            in_use <= taken || in_use && !released;

            // A new key ends a message that was under the old one, and calls for a new H.
            open <= taken && more && served || open && !taken && !(key_written && written_slot == last_slot);
            key_valid <= (taken && served || key_valid && !taken) && !rekey && !key_written;
            h_valid <= makes_h || h_valid && !(key_written && written_slot == h_slot);
        end

    always @(posedge clk) begin
        chain_spent <= (MODES & MODES_SPENDS_CHAIN) != 0 && !wiping
            && (taken && served && !goes_on ? (built & MODES_SPENDS_CHAIN) != 0 : chain_spent);
        comparing <= key_written && (MODES & MODES_KEY_PAIR) != 0;
        if (makes_h) h_slot <= built_slot;

        if (taken) begin
            open_mode <= descriptor[DESCRIPTOR_MODE+:3];
            open_decrypt <= decrypt;
            last_slot <= built_slot;
            key_inverse <= DECRYPTS && inverse;
            aad_over <= aad_late || aad_bytes[3:0] != 0 || text_whole;
        end
    end
endmodule

`default_nettype wire
