// GHASH and the CBC-MAC, as far as the built modes need them.
`default_nettype none

module slicecrypt_hashes #(
    parameter [7:0] MODES    = 8'h1f,
    parameter       WIDTH    = 32,
    parameter       CYCLES   = 10,     // from one block to the next
    parameter [0:0] TABLES   = 1'b0,
    parameter       OP_WIDTH = 24
) (
    /* verilator lint_off UNUSED */
    input  wire                clk,
    input  wire                clear,
    input  wire                erase,
    // As at slicecrypt_finisher
    output wire                room,
    output wire                idle,
    input  wire                claim,
    input  wire                key_claim,
    input  wire                clear_claim,
    input  wire                read_claim,
    input  wire [OP_WIDTH-1:0] op,
    input  wire [         1:0] index,
    input  wire                ends,
    input  wire [   WIDTH-1:0] word,
    input  wire                advance,
    input  wire [         1:0] read_index,
    /* verilator lint_on UNUSED */
    output wire [   WIDTH-1:0] ghash,
    output wire [       127:0] mac,
    output wire [       127:0] hash        // whichever the message has; the other is zero
);
    `include "slicecrypt_operations.vh"

    localparam [OP_BITS-1:0] USED = fields_of(MODES);

    wire [127:0] ghash_so_far;

    assign hash = ghash_so_far | mac;

    generate
        if (!USED[OP_GHASH_ADD]) begin : no_ghash
            assign {room, idle} = 2'b11;
            assign {ghash, ghash_so_far} = 0;
        end else if (WIDTH == 32) begin : serial
            slicecrypt_serial_ghash #(.CYCLES(CYCLES), .TABLES(TABLES)) unit (
                .clk(clk), .rst(clear), .erase(erase), .room(room), .idle(idle), .claim(claim), .key_claim(key_claim),
                .add(op[OP_GHASH_ADD]), .load(op[OP_GHASH_KEY]), .clear(ends && (op[OP_HASH_CLEAR] || op[OP_GHASH_READ])),
                .index(index), .word(word), .advance(advance), .read_index(read_index), .value(ghash),
                .hash(ghash_so_far)
            );
        end else begin : by_blocks
            assign idle = room;
            assign ghash = ghash_so_far;

            if (TABLES) begin : two_lanes
                slicecrypt_two_lane_ghash unit (
                    .clk(clk), .rst(clear), .erase(erase), .ready(room), .add_claim(claim), .key_claim(key_claim),
                    .clear_claim(clear_claim), .read_claim(read_claim), .load(op[OP_GHASH_KEY]), .block(word),
                    .hash(ghash_so_far)
                );
            end else begin : parallel
                slicecrypt_parallel_ghash unit (
                    .clk(clk), .erase(erase), .ready(room), .read_claim(read_claim),
                    .add(op[OP_GHASH_ADD]), .load(op[OP_GHASH_KEY]), .read(op[OP_GHASH_READ]), .clear(op[OP_HASH_CLEAR]),
                    .block(word), .hash(ghash_so_far)
                );
            end
        end

        if (USED[OP_MAC_ADD]) begin : with_mac
            slicecrypt_mac #(.WIDTH(WIDTH), .SHIFTS(USED[OP_MAC_SHIFTED])) unit (
                .clk(clk), .clear(erase || op[OP_HASH_CLEAR]), .add(op[OP_MAC_ADD]), .shifted(op[OP_MAC_SHIFTED]),
                .long_aad(op[OP_LONG_AAD]), .load(op[OP_MAC_LOAD]), .index(index), .word(word), .value(mac)
            );
        end else begin : no_mac
            assign mac = 128'd0;
        end
    endgenerate
endmodule

`default_nettype wire
