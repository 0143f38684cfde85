// The round function part of slicecrypt_tower128 (Ueno et al., figures 3, 8 and 9b), on bit planes.
//
// Both directions begin a round with the inversion, so it hangs on the data register with no selector.
// For that, decryption stores its state after the inverse affine map. What follows the inversion is one
// merged linear map per term, and a sum.
`default_nettype none

module slicecrypt_tower_round #(
    parameter DECRYPT = 1,
    parameter STAGES  = 1,
    parameter OFFSET  = 1
) (
    input  wire         clk,
    input  wire         load,
    /* verilator lint_off UNUSED */
    input  wire         reverse,
    /* verilator lint_on UNUSED */
    input  wire [127:0] block,
    input  wire [127:0] initial_key,
    input  wire [127:0] round_key,
    output wire [127:0] result        // the block, when round_key is the last one
);
    // Each byte takes the place of the one `rows` above it in its column, which is a nibble of a plane.
    function [127:0] up(input [127:0] x, input integer rows);
        up = ((x << rows) & {32{4'hf << rows}}) | ((x >> (4 - rows)) & {32{~(4'hf << rows)}});
    endfunction

    reg  [127:0] state;
    reg  [159:0] inverted;
    wire [159:0] inverse;
    wire [127:0] mapped_block, last_round;

    // Pre-round and post-round datapaths.
    slicecrypt_tower_map #(.MAP("to_tower"), .DECRYPT(DECRYPT), .OFFSET(OFFSET))
        to_tower (.x(block), .y(mapped_block));
    slicecrypt_tower_map #(.MAP("from_tower"), .DECRYPT(DECRYPT), .OFFSET(OFFSET))
        from_tower (.x(last_round), .y(result));
    wire [127:0] whitened = mapped_block ^ initial_key;

    slicecrypt_tower_inverse #(.LANES(16)) inversion (.x(state), .y(inverse));
    generate
        if (STAGES == 2) begin : pipelined
            always @(posedge clk) inverted <= inverse;
        end else begin : direct
            always @* inverted = inverse;
        end
    endgenerate

    // Encryption path. MixColumns is 3 (a + b) + a + c + d, whose term a also serves the last round.
    wire [127:0] once, thrice, shifted_once, shifted_thrice;
    reg  [127:0] encrypted_last, encrypted;

    slicecrypt_tower_map #(.MAP("phi"), .DECRYPT(DECRYPT), .OFFSET(OFFSET), .PLANES(10))
        phi (.x(inverted), .y(once));
    slicecrypt_tower_map #(.MAP("omega1"), .DECRYPT(DECRYPT), .OFFSET(OFFSET), .PLANES(10))
        omega1 (.x(inverted), .y(thrice));
    slicecrypt_shift_rows #(.PLANES(1)) shift_once (.x(once), .y(shifted_once));
    slicecrypt_shift_rows #(.PLANES(1)) shift_thrice (.x(thrice), .y(shifted_thrice));

    always @* begin
        encrypted_last = shifted_once ^ round_key;
        encrypted = encrypted_last ^ shifted_thrice ^ up(shifted_thrice, 1)
                  ^ up(shifted_once, 2) ^ up(shifted_once, 3);
    end

    generate
        if (DECRYPT != 0) begin : decryption_path
            // Adding coefficient 0 to the other four takes a nibble back to the normal basis.
            wire [127:0] reduced = {inverted[159:96] ^ {4{inverted[95:80]}},
                                    inverted[79:16] ^ {4{inverted[15:0]}}};
            wire [127:0] shifted;
            // Held at zero while encrypting, so that nothing behind it toggles.
            wire [127:0] keyed = reverse ? shifted ^ round_key : 128'b0;
            wire [127:0] retimed, by_14, by_11, by_13, by_9;

            slicecrypt_shift_rows #(.INVERSE(1), .PLANES(1)) shift_back (.x(reduced), .y(shifted));
            slicecrypt_tower_map #(.MAP("lambda1"), .OFFSET(OFFSET)) lambda1 (.x(whitened), .y(retimed));
            slicecrypt_tower_map #(.MAP("lambda14"), .OFFSET(OFFSET)) lambda14 (.x(keyed), .y(by_14));
            slicecrypt_tower_map #(.MAP("lambda11"), .OFFSET(OFFSET)) lambda11 (.x(keyed), .y(by_11));
            slicecrypt_tower_map #(.MAP("lambda13"), .OFFSET(OFFSET)) lambda13 (.x(keyed), .y(by_13));
            slicecrypt_tower_map #(.MAP("lambda9"), .OFFSET(OFFSET)) lambda9 (.x(keyed), .y(by_9));

            assign last_round = keyed ^ (reverse ? 128'b0 : encrypted_last);

            always @(posedge clk)
                if (load) state <= reverse ? retimed : whitened;
                else state <= reverse ? by_14 ^ up(by_11, 1) ^ up(by_13, 2) ^ up(by_9, 3) : encrypted;
        end else begin : encryption_only
            assign last_round = encrypted_last;

            always @(posedge clk) state <= load ? whitened : encrypted;
        end
    endgenerate
endmodule

`default_nettype wire
