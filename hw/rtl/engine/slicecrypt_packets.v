// The packet engine: the modes of hw/modes.toml around any core. docs/packets.md has its ports.
//
//   s_descriptor -> decoder -> sequencer               s_key -> key slots -> key setup
//                                  | operation                                   |
//   s_axis --------------> collector, verdict -> issue -- block --> feeder -> core -- answer --+
//                                                | ^ |                                         v
//                                  chaining value <+ +-- mask, operation -----------------> finisher -> output
//                                        ^                                                   |  ^
//                                        +------------------ result -------------------------+--+-- hashes
//
// There is one operation for each block that a mode needs, also for those that carry no data. It waits in the
// finisher while its block is in the core, so one packet's first block can follow the last of the one before.
//
// Round a core that takes ten cycles or more for a block, the data moves in 32-bit words. Round a faster one
// it moves in whole blocks, at an operation a cycle.
`default_nettype none

module slicecrypt_packets #(
    parameter CORE         = "ttable32",
    parameter STREAM_WIDTH = 32,   // 32, 64 or 128
    parameter KEY_SLOTS    = 2,    // 1 to 16; XTS needs two
    parameter MODES        = 31,   // bit n builds mode n: 0 ECB, 1 CBC, 2 CTR, 3 GCM, 4 XTS, 5 CCM, 6 CMAC
    parameter END_FRAMES   = 1     // 0 for a sink with no tuser: a cancel sends no beat to end its frame
) (
    input  wire                      aclk,
    input  wire                      aresetn,

    input  wire [              31:0] s_key_tdata,
    input  wire [               3:0] s_key_tdest,    // the slot
    input  wire [               2:0] s_key_tuser,    // the word's number, from 0
    input  wire                      s_key_tlast,
    input  wire                      s_key_tvalid,
    output wire                      s_key_tready,

    input  wire [             287:0] s_descriptor_tdata,
    input  wire                      s_descriptor_tvalid,
    output wire                      s_descriptor_tready,

    input  wire [  STREAM_WIDTH-1:0] s_axis_tdata,
    input  wire [STREAM_WIDTH/8-1:0] s_axis_tkeep,
    input  wire                      s_axis_tlast,
    input  wire                      s_axis_tvalid,
    output wire                      s_axis_tready,

    output wire [  STREAM_WIDTH-1:0] m_axis_tdata,
    output wire [STREAM_WIDTH/8-1:0] m_axis_tkeep,
    output wire                      m_axis_tlast,
    output wire                      m_axis_tuser,   // with tlast: drop this packet
    output wire [               7:0] m_axis_tid,
    output wire                      m_axis_tvalid,
    input  wire                      m_axis_tready,

    output wire [               7:0] m_status_tdata,
    output wire [               7:0] m_status_tid,
    output wire                      m_status_tvalid,
    input  wire                      m_status_tready,

    input  wire                      cancel,         // drop all data; the keys stay
    input  wire                      wipe,           // cancel, and erase all keys and data
    input  wire                      rekey,          // expand the keys again, to measure it; only when idle
    output wire                      wiping,
    output wire                      busy,           // a packet or a block is inside
    output wire [               3:0] block_fault,    // for a cycle: an endless message's block is refused
    output wire [             127:0] chain,          // the two that a saved message needs, while not busy
    output wire [             127:0] hash,
    output wire                      core_keying,    // high for as many cycles as key setup takes
    output wire                      core_working    // the same for the latency of a lone block
);
    `include "slicecrypt_catalogue.vh"
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    /* verilator lint_off WIDTH */
    localparam [7:0] BUILT = MODES & 127;
    localparam [3:0] SLOT_MASK = (1 << log2_up(KEY_SLOTS)) - 1;
    /* verilator lint_on WIDTH */
    localparam [OP_BITS-1:0] USED = fields_of(BUILT);
    localparam [0:0] WORD_WIDE = CORE_BLOCK_CYCLES >= 10;
    localparam WIDTH = WORD_WIDE ? 32 : 128, BEAT_BYTES = STREAM_WIDTH / 8;
    localparam LINES = CORE_KEY_SLOTS < 1 << log2_up(KEY_SLOTS) ? CORE_KEY_SLOTS : 1 << log2_up(KEY_SLOTS);
    // The blocks that can wait before the core, or 0 for a register; and those from there to the output.
    localparam QUEUE = !WORD_WIDE ? 16 : CORE_BURSTS ? 4 : CORE_WIDTH == 128 ? 0
        : CORE_BLOCK_CYCLES < 128 / CORE_WIDTH + 12 ? 2 : 1;
    localparam [0:0] DIRECT = QUEUE == 0 && BUILT == 8'd1 << MODE_CTR;
    localparam ANSWER_BITS = QUEUE == 0 ? 32 : CORE_WIDTH;
    localparam DEPTH_BITS = log2_up(CORE_IN_FLIGHT + (!WORD_WIDE ? 14 : CORE_BURSTS ? 6 : 3));
    // GHASH's tables take long to fill, so they are for builds in which a change of key is slow anyway.
    localparam [0:0] HASH_TABLES = KEY_SLOTS == 1 || CORE_KEY_SLOTS == 1;

    generate
        if (STREAM_WIDTH != 32 && STREAM_WIDTH != 64 && STREAM_WIDTH != 128) begin : bad_width
            slicecrypt_error_STREAM_WIDTH_must_be_32_64_or_128 stop ();
        end
        if (!CORE_IS_AES) begin : bad_cipher
            slicecrypt_error_the_engine_takes_AES_cores_only stop ();
        end
        if (MODES < 1 || MODES > 127) begin : bad_modes
            slicecrypt_error_MODES_must_be_1_to_127 stop ();
        end
        if (KEY_SLOTS < ((BUILT & MODES_KEY_PAIR) != 0 ? 2 : 1) || KEY_SLOTS > 16) begin : bad_slots
            slicecrypt_error_KEY_SLOTS_must_be_1_to_16_and_XTS_needs_2 stop ();
        end
    endgenerate

    wire clk = aclk, rst = ~aresetn;
    wire [287:0] descriptor = s_descriptor_tdata;

    // Resets, cancels and the wipe

    wire flush, open, erase, reset_core, erasing, wipe_running, wipe_decrypt, finished;
    wire chain_in_use, core_at_rest, ending_frame;
    wire [6:0] erase_address;
    wire [3:0] wipe_slot;

    slicecrypt_flush flushing (
        .clk(clk), .rst(rst), .cancel(cancel), .wipe(wipe), .wiping(wiping), .wipe_running(wipe_running),
        .chain_in_use(chain_in_use), .core_in_use(!core_at_rest), .ending_frame(ending_frame), .flush(flush),
        .open(open), .erase(erase), .reset_core(reset_core)
    );

    slicecrypt_wiper #(
        .DECRYPTS(CORE_DECRYPTS), .LINES(LINES), .KEY_WORDS(8 << log2_up(KEY_SLOTS)),
        .BLOCKS((2 * CORE_IN_FLIGHT > 1 << DEPTH_BITS ? 2 * CORE_IN_FLIGHT : 1 << DEPTH_BITS) + (WORD_WIDE ? 1 : 8))
    ) wiper (
        .clk(clk), .rst(rst), .wipe(wipe), .wiping(wiping), .erasing(erasing), .address(erase_address),
        .running(wipe_running), .slot(wipe_slot), .decrypt(wipe_decrypt), .finished(finished)
    );

    // Descriptors become operations

    wire [KEY_SLOTS-1:0] filled, equal, usable;
    wire [2*KEY_SLOTS-1:0] sizes;
    wire [STEPS-1:0] plan;
    wire [OP_BITS-1:0] planned, judged, voided, op;
    wire [31:0] aad_total, text_total;
    wire [7:0] plan_mode;
    wire [3:0] written_slot, plan_refusal, refusal;
    wire key_written, plan_ready, plan_depends, plan_endless, plan_steals, plan_new_h, plan_long_aad, depends;
    wire plan_sends_text, between_packets, planned_valid, pass, ended, op_valid, reading, starts, ends;

    wire released = ends && op[OP_RELEASES];

    assign s_descriptor_tready = released && open && aresetn;

    // A key that is on offer goes ahead of the next descriptor, unless that one has already been planned.
    slicecrypt_decoder #(
        .MODES(BUILT), .DECRYPTS(CORE_DECRYPTS), .KEY_SIZES(CORE_KEY_SIZES), .KEY_SLOTS(KEY_SLOTS), .STEP_COUNT(STEPS)
    ) decoder (
        .clk(clk), .clear(flush), .wiping(wiping), .descriptor(descriptor),
        .valid(s_descriptor_tvalid && !s_key_tvalid || wiping), .taken(plan_ready && between_packets),
        .released(released), .rekey(rekey), .key_written(key_written), .written_slot(written_slot),
        .filled(filled), .sizes(sizes), .equal(equal), .usable(usable),
        .ready(plan_ready), .plan(plan), .mode(plan_mode), .refusal(plan_refusal), .depends(plan_depends),
        .endless(plan_endless), .steals(plan_steals), .sends_text(plan_sends_text), .new_h(plan_new_h),
        .aad_total(aad_total), .text_total(text_total), .long_aad(plan_long_aad)
    );

    slicecrypt_sequencer #(
        .MODES(BUILT), .DECRYPTS(CORE_DECRYPTS), .SLOT_MASK(SLOT_MASK), .WORD_WIDE(WORD_WIDE),
        .STEP_COUNT(STEPS), .OP_WIDTH(OP_BITS)
    ) sequencer (
        .clk(clk), .clear(flush), .descriptor(descriptor),
        .wiping(wiping), .wipe_slot(wipe_slot), .wipe_decrypt(wipe_decrypt),
        .plan_ready(plan_ready), .idle(between_packets), .plan(plan), .plan_mode(plan_mode),
        .plan_refusal(plan_refusal), .plan_depends(plan_depends), .plan_endless(plan_endless),
        .plan_steals(plan_steals), .plan_sends_text(plan_sends_text), .plan_new_h(plan_new_h), .plan_long_aad(plan_long_aad),
        .op(planned), .op_valid(planned_valid), .passed(pass), .refusal(refusal), .depends(depends), .cut_short(ended)
    );

    // Operations meet the data

    wire [WIDTH-1:0] text_word;
    wire [BEAT_BYTES-1:0] last_keep;
    wire [1:0] last_beat, word;
    wire holding, issue_ready, mismatch, had_last, is_empty, whole, has_hole, too_long, finishes, in_packet;

    slicecrypt_collector #(.STREAM(STREAM_WIDTH), .WIDTH(WIDTH), .WORD_WIDE(WORD_WIDE)) collector (
        .clk(clk), .clear(flush), .open(open && aresetn), .wiping(wiping),
        .s_data(s_axis_tdata), .s_keep(s_axis_tkeep), .s_last(s_axis_tlast),
        .s_valid(s_axis_tvalid), .s_ready(s_axis_tready), .holding(holding),
        .op_valid(planned_valid), .begins(planned[OP_BEGINS]), .takes(planned[OP_TAKES]),
        .last_input(planned[OP_LAST_INPUT]), .final_op(planned[OP_FINAL]), .padded(planned[OP_PADDED]),
        .endless(planned[OP_ENDLESS]), .bytes(planned[OP_BYTES+:4]), .next_ready(issue_ready), .pass(pass),
        .ended(ended), .last_beat(last_beat), .last_keep(last_keep), .mismatch(mismatch), .had_last(had_last),
        .is_empty(is_empty), .whole(whole), .has_hole(has_hole), .read_word(word), .text(text_word)
    );

    slicecrypt_verdict #(.MODES(BUILT), .WORD_WIDE(WORD_WIDE), .OP_WIDTH(OP_BITS)) verdict (
        .clk(clk), .clear(flush), .chain_lost(erase), .op(planned), .refusal(refusal), .depends(depends),
        .pass(pass), .in_packet(in_packet), .ended(ended), .is_empty(is_empty),
        .mismatch(mismatch), .had_last(had_last), .whole(whole), .has_hole(has_hole), .too_long(too_long),
        .judged(judged), .voided(voided), .finishes(finishes), .block_fault(block_fault)
    );

    wire [127:0] lengths;
    wire [31:0] text_blocks;

    generate
        if (USED[OP_COUNT_TEXT]) begin : with_lengths
            slicecrypt_gcm_lengths #(.WORD_WIDE(WORD_WIDE)) counters (
                .clk(clk), .offered(planned_valid), .free(issue_ready), .pass(pass),
                .load(planned[OP_LENGTHS_LOAD]), .saved(planned[OP_LENGTHS_SAVED]),
                .count_aad(planned[OP_COUNT_AAD]), .count_text(planned[OP_COUNT_TEXT]), .bytes(planned[OP_BYTES+:4]),
                .aad_before(descriptor[DESCRIPTOR_AAD_BEFORE+:32]),
                .text_before(descriptor[DESCRIPTOR_TEXT_BEFORE+:32]),
                .too_long(too_long), .text_blocks(text_blocks), .block(lengths)
            );
        end else begin : no_lengths
            assign {too_long, text_blocks, lengths} = 0;
        end
    endgenerate

    // The core's block, the mask for its answer, and the next chaining value

    wire [WIDTH-1:0] held_word, text, extra, chain_word, mask, core_word, result;
    wire [127:0] mac;
    wire [BEAT_BYTES-1:0] issue_keep;
    wire [3:0] count_bytes;
    wire [1:0] issue_beat;
    wire finisher_room, quiet, core_room, key_granted, key_missed, to_finisher, chain_due, returning, push;
    reg [7:0] id;

    always @(posedge clk) if (starts && op[OP_BEGINS]) id <= descriptor[DESCRIPTOR_ID+:8];

    slicecrypt_issue #(
        .MODES(BUILT), .STREAM(STREAM_WIDTH), .WIDTH(WIDTH), .OP_WIDTH(OP_BITS),
        .LATE_PUSH(QUEUE != 0 || USED[OP_CORE_FEEDBACK])
    ) issue (
        .clk(clk), .clear(flush), .pass(pass), .next_ready(issue_ready), .next_op(judged), .next_voided(voided),
        .next_finishes(finishes), .next_last_beat(last_beat), .next_last_keep(last_keep), .op(op), .op_valid(op_valid),
        .finisher_room(finisher_room), .quiet(quiet), .core_room(core_room), .key_granted(key_granted),
        .key_missed(key_missed), .reading(reading), .word(word), .starts(starts), .ends(ends), .text_word(text_word), .held_word(held_word),
        .count_bytes(count_bytes), .blocks(text_blocks), .to_finisher(to_finisher), .result_beat(issue_beat),
        .result_keep(issue_keep), .chain_due(chain_due), .text(text), .extra(extra), .chain(chain_word), .mask(mask),
        .chain_end({chain[95:80], chain[47:32]}), .push(push), .core_word(core_word)
    );

    slicecrypt_operands #(.MODES(BUILT), .WIDTH(WIDTH), .OP_WIDTH(OP_BITS)) operands (
        .clk(clk), .op(op), .descriptor(descriptor), .begins(starts && op[OP_BEGINS]), .word(word),
        .lengths(lengths), .aad_total(aad_total), .text_total(text_total), .mac(mac),
        .count_bytes(count_bytes), .extra(extra)
    );

    slicecrypt_chain #(.MODES(BUILT), .WIDTH(WIDTH), .OP_WIDTH(OP_BITS)) chaining (
        .clk(clk), .erase(erase), .op(op), .starts(starts), .ends(ends), .reading(reading),
        .returning(returning && chain_due), .extra(extra), .text(text), .result(result), .word(chain_word), .value(chain)
    );

    // The core. Keys come in between packets, while it is at rest.

    wire [ANSWER_BITS-1:0] answer;
    wire answer_valid;
    reg takes_keys;

    assign s_key_tready = takes_keys && !plan_ready && aresetn;

    always @(posedge clk)
        takes_keys <= !rst && !wipe && !wiping
            && (flush || !plan_ready && between_packets && !planned_valid && !op_valid && core_at_rest);

    slicecrypt_keyed_core #(
        .CORE(CORE), .CORE_BITS(CORE_WIDTH), .WIDTH(WIDTH), .KEY_SLOTS(KEY_SLOTS), .LINES(LINES), .QUEUE(QUEUE),
        .DIRECT(DIRECT), .ANSWER(ANSWER_BITS), .PAIRS(USED[OP_KEY_PARTNER]), .FEEDBACK(USED[OP_CORE_FEEDBACK])
    ) core (
        .clk(clk), .rst(rst), .flush(flush), .reset_core(reset_core), .rekey(rekey),
        .wiping(wiping), .erasing(erasing), .erase_address(erase_address),
        .key_write(s_key_tvalid && s_key_tready), .key_slot(s_key_tdest), .key_word(s_key_tuser),
        .key_last(s_key_tlast), .key_data(s_key_tdata), .key_written(key_written), .written_slot(written_slot),
        .filled(filled), .sizes(sizes), .equal(equal), .usable(usable),
        .slot(op[OP_SLOT+:4]), .inverse(op[OP_INVERSE]), .want_key(op_valid && op[OP_KEY]), .key_granted(key_granted),
        .key_missed(key_missed), .room(core_room), .claim(starts && op[OP_CORE]), .feedback(op[OP_CORE_FEEDBACK]), .chained(op[OP_CORE_CHAINED]),
        .want_room(op_valid && op[OP_CORE] && finisher_room && !reading), .chain(chain),
        .push(push), .word(core_word), .answer_valid(answer_valid), .answer(answer), .at_rest(core_at_rest),
        .keying(core_keying), .working(core_working)
    );

    // Results

    wire [FINISH_BITS-1:0] hash_op, result_op;
    wire [WIDTH-1:0] hashed, ghash;
    wire [BEAT_BYTES-1:0] result_keep;
    wire [7:0] result_id;
    wire [1:0] hash_word, ghash_word, result_word, result_beat;
    wire hash_room, hash_idle, hash_claim, key_claim, clear_claim, read_claim, hash_ends;
    wire advance, result_valid, result_ends, bad_tag, result_room, output_busy;

    slicecrypt_finisher #(
        .MODES(BUILT), .STREAM(STREAM_WIDTH), .WIDTH(WIDTH), .CORE_BITS(ANSWER_BITS), .DEPTH_BITS(DEPTH_BITS),
        .HASH_LAG(WORD_WIDE ? 0 : HASH_TABLES ? 2 : 1), .OP_WIDTH(FINISH_BITS)
    ) finisher (
        .clk(clk), .clear(flush), .issuing(to_finisher), .issue_word(word), .issue_ends(ends),
        .issue_op(op[FINISH_BITS-1:0]), .issue_beat(issue_beat), .issue_keep(issue_keep), .issue_id(id),
        .mask_in(mask), .room(finisher_room), .quiet(quiet), .answer_valid(answer_valid), .answer_in(answer),
        .hash_room(hash_room), .hash_idle(hash_idle), .hash_claim(hash_claim), .key_claim(key_claim),
        .clear_claim(clear_claim), .read_claim(read_claim),
        .hash_op(hash_op), .hash_word(hash_word), .hash_ends(hash_ends), .hashed(hashed),
        .ghash_word(ghash_word), .ghash(ghash), .output_room(result_room), .advance(advance), .returning(returning),
        .valid(result_valid), .word(result_word), .ends(result_ends), .op(result_op), .last_beat(result_beat),
        .last_keep(result_keep), .id(result_id), .result(result), .bad_tag(bad_tag), .finished(finished)
    );

    slicecrypt_hashes #(
        .MODES(BUILT), .WIDTH(WIDTH), .CYCLES(CORE_BLOCK_CYCLES), .TABLES(HASH_TABLES), .OP_WIDTH(FINISH_BITS)
    ) hashes (
        .clk(clk), .clear(flush), .erase(erase), .room(hash_room), .idle(hash_idle), .claim(hash_claim),
        .key_claim(key_claim), .clear_claim(clear_claim), .read_claim(read_claim),
        .op(hash_op), .index(hash_word), .ends(hash_ends), .word(hashed), .advance(advance), .read_index(ghash_word),
        .ghash(ghash), .mac(mac), .hash(hash)
    );

    generate
        if (USED[OP_HOLD]) begin : with_stealing
            slicecrypt_block_buffer #(.IN(WIDTH), .OUT(WIDTH), .BITS(4)) held (
                .clk(clk), .write(hash_op[OP_HOLD]), .write_data(hashed), .read_data(held_word),
                .write_address({3'd0, hash_op[OP_HOLD_TWEAK]} << log2_up(128 / WIDTH) | {2'd0, hash_word}),
                .read_address({3'd0, op[OP_TEXT_TWEAK]} << log2_up(128 / WIDTH) | {2'd0, word})
            );
        end else begin : no_stealing
            assign held_word = {WIDTH{1'b0}};
        end
    endgenerate

    slicecrypt_results #(
        .STREAM(STREAM_WIDTH), .WIDTH(WIDTH), .END_FRAMES(END_FRAMES != 0), .OP_WIDTH(FINISH_BITS)
    ) results (
        .clk(clk), .rst(rst), .withdraw(cancel || wipe), .flush(flush), .closed(!open),
        .ending_frame(ending_frame), .busy(output_busy),
        .room(result_room), .advance(advance), .valid(result_valid), .word(result_word),
        .ends(result_ends), .op(result_op), .last_beat(result_beat), .last_keep(result_keep), .id(result_id),
        .result(result), .bad_tag(bad_tag),
        .m_data(m_axis_tdata), .m_keep(m_axis_tkeep), .m_last(m_axis_tlast), .m_failed(m_axis_tuser),
        .m_id(m_axis_tid), .m_valid(m_axis_tvalid), .m_ready(m_axis_tready),
        .m_status(m_status_tdata[3:0]), .m_status_valid(m_status_tvalid), .m_status_ready(m_status_tready)
    );

    assign m_status_tdata[7:4] = 4'd0;
    assign m_status_tid = m_axis_tid;

    // An endless message that only waits for data is not busy.
    reg was_busy;

    assign chain_in_use = in_packet || op_valid && (op[OP_TAKES] || op[OP_TURN] && !ends) || !quiet;
    assign busy = holding || was_busy || m_axis_tvalid;

    always @(posedge clk)
        was_busy <= open && (holding || planned_valid && !planned[OP_ENDLESS] || op_valid
                             || !core_at_rest || !quiet || output_busy || in_packet);
endmodule

`default_nettype wire
