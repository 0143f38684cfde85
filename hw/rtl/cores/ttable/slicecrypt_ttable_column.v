// One column of slicecrypt_ttable128's loop, from ShiftRows round to the state register.
// Each select comes a cycle early, and the column keeps its own copy.
`default_nettype none

module slicecrypt_ttable_column (
    input  wire        clk,
    input  wire        last_round,   // for `shifted`
    input  wire        mix,          // for the tables' answers
    input  wire        load,         // for `block`
    input  wire [31:0] shifted,      // after ShiftRows
    input  wire [31:0] key,
    input  wire [31:0] first_key,
    input  wire [31:0] block,
    output reg  [31:0] result,       // of a round
    output reg  [31:0] state         // the next round's input
);
    wire [31:0] once, twice, thrice, sum;   // each byte's S-box value times 1, 2 and 3
    wire        last_table, mixing, loading;

    slicecrypt_register #(.WIDTH(3)) selects (
        .clk(clk), .d({last_round, mix, load}), .q({last_table, mixing, loading})
    );

    genvar n;
    generate
        for (n = 0; n < 32; n = n + 16) begin : pair
            slicecrypt_ttable_packed_rom tables (
                .clk(clk), .last_round(last_table),
                .byte_a(shifted[n+:8]), .multiples_a({twice[n+:8], once[n+:8], thrice[n+:8]}),
                .byte_b(shifted[n+8+:8]), .multiples_b({twice[n+8+:8], once[n+8+:8], thrice[n+8+:8]})
            );
        end
    endgenerate

    slicecrypt_ttable_sum add (.once(once), .twice(twice), .thrice(thrice), .key(key), .mix(mixing), .y(sum));

    always @(posedge clk) begin
        result <= sum;
        state  <= loading ? block ^ first_key : result;
    end
endmodule

`default_nettype wire
