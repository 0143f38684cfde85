// AES-128's key expansion, a byte a cycle with one S-box, in 176 cycles.
// It goes along the rows of each round key. A byte then depends only on the byte before it and on
// the last round key, so one shift register LUT a bit replaces all the word registers.
//
// While `busy`, `round` numbers the round keys. Their bytes come on `value` three cycles later, row 0
// first, and the first of each two cycles after `round_start`.
`default_nettype none

module slicecrypt_key_rows #(
    parameter PIPELINED = 1
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         start,
    input  wire [127:0] key,
    output wire         busy,
    output wire [3:0]   round,
    output wire         round_start,
    output wire [7:0]   value
);
    localparam [127:0] RCON = 128'h00000000_00361b80_40201008_04020100;   // by round

    wire [127:0] by_rows;
    wire [3:0]   count;
    wire [7:0]   picked, above, below, sbox_out;
    reg  [7:0]   previous, sbox_in, substituted, rcon;
    wire         round_end;
    reg          first, last_round, fetching, expanding, row_start, last_row;

    slicecrypt_transpose to_rows (.x(key), .y(by_rows));
    slicecrypt_key_reader #(.PIPELINED(PIPELINED)) reader (
        .clk(clk), .rst(rst), .start(start), .last_round(last_round), .skip(expanding),
        .word(by_rows), .busy(busy), .count(count), .round(round), .round_end(round_end),
        .round_start(round_start), .picked(picked)
    );

    // The same byte of the last round key; and the end of that key's next row, which is RotWord.
    slicecrypt_dynamic_shift same (.clk(clk), .shift(1'b1), .d(value), .tap(4'd13), .q(above));
    slicecrypt_dynamic_shift #(.TAP_BITS(5)) rotated (
        .clk(clk), .shift(1'b1), .d(value), .tap({last_row, 4'd5}), .q(below)
    );
    slicecrypt_sbox_table sbox (.x(sbox_in), .y(sbox_out));
    slicecrypt_key_byte combine (
        .clk(clk), .terms({picked, previous, rcon}), .substitute(row_start), .substituted(substituted),
        .chained(value), .value(value)
    );

    always @(posedge clk) begin
        first       <= !busy || (first && !round_end);
        last_round  <= round[3] && round[1];
        fetching    <= first;
        expanding   <= !first;
        row_start   <= fetching || count[1:0] == 2'd1;
        last_row    <= count == 4'd11;
        sbox_in     <= first ? 8'h52 : below;   // whose S-box is zero
        substituted <= sbox_out;
        previous    <= fetching ? 8'd0 : above;
        rcon        <= {8{round_start}} & RCON[{round, 3'd0}+:8];
    end
endmodule

`default_nettype wire
