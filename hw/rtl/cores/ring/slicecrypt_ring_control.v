// The control of slicecrypt_ring128 and slicecrypt_ttable128. Each stage of the loop has room for a block,
// whose round number goes round with it. A new block may take any place that is empty or in its last round.
//
// Stages count from the register that takes a new block. The last two feed the two linear layers.
// Every path is one LUT long: the module is kept whole so that the mapper has no slack to spend.
`default_nettype none

(* keep_hierarchy = "yes" *)
module slicecrypt_ring_control #(
    parameter STAGES = 3,   // 3 or 4 to encrypt, 6 or 7 for both directions
    parameter STACKED = 0   // to encrypt: count the rounds left of AES-128, for slicecrypt_key_stack
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       rekey,
    input  wire [1:0] length,         // 1, 2 or 3 for 10, 12 or 14 rounds
    input  wire       writing,        // the key RAM is being filled
    input  wire [3:0] write_address,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire       decrypt,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire       in_valid,
    output reg        in_ready,
    output wire       out_valid,
    output wire [3:0] address,        // of the key RAM
    output wire       unmix,          // these three come a cycle before the stage that they steer
    output wire       mix,
    output reg        load
);
    wire [4*STAGES-1:0] numbers;
    wire [3:0]          ending = numbers[4*(STAGES-2)+:4];
    reg  [3:0]          next_round;   // of the block in the last stage
    reg  [STAGES-1:0]   last;
    reg  [STAGES-3:0]   occupied;
    reg                 loading, was_writing, keyed;
    wire [STAGES-2:0]   entering = {occupied, !loading || (in_valid && in_ready)};
    wire                restart = rst || load;
    wire [2:0]          carrying = STACKED ? ~ending[2:0] : ending[2:0];
    wire                last_next = STACKED ? next_round == 4'd0 : next_round[3:1] == {1'b1, length};

    always @(posedge clk) begin
        next_round  <= {4{!restart}} & (ending ^ {&carrying, &carrying[1:0], carrying[0], 1'b1})
                     | {4{restart}} & (STACKED ? 4'd9 : 4'd1);
        last        <= rst ? {STAGES{1'b0}} : {last[STAGES-2:0], last_next};
        occupied    <= rst ? {STAGES-2{1'b0}} : entering[STAGES-3:0];
        load        <= rst || !entering[STAGES-2] || last[STAGES-3];
        loading     <= restart;
        was_writing <= !rst && writing;
        keyed       <= !rst && !rekey && (keyed || (was_writing && !writing));
        in_ready    <= !rst && !rekey && keyed && load;
    end

    assign numbers[4*(STAGES-1)+:4] = next_round;
    assign out_valid = last[STAGES-1];
    assign mix = !last[STAGES-3];

    genvar s;
    generate
        for (s = 1; s < STAGES - 1; s = s + 1) begin : stage
            slicecrypt_register #(.WIDTH(4)) number (.clk(clk), .d(numbers[4*(s-1)+:4]), .q(numbers[4*s+:4]));
        end
        if (STAGES <= 4) begin : encrypt_only
            // The RAM's address has no register here, so the first stage's serves in key setup.
            reg [3:0] number;
            always @(posedge clk) number <= writing && !STACKED ? write_address : numbers[4*(STAGES-1)+:4];
            assign numbers[3:0] = number;
            assign address = was_writing && !STACKED ? number : next_round;
            assign unmix = 1'b0;
        end else begin : both
            // The stages whose keys are looked up: decryption adds its key two stages before encryption.
            localparam LATE = STAGES - 5, EARLY = (LATE + STAGES - 2) % STAGES;

            reg [3:0] number, wanted;
            reg       unmixing;
            always @(posedge clk) begin
                wanted   <= writing ? write_address : decrypt ? numbers[4*EARLY+:4] : numbers[4*LATE+:4];
                number   <= numbers[4*(STAGES-1)+:4];
                unmixing <= decrypt && !last[LATE];
            end
            assign numbers[3:0] = number;
            assign address = wanted;
            assign unmix = unmixing;
        end
    endgenerate
endmodule

`default_nettype wire
