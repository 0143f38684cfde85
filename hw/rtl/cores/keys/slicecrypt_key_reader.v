// The front of a byte-serial key expansion: it counts bytes and round keys, and picks the cipher key's
// bytes out of a word. With PIPELINED, every path is one LUT long.
//
// While `busy`, `count` numbers the bytes of round key `round`. `picked` is byte `count` of `word`,
// top byte first, two cycles later; it is zero unless `skip` was low in the cycle between.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_key_reader #(
    parameter WIDTH = 128,    // or 32: `word` is then the column that `count` named a cycle ago
    parameter PIPELINED = 1   // 0 saves 32 flip-flops, and makes the path from `word` two LUTs long
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             start,
    input  wire             last_round,    // may be a few cycles late
    input  wire             skip,
    input  wire [WIDTH-1:0] word,
    output reg              busy,
    output reg  [3:0]       count,
    output reg  [3:0]       round,
    output reg              round_end,     // with count 15
    output reg              round_start,   // one cycle after count 0
    output reg  [7:0]       picked
);
    wire [31:0] quarter;
    wire [31:0] late_quarter = {quarter[7:0], quarter[31:8]};   // `count` has moved on by one

    // Masks and XORs here, as an `if` or a `+` would cost a LUT before a reset pin, or a carry chain.
    always @(posedge clk) begin
        busy        <= !rst && (start || (busy && !(round_end && last_round)));
        count       <= {4{busy}} & (count ^ {&count[2:0], &count[1:0], count[0], 1'b1});
        round       <= {4{busy}} & (round ^ ({4{round_end}} & {&round[2:0], &round[1:0], round[0], 1'b1}));
        round_end   <= busy && count == 4'd14;
        round_start <= busy && count == 4'd0;
        picked      <= skip ? 8'd0 : late_quarter[{~count[1:0], 3'd0}+:8];
    end

    generate
        if (WIDTH == 32) begin : picked_outside
            assign quarter = word;
        end else if (PIPELINED) begin : two_steps
            reg [31:0] held;
            always @(posedge clk) held <= word[{~count[3:2], 5'd0}+:32];
            assign quarter = held;
        end else begin : one_step
            reg [1:0] which;
            always @(posedge clk) which <= count[3:2];
            assign quarter = word[{~which, 5'd0}+:32];
        end
    endgenerate
endmodule

`default_nettype wire
