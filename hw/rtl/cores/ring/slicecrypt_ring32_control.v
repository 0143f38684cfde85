// The control of slicecrypt_ring32. Three round numbers go round with the three blocks, and 0 marks an
// empty turn. A new block may take a turn that is empty or in its last round.
//
// The comments count cycles from the one in which a block's first column starts a round.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_ring32_control (
    input  wire       clk,
    input  wire       rst,
    input  wire       rekey,
    input  wire       keyed,
    input  wire [1:0] length,      // 1, 2 or 3 for 10, 12 or 14 rounds
    input  wire       decrypt,
    input  wire       in_valid,
    output reg        in_ready,    // 12
    output reg        out_valid,   // 12 to 15
    output reg  [1:0] next_column, // the next cycle, modulo 4
    output reg  [3:0] round,       // 6 to 9
    output wire       unmix,       // 9 to 12; these three come a cycle before the stage that they steer
    output wire       mix,         // 10 to 13
    output reg        load         // 11 to 14
);
    reg [3:0] starting, ending;   // the round, in 2 to 5 and in 10 to 13
    reg [2:0] last;               // it is the last round: from 9, from 10 and from 11
    reg       advance, taken;     // 13

    wire [3:0] next_round = ending ^ {&ending[2:0], &ending[1:0], ending[0], 1'b1};

    always @(posedge clk) begin
        next_column <= {2{keyed}} & {^next_column, !next_column[0]};
        advance     <= next_column == 2'd1;
        taken       <= !rst && in_valid && in_ready;
        load        <= rst || last[1] || ending == 4'd0;

        if (rst) begin
            starting  <= 4'd0;
            round     <= 4'd0;
            ending    <= 4'd0;
            last      <= 3'd0;
            out_valid <= 1'b0;
            in_ready  <= 1'b0;
        end else begin
            if (advance) begin
                starting <= load ? {3'd0, taken} : next_round;
                round    <= starting;
                ending   <= round;
            end
            if (next_column == 2'd1) last[0] <= round[3:1] == {1'b1, length};
            last[2:1] <= last[1:0];
            out_valid <= last[2];
            in_ready  <= !rekey && keyed && load && next_column == 2'd0;
        end
    end

    assign unmix = decrypt && !last[0];
    assign mix = !last[1];
endmodule

`default_nettype wire
