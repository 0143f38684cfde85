// The packet engine: ECB, CBC, CTR, GCM and XTS around any core. docs/packets.md has its ports.
//
//   s_descriptor -> decoder -> sequencer -> issue        s_key -> key slots
//                                             |                       |
//   s_axis -> upsizer -> text -+---------> (block) -> feeder -> core -+-> answers --+
//                              |              |                                    (+) -> output queue -> m_axis
//                      chain --+---------> (mask, operation) -> sideband FIFO ------+          |
//                                                                                 GHASH     m_status
//
// The sequencer makes one operation for each block that a mode needs, also for those that carry no data.
// The operation waits in the sideband FIFO while its block is in the core, and says what to do with the
// answer. So one packet's first block can follow the last block of the one before.
`default_nettype none

module slicecrypt_packets #(
    parameter CORE         = "ttable32",
    parameter STREAM_WIDTH = 32,   // 32, 64 or 128
    parameter KEY_SLOTS    = 2,    // 1 to 16; XTS needs two
    parameter MODES        = 31    // bit n builds mode n: 0 ECB, 1 CBC, 2 CTR, 3 GCM, 4 XTS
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
    output wire                      busy,           // a block is inside
    output wire [               3:0] block_fault,    // for a cycle: an endless message's block is refused
    output wire [             127:0] chain,          // the two that a saved message needs, while not busy
    output wire [             127:0] hash,
    output wire                      core_keying,    // high for as many cycles as key setup takes
    output wire                      core_working    // the same for the latency of a lone block
);
    `include "slicecrypt_catalogue.vh"
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_registers.vh"
    `include "slicecrypt_steps.vh"

    /* verilator lint_off WIDTH */
    localparam [4:0] BUILT = MODES;
    /* verilator lint_on WIDTH */
    localparam [0:0] TEXT_MODES = BUILT[MODE_ECB] || BUILT[MODE_CBC] || BUILT[MODE_XTS];  // text meets the core
    localparam BEATS = 128 / STREAM_WIDTH, WORDS = 128 / CORE_WIDTH;
    // Room for the core's blocks, for those on their way to and from it, and for operations without a block.
    localparam FIFO_BITS = log2_up(CORE_IN_FLIGHT + 11);

    generate
        if (STREAM_WIDTH != 32 && STREAM_WIDTH != 64 && STREAM_WIDTH != 128) begin : bad_width
            slicecrypt_error_STREAM_WIDTH_must_be_32_64_or_128 stop ();
        end
        if (!CORE_IS_AES) begin : bad_cipher
            slicecrypt_error_the_engine_takes_AES_cores_only stop ();
        end
        if (MODES < 1 || MODES > 31) begin : bad_modes
            slicecrypt_error_MODES_must_be_1_to_31 stop ();
        end
        if (KEY_SLOTS < (BUILT[MODE_XTS] ? 2 : 1) || KEY_SLOTS > 16) begin : bad_slots
            slicecrypt_error_KEY_SLOTS_must_be_1_to_16_and_XTS_needs_2 stop ();
        end
    endgenerate

    wire clk = aclk, rst = ~aresetn;
    wire [287:0] descriptor = s_descriptor_tdata;

    // `flush` empties everything but the keys. It lasts until the core has stopped, and through a wipe.
    reg flush, cancelled;
    reg open;  // its opposite, for the ports
    wire scrub;

    always @(posedge clk) begin
        cancelled <= rst || cancel;
        flush <= rst || cancel || cancelled || wipe || wiping;
        open <= !(rst || cancel || cancelled || wipe || wiping);
    end

    // Descriptors become operations

    wire [KEY_SLOTS-1:0] filled, equal;
    wire [2*KEY_SLOTS-1:0] sizes;
    wire [STEPS-1:1] plan;
    wire [OP_BITS-1:0] next_op;
    /* verilator lint_off UNUSED */
    wire [OP_BITS-1:0] op;
    /* verilator lint_on UNUSED */
    wire [4:0] plan_mode;
    wire [3:0] first_slot, written_slot, refusal;
    wire key_written, first_decrypt, plan_ready, subkey, between_packets, cut_short;
    wire next_valid, next_ready, op_valid, fire, serve;

    assign s_descriptor_tready = fire && op[OP_START] && open;

    // A key that is on offer goes ahead of the next descriptor, unless that one has already been planned.
    slicecrypt_decoder #(
        .MODES(BUILT), .DECRYPTS(CORE_DECRYPTS), .KEY_SIZES(CORE_KEY_SIZES), .KEY_SLOTS(KEY_SLOTS)
    ) decoder (
        .clk(clk), .clear(flush), .descriptor(descriptor), .valid(s_descriptor_tvalid && !s_key_tvalid),
        .taken(fire && op[OP_START]), .key_written(key_written), .written_slot(written_slot),
        .filled(filled), .sizes(sizes), .equal(equal),
        .first_slot(first_slot), .first_decrypt(first_decrypt),
        .ready(plan_ready), .plan(plan), .mode(plan_mode), .subkey(subkey), .refusal(refusal)
    );

    slicecrypt_sequencer #(.MODES(BUILT), .DECRYPTS(CORE_DECRYPTS)) sequencer (
        .clk(clk), .clear(flush), .descriptor(descriptor), .plan_ready(plan_ready), .plan(plan),
        .plan_mode(plan_mode), .subkey(subkey), .refusal(refusal), .cut_short(cut_short), .idle(between_packets),
        .op(next_op), .op_valid(next_valid), .op_ready(next_ready)
    );

    // Operations meet the data

    wire [127:0] in_block;
    wire [15:0] in_keep, use_held, finish_keep;
    wire [BEATS-1:0] lanes_wanted, lanes_unwanted;
    wire [FINISH_BITS-1:0] finish_op;
    wire [2:0] chain_source;
    wire in_last, in_whole, in_tidy, in_valid, in_coming, in_ready, upsizer_ready, holding;
    wire finisher_room, core_room, keyed, chain_busy, quiet, too_long, chain_load, issued, mismatch;
    reg [1:0] wanted_data_key;  // in the last two cycles

    assign s_axis_tready = upsizer_ready && open;

    slicecrypt_upsizer #(.NARROW(STREAM_WIDTH), .WIDE(128)) upsizer (
        .clk(clk), .clear(flush), .erase(scrub),
        .s_data(s_axis_tdata), .s_keep(s_axis_tkeep), .s_last(s_axis_tlast),
        .s_valid(s_axis_tvalid), .s_ready(upsizer_ready), .wanted(lanes_wanted), .unwanted(lanes_unwanted),
        .m_data(in_block), .m_keep(in_keep), .m_last(in_last), .m_whole(in_whole), .m_tidy(in_tidy),
        .m_valid(in_valid), .m_coming(in_coming), .m_ready(in_ready), .holding(holding)
    );

    slicecrypt_issue #(.LANES(BEATS), .ENDLESS(BUILT[MODE_CTR:MODE_ECB] != 0)) issue (
        .clk(clk), .clear(flush), .next_op(next_op), .next_valid(next_valid), .next_ready(next_ready),
        .cut_short(cut_short), .op(op), .op_valid(op_valid), .fire(fire), .serve(serve),
        .in_valid(in_valid), .in_coming(in_coming), .in_ready(in_ready), .in_keep(in_keep), .in_last(in_last),
        .in_whole(in_whole), .in_tidy(in_tidy), .lanes_wanted(lanes_wanted), .lanes_unwanted(lanes_unwanted),
        .use_held(use_held), .room(finisher_room), .core_room(core_room),
        .first_key(keyed && !wanted_data_key[1]), .data_key(keyed && wanted_data_key[1]),
        .chain_busy(chain_busy), .quiet(quiet), .too_long(too_long), .chain_source(chain_source),
        .chain_load(chain_load), .issued(issued), .finish_op(finish_op), .finish_keep(finish_keep), .mismatch(mismatch),
        .block_fault(block_fault)
    );

    // The core's block, and the mask for its answer

    wire [127:0] text, held, chaining_value, running_hash, lengths;
    wire [31:0] text_blocks;
    wire [CORE_WIDTH-1:0] answer;
    wire [WORDS-1:0] answer_word, capture;

    genvar n;
    generate
        for (n = 0; n < 16; n = n + 1) begin : text_byte
            assign text[120-8*n+:8] = BUILT[MODE_XTS] && use_held[n] ? held[120-8*n+:8] : in_block[8*n+:8];
        end
    endgenerate

    wire [127:0] iv = swap_bytes(descriptor[DESCRIPTOR_IV+:128]);
    wire is_nonce = BUILT[MODE_GCM] && plan_mode[MODE_GCM] && !op[OP_RESUME];

    slicecrypt_chain #(.MODES(BUILT), .DECRYPTS(CORE_DECRYPTS), .WIDTH(CORE_WIDTH)) chaining (
        .clk(clk), .erase(scrub), .source(chain_source),
        .write(chain_load || serve && op[OP_CHAIN_WRITE]), .capture(capture & {WORDS{TEXT_MODES}}),
        .iv(iv), .is_nonce(is_nonce), .answer(answer), .text(text), .hash(running_hash),
        .value(chaining_value)
    );

    wire [31:0] counter = chaining_value[31:0] + text_blocks + 32'd1;
    wire [127:0] counter_block = {chaining_value[127:32], op[OP_CORE_COUNTER] ? counter : chaining_value[31:0]};
    wire [127:0] chain_term = op[OP_CORE_CHAIN] ? counter_block : 128'd0;
    wire [127:0] core_block = TEXT_MODES ? chain_term ^ text & {128{op[OP_CORE_TEXT]}} : chain_term;
    wire [127:0] mask = text & {128{op[OP_MASK_TEXT]}} | chaining_value & {128{TEXT_MODES && op[OP_MASK_CHAIN]}}
        | lengths & {128{op[OP_MASK_LENGTHS]}};

    assign chain = swap_bytes(chaining_value);
    assign hash = swap_bytes(running_hash);

    // The core. It is asked for the next descriptor's key ahead of time, and for XTS's data key in its turn.

    wire answer_ends, drained;
    wire waiting_for_key = op_valid && op[OP_NEEDS_KEY];
    wire for_data_key = BUILT[MODE_XTS] && waiting_for_key && !op[OP_START];
    reg at_rest;

    assign s_key_tready = at_rest && !plan_ready && !op_valid && !wiping;

    always @(posedge clk) begin
        wanted_data_key <= {wanted_data_key[0], for_data_key};
        at_rest <= !rst && (flush || between_packets && !op_valid && drained);
    end

    slicecrypt_keyed_core #(
        .CORE(CORE), .KEY_SLOTS(KEY_SLOTS), .PAIRS(BUILT[MODE_XTS]), .CBC(BUILT[MODE_CBC]),
        .WIDTH(CORE_WIDTH), .FIFO_BITS(FIFO_BITS)
    ) core (
        .clk(clk), .rst(rst), .flush(flush), .rekey(rekey), .wipe(wipe), .wiping(wiping), .scrub(scrub),
        .key_write(s_key_tvalid && s_key_tready), .key_slot(s_key_tdest), .key_word(s_key_tuser),
        .key_last(s_key_tlast), .key_data({s_key_tdata[7:0], s_key_tdata[15:8], s_key_tdata[23:16], s_key_tdata[31:24]}),
        .key_written(key_written), .written_slot(written_slot),
        .filled(filled), .sizes(sizes), .equal(equal),
        .want((for_data_key || s_descriptor_tvalid) && !(fire && op[OP_NEEDS_KEY])),
        .want_slot(for_data_key ? op[OP_SLOT+:4] : first_slot),
        .want_decrypt(for_data_key ? op[OP_DECRYPT] : first_decrypt), .waiting(waiting_for_key), .keyed(keyed),
        .pushing(fire && op[OP_ANSWERED]), .push(serve && op[OP_ANSWERED]),
        .room(core_room), .block(core_block), .block_slot(op[OP_SLOT+:4]),
        .feedback(TEXT_MODES && op[OP_FEEDBACK]), .cbc(op[OP_CBC]), .chain(chaining_value),
        .answer(answer), .answer_word(answer_word), .answer_ends(answer_ends), .capture(capture),
        .chain_busy(chain_busy), .drained(drained), .keying(core_keying), .working(core_working)
    );

    // Results

    /* verilator lint_off UNUSED */
    wire [127:0] result, hash_block;
    wire hash_clear, hash_subkey, hash_add, hash_finish;
    /* verilator lint_on UNUSED */
    wire [127:0] out_data;
    wire [15:0] out_keep;
    wire [7:0] out_id;
    wire [3:0] status;
    wire hash_ready, out_room, out_push, out_last, commit, reports, queue_empty;

    slicecrypt_finisher #(.WIDTH(CORE_WIDTH), .DEPTH_BITS(FIFO_BITS), .GCM(BUILT[MODE_GCM])) finisher (
        .clk(clk), .clear(flush), .scrub(scrub),
        .fire(fire), .mask_in(mask), .issued(issued), .op_in(finish_op), .keep_in(finish_keep),
        .mismatch(mismatch), .room(finisher_room), .quiet(quiet), .held(held),
        .answer_word(answer_word), .answer_ends(answer_ends), .answer_in(answer),
        .hash_ready(hash_ready), .hash_clear(hash_clear), .hash_subkey(hash_subkey), .hash_add(hash_add),
        .hash_finish(hash_finish), .result(result), .hash_block(hash_block), .hash(running_hash),
        .out_room(out_room), .out_push(out_push), .out_data(out_data), .out_keep(out_keep), .out_last(out_last),
        .out_id(out_id), .commit(commit), .reports(reports), .status(status)
    );

    generate
        if (BUILT[MODE_GCM]) begin : gcm
            slicecrypt_gcm_lengths counters (
                .clk(clk), .load(chain_load), .resume(op[OP_RESUME]),
                .aad_before(descriptor[DESCRIPTOR_AAD_BEFORE+:32]),
                .text_before(descriptor[DESCRIPTOR_TEXT_BEFORE+:32]),
                .fire(fire), .count_aad(op[OP_COUNT_AAD]), .count_text(op[OP_COUNT_TEXT]),
                .ends_aad(op[OP_AAD_TAIL]), .ends_text(op[OP_TEXT_TAIL]), .bytes(op[OP_BYTES+:4]),
                .too_long(too_long), .text_blocks(text_blocks), .block(lengths)
            );

            // Tables take long to fill, so they are for builds in which a change of key is slow anyway.
            slicecrypt_ghash #(
                .CYCLES(CORE_BLOCK_CYCLES > BEATS ? CORE_BLOCK_CYCLES : BEATS),
                .TABLES(KEY_SLOTS == 1 || CORE_KEY_SLOTS == 1)
            ) ghash (
                .clk(clk), .rst(flush), .erase(scrub), .scrub(scrub), .ready(hash_ready),
                .clear(hash_clear), .load(hash_subkey), .add(hash_add), .finish(hash_finish),
                .subkey(result), .block(hash_block), .hash(running_hash)
            );
        end else begin : no_gcm
            assign too_long = 1'b0;
            assign text_blocks = 32'd0;
            assign lengths = 128'd0;
            assign hash_ready = 1'b1;
            assign running_hash = 128'd0;
        end
    endgenerate

    wire out_valid, status_valid;

    slicecrypt_output_queue #(.WIDTH(STREAM_WIDTH)) queue (
        .clk(clk), .clear(flush), .scrub(scrub), .room(out_room), .empty(queue_empty),
        .push(out_push), .data(swap_bytes(out_data)), .keep(out_keep), .last(out_last), .id(out_id),
        .commit(commit), .reports(reports), .status(status),
        .m_data(m_axis_tdata), .m_keep(m_axis_tkeep), .m_last(m_axis_tlast), .m_failed(m_axis_tuser),
        .m_id(m_axis_tid), .m_valid(out_valid), .m_ready(m_axis_tready),
        .m_status(m_status_tdata[3:0]), .m_status_id(m_status_tid),
        .m_status_valid(status_valid), .m_status_ready(m_status_tready)
    );

    assign m_axis_tvalid = out_valid && open;
    assign m_status_tdata[7:4] = 4'd0;
    assign m_status_tvalid = status_valid && open;
    assign busy = holding || issued || !quiet || !queue_empty;
endmodule

`default_nettype wire
