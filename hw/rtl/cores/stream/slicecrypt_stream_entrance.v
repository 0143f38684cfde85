// Where a block with a short key joins slicecrypt_stream128_long: it waits for the rounds that it
// skips, and is then added to its first key, in the sparse basis.
`default_nettype none

module slicecrypt_stream_entrance #(
    parameter WAIT = 3   // cycles from `block` to `y`: at least 3
) (
    input  wire         clk,
    input  wire [127:0] block,
    input  wire         joins,     // two cycles before `y`
    input  wire [127:0] key,
    output wire [127:0] waited,    // `block`, in the cycle of `y`
    output wire [3:0]   joining,   // in the cycle of `y`: a copy for each column
    output wire [127:0] y
);
    reg  [128*(WAIT-1)-1:0] line;
    reg                     joins_next;

    always @(posedge clk) begin
        line       <= {line[128*(WAIT-2)-1:0], block};
        joins_next <= joins;
    end

    // A shift register LUT is too slow to drive the sums itself.
    slicecrypt_register #(.WIDTH(128)) line_end (.clk(clk), .d(line[128*(WAIT-2)+:128]), .q(waited));

    genvar c;
    generate
        for (c = 0; c < 4; c = c + 1) begin : column
            slicecrypt_register copy (.clk(clk), .d(joins_next), .q(joining[c]));
            slicecrypt_sparse_add add (
                .base(key[32*c+:32]), .enable(joining[c]), .x(waited[32*c+:32]), .y(y[32*c+:32])
            );
        end
    endgenerate
endmodule

`default_nettype wire
