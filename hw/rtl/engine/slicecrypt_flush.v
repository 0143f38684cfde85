// What a reset, a cancel and a wipe each empty. Every output is a register, so one cycle of any is enough.
`default_nettype none

module slicecrypt_flush (
    input  wire clk,
    input  wire rst,
    input  wire cancel,
    input  wire wipe,
    input  wire wiping,
    input  wire wipe_running,  // the wipe's message is going through the engine
    input  wire chain_in_use,  // a packet has changed the chaining value, and is not finished
    input  wire core_in_use,
    input  wire ending_frame,  // the beat that ends a cancelled frame has not been taken
    output reg  flush,         // drop every operation; it lasts until the core has stopped
    output reg  open,          // the ports take and give
    output reg  erase,         // the chaining value and the hashes
    output reg  reset_core
);
    reg cancelled;  // in the last cycle
    reg forced;     // by a reset or a wipe, after which nothing is kept

    wire forces = rst || wiping && !wipe_running;
    wire stops = forces || (cancel || wipe) && !wiping;

    // A cancel keeps the round keys, and the chaining value, if it finds them at rest.
    always @(posedge clk) begin
        cancelled <= stops;
        forced <= forces;
        flush <= stops || cancelled || ending_frame && !wiping;
        open <= !(rst || cancel || wipe || wiping || cancelled || ending_frame);
        erase <= forces || forced || cancelled && chain_in_use;
        reset_core <= forces || forced || flush && core_in_use;
    end
endmodule

`default_nettype wire
