// AES-128 encryption at a round a cycle with one block in flight, for CBC and other chained modes.
// It is slicecrypt_ring128's loop with one register in place of three.
//
// Why it is fast: a round is a table S-box and two LUTs, with no net of more than four loads after
// the S-box. The key schedule is not in the loop, and costs one S-box rather than four.
// `out_data` comes from the first of those LUTs, so the chaining XOR outside takes the second's time.
`default_nettype none

module slicecrypt_ring128_single (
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
    wire [127:0] key, substituted, shifted, sum;
    wire [7:0]   value;
    wire [3:0]   key_round;
    wire         busy, round_start;
    reg  [127:0] state;
    reg  [3:0]   write_address;
    reg  [3:0]   next_round;   // the key RAM's address, which in key setup is the one to write
    reg          writing, was_writing, mix, load;

    wire accept = in_valid && in_ready;
    wire ending = !load && next_round[3] && next_round[1];
    wire advance = accept || (!load && !ending);
    wire [3:0] incremented = next_round ^ {&next_round[2:0], &next_round[1:0], next_round[0], 1'b1};

    always @(posedge clk) begin
        writing       <= !rst && busy;
        was_writing   <= !rst && writing;
        write_address <= key_round;
        next_round    <= writing ? write_address : {4{advance}} & incremented | {3'd0, !advance};
        mix           <= !ending;
        load          <= rst || !advance;
        out_valid     <= !rst && ending;
        in_ready      <= !rst && !rekey && (ending || (was_writing && !writing) || (in_ready && !in_valid));
        state         <= sum;
    end

    assign key_index = 5'd0;

    slicecrypt_key_rows #(.PIPELINED(0)) expansion (
        .clk(clk), .rst(rst), .start(rekey), .key(key_word),
        .busy(busy), .round(key_round), .round_start(round_start), .value(value)
    );
    slicecrypt_key_ram #(.COPIES(1)) ram (
        .clk(clk), .address(next_round), .round_start(round_start), .value(value), .key(key)
    );
    slicecrypt_shift_rows shift_rows (.x(state), .y(shifted));

    genvar c;
    generate
        for (c = 0; c < 128; c = c + 32) begin : column
            wire [7:0] total;
            wire [3:0] carries;

            slicecrypt_sub_word sboxes (.x(shifted[c+:32]), .y(substituted[c+:32]));
            slicecrypt_ring_terms terms (
                .a(substituted[c+:32]), .key(key[c+:32]), .add_key(1'b1), .mix(mix),
                .row_term(out_data[c+:32]), .total(total), .carries(carries)
            );
            slicecrypt_ring_sum add (
                .row_term(out_data[c+:32]), .total(total), .carries(carries), .load(load),
                .block(in_data[c+:32]), .first_key(key_word[c+:32]), .y(sum[c+:32])
            );
        end
    endgenerate
endmodule

`default_nettype wire
