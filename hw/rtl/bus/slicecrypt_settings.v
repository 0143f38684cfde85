// Judges the writes of keys, the IV, CONFIG and COMMAND, and knows when all settings are loaded.
// It takes a write in every cycle. The words themselves do not pass through it.
//
// A write is judged once, in cycle 1, against one `busy`. It is then refused, or nothing can undo it but a
// later write. A refused word changes nothing; a CONFIG that can't be served stops the data.
// A wipe is busy from the cycle after its command until the last secret is erased.
`default_nettype none

module slicecrypt_settings #(
    parameter [7:0] MODES     = 8'h07,
    parameter [0:0] DECRYPTS  = 1'b1,
    parameter [2:0] KEY_SIZES = 3'b001
) (
    input  wire       clk,
    input  wire       rst,
    // Cycle 0
    input  wire       valid,
    input  wire [4:0] address,     // 0 to 7 key, 8 to 11 IV, 12 CONFIG, 13 COMMAND, 16 to 23 tweak key
    // Cycle 1
    input  wire [7:0] low_byte,
    input  wire       busy,        // the engine holds data, or is wiping
    output wire       taken,       // a key word, an IV word or CONFIG
    output wire       configure,
    output wire       abort,       // also for a wipe
    // Cycle 2
    output reg        key_write,
    output reg        iv_write,
    output reg        tweak,       // the key word is the tweak key's
    output reg  [2:0] word,
    output reg        wipe,
    output reg        clear,
    output reg  [3:0] refusal,     // an error code, or 0
    output reg  [5:0] configuration,
    output reg        packet_mode, // its mode goes packet by packet
    output wire       has_iv,
    // Cycle 3
    output reg        configured,
    input  wire       iv_used      // the next message needs a new one
);
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    localparam [3:0] SIZES = {1'b0, KEY_SIZES};
    localparam [7:0] PAIRED = MODES & MODES_KEY_PAIR, CHAINED = MODES & MODES_CHAINED, BY_PACKET = MODES & ~MODES_ENDLESS;

    reg to_key, to_iv, to_config, to_command, to_nothing, to_tweak;
    reg [2:0] to_word;

    wire is_tweak = PAIRED != 0 && address[4:3] == 2'b10;

    always @(posedge clk) begin
        to_tweak <= is_tweak;
        to_word <= address[2:0];
        if (rst || !valid) begin
            to_key <= 1'b0;
            to_iv <= 1'b0;
            to_config <= 1'b0;
            to_command <= 1'b0;
            to_nothing <= 1'b0;
        end else begin
            to_key <= address[4:3] == 2'b00 || is_tweak;
            to_iv <= address[4:2] == {1'b0, REG_IV[3:2]};
            to_config <= address == {1'b0, REG_CONFIG[3:0]};
            to_command <= address == {1'b0, REG_COMMAND[3:0]};
            to_nothing <= address > {1'b0, REG_COMMAND[3:0]} && !is_tweak;
        end
    end

    reg supported, key_in_order, tweak_in_order, iv_in_order;
    reg [2:0] last_key_word, last_tweak_word;
    reg [1:0] last_iv_word;
    reg tweak_came_last;

    wire [2:0] new_mode = low_byte[CONFIG_MODE+:3];
    wire [1:0] new_size = low_byte[CONFIG_KEY_SIZE+:2];
    wire possible = MODES[new_mode] && SIZES[new_size] && low_byte[7:6] == 2'd0
        && (DECRYPTS || !low_byte[CONFIG_DECRYPT] || !MODES_INVERSE[new_mode]) && !(PAIRED[new_mode] && new_size == 2'd1);

    // The word that follows n, with no carry chain.
    function [2:0] after(input [2:0] n);
        after = n ^ {&n[1:0], n[0], 1'b1};
    endfunction

    wire key_follows = to_word == 3'd0 || to_tweak == tweak_came_last
        && (to_tweak ? tweak_in_order && to_word == after(last_tweak_word) : key_in_order && to_word == after(last_key_word));
    wire iv_follows = to_word[1:0] == 2'd0 || iv_in_order && to_word[1:0] == {^last_iv_word, !last_iv_word[0]};

    wire open = !busy && !wipe;
    wire setting = to_key || to_iv || to_config;
    wire wipes = to_command && low_byte[COMMAND_WIPE];

    wire takes_key = to_key && open && key_follows, takes_iv = to_iv && open && iv_follows;

    assign taken = setting && open;
    assign configure = to_config && open;
    assign abort = wipes || to_command && low_byte[COMMAND_ABORT];

    always @(posedge clk) begin
        key_write <= !rst && takes_key;
        iv_write <= !rst && takes_iv;
        tweak <= to_tweak;
        word <= to_word;
        wipe <= !rst && wipes;
        clear <= rst || to_command && low_byte[COMMAND_CLEAR];
        refusal <= rst ? 4'd0
            : to_nothing ? ERROR_ADDRESS
            : setting && !open ? ERROR_BUSY
            : to_config && !possible ? ERROR_UNSUPPORTED
            : to_key && !key_follows || to_iv && !iv_follows ? ERROR_ORDER : 4'd0;

        if (takes_key && !to_tweak) last_key_word <= to_word;
        if (takes_key && to_tweak) last_tweak_word <= to_word;
        if (takes_iv) last_iv_word <= to_word[1:0];
    end

    wire [2:0] mode = configuration[CONFIG_MODE+:3];
    wire [1:0] size = configuration[CONFIG_KEY_SIZE+:2];
    wire [2:0] last_word = {size != 2'd0, size != 2'd1, 1'b1};
    wire key_loaded = key_in_order && last_key_word == last_word;
    wire tweak_loaded = !PAIRED[mode] || tweak_in_order && last_tweak_word == last_word;
    // The modes that go packet by packet ask for their IV with each message.
    wire needs_iv = CHAINED[mode];

    assign has_iv = iv_in_order && last_iv_word == 2'd3;

    always @(posedge clk)
        if (rst || wipe) begin
            configuration <= 6'd0;
            packet_mode <= 1'b0;
            supported <= 1'b0;
            key_in_order <= 1'b0;
            tweak_in_order <= 1'b0;
            tweak_came_last <= 1'b0;
            iv_in_order <= 1'b0;
            configured <= 1'b0;
        end else begin
            if (configure) begin
                configuration <= low_byte[5:0];
                packet_mode <= BY_PACKET[new_mode];
                supported <= possible;
            end
            if (takes_key) begin
                tweak_came_last <= to_tweak;
                if (to_tweak) tweak_in_order <= 1'b1;
                else key_in_order <= 1'b1;
            end
            if (takes_iv) iv_in_order <= 1'b1;
            else if (abort || iv_used) iv_in_order <= 1'b0;

            configured <= supported && key_loaded && tweak_loaded && (has_iv || !needs_iv);
        end
endmodule

`default_nettype wire
