// AES-128 encryption for CBC: a cycle to enter, then a round a cycle, with one block in flight.
//
// Why it is fast: a chained block waits a cycle for its XOR anyway. In that cycle the state is zero, by
// its reset pins, so a new block can pass through MixColumns' LUTs in place of one term. That term,
// with its key, is also the last round's result. Beside the S-boxes there are two LUTs a bit.
// With a zero state the key register reaches the S-boxes unchanged, so key setup needs none of its own.
`default_nettype none

module slicecrypt_ring128_chain (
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
    wire [127:0] key, shifted, sum, substituted;
    wire         last, rewinding, lookup;
    reg  [127:0] state;
    reg          running;

    wire advance = running || (in_valid && in_ready);
    wire waiting = in_ready && !in_valid;
    wire ready_d = !rst && !rekey && (rewinding || waiting);

    always @(posedge clk) begin
        running   <= !rst && advance && !last;
        out_valid <= !rst && running && last;
        in_ready  <= ready_d;
        state     <= advance || lookup ? substituted : 128'd0;
    end

    assign key_index = 5'd0;

    slicecrypt_ring_chain_keys keys (
        .clk(clk), .rst(rst), .rekey(rekey), .key_word(key_word),
        .advance(advance), .waiting(waiting), .last(last), .rewinding(rewinding), .key(key),
        .lookup(lookup), .substituted(state[7:0])
    );
    slicecrypt_shift_rows shift_rows (.x(state), .y(shifted));

    genvar c;
    generate
        for (c = 0; c < 128; c = c + 32) begin : column
            wire [31:0] a = shifted[c+:32];
            wire [31:0] keyed;
            wire        load;

            slicecrypt_register #(.WIDTH(1)) copy (.clk(clk), .d(ready_d), .q(load));
            slicecrypt_ring_chain_term term (
                .column({a[7:0], a[31:8]}), .key(key[c+:32]), .load(load), .block(in_data[c+:32]), .y(keyed)
            );
            slicecrypt_ring_chain_mix mix (.a(a), .keyed(keyed), .y(sum[c+:32]));
            slicecrypt_sub_word sboxes (.x(sum[c+:32]), .y(substituted[c+:32]));

            assign out_data[c+:32] = {keyed[23:0], keyed[31:24]};
        end
    endgenerate
endmodule

`default_nettype wire
