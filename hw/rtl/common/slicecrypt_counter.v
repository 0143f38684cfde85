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
    output wire            any
);
    // The bits that flip in each direction are ready before `up` and `down`, which are often late.
    reg [BITS-1:0] flip_up, flip_down;
    reg not_zero;
    integer n;

    assign any = BITS == 1 ? count[0] : not_zero;

    always @* begin
        flip_up[0] = 1'b1;
        flip_down[0] = 1'b1;
        for (n = 1; n < BITS; n = n + 1) begin
            flip_up[n] = flip_up[n-1] && count[n-1];
            flip_down[n] = flip_down[n-1] && !count[n-1];
        end
    end

    always @(posedge clk)
        if (clear) begin
            count <= {BITS{1'b0}};
            not_zero <= 1'b0;
        end else begin
            count <= count ^ (flip_up & {BITS{up && !down}} | flip_down & {BITS{down && !up}});
            not_zero <= up || count >> 1 != 0 || not_zero && !down;
        end
endmodule

`default_nettype wire
