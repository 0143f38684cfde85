// What each key slot was set up for, such as its direction and key size.
`default_nettype none

module slicecrypt_slot_settings #(
    parameter WIDTH = 3,
    parameter SLOTS = 1
) (
    input  wire             clk,
    input  wire             rekey,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [3:0]       key_slot,
    /* verilator lint_on UNUSEDSIGNAL */
    input  wire [WIDTH-1:0] given,     // taken with `rekey`
    output wire [WIDTH-1:0] stored,    // of `key_slot`
    output wire [WIDTH-1:0] current    // of the slot that was named, or set up, a cycle ago
);
    localparam BITS = SLOTS > 8 ? 4 : SLOTS > 4 ? 3 : SLOTS > 2 ? 2 : 1;

    generate
        if (SLOTS == 1) begin : one
            reg [WIDTH-1:0] only;

            always @(posedge clk) if (rekey) only <= given;
            assign {stored, current} = {only, only};
        end else begin : several
            reg [WIDTH-1:0] by_slot [0:SLOTS-1];

            always @(posedge clk) if (rekey) by_slot[key_slot[BITS-1:0]] <= given;
            assign stored = by_slot[key_slot[BITS-1:0]];
            // Synthesis would move a plain register to the RAM's address, and so put the RAM on every path from here.
            slicecrypt_register #(.WIDTH(WIDTH)) register (.clk(clk), .d(rekey ? given : stored), .q(current));
        end
    endgenerate
endmodule

`default_nettype wire
