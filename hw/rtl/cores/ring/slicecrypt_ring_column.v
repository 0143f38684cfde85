// One column of slicecrypt_ring128's loop, from ShiftRows round to the S-boxes' registers.
// Each select comes a cycle early, and the column keeps its own copy.
`default_nettype none

module slicecrypt_ring_column #(
    parameter DECRYPT = 0,
    parameter TOWER = 0
) (
    input  wire        clk,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire        decrypt,
    input  wire        unmix,
    input  wire [31:0] backward,    // after InvShiftRows
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [31:0] forward,     // after ShiftRows
    input  wire        mix,
    input  wire        load,
    input  wire [31:0] key,
    input  wire [31:0] first_key,
    input  wire [31:0] block,
    output reg  [31:0] row_term,         // the result, after a last round
    output wire [31:0] substituted
);
    wire [31:0] to_mix, row_term_d, sum;
    wire [7:0]  total_d;
    wire [3:0]  carries_d;
    wire        mixing, loading, add_key;
    reg  [7:0]  total;
    reg  [3:0]  carries;

    slicecrypt_register #(.WIDTH(2)) selects (.clk(clk), .d({mix, load}), .q({mixing, loading}));
    slicecrypt_ring_terms #(.SPLIT_CARRIES(!DECRYPT)) terms (
        .a(to_mix), .key(key), .add_key(add_key), .mix(mixing),
        .row_term(row_term_d), .total(total_d), .carries(carries_d)
    );
    slicecrypt_ring_sum add (
        .row_term(row_term), .total(total), .carries(carries), .load(loading),
        .block(block), .first_key(first_key), .y(sum)
    );

    always @(posedge clk) begin
        row_term     <= row_term_d;
        total   <= total_d;
        carries <= DECRYPT ? carries_d : {{2{carries_d[3]}}, {2{carries_d[0]}}};   // two pairs of equals
    end

    generate
        if (DECRYPT) begin : both
            wire [31:0] shifted_d;
            reg  [31:0] shifted, summed;

            slicecrypt_register encrypting (.clk(clk), .d(!decrypt), .q(add_key));
            slicecrypt_ring_unmix before_mix (.clk(clk), .enable(unmix), .a(shifted), .y(to_mix));

            always @(posedge clk) begin
                shifted <= shifted_d;
                summed  <= sum;
            end

            if (TOWER) begin : tower
                slicecrypt_lut_tower_sbox sboxes (
                    .clk(clk), .decrypt(decrypt), .x(summed), .inverse(substituted),
                    .forward(forward), .backward(backward), .key(key), .y(shifted_d)
                );
            end else begin : tables
                wire [31:0] to_sbox;
                wire        decrypting;

                slicecrypt_register direction (.clk(clk), .d(decrypt), .q(decrypting));
                slicecrypt_ring_switch before_sbox (
                    .decrypt(decrypting), .forward(summed), .backward(summed), .key(32'd0), .y(to_sbox)
                );
                slicecrypt_ring_sub_word sboxes (.clk(clk), .x(to_sbox), .y(substituted));
                slicecrypt_ring_switch after_sbox (
                    .decrypt(decrypting), .forward(forward), .backward(backward), .key(key), .y(shifted_d)
                );
            end
        end else begin : encrypt_only
            slicecrypt_ring_sub_word sboxes (.clk(clk), .x(sum), .y(substituted));
            assign to_mix = forward;
            assign add_key = 1'b1;
        end
    endgenerate
endmodule

`default_nettype wire
