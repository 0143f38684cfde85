// What each bus access does, and when it is refused. docs/registers.md describes the registers.
//
// Writes and reads have a state machine each, so a read that waits for a block holds no write up.
// Only a setting and the data registers wait for the engine, and a watchdog ends every wait.
`default_nettype none

module slicecrypt_register_file #(
    parameter       DATA_REGISTERS = 1,
    parameter       STREAM         = 1,
    parameter       BENCHMARK      = 1,
    parameter [7:0] MODES          = 8'h07
) (
    input  wire        clk,
    input  wire        rst,
    output reg         irq,
    // The bus
    input  wire        writing,
    input  wire [ 6:0] write_address,
    input  wire        write_beyond,
    input  wire [ 2:0] write_bits,     // the lowest of the word
    input  wire        carries_on,     // PACKET.CARRY_ON
    input  wire [ 3:0] write_strobes,
    output wire        write_done,
    output wire        write_refused,
    input  wire        reading,
    input  wire [ 6:0] read_address,
    input  wire        read_beyond,
    output wire [31:0] read_data,
    output wire        read_done,
    output wire        read_refused,
    input  wire [31:0] identity,       // the word at read_address
    // Settings and state
    output wire        set_valid,
    input  wire        set_done,
    input  wire [ 3:0] refusal,        // of that setting, with set_done
    input  wire        clear,
    input  wire [ 3:0] fault,          // an error code from the data, for a cycle
    input  wire [ 5:0] configuration,
    input  wire        configured,
    input  wire        has_iv,
    input  wire        packet_mode,
    input  wire        in_packet,
    input  wire        ready,
    input  wire        busy,
    input  wire        wiping,
    input  wire [ 3:0] result,
    output reg         store,          // write the register at write_address: the benchmark's, or a packet's
    output reg         use_stream,
    input  wire        bench_running,
    output reg  [ 1:0] timer_source,
    // DATA_IN
    output wire        put,
    input  wire        put_done,
    input  wire        full,
    // DATA_OUT, and the other 32-bit registers
    output wire        get,
    output reg         get_data,
    input  wire        get_done,
    input  wire [31:0] word,
    input  wire        block_due,      // a whole block has been written, and not yet read
    input  wire        word_waiting
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    localparam [0:0] SENDS = (MODES & ~MODES_ENDLESS) != 0, HASHES = (MODES & MODES_TAG_BYTES) != 0;
    localparam [0:0] KEY_PAIR = (MODES & MODES_KEY_PAIR) != 0, TOTALS = (MODES & MODES_TOTALS) != 0;
    localparam [0:0] PACKETS = SENDS || BENCHMARK != 0;

    reg [3:0] error;
    reg [2:0] irq_enable;
    reg [11:0] status;
    wire gave_up;

    wire data_path = DATA_REGISTERS != 0 && !use_stream && !bench_running;
    wire takes_data = configured && (!packet_mode || in_packet);

    always @* begin
        status = 12'd0;
        status[STATUS_FAILED] = error != 4'd0;
        status[STATUS_OUTPUT] = data_path && word_waiting;
        status[STATUS_IDLE] = !busy;
        status[STATUS_ROOM] = data_path && takes_data && !full;
        status[STATUS_READY] = ready;
        status[STATUS_WIPING] = wiping;
        status[STATUS_CONFIGURED] = configured;
        status[STATUS_ERROR+:4] = error;
    end

    // Writes

    localparam [2:0] WRITE_DECODE  = 3'd0;  // also while there is no write
    localparam [2:0] WRITE_JUDGE   = 3'd1;  // the stream is held off by now, so `busy` can be believed
    localparam [2:0] WRITE_ACT     = 3'd2;
    localparam [2:0] WRITE_SETTING = 3'd3;
    localparam [2:0] WRITE_DATA    = 3'd4;
    localparam [2:0] WRITE_STORE   = 3'd5;
    localparam [2:0] WRITE_ANSWER  = 3'd6;

    wire at_key_or_iv = write_address[6:3] == REG_KEY[6:3] || write_address[6:2] == REG_IV[6:2]
        || KEY_PAIR && write_address[6:3] == REG_TWEAK_KEY[6:3];
    wire at_config_or_command = write_address == REG_CONFIG || write_address == REG_COMMAND;
    wire at_irq = write_address == REG_IRQ_ENABLE;
    wire at_path = write_address == REG_PATH;
    wire at_data = DATA_REGISTERS != 0 && write_address == REG_DATA_IN;
    wire at_timer = BENCHMARK != 0 && write_address == REG_TIMER_SOURCE;
    wire at_blocks = BENCHMARK != 0 && write_address == REG_BENCH_BLOCKS;
    wire at_packets = BENCHMARK != 0 && write_address == REG_BENCH_PACKETS;
    wire at_send = SENDS && write_address == REG_SEND;
    wire at_shape = PACKETS && write_address == REG_PACKET || HASHES && write_address[6:2] == REG_AAD_BEFORE[6:2]
        || TOTALS && (write_address[6:1] == REG_AAD_LEFT[6:1] || write_address == REG_LONG_AAD);
    wire at_word = at_key_or_iv || at_data || at_blocks || at_packets || at_send || at_shape;
    wire at_byte = at_config_or_command || at_irq || at_path || at_timer;

    reg [2:0] write_state;
    reg [3:0] write_error;
    reg to_nothing, part_of_word, to_setting, to_irq, to_path, to_data, to_timer, to_blocks, to_packets, to_send;
    reg to_shape, objects;

    wire path_built = write_bits[PATH_STREAM] ? STREAM != 0 : DATA_REGISTERS != 0;
    wire starts = to_blocks || to_packets || to_send;
    wire acts = write_state == WRITE_ACT && !objects;

    assign set_valid = acts && to_setting;
    assign put = write_state == WRITE_DATA;
    assign write_done = write_state == WRITE_ANSWER;
    assign write_refused = write_done && write_error != 4'd0;

    wire while_busy = (to_path || starts || to_shape) && busy;
    wire lacking = to_path && !path_built, off_path = to_data && !data_path;
    wire not_loaded = to_data && !takes_data || starts && !configured;
    wire wrong_mode = to_blocks && packet_mode || to_send && !packet_mode;
    wire without_iv = (to_send && !carries_on || to_packets && packet_mode) && !has_iv;
    wire overfull = to_data && full;

    // What WRITE_JUDGE found gets its code in the next cycle.
    reg was_busy, was_lacking, was_off_path, was_not_loaded, was_wrong_mode, was_without_iv;

    wire [3:0] objection = either(to_nothing, ERROR_ADDRESS, either(part_of_word, ERROR_STROBE,
        either(was_busy, ERROR_BUSY, either(was_lacking, ERROR_UNSUPPORTED, either(was_off_path, ERROR_PATH,
        either(was_not_loaded, ERROR_NOT_READY, either(was_wrong_mode, ERROR_UNSUPPORTED,
        either(was_without_iv, ERROR_NOT_READY, either(objects, ERROR_FULL, 4'd0)))))))));

    always @(posedge clk) begin
        objects <= to_nothing || part_of_word || while_busy || lacking || off_path || not_loaded || wrong_mode
            || without_iv || overfull;
        {was_busy, was_lacking, was_off_path} <= {while_busy, lacking, off_path};
        {was_not_loaded, was_wrong_mode, was_without_iv} <= {not_loaded, wrong_mode, without_iv};
        store <= !rst && acts && (starts || to_shape || to_timer);
        // A bus converter adds writes with no strobe, at addresses of its own choice.
        to_nothing <= write_strobes != 4'h0 && (write_beyond || !(at_word || at_byte));
        part_of_word <= at_word && write_strobes != 4'h0 && write_strobes != 4'hf;
        to_setting <= write_strobes[0] && (at_key_or_iv || at_config_or_command);
        to_irq <= write_strobes[0] && at_irq;
        to_path <= write_strobes[0] && at_path;
        to_data <= write_strobes[0] && at_data;
        to_timer <= write_strobes[0] && at_timer;
        to_blocks <= write_strobes[0] && at_blocks;
        to_packets <= write_strobes[0] && at_packets;
        to_send <= write_strobes[0] && at_send;
        to_shape <= write_strobes[0] && at_shape;

        case (write_state)
            WRITE_ACT:     write_error <= objection;
            WRITE_SETTING: write_error <= refusal;
            WRITE_DATA:    write_error <= gave_up && !put_done ? ERROR_TIMEOUT : 4'd0;
            default:       write_error <= 4'd0;
        endcase
    end

    always @(posedge clk)
        if (rst) begin
            write_state <= WRITE_DECODE;
            irq_enable <= 3'd0;
            timer_source <= TIME_CLOCK;
            use_stream <= DATA_REGISTERS == 0;
        end else begin
            case (write_state)
                WRITE_DECODE:  if (writing) write_state <= WRITE_JUDGE;
                WRITE_JUDGE:   write_state <= WRITE_ACT;
                WRITE_ACT:
                    write_state <= objects ? WRITE_ANSWER : to_data ? WRITE_DATA : to_setting ? WRITE_SETTING : WRITE_STORE;
                WRITE_STORE:   write_state <= WRITE_ANSWER;
                WRITE_SETTING: if (set_done) write_state <= WRITE_ANSWER;
                WRITE_DATA:    if (put_done || gave_up) write_state <= WRITE_ANSWER;
                default:       write_state <= WRITE_DECODE;
            endcase
            if (acts && to_irq) irq_enable <= write_bits;
            if (acts && to_path && STREAM != 0 && DATA_REGISTERS != 0) use_stream <= write_bits[PATH_STREAM];
            if (acts && to_timer) timer_source <= write_bits[TIMER_SOURCE_SOURCE+:2];
        end

    // Reads

    localparam [1:0] READ_DECODE = 2'd0;  // also while there is no read
    localparam [1:0] READ_JUDGE  = 2'd1;
    localparam [1:0] READ_WORD   = 2'd2;  // from the engine
    localparam [1:0] READ_ANSWER = 2'd3;  // from here, or a refusal

    wire of_identity = read_address[6:5] == 2'd0;
    wire of_data = DATA_REGISTERS != 0 && read_address == REG_DATA_OUT;
    wire of_state = read_address[6:2] == REG_IV[6:2] || HASHES && read_address[6:2] == REG_HASH[6:2];
    wire of_bench = BENCHMARK != 0 && (read_address == REG_SIGNATURE || read_address == REG_TIMER);
    wire of_result = PACKETS && read_address == REG_RESULT;
    wire of_source = BENCHMARK != 0 && read_address == REG_TIMER_SOURCE;
    wire of_status = read_address == REG_STATUS, of_config = read_address == REG_CONFIG;
    wire of_irq = read_address == REG_IRQ_ENABLE, of_path = read_address == REG_PATH;

    reg [1:0] read_state;
    reg [3:0] read_error;
    reg beyond, from_identity, from_engine, needs_idle;
    reg from_status, from_config, from_irq, from_path, from_source, from_result;

    wire from_nothing = beyond || !(from_identity || from_engine || from_status || from_config || from_irq || from_path
                                    || from_source || from_result);
    wire in_use = needs_idle && busy, no_path = get_data && !data_path, no_block = get_data && !block_due;
    wire timed_out = get && gave_up;
    wire unreadable = beyond || in_use || no_path || no_block || timed_out;
    wire [3:0] verdict = either(from_nothing, ERROR_ADDRESS, either(in_use, ERROR_BUSY, either(no_path, ERROR_PATH,
        either(no_block, ERROR_EMPTY, either(timed_out, ERROR_TIMEOUT, 4'd0)))));

    assign get = read_state == READ_WORD;
    assign read_done = read_state == READ_ANSWER || get && get_done;
    assign read_refused = read_state == READ_ANSWER && read_error != 4'd0;
    assign read_data = identity & {32{from_identity}} | word & {32{from_engine}}
        | {20'd0, status & {12{from_status}}} | {26'd0, configuration & {6{from_config}}}
        | {29'd0, irq_enable & {3{from_irq}}} | {31'd0, use_stream && from_path}
        | {30'd0, timer_source & {2{from_source}}} | {28'd0, result & {4{from_result}}};

    always @(posedge clk) begin
        beyond <= read_beyond;
        from_identity <= of_identity;
        from_engine <= of_data || of_state || of_bench;
        get_data <= of_data;
        needs_idle <= of_state || of_result;
        from_status <= of_status;
        from_config <= of_config;
        from_irq <= of_irq;
        from_path <= of_path;
        from_source <= of_source;
        from_result <= of_result;
        read_error <= verdict;
    end

    always @(posedge clk)
        if (rst) begin
            read_state <= READ_DECODE;
        end else begin
            case (read_state)
                READ_DECODE: if (reading) read_state <= READ_JUDGE;
                READ_JUDGE:  read_state <= from_engine && !unreadable ? READ_WORD : READ_ANSWER;
                READ_WORD:   read_state <= get_done ? READ_DECODE : unreadable ? READ_ANSWER : READ_WORD;
                READ_ANSWER: read_state <= READ_DECODE;
            endcase
        end

    // The watchdog, the error code and the interrupt

    slicecrypt_long_count #(.BITS(14)) watchdog (.clk(clk), .clear(!put && !get), .step(1'b1), .last(gave_up));

    always @(posedge clk) begin
        if (clear) error <= 4'd0;
        else if (error == 4'd0) error <= write_refused ? write_error : read_refused ? read_error : fault;

        irq <= !rst && (irq_enable & status[2:0]) != 3'd0;
    end
endmodule

`default_nettype wire
