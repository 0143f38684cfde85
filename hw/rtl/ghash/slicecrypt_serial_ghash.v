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

    // A block waits in one buffer while the other's is multiplied.

    reg [COUNT_BITS-1:0] count;  // of the digit that is read; it starts from the top
    reg write_side, read_side, claimed, key_claimed, waiting, keying;
    reg [3:0] reads;             // a digit is being read, in each stage of the pipeline
    reg [2:0] firsts;            // the same for a block's first digit
    reg clearing;
    wire [31:0] stored;
    wire filling;

    wire last_word = index == 2'd3;
    wire starts = (waiting || add && last_word) && !reads[0] && !reads[1];

    slicecrypt_block_buffer #(.BITS(4)) blocks (
        .clk(clk), .write(add), .write_address({1'b0, write_side, index}), .write_data(word),
        .read_address({1'b0, read_side, count[COUNT_BITS-1-:2]}), .read_data(stored)
    );

    always @(posedge clk) begin
        count <= reads[0] ? count - 1'b1 : {COUNT_BITS{1'b1}};
        clearing <= clear || erase;

        if (rst) begin
            {write_side, read_side, claimed, key_claimed, waiting, keying} <= 6'd0;
            {reads, firsts} <= 7'd0;
            {room, idle} <= 2'b11;
        end else begin
            write_side <= write_side ^ (add && last_word);
            read_side <= read_side ^ (reads[0] && count == 0);
            claimed <= claim || claimed && !starts;
            waiting <= (waiting || add && last_word) && !starts;
            reads <= {reads[2:0], starts || reads[0] && count != 0};
            firsts <= {firsts[1:0], starts};
            key_claimed <= key_claim || key_claimed && !keying;
            keying <= load && last_word;
            room <= (!claimed || starts) && !key_claimed && !filling;
            idle <= !claimed && !reads[0] && !key_claimed && !filling;
        end
    end

    // The digits

    reg [31:0] stored_word;
    reg [PART_BITS-1:0] part;
    reg [DIGIT_BITS-1:0] addend, digit;
    reg [127:0] x, product, h;
    reg rotates, accumulates, restarts;
    wire [DIGIT_BITS-1:0] fill_digit;
    wire fill_accumulates, fill_restarts;

    /* verilator lint_off UNUSED */
    wire [127:0] stored_bits = coefficients({96'd0, stored_word}), word_bits = coefficients({96'd0, word});
    /* verilator lint_on UNUSED */
    wire [127:0] product_bytes = coefficients(product);
    wire [127:0] rest = firsts[2] ? product : x;

    assign hash = coefficients(x);

    always @(posedge clk) begin
        stored_word <= stored;
        part <= count[PART_BITS-1:0];
        /* verilator lint_off WIDTH */
        addend <= filling ? fill_digit : stored_bits[part*DIGIT+:DIGIT];
        digit <= addend ^ rest[127-:DIGIT];
        /* verilator lint_on WIDTH */

        rotates <= reads[1] || reads[2];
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
        accumulates <= reads[3] || fill_accumulates;
        restarts <= clear || erase || firsts[2] || fill_restarts;

        if (restarts) product <= 128'd0;
        else if (accumulates) product <= reduce(sum);
    end
endmodule

`default_nettype wire
