// The control of slicecrypt_duo32_fast. Every output is a register. For a sum that is in `column` in
// cycle n, the taps come in n - 4, the addresses in n - 3, and the selects and clears in n - 2.
//
// Two blocks take turns of four cycles. `round` is the present one's and `other` the waiting one's.
// Each is the address of its round key, 1 to 11, and counts down in decryption. An empty turn stays at
// its first key, adding that to whatever is at the input, until a block comes.
//
// Key setup spends eleven beats on each word of the expanded key. In `column` is, by beat:
//    0  the word w, which is written
//    5  S(w)
//    7  that, rotated right by a byte
//    9  that, rotated again, plus the round constant
//   10  InvMixColumns(InvS(S(w))), which is written
//    0  the word four back, plus InvS(S(w)), or for RotWord plus a third turn
// In round 0 the cipher key's own words come in by the bypass.
`default_nettype none

module slicecrypt_duo_fast_control (
    input  wire        clk,
    input  wire        rst,
    input  wire        rekey,
    input  wire        decrypt,
    output wire [4:0]  key_index,
    input  wire        in_valid,
    output reg         in_ready,
    output reg         out_valid,
    output reg  [15:0] taps,          // row 0 at the bottom
    output wire [1:0]  table_select,  // {last round, decrypt}
    output reg         no_table,
    output reg  [1:0]  bypass_select, // nothing, the input, the rotated column, the cipher key
    output wire [7:0]  read_address,
    output reg         no_key,
    output wire [6:0]  write_address,
    output reg         write
);
    reg  [3:0] round, other, beat;
    reg  [1:0] quarter, finishing;
    reg  [1:0] written;             // the quarter before `quarter`
    reg        keying, keyed, decrypting, backward;
    reg        clear;               // after reset, and before and after key setup
    reg        step;                // `quarter` moves on: always, or in key setup in beat 10
    reg        swap, move_other;    // `round` moves on, and `other`
    reg        first, last, mixed;  // of `round`; `mixed` takes its key from the second page
    reg        taken;               // the turn at its first key has a block
    reg        inverse, constants, fetching, rotating, done;
    wire [15:0] row_taps;
    wire [3:0]  next_round;

    wire other_first = other == (backward ? 4'd11 : 4'd1);
    wire other_last  = other == (backward ? 4'd1 : 4'd11);
    wire word_ending = beat[3] && beat[0];   // beat 9

    always @(posedge clk) begin
        decrypting <= (rekey && decrypt) || (!rekey && decrypting);
        if (rst) begin
            keying    <= 1'b0;
            keyed     <= 1'b0;
            done      <= 1'b0;
            in_ready  <= 1'b0;
            finishing <= 2'd0;
            out_valid <= 1'b0;
        end else begin
            keying    <= rekey || (keying && !done);
            keyed     <= !rekey && (keyed || done);
            done      <= keying && word_ending && round == 4'd11;
            in_ready  <= !rekey && keyed && first && quarter == 2'd0;
            finishing <= {finishing[0], keyed && last};
            out_valid <= finishing[1];
        end
    end

    // The counters. Each different enable or reset costs a slice, so the lone ones are in LUTs.
    always @(posedge clk) begin
        clear      <= rst || rekey || done;
        step       <= !keying || word_ending;
        move_other <= keying ? word_ending : quarter == 2'd2;
        swap       <= keying ? word_ending && quarter == 2'd3 : quarter == 2'd2;
        backward   <= decrypting && keyed;
        beat       <= {4{!step && !clear}} & (beat ^ {&beat[2:0], &beat[1:0], beat[0], 1'b1});
        quarter    <= {2{!clear}} & (quarter ^ {step && quarter[0], step});
        written    <= {step ? quarter[1] : quarter[1] == quarter[0], quarter[0] == step};
        taken      <= !clear && (keying || (in_valid && in_ready) || (taken && !swap));
        last       <= !clear && (keying ? beat[0] : swap ? other_last : last);

        if (clear) begin
            round <= 4'd0;
            other <= 4'd0;
            first <= 1'b0;
            mixed <= 1'b0;
        end else begin
            if (swap) begin
                round <= other;
                first <= other_first;
                mixed <= backward && !other_first && !other_last;
            end
            if (move_other) other <= next_round;
        end
    end

    // The datapath's selects. In key setup, each looks at no more of `beat` than its table above needs.
    always @(posedge clk) begin
        fetching   <= round == 4'd0;
        rotating   <= beat[2:0] == 3'd3 || beat[2:0] == 3'd5 || (beat[2:0] == 3'd7 && (fetching || quarter == 2'd0));
        taps       <= {4{3'd0, beat[1]}} | {16{!keying}} & row_taps;
        inverse    <= beat[2] || (!keying && decrypting);
        constants  <= keying && !beat[1];
        no_table   <= rotating || (!keying && first);
        no_key     <= keying && beat[2:0] != 3'd6 && !(beat[3] && !fetching);
        bypass_select <= {rotating, (rotating && fetching) || (!keying && first)};
        write      <= beat[3] && beat[1:0] != 2'd0 && !done && !clear;
    end

    slicecrypt_duo_next_round count (.backward(backward), .taken(taken), .round(round), .next(next_round));
    slicecrypt_row_taps #(.MIDDLE(3)) shift_rows (
        .inverse(decrypting), .column(quarter ^ 2'd2), .taps(row_taps)
    );

    assign key_index = {3'd0, quarter};
    assign table_select = {last, inverse};
    assign read_address = {constants, mixed, round, quarter};
    assign write_address = {step, other, written};
endmodule

`default_nettype wire
