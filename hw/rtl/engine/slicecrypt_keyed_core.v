// A core with its keys and its feeder. Outside this module a block has its first byte at the bottom.
`default_nettype none

module slicecrypt_keyed_core #(
    parameter       CORE      = "ttable32",
    parameter       CORE_BITS = 32,    // its width
    parameter       WIDTH     = 32,    // the engine's
    parameter       KEY_SLOTS = 2,
    parameter       LINES     = 1,     // slots of the core that are used
    parameter       QUEUE     = 1,     // blocks before the core; 0 for a register
    parameter [0:0] DIRECT    = 1'b0,  // or not even that: the chaining value is the block
    parameter       ANSWER    = 32,    // the width of an answer's words
    parameter [0:0] PAIRS     = 1'b1,  // compare the keys of each pair of slots
    parameter [0:0] FEEDBACK  = 1'b1
) (
    input  wire                   clk,
    input  wire                   rst,
    input  wire                   flush,
    input  wire                   reset_core,     // and its round keys with it
    input  wire                   rekey,
    input  wire                   wiping,
    input  wire                   erasing,
    input  wire [            6:0] erase_address,
    // Keys in, while the core is at rest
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
    output wire [  KEY_SLOTS-1:0] usable,
    // An operation asks for a key, or claims room for a block
    input  wire [            3:0] slot,
    input  wire                   inverse,
    input  wire                   want_key,
    output wire                   key_granted,
    output wire                   key_missed,
    output wire                   room,
    input  wire                   claim,
    /* verilator lint_off UNUSED */
    input  wire                   want_room,
    input  wire [          127:0] chain,
    input  wire                   feedback,
    input  wire                   chained,
    input  wire                   push,
    input  wire [      WIDTH-1:0] word,
    /* verilator lint_on UNUSED */
    output wire                   answer_valid,
    output wire [     ANSWER-1:0] answer,
    output wire                   at_rest,
    output wire                   keying,
    output reg                    working         // from a block's first word in to the next word out
);
    `include "slicecrypt_catalogue.vh"
    `include "slicecrypt_functions.vh"

    localparam [0:0] MIXES = CORE_MIXES_SLOTS && LINES >= KEY_SLOTS;
    localparam [1:0] LARGEST = CORE_KEY_SIZES[2] ? 2'd2 : {1'b0, CORE_KEY_SIZES[1]};

    // Keys

    reg [31:0] data;
    reg [3:0] data_slot;
    reg [2:0] data_word;
    reg data_last, stores;

    wire is_built = {28'd0, key_slot} < KEY_SLOTS;

    assign written_slot = data_slot & ~(4'hf << log2_up(KEY_SLOTS));

    always @(posedge clk) begin
        key_written <= !rst && key_write && is_built;
        stores <= key_write && is_built || erasing;
        data <= wiping ? 32'd0 : swap_word(key_data);
        {data_slot, data_word} <= wiping ? erase_address : {key_slot, key_word};
        data_last <= key_last;
    end

    slicecrypt_key_slots #(.SLOTS(KEY_SLOTS), .COMPARE(PAIRS)) slots (
        .clk(clk), .forget(rst || wiping), .write(key_written), .stores(stores),
        .slot(written_slot), .word(data_word), .last(data_last), .data(data),
        .filled(filled), .sizes(sizes), .equal(equal)
    );

    wire [4:0] key_index;
    wire [CORE_BITS-1:0] core_key;
    wire [3:0] read_slot;

    slicecrypt_key_store #(.WIDTH(CORE_BITS), .SLOTS(KEY_SLOTS), .LONG_KEYS(LARGEST != 0)) store (
        .clk(clk), .write(stores), .write_slot(written_slot), .write_word(data_word), .data(data),
        .read_slot(read_slot), .key_index(key_index), .key_word(core_key)
    );

    // Key setup

    reg [1:0] key_size;
    /* verilator lint_off UNUSED */
    wire [LINES-1:0] expanded;
    /* verilator lint_on UNUSED */
    wire [3:0] line, in_slot;
    wire core_rekey, core_decrypt, in_valid, in_ready, out_valid, changing, empty, drained;

    /* verilator lint_off WIDTH */
    wire [31:0] any_sizes = sizes;

    assign usable = MIXES && !CORE_DECRYPTS ? expanded : 0;
    /* verilator lint_on WIDTH */
    assign at_rest = empty && drained && !changing;

    always @(posedge clk) begin
        key_size <= wiping || CORE_KEY_SIZES == 3'b001 ? LARGEST : any_sizes[2*read_slot+:2];

        if (reset_core) working <= 1'b0;
        else working <= working && !out_valid || !working && in_valid && in_ready;
    end

    slicecrypt_key_setup #(.SLOTS(KEY_SLOTS), .LINES(LINES), .MIXES(MIXES)) setup (
        .clk(clk), .clear(reset_core), .forget_all(rekey), .forget(key_written), .forget_slot(written_slot),
        .want(want_key && empty && !flush), .want_slot(slot), .want_decrypt(inverse), .granted(key_granted),
        .changing(changing), .missed(key_missed), .expanded(expanded), .drained(drained),
        .rekey(core_rekey), .decrypt(core_decrypt), .slot(read_slot), .line(line), .in_ready(in_ready), .keying(keying)
    );

    // Blocks

    wire [CORE_BITS-1:0] offered, in_data, out_data, given;

    genvar n;
    generate
        for (n = 0; n < CORE_BITS; n = n + 8) begin : each_byte
            assign in_data[n+:8] = offered[CORE_BITS-8-n+:8];
            assign given[n+:8] = out_data[CORE_BITS-8-n+:8];
        end

        if (ANSWER == CORE_BITS) begin : whole_answers
            assign {answer_valid, answer} = {out_valid, given};
        end else begin : answers_in_words
            slicecrypt_answer_words dealer (
                .clk(clk), .clear(flush || reset_core), .block_valid(out_valid), .block(given),
                .word_valid(answer_valid), .word(answer)
            );
        end

        if (DIRECT) begin : direct
            assign {offered, in_slot} = {chain, slot};

            slicecrypt_direct_feeder #(.IN_FLIGHT(CORE_IN_FLIGHT)) feeder (
                .clk(clk), .clear(reset_core), .wanted(want_room && !flush), .room(room), .claim(claim), .hold(changing),
                .in_valid(in_valid), .in_ready(in_ready), .out_valid(out_valid), .empty(empty), .drained(drained)
            );
        end else if (QUEUE == 0) begin : register
            slicecrypt_block_feeder #(.IN_FLIGHT(CORE_IN_FLIGHT), .FEEDBACK(FEEDBACK)) feeder (
                .clk(clk), .clear(reset_core), .room(room), .claim(claim), .feedback(feedback), .chained(chained),
                .slot(slot), .push(push), .word(word), .hold(changing),
                .in_valid(in_valid), .in_ready(in_ready), .in_data(offered), .in_slot(in_slot),
                .out_valid(out_valid), .out_data(given), .empty(empty), .drained(drained)
            );
        end else begin : queue
            slicecrypt_queue_feeder #(
                .WIDTH(WIDTH), .CORE_BITS(CORE_BITS), .DEPTH(QUEUE), .IN_FLIGHT(CORE_IN_FLIGHT), .FEEDBACK(FEEDBACK)
            ) feeder (
                .clk(clk), .clear(reset_core), .room(room), .claim(claim), .chained(chained),
                .slot(slot), .push(push), .word(word), .hold(changing),
                .in_valid(in_valid), .in_ready(in_ready), .in_data(offered), .in_slot(in_slot),
                .out_valid(out_valid), .out_data(given), .empty(empty), .drained(drained)
            );
        end
    endgenerate

    slicecrypt_core_slots #(.CORE(CORE)) core (
        .clk(clk), .rst(reset_core), .rekey(core_rekey), .decrypt(core_decrypt), .key_size(key_size),
        .key_slot(MIXES && in_valid ? in_slot : line), .key_index(key_index), .key_word(core_key),
        .in_valid(in_valid), .in_ready(in_ready), .in_data(in_data), .out_valid(out_valid), .out_data(out_data)
    );
endmodule

`default_nettype wire
