// Which slots hold a whole key, how long each is, and whether the two of an XTS pair are equal.
// A slot is empty from its key's first word until its last, and stays so if a word comes out of order.
`default_nettype none

module slicecrypt_key_slots #(
    parameter       SLOTS   = 2,
    parameter [0:0] COMPARE = 1'b1
) (
    input  wire               clk,
    input  wire               forget,
    input  wire               write,
    input  wire [        3:0] slot,
    input  wire [        2:0] word,
    input  wire               last,
    /* verilator lint_off UNUSED */
    input  wire               stores,  // a write, or one of the wipe's
    input  wire [       31:0] data,
    /* verilator lint_on UNUSED */
    output reg  [  SLOTS-1:0] filled,
    output reg  [2*SLOTS-1:0] sizes,
    output wire [  SLOTS-1:0] equal    // a cycle later than those
);
    `include "slicecrypt_functions.vh"

    reg [6:0] expected;
    reg was_in_order;

    wire in_order = word == 3'd0 || was_in_order && expected == {slot, word};
    wire whole = in_order && last && (word == 3'd3 || word == 3'd5 || word == 3'd7);

    always @(posedge clk) begin
        if (forget) {was_in_order, expected} <= 8'd0;
        else if (write) {was_in_order, expected} <= {in_order, slot, word ^ {&word[1:0], word[0], 1'b1}};
    end

    genvar n;
    generate
        for (n = 0; n < SLOTS; n = n + 1) begin : each_slot
            localparam [3:0] SLOT = n;

            always @(posedge clk)
                if (forget) {filled[n], sizes[2*n+:2]} <= 3'd0;
                else if (write && slot == SLOT) {filled[n], sizes[2*n+:2]} <= {whole, &word[2:1], !word[1]};
        end

        if (COMPARE) begin : compare
            // A second copy of the keys, as the core reads the first in words of its own width. Each key lies
            // at its partner's address.
            localparam BITS = log2_up(SLOTS);
            (* ram_style = "distributed" *) reg [31:0] words[0:(8<<BITS)-1];
            reg [10:0] agrees;  // three bits each
            reg [SLOTS-1:0] pairs;
            reg [2:0] pair;
            reg compared, first, partner_filled, same_so_far;
            integer k;

            /* verilator lint_off WIDTH */
            wire [15:0] any_filled = filled;
            wire [BITS+2:0] address = {slot, word}, partner = {slot ^ 4'd1, word};
            /* verilator lint_on WIDTH */
            wire [32:0] difference = {1'b0, words[address] ^ data};
            wire same = partner_filled && (first || same_so_far) && &agrees;

            assign equal = pairs;

            always @(posedge clk) begin
                if (stores) words[partner] <= data;
                for (k = 0; k < 11; k = k + 1) agrees[k] <= write ? difference[3*k+:3] == 3'd0 : 1'b0;
                {compared, pair, first, partner_filled} <= {write, slot[3:1], word == 3'd0, any_filled[slot^4'd1]};

                if (forget) same_so_far <= 1'b0;
                else if (compared) same_so_far <= same;

                for (k = 0; k < SLOTS; k = k + 1)
                    if (forget) pairs[k] <= 1'b0;
                    else if (compared && pair == k[3:1]) pairs[k] <= same;
            end
        end else begin : no_compare
            assign equal = {SLOTS{1'b0}};
        end
    endgenerate
endmodule

`default_nettype wire
