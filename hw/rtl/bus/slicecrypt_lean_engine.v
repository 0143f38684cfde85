// ECB, CBC and CTR behind the data registers alone, for cores of up to 32 bits.
//
// Why it is not the packet engine: that one keeps a core full from a stream, with buffers and a pipeline that
// are larger than this whole peripheral. A CPU moves a word in tens of cycles. So here all data
// stays in four small RAMs as wide as the core, and one XOR takes turns between the core and the bus.
//
//   bus -> keys ----------------------------> core -> answers --+
//   bus -> texts --+                           ^                (+) -> bus
//   bus -> chain --+-> (+) = `mix` ------------+----------------+
//            ^-- chain + 1, the text, or the answer
//
//                    `mix` for the core    `mix` for the bus    next chaining value
//   ECB              text                  0
//   CBC encryption   text + chain          0                    the answer, as it appears
//   CBC decryption   text                  chain                the text, as its result is read
//   CTR              chain                 text                 chain + 1, after the block has gone in
`default_nettype none

module slicecrypt_lean_engine #(
    parameter       CORE  = "ttable32",
    parameter [7:0] MODES = 8'h07
) (
    input  wire        clk,
    input  wire        rst,
    // As at slicecrypt_register_file. Addresses and data stay until their access is done.
    input  wire [ 3:0] write_address,
    input  wire [31:0] write_data,
    input  wire [ 1:0] read_address,
    input  wire        set_valid,
    output wire        set_done,
    output wire [ 3:0] refusal,
    output wire        clear,
    output wire [ 5:0] configuration,
    output wire        configured,
    output wire        ready,
    output reg         busy,
    output wire        wiping,
    input  wire        put,
    output wire        put_done,
    output reg         full,
    input  wire        get,
    input  wire        get_data,
    output wire        get_done,
    output wire [31:0] word,
    output reg         block_due,
    output wire        word_waiting
);
    `include "slicecrypt_catalogue.vh"
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_registers.vh"

    // A part is one of the core's words. `index` counts those of a block.
    localparam W = CORE_WIDTH, PARTS = 32 / W, PART_BITS = log2_up(PARTS), INDEX_BITS = PART_BITS + 2;
    localparam KEY_BITS = CORE_KEY_SIZES > 1 ? INDEX_BITS + 1 : INDEX_BITS;
    localparam WIPE_BITS = CORE_IN_FLIGHT > 2 ? log2_up(2 * CORE_IN_FLIGHT) : 2;
    localparam integer LAST_PART = PARTS - 1;

    // Settings and key setup

    wire configure, abort, key_write, iv_write, wipe, stored, keyed, restart;
    wire core_rekey, core_decrypt, in_ready, erasing;
    wire [1:0] core_key_size;
    reg key_due, iv_due;  // a word of one is waiting to be stored
    reg changed, pass_over;
    reg [1:0] setting;    // the cycles since set_valid
    wire [WIPE_BITS:0] fed;
    wire [INDEX_BITS+2:0] answer_address;

    wire [1:0] mode = configuration[CONFIG_MODE+:2];
    wire [2:0] answered = answer_address[INDEX_BITS+:3];
    wire ctr = MODES[MODE_CTR] && mode[1], cbc = MODES[MODE_CBC] && mode[0];
    wire inverse = CORE_DECRYPTS && configuration[CONFIG_DECRYPT] && !ctr;
    wire stores = key_write || iv_write;
    wire drained = answered == fed[2:0];

    assign set_done = setting[1] && !stores || stored && (key_due || iv_due);
    assign ready = configured && keyed && !changed;
    assign wiping = wipe || erasing;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_settings #(.MODES(MODES), .DECRYPTS(CORE_DECRYPTS), .KEY_SIZES(CORE_KEY_SIZES)) settings (
        .clk(clk), .rst(rst), .valid(set_valid), .address({1'b0, write_address}), .low_byte(write_data[7:0]),
        .busy(busy), .taken(), .configure(configure), .abort(abort), .key_write(key_write), .iv_write(iv_write),
        .tweak(), .word(), .wipe(wipe), .clear(clear), .refusal(refusal), .configuration(configuration),
        .packet_mode(), .has_iv(), .configured(configured), .iv_used(1'b0)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    slicecrypt_lean_keying #(.DECRYPTS(CORE_DECRYPTS), .KEY_SIZES(CORE_KEY_SIZES)) keying (
        .clk(clk), .rst(rst), .changed(changed), .wipe(wipe),
        .configured(configured), .want_decrypt(inverse), .want_size(configuration[CONFIG_KEY_SIZE+:2]),
        .pass_over(pass_over), .erasing(erasing), .restart(restart),
        .rekey(core_rekey), .decrypt(core_decrypt), .key_size(core_key_size), .in_ready(in_ready), .keyed(keyed)
    );

    // The jobs that share the memories and the XOR

    localparam [2:0] IDLE  = 3'd0;
    localparam [2:0] STORE = 3'd1;  // a word from the bus
    localparam [2:0] FETCH = 3'd2;  // a word for the bus
    localparam [2:0] FEED  = 3'd3;  // a block for the core
    localparam [2:0] COUNT = 3'd4;  // CTR: add one to the chaining value, from its last part up

    reg [2:0] state;
    reg [INDEX_BITS-1:0] index, chain_address;  // the two are the same, but in COUNT
    reg [3:0] iv_written;  // since the reset; the other words may have come from a key, and read as zero
    wire [4:0] words_in, words_out;
    reg aborted, can_feed, has_word, use_text, use_chain, carry;

    wire out_valid;
    wire [INDEX_BITS-1:0] next_index;
    wire must_store = key_due || iv_due || put;
    wire can_fetch = get && (word_waiting || !get_data);
    wire word_ends = (index & LAST_PART[INDEX_BITS-1:0]) == LAST_PART[INDEX_BITS-1:0];
    wire stalled = state == FEED && index == 0 && !in_ready;
    wire [1:0] first_word = must_store ? (put ? words_in[1:0] : write_address[1:0])
        : can_fetch ? (get_data ? words_out[1:0] : read_address) : 2'd0;

    wire counting = state == COUNT;

    slicecrypt_increment #(.BITS(INDEX_BITS)) next_part (.value(index), .carry(1'b1), .sum(next_index));

    assign stored = state == STORE && word_ends;
    assign put_done = stored;
    assign get_done = state == FETCH && word_ends;
    assign word_waiting = has_word;

    always @(posedge clk)
        if (aborted) begin
            state <= IDLE;
        end else begin
            case (state)
                IDLE:  state <= must_store ? STORE : can_fetch ? FETCH : can_feed ? FEED : IDLE;
                FEED:  if (&index) state <= ctr ? COUNT : IDLE;
                       else if (stalled && (must_store || can_fetch)) state <= IDLE;
                COUNT: if (&index) state <= IDLE;
                default: if (word_ends) state <= IDLE;
            endcase
        end

    always @(posedge clk) begin
        busy <= words_in != words_out || wiping;
        full <= words_in[4:2] == (words_out[4:2] ^ 3'b100);
        block_due <= words_in[4:2] != words_out[4:2];
        aborted <= rst || abort && !erasing;
        can_feed <= keyed && !aborted && !pass_over && state != FEED
            && (erasing ? !fed[WIPE_BITS] : fed[2:0] != words_in[4:2] && (drained || !cbc || inverse));
        has_word <= answered != words_out[4:2] && !erasing && !aborted && !(state == FETCH && get_done);
        pass_over <= erasing && fed[WIPE_BITS] && drained && !pass_over;
        changed <= configure || abort || key_write || key_due;
        setting <= rst ? 2'd0 : {setting[0], set_valid};
        if (rst || stored) {key_due, iv_due} <= 2'b00;
        else if (stores) {key_due, iv_due} <= {key_write, iv_write};

        if (state == IDLE) begin
            /* verilator lint_off WIDTH */
            index <= first_word << PART_BITS;
            chain_address <= first_word << PART_BITS;
            /* verilator lint_on WIDTH */
            use_text <= can_fetch ? get_data && ctr : !ctr;
            use_chain <= can_fetch ? (get_data ? cbc && inverse : iv_written[read_address]) : ctr || cbc && !inverse;
        end else if (!stalled) begin
            index <= next_index;
            chain_address <= next_index ^ {INDEX_BITS{counting || state == FEED && &index}};
        end

        iv_written <= rst ? 4'd0 : iv_written | {3'd0, iv_due} << write_address[1:0];
    end

    slicecrypt_pointer #(.BITS(5)) words_written (
        .clk(clk), .clear(aborted), .enable(1'b1), .step(stored && put), .value(words_in)
    );

    slicecrypt_pointer #(.BITS(5)) words_read (
        .clk(clk), .clear(aborted), .enable(1'b1), .step(get_done && get_data), .value(words_out)
    );

    slicecrypt_pointer #(.BITS(WIPE_BITS + 1)) blocks_fed (
        .clk(clk), .clear(aborted || pass_over), .enable(1'b1), .step(state == FEED && &index), .value(fed)
    );

    // An abort resets the core a cycle after these counts.
    slicecrypt_pointer #(.BITS(INDEX_BITS + 3)) parts_answered (
        .clk(clk), .clear(aborted || pass_over), .enable(1'b1), .step(out_valid && !restart), .value(answer_address)
    );

    // The memories. A wipe writes zeros wherever its blocks take the addresses, and the chain copies them.

    localparam [1:0] FROM_ANSWER = 2'd0, FROM_TEXT = 2'd1, FROM_CHAIN = 2'd2, FROM_BUS = 2'd3;

    (* ram_style = "distributed" *) reg [W-1:0] keys[0:(1<<KEY_BITS)-1];
    (* ram_style = "distributed" *) reg [W-1:0] texts[0:(4<<INDEX_BITS)-1];
    (* ram_style = "distributed" *) reg [W-1:0] answers[0:(4<<INDEX_BITS)-1];
    (* ram_style = "distributed" *) reg [W-1:0] chain[0:(1<<INDEX_BITS)-1];

    /* verilator lint_off UNUSED */
    wire [4:0] key_index;
    wire [INDEX_BITS:0] key_address = {erasing ? fed[0] : write_address[2], index};
    /* verilator lint_on UNUSED */
    wire [W-1:0] out_data;
    reg [KEY_BITS-1:0] key_wanted;
    (* fsm_encoding = "none" *) reg [1:0] source;  // of the next chaining value

    wire [31:0] bus_word = {write_data[7:0], write_data[15:8], write_data[23:16], write_data[31:24]};
    wire [INDEX_BITS-1:0] from_bottom = ~index & LAST_PART[INDEX_BITS-1:0];
    wire [W-1:0] bus_part = bus_word[from_bottom*W+:W];
    wire [W-1:0] stored_part = bus_part & {W{!erasing}};

    wire feeding_back = cbc && !inverse && block_due;
    wire [W-1:0] text = texts[{state == FEED ? fed[1:0] : words_out[3:2], index}];
    wire [W-1:0] chain_part = chain[chain_address];
    wire [W-1:0] mix = text & {W{use_text}} ^ chain_part & {W{use_chain}};
    // The chain is written a cycle late, so that its adder starts from a register.
    reg [W-1:0] chain_source;
    reg [INDEX_BITS-1:0] chain_write_address;
    reg chain_write;
    wire [W:0] next_chain = {1'b0, chain_source} + {{W{1'b0}}, carry};

    always @(posedge clk) begin
        if (state == STORE && key_due || erasing) keys[key_address[KEY_BITS-1:0]] <= stored_part;
        if (state == STORE && put || erasing) texts[{erasing ? fed[1:0] : words_in[3:2], index}] <= stored_part;
        if (out_valid) answers[answer_address[INDEX_BITS+1:0]] <= out_data;
        if (chain_write) chain[chain_write_address] <= next_chain[W-1:0];

        chain_source <= source == FROM_BUS ? bus_part : source == FROM_CHAIN ? chain_part
            : source == FROM_TEXT ? text : out_data;
        chain_write_address <= feeding_back ? answer_address[INDEX_BITS-1:0] : chain_address;
        chain_write <= state == STORE && iv_due || erasing || counting || feeding_back && out_valid
            || state == FETCH && get_data && cbc && inverse;
        source <= erasing ? FROM_TEXT : iv_due ? FROM_BUS : ctr ? FROM_CHAIN : inverse ? FROM_TEXT : FROM_ANSWER;
        carry <= counting && (index == 0 || next_chain[W]);
        key_wanted <= key_index[KEY_BITS-1:0];
    end

    slicecrypt_core #(.CORE(CORE)) core (
        .clk(clk), .rst(restart), .rekey(core_rekey), .decrypt(core_decrypt), .key_size(core_key_size),
        .key_index(key_index), .key_word(keys[key_wanted]),
        .in_valid(state == FEED), .in_ready(in_ready), .in_data(mix), .out_valid(out_valid), .out_data(out_data)
    );

    // A word for the bus is whole as its last part is read.

    wire [W-1:0] part_out = answers[{words_out[3:2], index}] & {W{get_data}} ^ mix;
    wire [31:0] gathered;

    assign word = {gathered[7:0], gathered[15:8], gathered[23:16], gathered[31:24]};

    generate
        if (PARTS == 1) begin : one_part
            assign gathered = part_out;
        end else begin : many_parts
            reg [31-W:0] earlier;

            assign gathered = {earlier, part_out};

            always @(posedge clk) earlier <= gathered[31-W:0];
        end
    endgenerate
endmodule

`default_nettype wire
