// Turns the descriptor on offer into a plan of steps, and into a refusal if it can't be served.
//
// It only looks: the descriptor stays on its port until the packet starts, which saves a register for it.
// A refused packet still gets a plan, one that takes its data in and gives zeros.
`default_nettype none

module slicecrypt_decoder #(
    parameter [4:0] MODES     = 5'b11111,
    parameter [0:0] DECRYPTS  = 1'b1,
    parameter [2:0] KEY_SIZES = 3'b001,
    parameter       KEY_SLOTS = 2
) (
    input  wire                   clk,
    input  wire                   clear,
    /* verilator lint_off UNUSED */
    input  wire [          287:0] descriptor,
    /* verilator lint_on UNUSED */
    input  wire                   valid,
    input  wire                   taken,
    // The key slots
    input  wire                   key_written,
    input  wire [            3:0] written_slot,
    input  wire [  KEY_SLOTS-1:0] filled,
    input  wire [2*KEY_SLOTS-1:0] sizes,
    input  wire [  KEY_SLOTS-1:0] equal,          // to the other slot of its pair
    // The key that the packet needs first, straight from the descriptor
    output wire [            3:0] first_slot,
    output wire                   first_decrypt,
    // Two cycles later
    output reg                    ready,
    output reg  [           19:1] plan,
    output reg  [            4:0] mode,           // one-hot; none if the packet is refused
    output reg                    subkey,         // GCM's H is not that of this slot
    output reg  [            3:0] refusal
);
    `include "slicecrypt_registers.vh"
    `include "slicecrypt_steps.vh"

    localparam [3:0] SIZES = {1'b0, KEY_SIZES};

    wire [23:0] text_bytes = descriptor[DESCRIPTOR_TEXT_BYTES+:24];
    wire [15:0] aad_bytes = descriptor[DESCRIPTOR_AAD_BYTES+:16];
    wire [15:0] nonce_bytes = descriptor[DESCRIPTOR_NONCE_BYTES+:16];
    wire [ 4:0] tag_bytes = descriptor[DESCRIPTOR_TAG_BYTES+:5];
    wire [ 3:0] slot = descriptor[DESCRIPTOR_SLOT+:4];
    wire [ 4:0] asked = MODES & 5'd1 << descriptor[DESCRIPTOR_MODE+:3];
    wire        decrypt = descriptor[DESCRIPTOR_DECRYPT] && !asked[MODE_CTR];
    wire        more = descriptor[DESCRIPTOR_MORE];
    wire        carry_on = descriptor[DESCRIPTOR_CARRY_ON];
    wire        resume = descriptor[DESCRIPTOR_RESUME] && !carry_on;
    wire        inverse = decrypt && !asked[MODE_GCM];
    wire        tweaks = asked[MODE_XTS] && !carry_on;

    assign first_slot = slot ^ {3'd0, tweaks};
    assign first_decrypt = DECRYPTS && inverse && !tweaks;

    // Slots that are not built are empty.
    /* verilator lint_off WIDTH */
    wire [15:0] any_filled = filled, any_equal = equal;
    wire [31:0] any_sizes = sizes;
    /* verilator lint_on WIDTH */
    wire [3:0] partner = slot ^ 4'd1;
    wire [1:0] size = any_sizes[2*slot+:2];

    // What the packets before have left

    reg       open, open_decrypt, aad_over, subkey_valid;
    reg [4:0] open_mode;
    reg [3:0] open_slot, subkey_slot;

    // First cycle: facts

    reg [4:0] is;
    reg looked, endless, text_whole, text_two, text_tail, aad_whole, aad_tail, nonce_whole, nonce_tail;
    reg lacking, key_missing, key_unfit, keys_equal, tag_unfit, nonce_empty, stranger, aad_late;

    wire nonce_leads = nonce_bytes != 16'd12 && !carry_on && !resume;
    wire resumed_late = descriptor[DESCRIPTOR_AAD_BEFORE+:4] != 0 || descriptor[DESCRIPTOR_TEXT_BEFORE+:32] != 0;
    wire gcm = MODES[MODE_GCM] && is[MODE_GCM], xts = MODES[MODE_XTS] && is[MODE_XTS];

    always @(posedge clk) begin
        is <= asked;
        endless <= descriptor[DESCRIPTOR_ENDLESS] && asked[MODE_CTR:MODE_ECB] != 0;
        text_whole <= text_bytes[23:4] != 0;
        text_two <= text_bytes[23:5] != 0;
        text_tail <= text_bytes[3:0] != 0;
        aad_whole <= aad_bytes[15:4] != 0;
        aad_tail <= aad_bytes[3:0] != 0;
        nonce_whole <= nonce_leads && nonce_bytes[15:4] != 0;
        nonce_tail <= nonce_leads && nonce_bytes[3:0] != 0;

        lacking <= asked == 0 || inverse && !DECRYPTS;
        key_missing <= !any_filled[slot] || asked[MODE_XTS] && !any_filled[partner];
        key_unfit <= !SIZES[size] || asked[MODE_XTS] && (size == 2'd1 || size != any_sizes[2*partner+:2]);
        keys_equal <= any_equal[slot];
        tag_unfit <= !more && !(tag_bytes == 4 || tag_bytes == 8 || tag_bytes >= 12 && tag_bytes <= 16);
        nonce_empty <= nonce_leads && nonce_bytes == 0;
        stranger <= carry_on && !(open && open_mode == asked && open_decrypt == decrypt && open_slot == slot);
        aad_late <= carry_on ? aad_over : resume && resumed_late;
        subkey <= !subkey_valid || subkey_slot != slot;
    end

    // Second cycle: the verdict and the plan

    wire has_aad = aad_whole || aad_tail;
    wire partial = text_tail && !endless && (more || is[MODE_ECB] || is[MODE_CBC]);
    wire [3:0] verdict = lacking ? RESULT_UNSUPPORTED
        : key_missing ? RESULT_EMPTY_SLOT
        : key_unfit ? RESULT_UNSUPPORTED
        : xts && keys_equal ? RESULT_EQUAL_KEYS
        : stranger || gcm && has_aad && aad_late ? RESULT_NO_MESSAGE
        : gcm && tag_unfit ? RESULT_TAG_LENGTH
        : gcm && nonce_empty ? RESULT_EMPTY_NONCE
        : xts && !text_whole ? RESULT_SHORT_UNIT
        : partial ? RESULT_PARTIAL_BLOCK : RESULT_OK;
    wire served = !(lacking || key_missing || key_unfit || stranger || partial
                    || gcm && (has_aad && aad_late || tag_unfit || nonce_empty) || xts && (keys_equal || !text_whole));
    wire steals = xts && served && text_tail;
    wire hashes_nonce = gcm && (nonce_whole || nonce_tail);

    always @(posedge clk) begin
        refusal <= verdict;
        mode <= is & {5{served}};

        plan[STEP_NONCE] <= gcm && nonce_whole;
        plan[STEP_NONCE_TAIL] <= gcm && nonce_tail;
        plan[STEP_J0:STEP_NONCE_LENGTH] <= {3{hashes_nonce}};
        plan[STEP_SAVED_HASH] <= gcm && resume;
        plan[STEP_AAD] <= gcm && aad_whole;
        plan[STEP_AAD_TAIL] <= gcm && aad_tail;
        plan[STEP_DATA_KEY:STEP_TWEAK] <= {2{xts && served && !carry_on}};
        plan[STEP_TEXT] <= steals ? text_two : text_whole || endless && served;
        plan[STEP_TEXT_TAIL] <= text_tail && !steals;
        plan[STEP_STEAL_TWEAK] <= DECRYPTS && steals && descriptor[DESCRIPTOR_DECRYPT];
        plan[STEP_STEAL_REST:STEP_STEAL_FIRST] <= {3{steals}};
        plan[STEP_TAG:STEP_LENGTHS] <= {2{gcm && !more}};
        plan[STEP_END] <= gcm ? more : !text_whole && !text_tail;
    end

    always @(posedge clk) begin
        if (clear || !valid || taken || key_written) begin
            looked <= 1'b0;
            ready <= 1'b0;
        end else begin
            looked <= 1'b1;
            ready <= looked;
        end

        // A new key ends a message that was under the old one, and calls for a new H.
        if (clear || key_written && written_slot == open_slot) open <= 1'b0;
        else if (taken) open <= more;

        if (clear || key_written && written_slot == subkey_slot) subkey_valid <= 1'b0;
        else if (taken && mode[MODE_GCM]) subkey_valid <= 1'b1;

        if (taken) begin
            open_mode <= is;
            open_decrypt <= decrypt;
            open_slot <= slot;
            aad_over <= aad_late || aad_tail || text_whole;
            if (mode[MODE_GCM]) subkey_slot <= slot;
        end
    end
endmodule

`default_nettype wire
