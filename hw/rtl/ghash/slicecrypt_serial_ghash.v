// GHASH for a word-wide engine, no faster than it has to be: Horner's rule takes DIGIT bits of a block in each
// cycle, the highest powers first, and a block takes two cycles more than it has digits.
//
//   words -> two buffers -> (+) -> digit -> partial products -|-> (+) -> `product`
//                            ^                                     ^        |
//                            +-------- `x`, which rotates <--------+--------+
//
// `x` is left as the block plus the product before it. That is `hash`: a saved one is taken up again by adding
// it as a block.
`default_nettype none

module slicecrypt_serial_ghash #(
    parameter       CYCLES = 10,    // that a block may take; at least 10
    parameter [0:0] TABLES = 1'b0   // H seldom changes, so tables of its multiples may replace gates
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         erase,
    output reg          room,        // for another block
    output reg          idle,        // `product` will be whole for an operation that starts in the next cycle
    input  wire         claim,       // the four words of a block are coming,
    input  wire         key_claim,   // or those of H
    input  wire         add,
    input  wire         load,
    input  wire         clear,
    input  wire [  1:0] index,
    input  wire [ 31:0] word,
    input  wire         advance,
    input  wire [  1:0] read_index,
    output reg  [ 31:0] value,       // a word of the product, a cycle later
    output wire [127:0] hash
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_gf128.vh"

    localparam DIGIT = CYCLES >= 66 ? 2 : CYCLES >= 34 ? 4 : CYCLES >= 18 ? 8 : 16;
    localparam COUNT_BITS = log2_up(128 / DIGIT), PART_BITS = COUNT_BITS - 2;
    localparam [0:0] USE_TABLES = TABLES && DIGIT > 2;
    // A digit's lowest bit gates H. The others are dealt out to ROWS partial products, PER_ROW to each.
    localparam ROWS = USE_TABLES ? (DIGIT + 3) / 5 : (DIGIT + 1) / 3, PER_ROW = (DIGIT - 2) / ROWS + 1;
    localparam DIGIT_BITS = ROWS * PER_ROW + 1;

    // A block waits in one buffer while the other's is multiplied. It lies there from its end backwards.

    wire [COUNT_BITS-1:0] digits_read;
    reg write_side, read_side, claimed, key_claimed, waiting, keying;
    reg reading, was_reading, first;
    wire fetched, first_fetched;  // the digit's word is out of the buffer
    reg [1:0] stages;             // the same for the two stages after that
    reg first_added;
    reg clearing;
    wire [31:0] stored;
    wire filling;

    wire last_word = index == 2'd3;
    wire starts = (waiting || add && last_word) && !reading && !was_reading;

    slicecrypt_pointer #(.BITS(COUNT_BITS)) digits (
        .clk(clk), .clear(rst), .enable(1'b1), .step(reading), .value(digits_read)
    );

    slicecrypt_block_buffer #(.BITS(4)) blocks (
        .clk(clk), .write(add), .write_address({1'b0, write_side, ~index}), .write_data(word),
        .read_address({1'b0, read_side, digits_read[COUNT_BITS-1-:2]}), .read_data(stored)
    );

    always @(posedge clk) begin
        clearing <= clear || erase;

        if (rst) begin
            {write_side, read_side, claimed, key_claimed, waiting, keying} <= 6'd0;
            {reading, was_reading, first, stages, first_added} <= 6'd0;
            {room, idle} <= 2'b11;
        end else begin
            write_side <= write_side ^ (add && last_word);
            read_side <= read_side ^ (reading && &digits_read);
            claimed <= claim || claimed && !starts;
            waiting <= (waiting || add && last_word) && !starts;
            reading <= starts || reading && !(&digits_read);
            was_reading <= reading;
            first <= starts;
            stages <= {stages[0], fetched};
            first_added <= first_fetched;
            key_claimed <= key_claim || key_claimed && !keying;
            keying <= load && last_word;
            room <= (!claimed || starts) && !key_claimed && !filling;
            idle <= !claimed && !reading && !fetched && !key_claimed && !filling;
        end
    end

    // The digits

    wire [31:0] stored_word;
    wire [PART_BITS-1:0] part;
    reg [DIGIT_BITS-1:0] addend, digit;
    reg [127:0] x, product, h;
    reg rotates, accumulates, restarts;
    wire [DIGIT_BITS-1:0] fill_digit;
    wire fill_accumulates, fill_restarts;

    /* verilator lint_off UNUSED */
    wire [127:0] stored_bits = coefficients({96'd0, stored_word}), word_bits = coefficients({96'd0, word});
    /* verilator lint_on UNUSED */
    wire [127:0] product_bytes = coefficients(product);
    wire [127:0] rest = first_added ? product : x;

    assign hash = coefficients(x);

    // Picking one of many small digits takes a cycle of its own.
    slicecrypt_stage #(.WIDTH(34 + PART_BITS), .REGISTERED(DIGIT < 16)) fetch (
        .clk(clk), .d({reading && !rst, first && !rst, ~digits_read[PART_BITS-1:0], stored}),
        .q({fetched, first_fetched, part, stored_word})
    );

    always @(posedge clk) begin
        /* verilator lint_off WIDTH */
        addend <= filling ? fill_digit : stored_bits[part*DIGIT+:DIGIT];
        digit <= addend ^ rest[127-:DIGIT];
        /* verilator lint_on WIDTH */

        rotates <= fetched || stages[0];
        if (clearing) x <= 128'd0;
        else if (rotates) x <= {rest[127-DIGIT:0], digit[DIGIT-1:0]};

        if (load) h <= {word_bits[31:0], h[127:32]};
        if (advance) value <= product_bytes[32*read_index+:32];
    end

    // The partial products. Row r has the digit's bits r + 1, r + 1 + ROWS and so on, so one table serves them all.

    localparam ROW_BITS = USE_TABLES ? 128 : 128 + ROWS * (PER_ROW - 1);

    wire [ROWS*ROW_BITS-1:0] rows;
    reg add_h;

    genvar r, b;
    generate
        wire [ROWS*PER_ROW-1:0] addresses;

        for (r = 0; r < ROWS; r = r + 1) begin : each_row
            for (b = 0; b < PER_ROW; b = b + 1) begin : each_bit
                assign addresses[r*PER_ROW+b] = digit[1+r+ROWS*b];
            end
        end

        if (USE_TABLES) begin : tables
            slicecrypt_ghash_tables #(.ROWS(ROWS), .BITS(PER_ROW)) multiples (
                .clk(clk), .rst(rst), .addresses(addresses), .rows(rows), .fill(keying), .filling(filling),
                .fill_digit(fill_digit), .accumulate(fill_accumulates), .restart(fill_restarts), .product(product)
            );
        end else begin : gates
            assign {filling, fill_digit, fill_accumulates, fill_restarts} = 0;

            for (r = 0; r < ROWS; r = r + 1) begin : each_row
                reg [ROW_BITS-1:0] row, sum;
                integer n;

                always @* begin
                    sum = {ROW_BITS{1'b0}};
                    /* verilator lint_off WIDTH */
                    for (n = 0; n < PER_ROW; n = n + 1) sum = sum ^ (h & {128{addresses[r*PER_ROW+n]}}) << ROWS * n;
                    /* verilator lint_on WIDTH */
                end

                always @(posedge clk) row <= sum;

                assign rows[r*ROW_BITS+:ROW_BITS] = row;
            end
        end
    endgenerate

    reg [255:0] sum;
    integer n;

    always @* begin
        sum = {128'd0, product} << DIGIT ^ {128'd0, h & {128{add_h}}};
        for (n = 0; n < ROWS; n = n + 1) sum = sum ^ {{256 - ROW_BITS{1'b0}}, rows[n*ROW_BITS+:ROW_BITS]} << n + 1;
    end

    always @(posedge clk) begin
        add_h <= digit[0];
        accumulates <= stages[1] || fill_accumulates;
        restarts <= clear || erase || first_added || fill_restarts;

        if (restarts) product <= 128'd0;
        else if (accumulates) product <= reduce(sum);
    end
endmodule

`default_nettype wire
