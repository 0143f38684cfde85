// The control of slicecrypt_duo32. Its outputs address the RAMs, whose sum is in `column` two cycles
// later; `bypass_select` comes in the cycle between.
//
// Two blocks take turns of four cycles. `round` is the present one's and `other` the waiting one's.
// An empty turn stays in round 0, adding the first key to whatever is at the input, until a block comes.
//
// Key setup spends eight beats on each word w of the expanded key. With v for the word before it:
//   beats 0-3  if w needs SubWord, turn S(v) right a byte at a time: three times for RotWord, adding
//              the round constant on the way, or else four times
//   beat 3     add the word a key's length back to that, or else to InvS(S(v)). This is w
//   beats 4-5  look up InvMixColumns(InvS(S(v))) and InvS(S(v)), which beats 6 and 7 write
//   beat 7     look up S(w)
// The cipher key's own words come in by the bypass in beat 3.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_duo_control #(
    parameter LONG_KEYS = 0,
    parameter KEY_SLOTS = 1
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        rekey,
    input  wire        decrypt,
    input  wire [1:0]  key_size,
    input  wire [3:0]  key_slot,
    output wire [4:0]  key_index,
    input  wire        in_valid,
    output reg         in_ready,
    output reg         out_valid,
    output wire [15:0] taps,          // row 0 at the bottom
    output wire [1:0]  table_select,  // {last round, decrypt}
    output wire        no_table,
    output reg  [1:0]  bypass_select, // nothing, the input, the rotated column, the cipher key
    output wire [8:0]  read_address,
    output wire        no_key,
    output wire [7:0]  write_address,
    output wire        write
);
    reg  [3:0] round, other;
    reg  [2:0] beat;
    reg  [1:0] quarter;
    reg        first, last;   // of `round`
    reg        keying, keyed, slot, backward, inverse, rotating, finishing;
    reg        constants;     // beat 2
    reg        word_end;      // beat 7
    reg        clear;         // the cycle after reset, and the last of key setup
    reg        taken;         // the turn in round 0 has a block; in key setup, the cipher key is all in
    wire [3:0] key_round;
    wire [1:0] length, reverse;
    wire       fetched, substitute, substitute_next;
    wire       decrypting, slot_decrypts;
    /* verilator lint_off UNUSEDSIGNAL */
    wire [1:0] size, slot_size;   // a `slot_` setting comes a cycle before the plain one
    /* verilator lint_on UNUSEDSIGNAL */

    wire       step = !keying || word_end;
    wire [3:0] next_round = round ^ {&round[2:0], &round[1:0], round[0], 1'b1};

    always @(posedge clk) begin
        slot <= KEY_SLOTS > 1 && key_slot[0];
        // With long keys the read address waits at 0 for the cipher key, to stay a key's length behind.
        if (rekey) quarter <= 2'd0;
        else if (!keying || (word_end && (taken || !LONG_KEYS))) quarter <= {^quarter, !quarter[0]};

        if (clear) begin
            {round, other, first, last, taken} <= {8'd0, 3'b100};
        end else begin
            if (step && quarter == 2'd3)
                {round, first, last} <= {other, other == 4'd0, other[3:1] == {1'b1, length}};
            if (quarter[0] && (quarter[1] || keying)) other <= next_round & {{3{!last}}, first ? taken : !last};
            taken <= (in_valid && in_ready) || (word_end && fetched) || (taken && (keying || quarter != 2'd0));
        end

        if (rst) begin
            {beat, keying, keyed, in_ready, finishing, out_valid} <= 8'd0;
        end else begin
            beat      <= beat ^ {&beat[1:0], beat[0], keying};
            keying    <= rekey || (keying && !clear);
            keyed     <= !rekey && (keyed || (keying && clear));
            in_ready  <= !rekey && keyed && first && quarter == 2'd0;
            finishing <= keyed && last;
            out_valid <= finishing;
        end

        clear      <= rst || (beat == 3'd6 && last);
        constants  <= beat == 3'd1;
        word_end   <= beat == 3'd6;
        backward   <= slot_decrypts && keyed;
        inverse    <= keying ? beat[2] ^ beat[1] : decrypting;
        rotating   <= ((substitute || !taken) && beat < 3'd3) || (substitute_next && word_end);
        bypass_select <= {keying && rotating, keying ? rotating && !taken : first};
    end

    // Each of these is one LUT from flip-flops, which is all that a block RAM's setup time allows.
    assign table_select = {keyed ? last : !beat[2] || beat[0], inverse};
    assign no_table = keyed ? first : rotating;
    assign no_key = !keyed && !(taken && beat[2:1] == 2'd1);
    assign write = beat[2] && beat[1];
    assign write_address[7:6] = {slot, !beat[0]};
    assign read_address[5:0] = {key_round, quarter};
    assign read_address[8:6] = {1'b1, length} & {3{constants}}
                             | {1'b0, slot && !constants, backward && !first && !last};

    slicecrypt_slot_settings #(.WIDTH(3), .SLOTS(KEY_SLOTS)) settings (
        .clk(clk), .rekey(rekey), .key_slot(key_slot), .given({decrypt, key_size != 2'd0, !key_size[0]}),
        .stored({slot_decrypts, slot_size}), .current({decrypting, size})
    );
    slicecrypt_reverse_round order (.reverse(reverse), .round(round), .address(key_round));
    slicecrypt_duo_taps shift_rows (
        .clk(clk), .keying(keying), .decrypting(decrypting), .quarter(quarter), .beat(beat[1:0]), .taps(taps)
    );

    generate
        if (LONG_KEYS) begin : any_size
            reg  [5:0] written;
            reg  [2:0] word;   // within a key's length
            reg  [1:0] taken_from;

            always @(posedge clk) begin
                if (rekey) begin
                    {written, word} <= {6'd63, 3'd0};
                end else if (word_end) begin
                    written <= written ^ {&written[4:0], &written[3:0], &written[2:0],
                                          &written[1:0], written[0], 1'b1};
                    word    <= {3{!fetched}} & (word ^ {&word[1:0], word[0], 1'b1});
                end
                taken_from <= slot_size & {2{slot_decrypts && keyed}};
            end

            assign {length, reverse} = {size, taken_from};
            assign key_index = {2'd0, word};
            assign write_address[5:0] = written;
            assign fetched = word == {size, 1'b1};
            assign substitute = word == 3'd0 || (word == 3'd4 && size == 2'd3);
            assign substitute_next = word == 3'd3 && size == 2'd3;
        end else begin : one_size
            // The word to write is three ahead of the word to read, and `other` has its round.
            assign {length, reverse} = {2'd1, 1'b0, backward};
            assign key_index = {3'd0, quarter};
            assign write_address[5:0] = {other, quarter[1] == quarter[0], !quarter[0]};
            assign fetched = quarter == 2'd3;
            assign substitute = quarter == 2'd0;
            assign substitute_next = 1'b0;
        end
    endgenerate
endmodule

`default_nettype wire
