// SubBytes on one column of an unrolled core. The first and last rounds' tables change the basis.
`default_nettype none

module slicecrypt_stream_sub_word #(
    parameter ROUND = 2,
    parameter ROUNDS = 10
) (
    input  wire [31:0] x,
    output wire [31:0] y
);
    genvar n;
    generate
        for (n = 0; n < 32; n = n + 8) begin : row
            if (ROUND == 1) begin : first
                slicecrypt_sparse_entry_sbox sbox (.x(x[n+:8]), .y(y[n+:8]));
            end else if (ROUND < ROUNDS) begin : inner
                slicecrypt_sparse_inner_sbox sbox (.x(x[n+:8]), .y(y[n+:8]));
            end else begin : last
                slicecrypt_sparse_exit_sbox sbox (.x(x[n+:8]), .y(y[n+:8]));
            end
        end
    endgenerate
endmodule

`default_nettype wire
