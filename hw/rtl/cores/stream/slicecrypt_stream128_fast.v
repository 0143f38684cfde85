// slicecrypt_stream128 with a third stage in each round, which only carries the state to the next S-boxes.
//
// Why it is fast:
// - MixColumns can stand beside the four S-boxes that feed it, however far off the next ones are.
// - The new flip-flops take no slice: an S-box's eight slices have a free one each.
// - Reset reaches a handful of flip-flops. Blocks in flight drain away unseen, during key setup.
`default_nettype none

module slicecrypt_stream128_fast (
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
    output reg          out_valid,
    output wire [127:0] out_data
);
    localparam LATENCY = 29;
    localparam HOPS = 3;   // registers on the keys' way from the first round to the last

    wire [127:0]       state [0:10];
    wire [7:0]         key_bytes [0:10];
    wire [8:0]         carried [0:HOPS];   // a byte of a key, and whether the keys shift
    wire [7:0]         value;
    wire               busy;
    reg  [LATENCY-2:0] valid;
    reg  [HOPS+1:0]    was_busy;

    always @(posedge clk) begin
        valid     <= {valid[LATENCY-3:0], in_valid && in_ready};
        out_valid <= !rst && in_ready && valid[LATENCY-2];
        was_busy  <= rst ? {HOPS+2{1'b0}} : {was_busy[HOPS:0], busy};
        in_ready  <= !rst && !rekey && (in_ready || was_busy[HOPS+:2] == 2'b10);
    end

    assign key_index = 5'd0;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_key_rows expansion (
        .clk(clk), .rst(rst), .start(rekey), .key(key_word),
        .busy(busy), .round(), .round_start(), .value(value)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    assign carried[0] = {was_busy[0], value};
    assign key_bytes[10] = carried[HOPS][7:0];
    assign state[0] = in_data ^ key_word;
    assign out_data = state[10];

    genvar r;
    generate
        for (r = 0; r < HOPS; r = r + 1) begin : hops
            slicecrypt_register #(.WIDTH(9)) hop (.clk(clk), .d(carried[r]), .q(carried[r+1]));
        end
        for (r = 1; r <= 10; r = r + 1) begin : rounds
            wire [127:0] key, y;
            wire [7:0]   overflow;
            wire         shift;

            slicecrypt_register #(.WIDTH(1)) near (.clk(clk), .d(carried[HOPS][8]), .q(shift));
            slicecrypt_key_shift round_key (
                .clk(clk), .shift(shift), .value(key_bytes[r]), .overflow(overflow), .key(key)
            );
            slicecrypt_stream_round #(.ROUND(r)) round (.clk(clk), .x(state[r-1]), .drop(4'd0), .key(key), .y(y));
            if (r < 10) begin : inner
                slicecrypt_register #(.WIDTH(128)) mixed (.clk(clk), .d(y), .q(state[r]));
                assign key_bytes[r-1] = overflow;
            end else begin : last
                assign state[r] = y;
                slicecrypt_sparse_map to_sparse (.x(overflow), .y(key_bytes[r-1]));
            end
        end
    endgenerate
endmodule

`default_nettype wire
