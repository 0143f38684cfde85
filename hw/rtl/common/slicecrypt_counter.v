// How many things are in a buffer or a pipeline. `any` is a register, so it can steer wide logic.
`default_nettype none

module slicecrypt_counter #(
    parameter BITS = 4
) (
    input  wire            clk,
    input  wire            clear,
    input  wire            up,
    input  wire            down,   // only while `any`
    output reg  [BITS-1:0] count,
    output reg             any
);
    // Both neighbours are ready before `up` and `down` arrive, which are often late.
    wire [BITS-1:0] more = count + 1'b1, fewer = count - 1'b1;

    always @(posedge clk)
        if (clear) begin
            count <= {BITS{1'b0}};
            any <= 1'b0;
        end else begin
            if (up != down) count <= up ? more : fewer;
            any <= up || |count[BITS-1:1] || any && !down;
        end
endmodule

`default_nettype wire
