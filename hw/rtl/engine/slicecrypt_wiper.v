// The wipe. It zeroes the key store. Then, for each of the core's slots and directions, it has the engine run
// a message of zeros, long enough to be what the core interface asks for and to overwrite every buffer.
`default_nettype none

module slicecrypt_wiper #(
    parameter [0:0] DECRYPTS  = 1'b1,
    parameter       LINES     = 1,   // slots of the core that are used
    parameter       KEY_WORDS = 16,  // of the key store
    parameter       BLOCKS    = 9    // of each message
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       wipe,
    output reg        wiping,
    output wire       erasing,    // write a zero to word `address` of the key store
    output wire [6:0] address,
    output reg        running,    // the message; at all other times the engine is flushed
    output wire [3:0] slot,
    output wire       decrypt,
    input  wire       finished    // a block of it
);
    `include "slicecrypt_functions.vh"

    localparam BITS = log2_up(BLOCKS < KEY_WORDS ? KEY_WORDS : BLOCKS + 1);
    localparam integer LAST_LINE = LINES - 1, LAST_WORD = KEY_WORDS - 1, ENOUGH = BLOCKS;

    // It erases and runs a message by turns, and erases once more at the end: that gives each flush its time.
    reg counted;   // this turn's count is over
    reg all_run;   // the last message has been
    wire [BITS-1:0] count;
    wire [4:0] message;  // its direction, if there are two, below its slot

    wire [BITS-1:0] goal = running ? ENOUGH[BITS-1:0] : LAST_WORD[BITS-1:0];
    wire message_ends = running && counted;

    /* verilator lint_off WIDTH */
    assign address = count;
    assign {slot, decrypt} = DECRYPTS ? message : message << 1;
    /* verilator lint_on WIDTH */
    assign erasing = wiping && !running;

    slicecrypt_pointer #(.BITS(BITS)) counter (
        .clk(clk), .clear(!wiping || counted), .enable(1'b1), .step(!running || finished), .value(count)
    );

    slicecrypt_pointer #(.BITS(log2_up(LINES) + (DECRYPTS ? 1 : 0)), .WIDTH(5)) messages (
        .clk(clk), .clear(rst), .enable(1'b1), .step(message_ends), .value(message)
    );

    always @(posedge clk)
        if (rst) begin
            {wiping, running, counted, all_run} <= 4'd0;
        end else begin
            wiping <= (wiping || wipe) && !(all_run && counted);
            running <= running ^ (counted && !all_run);
            counted <= wiping && !counted && (count & goal) == goal;
            all_run <= wiping && all_run || message_ends && decrypt == DECRYPTS && slot == LAST_LINE[3:0];
        end
endmodule

`default_nettype wire
