// The expansion of slicecrypt_key_rows, with the same timing, on an S-box that the datapath lends it.
// Once in each row, `lookup` is high, with the `sbox_in` of the cycle before in the key register.
// `substituted` must be its S-box in the next cycle, and zero in all others.
`default_nettype none

module slicecrypt_ring_chain_expansion (
    input  wire         clk,
    input  wire         rst,
    input  wire         start,
    input  wire [127:0] key,
    output wire         busy,
    output wire [3:0]   round,
    output wire         round_start,
    output wire [7:0]   value,
    output wire [7:0]   sbox_in,
    output reg          lookup,
    input  wire [7:0]   substituted
);
    localparam [127:0] RCON = 128'h00000000_00361b80_40201008_04020100;   // by round

    wire [127:0] by_rows;
    wire [3:0]   count;
    wire [7:0]   picked, above;
    reg  [7:0]   previous, rcon;
    reg          expanding, row_start;
    /* verilator lint_off UNUSEDSIGNAL */
    wire         round_end;
    /* verilator lint_on UNUSEDSIGNAL */

    wire first = round == 4'd0;

    slicecrypt_transpose to_rows (.x(key), .y(by_rows));
    slicecrypt_key_reader #(.PIPELINED(0)) reader (
        .clk(clk), .rst(rst), .start(start), .last_round(round[3] && round[1]), .skip(expanding),
        .word(by_rows), .busy(busy), .count(count), .round(round), .round_end(round_end),
        .round_start(round_start), .picked(picked)
    );

    // The same byte of the last round key; and, of the rows' last bytes, that of its next row.
    slicecrypt_dynamic_shift same (.clk(clk), .shift(1'b1), .d(value), .tap(4'd13), .q(above));
    slicecrypt_dynamic_shift rotated (
        .clk(clk), .shift(count[1:0] == 2'd2), .d(value), .tap({1'b0, &count[3:2], 2'd1}), .q(sbox_in)
    );
    slicecrypt_key_byte combine (
        .clk(clk), .terms({picked, previous, rcon}), .substitute(row_start), .substituted(substituted),
        .chained(value), .value(value)
    );

    always @(posedge clk) begin
        expanding <= !first;
        lookup    <= !first && count[1:0] == 2'd0;
        row_start <= !expanding || lookup;
        previous  <= expanding ? above : 8'd0;
        rcon      <= {8{round_start}} & RCON[{round, 3'd0}+:8];
    end
endmodule

`default_nettype wire
