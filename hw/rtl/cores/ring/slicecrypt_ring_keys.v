// Key setup and round keys for slicecrypt_ring128. The RAM holds each round's key at the round's
// number, so decryption's keys are written in reverse. The first key is needed in the same cycle as
// another block's last, so it stands apart: in the key store itself, or for decryption in a register.
// With key slots, a second RAM holds each slot's first key.
`default_nettype none

module slicecrypt_ring_keys #(
    parameter DECRYPT = 0,
    parameter LONG_KEYS = 0,
    parameter KEY_SLOTS = 1,
    parameter STACKED = 0   // for AES-128 encryption: no RAM, and `address` is the number of rounds left
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         rekey,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire         decrypt,
    input  wire [1:0]   key_size,
    input  wire [3:0]   key_slot,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [4:0]   key_index,
    input  wire [127:0] key_word,
    output wire         decrypting,
    output wire [1:0]   length,          // 1, 2 or 3 for 10, 12 or 14 rounds
    output reg          writing,
    output reg  [3:0]   write_address,   // must come back on `address` in the next cycle
    input  wire [3:0]   address,
    output wire [127:0] key,             // two cycles after `address`
    output wire [127:0] first_key
);
    localparam BITS = KEY_SLOTS > 1 ? 6 : 4;

    wire [127:0] stored;
    wire [7:0]   value;
    wire [3:0]   round;
    wire         busy, round_start;
    wire [1:0]   size = LONG_KEYS ? {key_size != 2'd0, !key_size[0]} : 2'd1;
    /* verilator lint_off UNUSEDSIGNAL */
    wire [7:0]   slot_address = {key_slot, address};
    wire [1:0]   slot_length;
    wire         direction;
    /* verilator lint_on UNUSEDSIGNAL */

    // With key slots the first key passes one more register, so key setup ends a cycle later.
    reg was_busy;
    always @(posedge clk) begin
        was_busy <= !rst && busy && KEY_SLOTS > 1;
        writing  <= !rst && (busy || was_busy);
    end

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_slot_settings #(.WIDTH(3), .SLOTS(KEY_SLOTS)) settings (
        .clk(clk), .rekey(rekey), .key_slot(key_slot), .given({decrypt, size}),
        .stored(), .current({direction, slot_length})
    );
    /* verilator lint_on PINCONNECTEMPTY */
    slicecrypt_register #(.WIDTH(128)) read (.clk(clk), .d(stored), .q(key));

    generate
        if (STACKED) begin : stacked
            // Round 0 pushes in every cycle, so that nothing of an older key stays below the new ones.
            reg flushing;
            always @(posedge clk) flushing <= busy && round == 4'd0;
            slicecrypt_key_stack stack (
                .clk(clk), .depth(address), .push(round_start || flushing), .value(value), .key(stored)
            );
        end else begin : addressed
            slicecrypt_key_ram #(.BY_ROWS(!LONG_KEYS), .BITS(BITS), .COPIES(DECRYPT ? 8 : 4)) ram (
                .clk(clk), .address(slot_address[BITS-1:0]), .round_start(round_start), .value(value), .key(stored)
            );
        end

        if (LONG_KEYS) begin : any_size
            assign length = slot_length;
            assign key_index[4:1] = 4'd0;
            /* verilator lint_off PINCONNECTEMPTY */
            slicecrypt_key_columns expansion (
                .clk(clk), .rst(rst), .start(rekey), .length(length), .upper_half(key_index[0]), .key(key_word),
                .busy(busy), .round(round), .count(), .round_start(round_start), .value(value)
            );
            /* verilator lint_on PINCONNECTEMPTY */
        end else begin : one_size
            assign length = 2'd1;
            assign key_index = 5'd0;
            slicecrypt_key_rows expansion (
                .clk(clk), .rst(rst), .start(rekey), .key(key_word),
                .busy(busy), .round(round), .round_start(round_start), .value(value)
            );
        end

        if (DECRYPT) begin : both
            wire [1:0] reverse = length & {2{direction}};
            wire [3:0] reversed;
            wire       first = write_address == 4'd0;

            slicecrypt_reverse_round order (.reverse(reverse), .round(round), .address(reversed));
            always @(posedge clk) write_address <= reversed;
            assign decrypting = direction;

            if (KEY_SLOTS > 1) begin : first_keys
                wire [127:0] of_slot;

                slicecrypt_key_ram #(.BY_ROWS(!LONG_KEYS), .BITS(2), .COPIES(8)) ram (
                    .clk(clk), .address(key_slot[1:0]), .round_start(round_start && first), .value(value),
                    .key(of_slot)
                );
                slicecrypt_register #(.WIDTH(128)) hold (.clk(clk), .d(of_slot), .q(first_key));
            end else begin : one_first_key
                reg shift;
                always @(posedge clk) shift <= writing && first;
                /* verilator lint_off PINCONNECTEMPTY */
                slicecrypt_key_shift #(.BY_ROWS(!LONG_KEYS)) register (
                    .clk(clk), .shift(shift), .value(value), .overflow(), .key(first_key)
                );
                /* verilator lint_on PINCONNECTEMPTY */
            end
        end else begin : encrypt_only
            always @(posedge clk) write_address <= round;
            assign decrypting = 1'b0;
            assign first_key = key_word;
            if (KEY_SLOTS > 1) begin : refused
                // There is no such module: its name is the message.
                slicecrypt_error_KEY_SLOTS_needs_DECRYPT see_the_parameters ();
            end
        end
    endgenerate
endmodule

`default_nettype wire
