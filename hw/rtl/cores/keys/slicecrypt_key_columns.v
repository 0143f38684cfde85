// The key expansion for 128, 192 and 256 bits, a byte a cycle with one S-box, in FIPS 197's order.
// The key's length is only the tap of a shift register and the period of a counter.
//
// `length` holds from the cycle after `start`. The outputs have the timing of slicecrypt_key_rows.
`default_nettype none

module slicecrypt_key_columns #(
    parameter WIDTH = 128   // of `key`: see slicecrypt_key_reader
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             start,
    input  wire [1:0]       length,       // 1, 2 or 3 for 128, 192 or 256 bits
    output reg              upper_half,   // the key store's index; low again once the keys are made
    input  wire [WIDTH-1:0] key,
    output wire             busy,
    output wire [3:0]       round,
    output wire [3:0]       count,        // of the byte in the round key
    output wire             round_start,
    output wire [7:0]       value
);
    wire [7:0]  picked, above, sbox_out, constant;
    reg  [7:0]  previous, sbox_in, substituted, rcon;
    reg  [31:0] recent;   // the four bytes before `value`, the latest at the bottom
    reg  [2:0]  word;     // within a key's length
    reg         last_round, word_end, last_word, expanding, rotating;
    reg         fetching, skip, plain, substitute, add_rcon;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_key_reader #(.WIDTH(WIDTH)) reader (
        .clk(clk), .rst(rst), .start(start), .last_round(last_round), .skip(skip), .word(key),
        .busy(busy), .count(count), .round(round), .round_end(),
        .round_start(round_start), .picked(picked)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    // In step with `count`.
    always @(posedge clk) begin
        last_round <= round == {1'b1, length, 1'b0};
        upper_half <= rst ? 1'b0 : busy && (upper_half || (word == 3'd3 && count[1]));
        word_end   <= busy && count[1:0] == 2'd2;
        last_word  <= word == {length, 1'b1};
        word       <= {3{busy && !(word_end && last_word)}}
                    & (word ^ ({3{word_end}} & {&word[1:0], word[0], 1'b1}));
        expanding  <= busy && (expanding || (word_end && last_word));
        rotating   <= (word_end && last_word) || (!word_end && rotating);
        sbox_in    <= !rotating ? recent[7:0] : word_end ? recent[31:24] : value;
    end

    // One cycle behind `count`, and `substitute` two.
    always @(posedge clk) begin
        fetching   <= !expanding;
        skip       <= expanding;
        plain      <= word != 3'd0 && !(word == 3'd4 && length == 2'd3);
        add_rcon   <= expanding && rotating && count[1:0] == 2'd0;
        substitute <= fetching || !plain;
    end

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_rcon constants (
        .clk(clk), .restart(fetching), .advance(add_rcon), .rcon(constant), .last_round()
    );
    /* verilator lint_on PINCONNECTEMPTY */
    slicecrypt_dynamic_shift #(.TAP_BITS(5)) same (
        .clk(clk), .shift(1'b1), .d(value), .tap({length, 3'd5}), .q(above)
    );
    slicecrypt_sbox_table sbox (.x(sbox_in), .y(sbox_out));
    slicecrypt_key_byte combine (
        .clk(clk), .terms({picked, previous, rcon}), .substitute(substitute), .substituted(substituted),
        .chained(recent[23:16]), .value(value)
    );

    always @(posedge clk) begin
        recent      <= {recent[23:0], value};
        substituted <= fetching ? 8'd0 : sbox_out;
        previous    <= fetching ? 8'd0 : above;
        rcon        <= add_rcon ? constant : 8'd0;
    end
endmodule

`default_nettype wire
