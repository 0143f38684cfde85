// Key setup and round keys for slicecrypt_ring32. One LUT RAM holds each round's key at the round's
// number, so decryption's keys are written in reverse. The first key is needed in the same cycle as
// another block's last, so a second RAM has a copy.
//
// The comments count cycles as slicecrypt_ring32_control does.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_ring32_keys (
    input  wire        clk,
    input  wire        rst,
    input  wire        rekey,
    input  wire        decrypt,
    input  wire [1:0]  key_size,
    output wire [4:0]  key_index,
    input  wire [31:0] key_word,
    output reg         decrypting,
    output reg  [1:0]  length,      // 1, 2 or 3 for 10, 12 or 14 rounds
    output reg         keyed,
    input  wire [3:0]  round,       // 6 to 9
    input  wire [1:0]  next_column, // the next cycle, modulo 4
    output reg  [31:0] key,         // from 9 to decrypt, and from 11 to encrypt
    output wire [31:0] first_key    // from 0
);
    wire [31:0] stored;   // `key`, a cycle early
    wire [7:0] value;
    wire [3:0] key_round, place, count;
    wire       busy;
    reg  [3:0] lanes;               // the byte of the word that `value` is, one-hot
    reg  [3:0] address_round;
    reg  [1:0] address_column, first_column;
    reg  [1:0] reverse;             // `length`, or 0 to encrypt
    reg  [2:0] was_busy;
    reg        word_due;            // a word's first byte comes in the next cycle
    reg        next_round;          // 7 to decrypt and 9 to encrypt, or with `word_due`
    reg        discard;             // sends all keys but the first to the second RAM's unused half

    wire [1:0] size = {key_size != 2'd0, !key_size[0]};
    wire       writing = was_busy[1];

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_key_columns #(.WIDTH(32)) expansion (
        .clk(clk), .rst(rst), .start(rekey), .length(length), .upper_half(), .key(key_word),
        .busy(busy), .round(key_round), .count(count), .round_start(), .value(value)
    );
    /* verilator lint_on PINCONNECTEMPTY */
    slicecrypt_reverse_round order (.reverse(reverse), .round(key_round), .address(place));

    assign key_index = {2'd0, key_round[0], count[3:2]};

    always @(posedge clk) begin
        if (rekey) {decrypting, length, reverse} <= {decrypt, size, size & {2{decrypt}}};
        was_busy   <= rst ? 3'd0 : {was_busy[1:0], busy};
        keyed      <= !rst && !rekey && (keyed || was_busy[2:1] == 2'b10);
        word_due   <= busy && count[1:0] == 2'd1;
        next_round <= was_busy[0] ? count[1:0] == 2'd1 : next_column == {decrypting, 1'b1};
        lanes      <= {word_due, lanes[3:1]};
        key        <= stored;

        if (next_round) address_round <= writing ? place : round;
        if (word_due || !writing) begin
            address_column <= writing ? count[3:2] : next_column ^ {!decrypting, 1'b0};
            first_column   <= writing ? count[3:2] : next_column;
            discard        <= writing && place != 4'd0;
        end
    end

    genvar n;
    generate
        for (n = 0; n < 4; n = n + 1) begin : lane
            slicecrypt_byte_ram #(.BITS(6)) all_keys (
                .clk(clk), .address({address_round, address_column}), .write(lanes[n]), .d(value),
                .q(stored[8*n+:8])
            );
            slicecrypt_byte_ram #(.BITS(3)) first_keys (
                .clk(clk), .address({discard, first_column}), .write(lanes[n]), .d(value), .q(first_key[8*n+:8])
            );
        end
    endgenerate
endmodule

`default_nettype wire
