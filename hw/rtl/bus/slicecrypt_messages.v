// The packet engine under settings in place of descriptors, for slicecrypt_axis and slicecrypt_axil.
//
// In ECB, CBC and CTR it sends one endless descriptor once all settings are loaded, and ends it when one
// changes. In the other modes, and for the benchmark's packets, it sends a descriptor when it is told to.
`default_nettype none

module slicecrypt_messages #(
    parameter       CORE    = "ttable32",
    parameter       WIDTH   = 32,
    parameter [7:0] MODES   = 8'h07,
    parameter [0:0] PACKETS = 1'b0     // `send` is used
) (
    input  wire               clk,
    input  wire               rst,

    input  wire [  WIDTH-1:0] s_data,
    input  wire [WIDTH/8-1:0] s_keep,
    input  wire               s_last,
    input  wire               s_valid,
    output wire               s_ready,
    output reg                s_open,        // data may flow: `s_ready` is low only for lack of room
    input  wire               holding,       // data is on its way here or from here, so settings must wait
    output wire [  WIDTH-1:0] m_data,
    output wire [WIDTH/8-1:0] m_keep,
    output wire               m_last,
    output wire               m_valid,
    input  wire               m_ready,

    // Settings, as at slicecrypt_settings
    input  wire               set_valid,
    input  wire [        4:0] set_address,
    input  wire [       31:0] set_data,
    output wire               judged,        // three cycles after set_valid, when `configured` and `busy` show it
    output reg  [        3:0] refusal,       // with `judged`
    output reg                clear,
    output reg                aborted,
    output wire [        5:0] configuration,
    output wire               configured,
    output wire               has_iv,
    output reg                ready,
    output reg                busy,
    output wire               wiping,
    output reg  [        3:0] fault,         // an error code, for a cycle

    // Packets
    output wire               packet_mode,
    output reg                awaits_data,   // a packet has been sent, and has not ended
    input  wire [      287:0] fields,        // of their descriptor, but for the IV and the configuration
    input  wire [       15:0] number,        // of the benchmark's packet, or 0: it is added to the IV
    input  wire               send,
    input  wire               another,       // the same again, after this one
    input  wire               benchmark,     // it is the benchmark that sends them
    output reg                sent,
    output wire               finished,      // the last one has ended
    output reg  [        3:0] result,

    input  wire [        1:0] word_address,
    output reg  [       31:0] chain_word,    // these two a cycle later
    output reg  [       31:0] hash_word,
    output wire               core_keying,
    output wire               core_working
);
    `include "slicecrypt_catalogue.vh"
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    localparam [2:0] IDLE          = 3'd0;
    localparam [2:0] OFFER_ENDLESS = 3'd1;  // it lasts through key setup
    localparam [2:0] STARTING      = 3'd2;  // the descriptor is in the engine, which is busy with it
    localparam [2:0] ENDLESS       = 3'd3;
    localparam [2:0] OFFER_PACKET  = 3'd4;
    localparam [2:0] PACKET        = 3'd5;

    reg [2:0] state;
    reg [31:0] data_1, data_2, data_3, key_data;
    reg [2:0] word_3, key_word;
    reg [127:0] iv;
    reg write_3, tweak_3, key_valid, key_tweak, iv_new, iv_taken, in_frame, repeated, ends, sending, rekey, erase;
    reg [2:0] writes;    // one bit for each cycle since set_valid
    reg [2:0] settling;  // `configured` and the key slots do not yet show the last change

    wire taken, configure, abort, key_write, iv_write, tweak, wipe, engine_wiping, engine_busy, engine_ready;
    wire clears, iv_loaded, descriptor_ready, status_valid;
    wire [2:0] word;
    wire [3:0] block_fault, refuses;
    wire [127:0] chain, hash;
    /* verilator lint_off UNUSED */
    wire [7:0] status, status_id;
    /* verilator lint_on UNUSED */

    wire [2:0] mode = configuration[CONFIG_MODE+:3];
    wire in_packet = PACKETS && (state == OFFER_PACKET || state == PACKET);
    wire offering = state == OFFER_ENDLESS || PACKETS && state == OFFER_PACKET;
    wire started = offering && descriptor_ready;

    assign has_iv = iv_loaded || packet_mode && MODES_TEXT_STAYS[mode];  // a MAC has none
    assign finished = in_packet && status_valid && !status_id[0];
    assign wiping = wipe || engine_wiping;
    assign s_ready = s_open && engine_ready;
    assign judged = writes[2];

    slicecrypt_settings #(.MODES(MODES), .DECRYPTS(CORE_DECRYPTS), .KEY_SIZES(CORE_KEY_SIZES)) settings (
        .clk(clk), .rst(rst), .valid(set_valid), .address(set_address), .low_byte(data_1[7:0]),
        .busy(busy), .taken(taken), .configure(configure), .abort(abort),
        .key_write(key_write), .iv_write(iv_write), .tweak(tweak), .word(word), .wipe(wipe), .clear(clears),
        .refusal(refuses), .configuration(configuration), .packet_mode(packet_mode), .configured(configured),
        .has_iv(iv_loaded), .iv_used(sent)
    );

    always @(posedge clk)
        if (rst) begin
            state <= IDLE;
        end else if (PACKETS && sending) begin
            state <= OFFER_PACKET;
        end else if (ends) begin
            state <= IDLE;
        end else begin
            case (state)
                IDLE:          if (configured && !packet_mode && settling == 0) state <= OFFER_ENDLESS;
                OFFER_ENDLESS: if (started) state <= STARTING;
                STARTING:      if (!engine_busy) state <= ENDLESS;
                OFFER_PACKET:  if (started && !another) state <= PACKET;
                PACKET:        if (finished) state <= IDLE;
                default: ;
            endcase
        end

    always @(posedge clk) begin
        // An endless message ends with any change. Between packets the engine is idle, and keeps its message.
        // The benchmark leaves data behind, which it fed for a packet that never came.
        ends <= abort || configure || (taken || send) && !packet_mode || finished && repeated;
        repeated <= in_packet && (repeated || benchmark);
        sent <= started && in_packet;
        sending <= !rst && send;
        awaits_data <= !rst && (send || sending || in_packet && !ends);
        rekey <= configure;
        settling <= {settling[1:0], ends || taken};
        aborted <= rst || abort;
        erase <= engine_wiping;
        writes <= rst ? 3'd0 : {writes[1:0], set_valid};
        refusal <= rst ? 4'd0 : refuses;
        clear <= rst || clears;
        fault <= rst || aborted ? 4'd0
            : block_fault == RESULT_NULL_BYTE ? ERROR_NULL_BYTE
            : block_fault == RESULT_PARTIAL_BLOCK ? ERROR_PARTIAL_BLOCK
            : in_packet && status_valid && status[3:0] != RESULT_OK ? ERROR_PACKET : 4'd0;

        // No beat is taken between a write and its verdict, so `busy` is true when the write is judged.
        s_open <= !rst && !set_valid && !writes[0] && !send && !ends && (state == ENDLESS || in_packet && !finished);
        ready <= !rst && configured && (packet_mode || state == ENDLESS);
        if (rst || ends) in_frame <= 1'b0;
        else if (s_valid && s_ready) in_frame <= !s_last;
        busy <= !rst && (wiping || holding || send || sending
            || !ends && (in_packet || state == ENDLESS && (s_valid && s_ready || in_frame || engine_busy)));

        if (rst || send) result <= RESULT_OK;
        else if (wipe) result <= RESULT_OK;
        else if (in_packet && status_valid && result == RESULT_OK) result <= status[3:0];
    end

    // The words of keys and of the IV

    integer n;

    always @(posedge clk) begin
        data_1 <= set_data;
        data_2 <= data_1;
        data_3 <= data_2;
        write_3 <= !rst && key_write;
        tweak_3 <= tweak;
        word_3 <= word;

        // By now the endless message is over, so the key port is ready.
        key_data <= data_3;
        key_valid <= !rst && write_3;
        key_tweak <= tweak_3;
        key_word <= word_3;

        for (n = 0; n < 4; n = n + 1)
            if (erase) iv[32*n+:32] <= 32'd0;
            else if (iv_write && word[1:0] == n[1:0]) iv[32*n+:32] <= data_2;

        // The engine's chaining value is whole two cycles after it has taken the descriptor.
        iv_taken <= started && !iv_write;
        if (rst || erase) iv_new <= 1'b0;
        else if (iv_write) iv_new <= 1'b1;
        else if (iv_taken) iv_new <= 1'b0;
    end

    wire [31:0] of_iv, of_chain;

    slicecrypt_word_select iv_select (.block(iv), .index(word_address), .word(of_iv));
    slicecrypt_word_select chain_select (.block(chain), .index(word_address), .word(of_chain));

    always @(posedge clk) begin
        chain_word <= iv_new ? of_iv : of_chain;
        hash_word <= hash[32*word_address+:32];
    end

    reg [287:0] descriptor;
    wire [15:0] numbered;

    slicecrypt_stage #(.WIDTH(16), .REGISTERED(PACKETS)) numbering (.clk(clk), .d(iv[15:0] ^ number), .q(numbered));

    always @* begin
        descriptor = PACKETS ? fields : 288'd0;
        descriptor[DESCRIPTOR_IV+:128] = {iv[127:16], numbered};
        descriptor[DESCRIPTOR_MODE+:3] = mode;
        descriptor[DESCRIPTOR_DECRYPT] = configuration[CONFIG_DECRYPT];
        descriptor[DESCRIPTOR_ID] = PACKETS && another;
        descriptor[DESCRIPTOR_PADDED] = 1'b1;
        descriptor[DESCRIPTOR_ENDLESS] = !in_packet;
        descriptor[DESCRIPTOR_KEEP_IV] = !in_packet && !iv_new;
        if (!in_packet) descriptor[DESCRIPTOR_CARRY_ON] = 1'b0;
    end

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_packets #(
        .CORE(CORE), .STREAM_WIDTH(WIDTH), .KEY_SLOTS((MODES & MODES_KEY_PAIR) != 0 ? 2 : 1), .MODES({24'd0, MODES}),
        .END_FRAMES(0)
    ) engine (
        .aclk(clk), .aresetn(!rst),
        .s_key_tdata(key_data), .s_key_tdest({3'd0, key_tweak}), .s_key_tuser(key_word), .s_key_tlast(key_word[0]),
        .s_key_tvalid(key_valid), .s_key_tready(),
        .s_descriptor_tdata(descriptor), .s_descriptor_tvalid(offering), .s_descriptor_tready(descriptor_ready),
        .s_axis_tdata(s_data), .s_axis_tkeep(s_keep), .s_axis_tlast(s_last),
        .s_axis_tvalid(s_valid && s_open), .s_axis_tready(engine_ready),
        .m_axis_tdata(m_data), .m_axis_tkeep(m_keep), .m_axis_tlast(m_last), .m_axis_tuser(), .m_axis_tid(),
        .m_axis_tvalid(m_valid), .m_axis_tready(m_ready),
        .m_status_tdata(status), .m_status_tid(status_id), .m_status_tvalid(status_valid), .m_status_tready(1'b1),
        .cancel(ends), .wipe(wipe), .rekey(rekey), .wiping(engine_wiping), .busy(engine_busy),
        .block_fault(block_fault), .chain(chain), .hash(hash),
        .core_keying(core_keying), .core_working(core_working)
    );
    /* verilator lint_on PINCONNECTEMPTY */
endmodule

`default_nettype wire
