// One round of slicecrypt_stream128, with its round key. `y` follows `x` by two cycles, and is not
// registered: the next round does that. Between rounds, the state is in the sparse basis.
// So are the keys, from where they leave the last round.
`default_nettype none

module slicecrypt_stream_round #(
    parameter ROUND = 2
) (
    input  wire         clk,
    input  wire         shift_key,
    input  wire [7:0]   key_in,
    output wire [7:0]   key_out,
    input  wire [127:0] x,
    output wire [127:0] y
);
    wire [127:0] key, substituted, shifted_d;
    wire [7:0]   overflow;
    reg  [127:0] state, shifted;

    slicecrypt_key_shift round_key (
        .clk(clk), .shift(shift_key), .value(key_in), .overflow(overflow), .key(key)
    );
    slicecrypt_shift_rows shift_rows (.x(substituted), .y(shifted_d));

    always @(posedge clk) begin
        state   <= x;
        shifted <= shifted_d;
    end

    genvar n;
    generate
        for (n = 0; n < 128; n = n + 32) begin : column
            slicecrypt_stream_sub_word #(.ROUND(ROUND)) sboxes (.x(state[n+:32]), .y(substituted[n+:32]));
            if (ROUND < 10) begin : mixed
                slicecrypt_sparse_mix mix (.a(shifted[n+:32]), .key(key[n+:32]), .y(y[n+:32]));
            end
        end
        if (ROUND < 10) begin : inner
            assign key_out = overflow;
        end else begin : last
            slicecrypt_sparse_map to_sparse (.x(overflow), .y(key_out));
            assign y = shifted ^ key;
        end
    endgenerate
endmodule

`default_nettype wire
