// CCM authenticates a message's lengths first, so they must be known at its start. This keeps what is left
// of them from packet to packet, and says whether the descriptor on offer agrees. It takes four cycles.
`default_nettype none

module slicecrypt_ccm_totals (
    input  wire         clk,
    /* verilator lint_off UNUSED */
    input  wire [287:0] descriptor,
    /* verilator lint_on UNUSED */
    input  wire         accepted,
    output reg  [ 31:0] aad_total,      // still to come, with this packet's
    output reg  [ 31:0] text_total,
    output reg          any_aad,
    output reg          long_aad,       // the AAD's length takes six bytes, not two
    output reg          aad_overflows,  // behind its length, the AAD's end needs a block more
    output reg          too_long,
    output reg          differ,
    output reg          other_tag       // the tag is not as long as the first packet said
);
    `include "slicecrypt_registers.vh"

    wire [31:0] aad_bytes = {16'd0, descriptor[DESCRIPTOR_AAD_BYTES+:16]};
    wire [31:0] text_bytes = {8'd0, descriptor[DESCRIPTOR_TEXT_BYTES+:24]};
    wire [3:0] nonce_bytes = descriptor[DESCRIPTOR_NONCE_BYTES+:4], aad_tail = aad_bytes[3:0];
    wire more = descriptor[DESCRIPTOR_MORE], carry_on = descriptor[DESCRIPTOR_CARRY_ON];
    wire resume = descriptor[DESCRIPTOR_RESUME];

    reg [31:0] aad_left, text_left;
    reg [32:0] aad_after, text_after;  // negative if the packet has too much
    reg [4:0] first_tag_bytes;  // or 0 for a message that was resumed
    reg has_aad, has_text, was_long, aad_remains, text_remains;

    always @(posedge clk) begin
        aad_total <= carry_on ? aad_left : more || resume ? descriptor[DESCRIPTOR_AAD_LEFT+:32] : aad_bytes;
        text_total <= carry_on ? text_left : more || resume ? descriptor[DESCRIPTOR_TEXT_LEFT+:32] : text_bytes;
        has_aad <= aad_bytes != 0;
        other_tag <= carry_on && !more && first_tag_bytes != 0 && first_tag_bytes != descriptor[DESCRIPTOR_TAG_BYTES+:5];
        has_text <= text_bytes != 0;

        aad_after <= {1'b0, aad_total} - {1'b0, aad_bytes};
        text_after <= {1'b0, text_total} - {1'b0, text_bytes};
        any_aad <= aad_total != 0;
        long_aad <= carry_on ? was_long : resume ? descriptor[DESCRIPTOR_LONG_AAD]
            : aad_total[31:16] != 0 || &aad_total[15:8];
        // The nonce leaves 15 - nonce_bytes bytes for the length.
        too_long <= !carry_on && (nonce_bytes == 4'd13 && text_total[31:16] != 0
                                  || nonce_bytes == 4'd12 && text_total[31:24] != 0);

        aad_remains <= aad_after[31:0] != 0;
        text_remains <= text_after[31:0] != 0;

        differ <= aad_after[32] || text_after[32] || !more && text_remains
            || aad_remains && (!more || has_text || aad_tail != 0);
        aad_overflows <= has_aad && !aad_remains && (aad_tail == 0 || aad_tail > (long_aad ? 4'd10 : 4'd14));

        if (accepted) begin
            aad_left <= aad_after[31:0];
            text_left <= text_after[31:0];
            was_long <= long_aad;
            if (!carry_on) first_tag_bytes <= resume ? 5'd0 : descriptor[DESCRIPTOR_TAG_BYTES+:5];
        end
    end
endmodule

`default_nettype wire
