// The chaining value: CBC's last ciphertext, a counter, GCM's J0, XTS's tweak or CMAC's subkey.
//
// In a word-wide engine it is a ring of four words. An operation turns it once round: each word is used as it
// leaves at the bottom, and its next value enters at the top. The selects come a cycle ahead.
`default_nettype none

module slicecrypt_chain #(
    parameter [7:0] MODES    = 8'h1f,
    parameter       WIDTH    = 32,
    parameter       OP_WIDTH = 80
) (
    input  wire                clk,
    input  wire                erase,
    /* verilator lint_off UNUSED */
    input  wire [OP_WIDTH-1:0] op,
    input  wire                starts,
    input  wire                ends,
    /* verilator lint_on UNUSED */
    input  wire                reading,
    input  wire                returning,  // `result` has a word for it in the next cycle
    // A cycle later
    input  wire [   WIDTH-1:0] extra,
    input  wire [   WIDTH-1:0] text,
    input  wire [   WIDTH-1:0] result,
    output wire [   WIDTH-1:0] word,
    output reg  [       127:0] value       // with the first byte at the bottom
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_operations.vh"

    localparam [OP_BITS-1:0] USED = fields_of(MODES);
    localparam BYTES = WIDTH / 8, HALVES = WIDTH / 16;

    // With these three sources and its own word, a bit of the ring is one LUT.
    localparam [1:0] FROM_EXTRA = 2'd1, FROM_TEXT = 2'd2, FROM_RESULT = 2'd3;

    (* fsm_encoding = "none" *) reg [1:0] source;
    reg turn, times_alpha, times_x;

    wire turns = reading && op[OP_TURN];

    always @(posedge clk) begin
        turn <= turns || returning;
        source <= {2{USED[OP_TO_CHAIN] && !turns}} & FROM_RESULT | {2{op[OP_NEXT_EXTRA]}} & FROM_EXTRA
            | {2{op[OP_NEXT_TEXT]}} & FROM_TEXT;
        times_alpha <= op[OP_NEXT_TIMES_ALPHA];
        times_x <= op[OP_NEXT_TIMES_X];
    end

    assign word = value[WIDTH-1:0];

    // Doubling, modulo x^128 + x^7 + x^2 + x + 1. IEEE 1619 reads a block as a little-endian number, and
    // SP 800-38B as a big-endian one.

    wire [WIDTH-1:0] alpha_times, x_times;
    /* verilator lint_off UNUSED */
    wire [HALVES-1:0] carries;  // into each 16 bits of the counter
    /* verilator lint_on UNUSED */

    wire [WIDTH-1:0] counted;
    wire [WIDTH-1:0] itself = times_alpha ? alpha_times : times_x ? x_times : counted;
    wire [WIDTH-1:0] next = source == FROM_EXTRA ? extra : USED[OP_NEXT_TEXT] && source == FROM_TEXT ? text
        : USED[OP_TO_CHAIN] && source == FROM_RESULT ? result : itself;

    genvar n;
    generate
        // The counter is big-endian. It counts in LUTs, as a carry chain would set the clock.
        for (n = 0; n < HALVES; n = n + 1) begin : each_half
            wire [15:0] half = {word[16*n+:8], word[16*n+8+:8]};
            wire [15:0] sum;

            if (USED[OP_NEXT_INCREMENT]) begin : counter
                wire [12:0] ahead;
                wire [2:0] ones = {&ahead[12:0], &ahead[8:0], &ahead[4:0]};
                wire [2:0] ones_below;  // each group of bits, so that a bit of the sum is one LUT

                // In a ring of words these are worked out a turn ahead.
                if (BYTES == 16) begin : at_once
                    assign {ahead, ones_below} = {half[12:0], ones};
                end else begin : early
                    reg [2:0] kept;

                    assign {ahead, ones_below} = {value[32+16*n+:5], value[40+16*n+:8], kept};

                    always @(posedge clk)
                        if (erase) kept <= 3'd0;
                        else if (turn) kept <= ones;
                end

                wire [3:0] reaches = {ones_below, 1'b1} & {4{carries[n]}};

                slicecrypt_increment #(.BITS(5)) first (.value(half[4:0]), .carry(reaches[0]), .sum(sum[4:0]));
                slicecrypt_increment #(.BITS(4)) second (.value(half[8:5]), .carry(reaches[1]), .sum(sum[8:5]));
                slicecrypt_increment #(.BITS(4)) third (.value(half[12:9]), .carry(reaches[2]), .sum(sum[12:9]));
                slicecrypt_increment #(.BITS(3)) fourth (.value(half[15:13]), .carry(reaches[3]), .sum(sum[15:13]));
            end else begin : no_counter
                assign sum = half;
            end

            assign counted[16*n+:16] = {sum[7:0], sum[15:8]};
        end

        if (BYTES == 16) begin : by_blocks
            wire [127:0] number = swap_bytes(value);
            reg counting, loading;
            reg [7:0] reached;  // a carry would reach these 16 bits

            assign alpha_times = value << 1 ^ (value[127] ? 128'h87 : 128'h0);
            assign x_times = swap_bytes(number << 1 ^ (number[127] ? 128'h87 : 128'h0));
            assign carries = reached & {8{counting}};

            // Only after an IV can a count come in the very next cycle.
            for (n = 0; n < 8; n = n + 1) begin : each_carry
                localparam [127:0] AHEAD = ~(~128'd0 >> 16 * (n + 1) << 16 * (n + 1)), LOWEST = 128'd1 << 120;

                always @(posedge clk)
                    if (n == 7) reached[n] <= 1'b1;
                    else if (loading) reached[n] <= &(extra | AHEAD);
                    else reached[n] <= &(value | AHEAD | LOWEST) && value[120] != counting;
            end

            always @(posedge clk) begin
                counting <= turns && op[OP_NEXT_INCREMENT];
                loading <= turns && op[OP_NEXT_EXTRA];

                if (erase) value <= 128'd0;
                else if (turn) value <= next;
            end
        end else begin : by_words
            wire [30:0] number = {word[6:0], word[15:8], word[23:16], word[31:24]};
            reg [7:2] all_ones;  // of each 16 bits in the ring's three upper words; those on top are a cycle late
            reg [7:0] reached;   // the carries for a turn, which move down with their words
            reg first_word, last_word, alpha_carry, x_carry;

            assign alpha_times = {word[30:0], !first_word && alpha_carry} ^ (first_word && value[127] ? 32'h87 : 32'h0);
            assign x_times = swap_word({number, !last_word && value[39]} ^ (last_word && x_carry ? 32'h87 : 32'h0));
            assign carries = reached[1:0];

            wire [1:0] top_ones = {&value[127:112], &value[111:96]};
            reg second_ones;  // of the bottom word's second half
            wire [5:0] ones_so_far;  // from the counter's lowest 16 bits up

            slicecrypt_all_ones #(.BITS(6), .GROUP(1)) look_ahead (
                .value({all_ones[2], all_ones[3], all_ones[4], all_ones[5], all_ones[6], all_ones[7]}), .so_far(ones_so_far)
            );

            always @(posedge clk) begin
                first_word <= starts;
                last_word <= ends;
                alpha_carry <= word[31];
                if (first_word) x_carry <= word[7];

                all_ones[7:6] <= top_ones;
                if (erase) {all_ones[5:2], second_ones} <= 5'd0;
                else if (turn) {all_ones[5:2], second_ones} <= {top_ones, all_ones[5:3]};

                reached <= reached >> 2 | {8{starts && op[OP_NEXT_INCREMENT]}} & {
                    1'b1, ones_so_far[0], ones_so_far[1], ones_so_far[2], ones_so_far[3], ones_so_far[4], ones_so_far[5],
                    ones_so_far[5] && second_ones
                };

                if (erase) value <= 128'd0;
                else if (turn) value <= {next, value[127:32]};
            end
        end
    endgenerate
endmodule

`default_nettype wire
