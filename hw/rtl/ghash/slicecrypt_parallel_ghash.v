// GHASH at a block a cycle. `hash` is the newest block plus the product before it, so a saved one is taken up
// again by adding it as a block. A read multiplies it once more.
`default_nettype none

module slicecrypt_parallel_ghash #(
    parameter [0:0] TABLES = 1'b0   // H seldom changes, so tables of its multiples may replace gates
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         erase,
    output reg          ready,       // for any operation
    input  wire         key_claim,   // these two come two cycles ahead of the rest
    input  wire         read_claim,
    input  wire         add,
    input  wire         load,
    input  wire         read,        // `hash` is the product in the next cycle, and then zero
    input  wire         clear,
    input  wire [127:0] block,
    output wire [127:0] hash
);
    `include "slicecrypt_gf128.vh"

    reg [127:0] h, x;
    reg key_claimed, was_read;
    wire [127:0] product;
    wire [127:0] addend = coefficients(block);
    wire filling;

    assign hash = coefficients(x);

    generate
        if (TABLES) begin : tables
            slicecrypt_gf128_tables multiplier (
                .clk(clk), .rst(rst), .h(h), .fill(load), .filling(filling),
                .factor(x), .addend(addend & {128{add}}), .product(product)
            );
        end else begin : gates
            assign filling = 1'b0;

            slicecrypt_gf128_logic multiplier (.h(h), .factor(x), .addend(addend & {128{add}}), .product(product));
        end
    endgenerate

    always @(posedge clk) begin
        key_claimed <= TABLES && key_claim && !rst;
        ready <= !(read_claim || TABLES && (key_claim || key_claimed || load || filling));
        was_read <= read;

        if (load) h <= addend;

        if (erase || clear || was_read) x <= 128'd0;
        else if (add || read) x <= product;
    end
endmodule

`default_nettype wire
