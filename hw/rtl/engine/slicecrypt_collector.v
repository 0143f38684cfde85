// Takes in the beats of one operation's block, and holds their tkeep and tlast against the descriptor.
//
// A block's size is the number of its last beat, and that beat's tkeep. The text goes into one of two buffers
// as it is: bytes past the size are whatever was there, and the issue stage leaves them out.
`default_nettype none

module slicecrypt_collector #(
    parameter       STREAM    = 32,
    parameter       WIDTH     = 32,   // of the engine
    parameter [0:0] WORD_WIDE = 1'b1
) (
    input  wire                clk,
    input  wire                clear,
    input  wire                open,
    input  wire                wiping,         // whole beats of zeros stand for the stream
    input  wire [  STREAM-1:0] s_data,
    input  wire [STREAM/8-1:0] s_keep,
    input  wire                s_last,
    input  wire                s_valid,
    output wire                s_ready,
    output wire                holding,        // a beat, or a part of an endless message's block
    // The operation
    input  wire                op_valid,
    input  wire                begins,
    input  wire                takes,
    input  wire                last_input,
    input  wire                final_op,
    input  wire                padded,
    input  wire                endless,
    input  wire [         3:0] bytes,
    input  wire                next_ready,     // the issue stage can take it, in the cycle of `pass`
    output wire                pass,
    output reg                 ended,          // tlast came early, and the packet's other operations get no data
    // What came. In a word-wide engine these are there a cycle before `pass`.
    output wire [         1:0] last_beat,
    output wire [STREAM/8-1:0] last_keep,
    output wire                mismatch,
    output wire                had_last,       // these four are for an endless message
    output wire                is_empty,
    output wire                whole,
    output wire                has_hole,       // a null byte, other than at the end of a packet
    // The block that was passed last
    input  wire [         1:0] read_word,
    output wire [   WIDTH-1:0] text
);
    `include "slicecrypt_functions.vh"

    localparam BEATS = 128 / STREAM, BYTES = STREAM / 8;
    localparam integer LAST_BEAT = BEATS - 1;
    localparam [1:0] BEAT_MASK = LAST_BEAT[1:0];

    // The beat in hand

    reg [STREAM-1:0] data;
    reg [BYTES-1:0] keep;
    reg valid, last, full, empty_last;
    wire wanted, stray;
    wire loads = !valid || wanted;

    assign s_ready = open && loads;

    always @(posedge clk) begin
        if (wiping) {data, keep, last, full, empty_last} <= {{STREAM{1'b0}}, {BYTES{1'b1}}, 3'b010};
        else if (loads) {data, keep, last, full, empty_last} <= {s_data, s_keep, s_last, &s_keep, s_last && s_keep == 0};

        if (clear) valid <= 1'b0;
        else valid <= loads && (s_valid && open || wiping) || !loads && !stray;
    end

    // The size that the descriptor gives the block

    wire [3:0] last_byte = bytes ^ {bytes[2:0] == 3'd0, bytes[1:0] == 2'd0, !bytes[0], 1'b1};  // one less
    wire [1:0] given_beat;
    wire [BYTES-1:0] given_keep;

    /* verilator lint_off WIDTH */
    slicecrypt_stage #(.WIDTH(2 + BYTES), .REGISTERED(WORD_WIDE)) given (
        .clk(clk), .q({given_beat, given_keep}),
        .d({last_byte[3:2] >> 2 - log2_up(BEATS), ~({{BYTES - 1{1'b1}}, 1'b0} << (last_byte & BYTES - 1))})
    );
    /* verilator lint_on WIDTH */

    // Whether the beat's null bytes are all at its end, and whether it has that size. A block-wide engine
    // has no cycle for these, so it looks at tkeep on the way in.

    wire holed, has_size;

    generate
        if (WORD_WIDE) begin : from_keep
            assign {holed, has_size} = {(~keep & keep >> 1) != 0, keep == given_keep};
        end else begin : from_port
            localparam integer LAST_BYTE = BYTES - 1;

            wire [BYTES-1:0] tops = s_keep & ~(s_keep >> 1);
            reg [3:0] s_size, size;  // modulo the beat's
            reg gap;
            integer n;

            assign {holed, has_size} = {gap, !gap && keep[0] && size == (bytes & LAST_BYTE[3:0])};

            always @* begin
                s_size = 4'd0;
                for (n = 1; n < BYTES; n = n + 1) s_size = s_size | n[3:0] & {4{tops[n-1]}};
            end

            always @(posedge clk)
                if (wiping) {size, gap} <= 5'd0;
                else if (loads) {size, gap} <= {s_size, (~s_keep & s_keep >> 1) != 0};
        end
    endgenerate

    // Gathering

    reg [1:0] beat_q;
    reg side;         // the buffer that is being filled,
    reg other_side;   // and the one that is being read: a register, as it is a RAM's address
    reg discarding;   // tlast is late: beats are dropped until it comes
    reg at_start;     // no beat of this packet has been taken
    reg after_empty;  // the packet before had no data
    reg differed;     // an earlier beat of this block did
    wire gathering, gathered, drops_empty;

    wire [1:0] beat = beat_q & BEAT_MASK;
    wire checked = !padded && !endless;
    wire at_end;  // the block's last beat is due
    wire needs_block = op_valid && takes && !ended;

    // An empty beat where a packet would begin is what an engine sends for a packet with no bytes. A padded
    // packet's tkeep and tlast mean nothing, so before one of those it counts as that only if one is due.
    slicecrypt_stage #(.REGISTERED(WORD_WIDE)) between_packets (
        .clk(clk), .q(drops_empty),
        .d(needs_block ? at_start && !endless && (!padded || after_empty) && !(WORD_WIDE && gathering && valid && !empty_last)
                       : !op_valid && at_start && after_empty)
    );

    assign stray = valid && empty_last && drops_empty && !discarding;

    wire take = gathering && valid && !(empty_last && drops_empty);
    wire ends = at_end || !padded && (last || endless && !full);
    wire [1:0] end_beat = (last_byte[3:2] | {2{padded}}) >> 2 - log2_up(BEATS);
    wire [1:0] next_beat = (beat ^ {take && beat[0], take}) & BEAT_MASK;

    slicecrypt_stage #(.REGISTERED(WORD_WIDE)) counting (
        .clk(clk), .d((WORD_WIDE ? next_beat : beat) == end_beat), .q(at_end)
    );

    wire due_last = at_end && last_input;
    wire differs = differed || checked && (last != due_last || (at_end ? !has_size : !full));

    // An endless message's empty last beat, inside a block, gives its tlast to the beat before.
    wire steps_back = empty_last && beat != 2'd0;
    wire [BYTES+6:0] found = {
        beat ^ {steps_back && !beat[0], steps_back}, keep | {BYTES{steps_back}},
        differs, last, beat == 2'd0 && !keep[0], full && beat == BEAT_MASK, holed || !last && !full
    };
    wire [1:0] found_beat;
    wire [BYTES-1:0] found_keep;
    wire found_mismatch;

    assign wanted = gathering || discarding;
    assign holding = valid && !empty_last || valid && gathering || beat != 2'd0 || gathered;
    assign last_beat = (endless ? found_beat : given_beat) & BEAT_MASK;
    assign last_keep = endless ? found_keep : given_keep;
    assign mismatch = takes && !ended && found_mismatch;

    generate
        if (WORD_WIDE) begin : by_words
            reg [BYTES+6:0] kept;
            reg taking, taken, passing;  // it waits for an operation, takes its beats, and waits for the issue stage

            assign {gathering, gathered, pass} = {taking, taken, passing};
            assign {found_beat, found_keep, found_mismatch, had_last, is_empty, whole, has_hole} = kept;

            always @(posedge clk) begin
                if (gathering) kept <= found;

                if (clear) begin
                    {taking, taken, passing} <= 3'b000;
                end else begin
                    taking <= (taking || needs_block && !taken && !discarding) && !(take && ends);
                    taken <= take && ends || taken && !passing;
                    passing <= op_valid && (taken || !takes || ended) && next_ready && !passing;
                end
            end
        end else begin : by_blocks
            assign gathered = 1'b0;
            assign gathering = needs_block && !discarding && next_ready;
            assign pass = op_valid && next_ready && (!needs_block || take && ends);
            assign {found_beat, found_keep, found_mismatch, had_last, is_empty, whole, has_hole} = found;
        end
    endgenerate

    // In a word-wide engine the beats are gone by the time of `pass`, but what they showed is kept.
    wire ends_early = takes && !padded && !endless && had_last;

    always @(posedge clk)
        if (clear) begin
            beat_q <= 2'd0;
            {side, other_side} <= 2'b01;
            ended <= 1'b0;
            discarding <= 1'b0;
            at_start <= 1'b1;
            after_empty <= 1'b0;
            differed <= 1'b0;
        end else begin
            beat_q <= next_beat & {2{!(take && ends)}};
            differed <= take && !ends && (differed || checked && !full) || differed && !take;
            {side, other_side} <= {side, other_side} ^ {2{pass}};
            ended <= (ended || pass && ends_early && !last_input) && !(pass && final_op);
            discarding <= take && checked && due_last && !last || discarding && !(valid && last);
            at_start <= pass && (final_op || begins) || at_start && !take;
            after_empty <= (after_empty || pass && final_op && at_start) && !take;
        end

    /* verilator lint_off WIDTH */
    wire [3:0] write_address = side << log2_up(BEATS) | beat;
    wire [3:0] read_address = {3'd0, other_side} << log2_up(128 / WIDTH) | read_word;
    /* verilator lint_on WIDTH */

    slicecrypt_block_buffer #(.IN(STREAM), .OUT(WIDTH), .BITS(4)) buffers (
        .clk(clk), .write(gathering), .write_address(write_address), .write_data(data),
        .read_address(read_address), .read_data(text)
    );
endmodule

`default_nettype wire
