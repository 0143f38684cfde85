// A core with its keys: the slots, key setup on demand, the feeder, and the wipe of them all.
`default_nettype none

module slicecrypt_keyed_core #(
    parameter       CORE      = "ttable32",
    parameter       KEY_SLOTS = 2,
    parameter [0:0] PAIRS     = 1'b1,  // compare the keys of each pair of slots
    parameter [0:0] CBC       = 1'b1,
    parameter       WIDTH     = 32,    // of CORE
    parameter       FIFO_BITS = 4      // of the deepest FIFO that a wipe must overwrite
) (
    input  wire                   clk,
    input  wire                   rst,
    input  wire                   flush,          // drop the blocks in the core
    input  wire                   rekey,
    input  wire                   wipe,
    output wire                   wiping,
    output wire                   scrub,
    // Keys in, while the core is drained
    input  wire                   key_write,
    input  wire [            3:0] key_slot,
    input  wire [            2:0] key_word,
    input  wire                   key_last,
    input  wire [           31:0] key_data,
    output reg                    key_written,    // `filled`, `sizes` and `equal` change in the next cycle
    output wire [            3:0] written_slot,
    output wire [  KEY_SLOTS-1:0] filled,
    output wire [2*KEY_SLOTS-1:0] sizes,
    output wire [  KEY_SLOTS-1:0] equal,
    // The key for the next blocks
    input  wire                   want,
    input  wire [            3:0] want_slot,
    input  wire                   want_decrypt,
    input  wire                   waiting,        // for that key, so the core may be changed over
    output wire                   keyed,          // two cycles after `want`, at the earliest
    // Blocks, as at slicecrypt_feeder
    input  wire                   pushing,
    input  wire                   push,
    output wire                   room,
    input  wire [          127:0] block,
    input  wire [            3:0] block_slot,
    input  wire                   feedback,
    input  wire                   cbc,
    input  wire [          127:0] chain,
    output wire [      WIDTH-1:0] answer,
    output wire [  128/WIDTH-1:0] answer_word,
    output wire                   answer_ends,
    output wire [  128/WIDTH-1:0] capture,
    output wire                   chain_busy,
    output wire                   drained,
    output wire                   keying,
    output wire                   working
);
    `include "slicecrypt_catalogue.vh"
    `include "slicecrypt_functions.vh"

    localparam SLOT_BITS = log2_up(KEY_SLOTS);
    localparam LINES = CORE_KEY_SLOTS < 1 << SLOT_BITS ? CORE_KEY_SLOTS : 1 << SLOT_BITS;
    localparam [0:0] MIXES = CORE_MIXES_SLOTS && LINES == 1 << SLOT_BITS;
    localparam [1:0] LARGEST = CORE_KEY_SIZES[2] ? 2'd2 : {1'b0, CORE_KEY_SIZES[1]};
    localparam WIPE_BITS = FIFO_BITS > SLOT_BITS + 2 ? FIFO_BITS + 1 : SLOT_BITS + 3;

    wire erasing, wiper_want, wiper_decrypt, wiper_push, wiper_reset;
    wire [3:0] wiper_slot;
    wire [WIPE_BITS-1:0] wiper_count;

    slicecrypt_wiper #(
        .DECRYPTS(CORE_DECRYPTS), .LINES(LINES), .COUNT_BITS(WIPE_BITS), .BLOCKS(2 * CORE_IN_FLIGHT)
    ) wiper (
        .clk(clk), .rst(rst), .wipe(wipe), .wiping(wiping), .erasing(erasing), .count(wiper_count),
        .want(wiper_want), .slot(wiper_slot), .decrypt(wiper_decrypt), .keyed(keyed),
        .push(wiper_push), .room(room), .drained(drained), .scrub(scrub), .reset_core(wiper_reset)
    );

    // Keys

    reg [31:0] data;
    reg [3:0] slot;
    reg [2:0] word;
    reg last, erased;

    assign written_slot = slot;

    always @(posedge clk) begin
        key_written <= !rst && key_write && {28'd0, key_slot} < KEY_SLOTS;
        erased <= erasing;
        data <= wiping ? 32'd0 : key_data;
        /* verilator lint_off WIDTH */
        {slot, word} <= wiping ? wiper_count : {key_slot, key_word};
        /* verilator lint_on WIDTH */
        last <= key_last;
    end

    slicecrypt_key_slots #(.SLOTS(KEY_SLOTS), .COMPARE(PAIRS)) slots (
        .clk(clk), .forget(rst || wiping), .write(key_written), .erase(erased),
        .slot(slot), .word(word), .last(last), .data(data), .filled(filled), .sizes(sizes), .equal(equal)
    );

    wire [4:0] key_index;
    wire [WIDTH-1:0] core_key;
    wire [3:0] read_slot;

    slicecrypt_key_store #(.WIDTH(WIDTH), .SLOTS(KEY_SLOTS), .LONG_KEYS(LARGEST != 0)) store (
        .clk(clk), .write(key_written || erased), .write_slot(slot), .write_word(word), .data(data),
        .read_slot(read_slot), .key_index(key_index), .key_word(core_key)
    );

    // Key setup

    reg reset_core, wish, wish_decrypt;
    reg [3:0] wish_slot;
    wire core_rekey, core_decrypt, in_valid, in_ready, out_valid, setting_up;
    wire [1:0] core_key_size;
    wire [3:0] line, in_slot;
    wire [WIDTH-1:0] in_data;

    /* verilator lint_off WIDTH */
    wire [31:0] any_sizes = sizes;
    /* verilator lint_on WIDTH */

    // A flush keeps the round keys if the core is at rest.
    wire interrupted = flush && (!drained || setting_up || pushing || waiting);

    always @(posedge clk) begin
        reset_core <= rst || (wiping ? wiper_reset : interrupted);
        wish <= wiping ? wiper_want && !keyed : want && !flush;
        wish_slot <= wiping ? wiper_slot : want_slot;
        wish_decrypt <= CORE_DECRYPTS && (wiping ? wiper_decrypt : want_decrypt);
    end

    slicecrypt_key_setup #(.SLOTS(KEY_SLOTS), .LINES(LINES), .MIXES(MIXES)) setup (
        .clk(clk), .clear(reset_core), .forget_all(rekey), .forget(key_written), .forget_slot(slot),
        .want(wish), .want_slot(wish_slot), .want_decrypt(wish_decrypt),
        .want_size(wiping || CORE_KEY_SIZES == 3'b001 ? LARGEST : any_sizes[2*wish_slot+:2]),
        .may_change((waiting || wiping) && drained), .keyed(keyed),
        .rekey(core_rekey), .decrypt(core_decrypt), .key_size(core_key_size), .slot(read_slot), .line(line),
        .in_ready(in_ready), .busy(setting_up), .keying(keying)
    );

    // Blocks

    slicecrypt_feeder #(
        .WIDTH(WIDTH), .IN_FLIGHT(CORE_IN_FLIGHT), .CBC(CBC), .QUEUE(CORE_BLOCK_CYCLES < 128 / WIDTH + 3)
    ) feeder (
        .clk(clk), .clear(reset_core), .scrub(scrub), .pushing(pushing), .push(push || wiper_push),
        .room(room), .block(block),
        .block_slot(wiping ? wiper_slot : block_slot), .feedback(feedback), .cbc(cbc), .chain(chain),
        .keying(setting_up),
        .in_valid(in_valid), .in_ready(in_ready), .in_data(in_data), .in_slot(in_slot), .out_valid(out_valid),
        .answer_word(answer_word), .answer_ends(answer_ends), .capture(capture), .chain_busy(chain_busy),
        .drained(drained), .working(working)
    );

    slicecrypt_core_slots #(.CORE(CORE)) core (
        .clk(clk), .rst(reset_core), .rekey(core_rekey), .decrypt(core_decrypt), .key_size(core_key_size),
        .key_slot(MIXES && !setting_up ? in_slot : line), .key_index(key_index), .key_word(core_key),
        .in_valid(in_valid), .in_ready(in_ready), .in_data(in_data), .out_valid(out_valid), .out_data(answer)
    );
endmodule

`default_nettype wire
