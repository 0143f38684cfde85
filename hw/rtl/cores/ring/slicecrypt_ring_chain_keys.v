// Key setup and round keys for slicecrypt_ring128_chain. That core adds each row's key to the row
// above, which only MixColumns puts right. So the last round's key is stored one row down.
`default_nettype none

module slicecrypt_ring_chain_keys (
    input  wire         clk,
    input  wire         rst,
    input  wire         rekey,
    input  wire [127:0] key_word,
    input  wire         advance,     // `key` goes on to the next round's
    input  wire         waiting,     // for a block: `key` stays round 0's
    output wire         last,        // the next one is round 10's
    output reg          rewinding,   // after round 10 and after key setup: the next one is round 0's
    output reg  [127:0] key,
    output wire         lookup,      // key setup needs the S-box of key[7:0]
    input  wire [7:0]   substituted  // a cycle later; else zero during key setup
);
    wire [127:0] stored;
    wire [7:0]   value, sbox_in;
    wire [3:0]   key_round;
    wire         busy, round_start;
    reg  [3:0]   round;   // the RAM's address
    reg  [3:0]   late_round, write_round;
    reg  [1:0]   was_busy;
    reg  [15:0]  turn;    // a token that passes each byte's RAM, row by row, as slicecrypt_key_ram's does
    reg          start, start_down;

    wire       step = advance || rewinding;
    wire [3:0] stepped = round ^ ({4{step}} & {&round[2:0], &round[1:0], round[0], 1'b1});
    wire       writing_last = late_round[3] && late_round[1];

    always @(posedge clk) begin
        was_busy    <= rst ? 2'd0 : {was_busy[0], busy};
        late_round  <= key_round;
        write_round <= late_round;
        round       <= rst ? 4'd0 : was_busy[1] ? write_round : {4{!last}} & stepped;
        rewinding   <= !rst && !was_busy[1] && last;
        start       <= round_start && !writing_last;
        start_down  <= round_start && writing_last;
        // For the last key the token starts at row 1, and ends after row 0.
        turn        <= {turn[14:4], start_down || (turn[3] && !last), turn[2:0], start || (turn[15] && last)};
        if (!waiting) key <= {stored[127:8], busy ? sbox_in : stored[7:0]};
    end

    assign last = round[3] && round[1];

    slicecrypt_ring_chain_expansion expansion (
        .clk(clk), .rst(rst), .start(rekey), .key(key_word),
        .busy(busy), .round(key_round), .round_start(round_start), .value(value),
        .sbox_in(sbox_in), .lookup(lookup), .substituted(substituted)
    );

    genvar n;
    generate
        for (n = 0; n < 16; n = n + 1) begin : lane
            slicecrypt_byte_ram lane_ram (
                .clk(clk), .address(round), .write(turn[n%4*4+n/4]), .d(value), .q(stored[120-8*n+:8])
            );
        end
    endgenerate
endmodule

`default_nettype wire
