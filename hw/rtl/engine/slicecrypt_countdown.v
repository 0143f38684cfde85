// The blocks that are left in one section of a packet.
`default_nettype none

module slicecrypt_countdown #(
    parameter       BITS  = 16,
    parameter [0:0] AHEAD = 1'b0  // `last` follows a step in the next cycle, and not in the one after
) (
    input  wire            clk,
    input  wire            load,
    input  wire [BITS-1:0] bytes,
    input  wire            steals,  // with `load`: leave the short block, and the one before it, to other steps
    input  wire            step,
    output wire            last,    // the next step is the section's last; from two cycles after `load`
    output reg  [     3:0] tail     // the bytes of a last block that is short, or 0
);
    /* verilator lint_off UNUSED */
    wire [BITS-5:0] complement;  // of the whole blocks that are left
    wire few;                    // it may be a cycle late, as seven blocks are then left
    /* verilator lint_on UNUSED */
    reg [1:0] at_last;
    reg stepped;

    wire [2:0] left = ~complement[2:0];

    generate
        if (AHEAD) begin : ahead
            reg will_be_last;

            // Bit n: n more steps than are counted would leave the last.
            /* verilator lint_off UNUSED */
            wire [7:0] after = 8'd1 << left >> at_last;
            /* verilator lint_on UNUSED */
            wire [1:0] ends_after = (stepped ? after[2:1] : after[1:0]) & {2{&complement[BITS-5:3]}};

            assign last = will_be_last;

            always @(posedge clk) will_be_last <= ends_after[step];
        end else begin : at_once
            assign last = few && left == {1'b0, at_last};
        end
    endgenerate

    slicecrypt_wide_counter #(.BITS(BITS - 4)) blocks (
        .clk(clk), .clear(1'b0), .load(load), .start(~bytes[BITS-1:4]), .step(stepped), .count(complement), .nearly_full(few)
    );

    always @(posedge clk) begin
        stepped <= step;

        if (load) begin
            tail <= bytes[3:0];
            at_last <= {steals, !steals && bytes[3:0] == 4'd0};
        end
    end
endmodule

`default_nettype wire
