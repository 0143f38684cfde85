// AES-128 in both directions, a quarter round a cycle, after Rouvroy, Standaert, Quisquater and
// Legat, "Compact and Efficient Encryption/Decryption Module for FPGA Implementation of AES".
//
// Two dual-port block RAMs hold the combined T-tables, so SubBytes and MixColumns cost one XOR a
// bit. Four dynamic shift registers hold the state, and their taps are ShiftRows. A third RAM holds
// the round keys and the inverse round keys, which key setup computes through the same tables:
// InvMixColumns(w) is the decryption table's answer to SubBytes(w).
//
// Two things differ from the paper. The last round takes the bare S-box as the XOR of an entry's four
// bytes (2+1+1+3 = e+9+d+b = 1), which leaves the tables whole and the round without a multiplexer.
// And key setup alternates its two passes word by word, so the key RAM needs only one write port.
`default_nettype none

module slicecrypt_ttable32 (
    input  wire        clk,
    input  wire        rst,
    input  wire        rekey,
    input  wire        decrypt,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [1:0]  key_size,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [4:0]  key_index,
    input  wire [31:0] key_word,
    input  wire        in_valid,
    output reg         in_ready,
    input  wire [31:0] in_data,
    output reg         out_valid,
    output reg  [31:0] out_data
);
    // Control. `step` counts a block's 44 words. In key setup it runs from -4 to 40 at half speed,
    // and word step + 4 of the expanded key is made from word `step`.
    reg  [5:0] step;
    reg        decrypting, keying, running, done, finishing;
    reg        second_pass;   // in key setup: the tables show SubBytes(word)
    reg        mixed;         // in key setup: the tables show InvMixColumns(word)
    wire [3:0] round = step[5:2];
    wire [1:0] quarter = step[1:0];
    wire [1:0] next_quarter = {^quarter, !quarter[0]};
    wire       last_round = round == 4'd10;
    wire       loading = round == 4'd0 && !keying;
    wire       accept = in_valid && in_ready;

    always @(posedge clk) begin
        if (rekey) step <= 6'd60;
        else if (done) step <= 6'd0;
        else if (accept || running || second_pass) step <= step + 6'd1;
        if (rekey) decrypting <= decrypt;
        keying      <= !rst && (rekey || (keying && !done));
        second_pass <= !rst && keying && !second_pass;
        done        <= !rst && last_round && (keying ? !second_pass : running && quarter == 2'd2);
        mixed       <= second_pass;
        running     <= !rst && (accept || (running && !done));
        in_ready    <= !rst && !rekey && (done || (in_ready && !in_valid));
        finishing   <= !rst && running && last_round;
        out_valid   <= !rst && finishing;
    end

    assign key_index = {3'd0, quarter};

    // The round. While a block loads the tables show zero, and after that `incoming` does.
    reg  [31:0]  incoming, round_key, word;
    wire [127:0] entries;   // one table entry for each row, row 0 on top
    wire [31:0]  lookup, substituted, final_column, column;
    wire         inverse_table = keying ? second_pass : decrypting;
    wire [127:0] aligned = {entries[127:96], entries[71:64], entries[95:72],
                            entries[47:32], entries[63:48], entries[23:0], entries[31:24]};

`ifdef SLICECRYPT_XC3S
    // Two LUT4s a bit, where the mapper would take four.
    wire [31:0] looked_up;
    slicecrypt_xor #(.TERMS(4)) add_tables (.terms(aligned), .sum(looked_up));
    slicecrypt_xor #(.TERMS(3)) add (.terms({incoming, round_key, looked_up}), .sum(column));
`else
    slicecrypt_xor #(.TERMS(6)) add (.terms({incoming, round_key, aligned}), .sum(column));
`endif

    always @(posedge clk) begin
        incoming <= loading ? in_data : 32'd0;
        out_data <= final_column ^ round_key;
    end

    // The tap is 2 + quarter - source, by {quarter, source}: a table, as adders would take carry chains.
    localparam [63:0] TAPS = 64'h2345_1234_0123_0012;

    genvar r;
    generate
        for (r = 0; r < 4; r = r + 1) begin : row
            localparam LOW = 24 - 8 * r;
            localparam [1:0] SHIFT = r;
            wire [31:0] entry = entries[4*LOW+:32];
            wire [1:0]  source = decrypting ? next_quarter - SHIFT : next_quarter + SHIFT;
            wire [7:0]  stored;
            reg  [2:0]  tap;
            reg         fresh;   // take the byte straight from the tables, or from their sum

            // A round's first column needs one byte of the column that is only then being summed.
            always @(posedge clk) begin
                tap   <= TAPS[{next_quarter, source, 2'd0}+:3];
                fresh <= keying ? !second_pass : SHIFT[0] && next_quarter == 2'd0 && source == 2'd3;
            end

            slicecrypt_dynamic_shift state (
                .clk(clk), .shift(1'b1), .d(column[LOW+:8]), .tap({1'b0, tap}), .q(stored)
            );

            assign lookup[LOW+:8] = keying ? (fresh ? substituted[LOW+:8] : word[LOW+:8])
                                           : (fresh && SHIFT[0] ? column[LOW+:8] : stored);
            assign substituted[LOW+:8] = entry[23:16];
            assign final_column[LOW+:8] = entry[31:24] ^ entry[23:16] ^ entry[15:8] ^ entry[7:0];
        end
        for (r = 0; r < 2; r = r + 1) begin : pair
            slicecrypt_ttable_rom tables (
                .clk(clk), .clear(loading),
                .address_a({inverse_table, lookup[16*r+:8]}), .word_a(entries[64*r+:32]),
                .address_b({inverse_table, lookup[16*r+8+:8]}), .word_b(entries[64*r+32+:32])
            );
        end
    endgenerate

    // The key schedule. The RAM has the expanded key in its lower half, and InvMixColumns of it above.
    (* ram_style = "block", no_rw_check *) reg [31:0] keys [0:127];
    localparam [63:0] REVERSED = 64'h0123456789a;   // 10 - round
    reg  [5:0] written;
    wire [7:0] rcon;
    wire       fetching = round[3] && round[2];
    wire       backwards = decrypting && !keying;
    wire [6:0] wanted = backwards ? {round != 4'd0 && !last_round, REVERSED[{round, 2'd0}+:4], quarter}
                                  : {1'b0, step};
    wire [31:0] rotated = {substituted[23:16] ^ rcon, substituted[15:0], substituted[31:24]};

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_rcon constants (
        .clk(clk), .restart(fetching), .advance(second_pass && quarter == 2'd0), .rcon(rcon), .last_round()
    );
    /* verilator lint_on PINCONNECTEMPTY */

    always @(posedge clk) begin
        if (second_pass) word <= fetching ? key_word : round_key ^ (quarter == 2'd0 ? rotated : word);
        written <= step + 6'd3;
        if (second_pass || mixed) keys[{mixed, written}] <= mixed ? column : word;
    end

    always @(posedge clk) round_key <= second_pass ? 32'd0 : keys[wanted];
endmodule

`default_nettype wire
