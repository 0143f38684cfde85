// AES-128 encryption, unrolled: a block every cycle, through two stages a round.
//
// Why it is fast:
// - One stage is a table S-box and the other takes no longer, with no multiplexer anywhere.
// - The tables keep the state in a basis where MixColumns with the key is nine LUTs a byte.
// - It has no key pipeline, which would add four S-boxes and two registers to each round. One
//   byte-wide unit shifts the round keys into plain flip-flops, once for each key.
`default_nettype none

module slicecrypt_stream128 (
    input  wire         clk,
    input  wire         rst,
    input  wire         rekey,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire         decrypt,
    input  wire [1:0]   key_size,
    /* verilator lint_on UNUSEDSIGNAL */
    output wire [4:0]   key_index,
    input  wire [127:0] key_word,
    input  wire         in_valid,
    output reg          in_ready,
    input  wire [127:0] in_data,
    output wire         out_valid,
    output wire [127:0] out_data
);
    wire [127:0] state [0:10];
    wire [7:0]   key_bytes [0:10];
    wire         busy;
    reg  [19:0]  valid;
    reg  [1:0]   was_busy;

    always @(posedge clk) begin
        valid    <= rst ? 20'd0 : {valid[18:0], in_valid && in_ready};
        was_busy <= rst ? 2'd0 : {was_busy[0], busy};
        in_ready <= !rst && !rekey && (in_ready || was_busy == 2'b10);
    end

    assign key_index = 5'd0;
    assign out_valid = valid[19];

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_key_rows expansion (
        .clk(clk), .rst(rst), .start(rekey), .key(key_word),
        .busy(busy), .round(), .round_start(), .value(key_bytes[10])
    );
    /* verilator lint_on PINCONNECTEMPTY */

    assign state[0] = in_data ^ key_word;
    assign out_data = state[10];

    // The keys enter at the last round, and leave it in the sparse basis. The cipher key, which comes
    // first, drops out of round 1.
    genvar r;
    generate
        for (r = 1; r <= 10; r = r + 1) begin : rounds
            wire [127:0] key;
            wire [7:0]   overflow;

            slicecrypt_key_shift round_key (
                .clk(clk), .shift(was_busy[1]), .value(key_bytes[r]), .overflow(overflow), .key(key)
            );
            slicecrypt_stream_round #(.ROUND(r)) round (
                .clk(clk), .x(state[r-1]), .drop(4'd0), .key(key), .y(state[r])
            );
            if (r < 10) begin : inner
                assign key_bytes[r-1] = overflow;
            end else begin : last
                slicecrypt_sparse_map to_sparse (.x(overflow), .y(key_bytes[r-1]));
            end
        end
    endgenerate
endmodule

`default_nettype wire
