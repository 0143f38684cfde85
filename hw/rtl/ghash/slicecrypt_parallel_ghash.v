// GHASH at a block a cycle, in gates, for an H that may change with each packet. `hash` is the newest block plus
// the product before it, so a saved one is taken up again by adding it as a block. A read multiplies it once more.
`default_nettype none

module slicecrypt_parallel_ghash (
    input  wire         clk,
    input  wire         erase,
    output reg          ready,       // for any operation
    input  wire         read_claim,  // three cycles ahead of `read`
    input  wire         add,
    input  wire         load,
    input  wire         read,        // `hash` is the product in the next cycle, and then zero
    input  wire         clear,
    input  wire [127:0] block,
    output wire [127:0] hash
);
    `include "slicecrypt_gf128.vh"

    reg [127:0] h, x;
    reg was_read;
    wire [127:0] product;
    wire [127:0] addend = coefficients(block);

    assign hash = coefficients(x);

    slicecrypt_gf128_logic multiplier (.h(h), .factor(x), .addend(addend & {128{add}}), .product(product));

    always @(posedge clk) begin
        ready <= !read_claim;
        was_read <= read;

        if (load) h <= addend;

        if (erase || clear || was_read) x <= 128'd0;
        else if (add || read) x <= product;
    end
endmodule

`default_nettype wire
