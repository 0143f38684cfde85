// AES-128 encryption a byte a cycle, in few slices: 21 cycles a round.
//
// Why it is small:
// - The state is never in flip-flops. Four shift register LUTs a bit each hold all the S-box's
//   results, and their taps pick the four bytes that MixColumns needs. So ShiftRows is free, and
//   MixColumns needs no accumulators. In the last round all four pick one byte: 2 + 3 + 1 + 1 = 1.
// - The key schedule runs on the fly. In the gap after each round's 16 bytes it sends its four
//   bytes through the round's own register and S-box, with no multiplexer.
// - The counters run freely, and a block waits for the start of a round.
`default_nettype none

(* keep_hierarchy = "yes" *)  // or a mapper gives its taps the slack of the design around it
module slicecrypt_tap8 (
    input  wire       clk,
    input  wire       rst,
    input  wire       rekey,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire       decrypt,
    input  wire [1:0] key_size,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [4:0] key_index,
    input  wire [7:0] key_word,
    input  wire       in_valid,
    output reg        in_ready,
    input  wire [7:0] in_data,
    output reg        out_valid,
    output wire [7:0] out_data
);
    // Byte n of a round is summed at phase n + 1, and the key's bytes for the S-box at 17 to 20.
    reg  [4:0] phase;
    reg        gap;        // phases 17 to 0
    reg        key_turn;   // phases 18 to 0: the S-box has a byte of the key
    reg        wrap;       // phase 20
    reg        keyed, running, first, last;
    wire [7:0] rcon;
    wire       rcon_last;
    wire       restart = wrap || rekey;

    always @(posedge clk) begin
        if (restart) begin
            phase <= 5'd0;
            first <= !running;
        end else begin
            phase <= phase ^ {&phase[3:0], &phase[2:0], &phase[1:0], phase[0], 1'b1};
        end
        gap      <= rekey ? 1'b1 : phase[4];
        key_turn <= phase[4] && gap;
        wrap     <= !rekey && phase[4] && phase[1] && phase[0];
        if (rst) begin
            {keyed, running, last, in_ready, out_valid} <= 5'd0;
        end else begin
            if (restart) last <= running && rcon_last;
            keyed     <= keyed || rekey;
            running   <= (in_valid && in_ready) || (running && !last);
            in_ready  <= keyed && !rekey && first && gap && !phase[4];
            out_valid <= last && !gap;
        end
    end

    assign key_index = {1'b0, phase[3:0]};

    slicecrypt_rcon constants (
        .clk(clk), .restart(!running), .advance(wrap), .rcon(rcon), .last_round(rcon_last)
    );

    // The round.
    reg  [7:0]  sum;
    wire [31:0] window;   // the bytes that count 2, 3, 1 and 1 times, from the bottom up
    wire [7:0]  substituted, mixed, key, sum_d, entering;

    // A table of taps by {last, phase}, for the byte `rows` further down the column.
    function [159:0] taps (input integer rows);
        integer index, n, row, tap, b;
        for (index = 0; index < 32; index = index + 1) begin
            n = (index + 15) % 16;
            row = (n + (index < 16 ? rows : 0)) % 4;
            tap = 15 + n - (4 * ((n / 4 + row) % 4) + row);
            for (b = 0; b < 5; b = b + 1) taps[32*b+index] = tap[b];
        end
    endfunction

    genvar j, b;
    generate
        for (j = 0; j < 4; j = j + 1) begin : reader
            localparam [159:0] TAPS = taps(j);
            wire [4:0] tap;
            for (b = 0; b < 5; b = b + 1) begin : tap_bit
                localparam [31:0] TABLE = TAPS[32*b+:32];
                assign tap[b] = TABLE[{last, phase[3:0]}];
            end
            slicecrypt_dynamic_shift #(.TAP_BITS(5)) state (
                .clk(clk), .shift(!key_turn), .d(substituted), .tap(tap), .q(window[8*j+:8])
            );
        end
    endgenerate

    // Three bits of MixColumns have seven terms. The LUT that adds the key takes the seventh.
    wire [7:0] a = window[7:0], next = window[15:8];
    slicecrypt_xor #(.WIDTH(8), .TERMS(6)) mix (
        .terms({window[31:8], a[6:0], a[7], next[6:0], next[7], {8{a[7]}} & 8'h1a}), .sum(mixed)
    );
    slicecrypt_tap_sum add (
        .key(key), .gap(gap), .first(first), .block(in_data), .mixed(mixed), .carry(next[7]), .sum(sum_d),
        .key_turn(key_turn), .phase(phase[1:0]), .substituted(substituted), .rcon(rcon), .entering(entering)
    );
    slicecrypt_sbox_table sbox (.x(sum), .y(substituted));

    always @(posedge clk) sum <= sum_d;
    assign out_data = sum;

    slicecrypt_tap_key schedule (
        .clk(clk), .phase(phase), .gap(gap), .wrap(wrap), .first(first),
        .key_word(key_word), .entering(entering), .key(key)
    );
endmodule

`default_nettype wire
