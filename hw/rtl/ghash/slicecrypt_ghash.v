// GHASH, no faster than it has to be: DIGIT bits of a block are multiplied by H in each cycle.
//
// `hash` is the running hash plus the newest block, before its multiplication. So a saved hash is taken up
// by adding it to a cleared unit, and the tag is there as soon as E(J0) has been added.
//
// With a whole block a cycle, the product goes straight back into `hash`. Otherwise Horner's rule sums it
// up in a register, while `hash` rotates once round to show its digits, the highest first.
`default_nettype none

module slicecrypt_ghash #(
    parameter       CYCLES = 10,    // that a block may take
    parameter [0:0] TABLES = 1'b0   // H seldom changes, so tables of its multiples may replace logic
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         erase,
    input  wire         scrub,
    output reg          ready,      // for a command
    input  wire         clear,      // `hash` is zero two cycles later
    input  wire         load,
    input  wire         add,
    input  wire         finish,     // with `add`: no block follows, so there is no need to multiply
    input  wire [127:0] subkey,     // two cycles after `load`
    input  wire [127:0] block,      // two cycles after `add`
    output wire [127:0] hash
);
    `include "slicecrypt_functions.vh"
    `include "slicecrypt_gf128.vh"

    // One of a block's cycles goes to adding it. A table takes five bits, and only pays from two tables up.
    localparam FEWEST_BITS = CYCLES < 3 ? 128 : (126 + CYCLES) / (CYCLES - 1);
    localparam USE_TABLES = TABLES && FEWEST_BITS >= 10;
    localparam DIGIT = USE_TABLES && FEWEST_BITS < 128 ? (FEWEST_BITS + 4) / 5 * 5 : FEWEST_BITS;
    localparam DIGITS = (127 + DIGIT) / DIGIT, BITS = DIGITS * DIGIT;

    reg clearing, will_load, loading, will_add, will_multiply, adding;
    reg [127:0] h;
    reg [BITS-1:0] x;
    wire [127:0] addend = reflect(block), new_h = reflect(subkey);
    wire filling, multiplying;

    assign hash = reflect(x[127:0]);

    always @(posedge clk) begin
        clearing <= clear || erase;
        will_load <= load && !rst;
        loading <= will_load && !rst;
        will_add <= add && !rst;
        will_multiply <= add && !finish && !rst;
        adding <= will_add && !rst;
        if (erase) h <= 128'd0;
        else if (loading) h <= new_h;
        ready <= !(USE_TABLES && (load || will_load || loading) || filling
                   || DIGITS > 1 && (add && !finish || will_multiply) || multiplying);
    end

    wire [127:0] other, product;  // product = other + digit * H
    wire [DIGIT-1:0] digit = x[BITS-1-:DIGIT];

    generate
        if (USE_TABLES) begin : tables
            slicecrypt_gf128_tables #(.DIGIT(DIGIT)) multiplier (
                .clk(clk), .rst(rst), .scrub(scrub), .h(h), .fill(loading), .filling(filling),
                .digit(digit), .addend(other), .product(product)
            );
        end else begin : gates
            /* verilator lint_off UNUSED */
            wire unused = scrub;
            /* verilator lint_on UNUSED */

            assign filling = 1'b0;

            slicecrypt_gf128_logic #(.DIGIT(DIGIT)) multiplier (
                .h(h), .digit(digit), .addend(other), .product(product)
            );
        end

        if (DIGITS == 1) begin : parallel
            assign other = addend;
            assign multiplying = 1'b0;

            always @(posedge clk)
                if (clearing) x <= {BITS{1'b0}};
                else if (adding) x <= product;
        end else begin : serial
            localparam COUNT_BITS = log2_up(DIGITS + 2);
            localparam integer ALL = DIGITS;

            reg [127:0] sum;
            reg [COUNT_BITS-1:0] left;  // digits that are still to start
            reg rotating;

            assign other = times_x_to_the(sum, DIGIT);
            assign multiplying = left > 2;

            always @(posedge clk) begin
                if (rst) left <= {COUNT_BITS{1'b0}};
                else if (will_multiply) left <= ALL[COUNT_BITS-1:0];
                else if (left != 0) left <= left - 1'b1;
                rotating <= left != 0;

                if (clearing || adding) sum <= 128'd0;
                else if (rotating) sum <= product;

                /* verilator lint_off WIDTH */
                if (clearing) x <= {BITS{1'b0}};
                else if (adding) x <= sum ^ addend;
                else if (rotating) x <= {x[BITS-DIGIT-1:0], digit};
                /* verilator lint_on WIDTH */
            end
        end
    endgenerate
endmodule

`default_nettype wire
