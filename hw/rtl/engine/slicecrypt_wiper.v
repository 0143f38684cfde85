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
    output reg        erasing,    // write a zero to word `address` of the key store
    output wire [6:0] address,
    output reg        running,    // the message; at all other times the engine is flushed
    output reg  [3:0] slot,
    output reg        decrypt,
    input  wire       finished    // a block of it
);
    `include "slicecrypt_functions.vh"

    // Between messages it erases the key store again, which gives the flush its time.
    localparam [1:0] IDLE    = 2'd0;
    localparam [1:0] ERASE   = 2'd1;
    localparam [1:0] MESSAGE = 2'd2;
    localparam [1:0] SETTLE  = 2'd3;  // registers follow the clean memories

    localparam BITS = log2_up(BLOCKS < KEY_WORDS ? KEY_WORDS : BLOCKS + 1);
    localparam integer LAST_LINE = LINES - 1, LAST_WORD = KEY_WORDS - 1, ENOUGH = BLOCKS;

    reg [1:0] state;
    reg [BITS-1:0] count;
    reg counted;  // this state's count is over

    wire last_direction = decrypt || !DECRYPTS;
    wire [BITS-1:0] goal = running ? ENOUGH[BITS-1:0] : LAST_WORD[BITS-1:0];

    /* verilator lint_off WIDTH */
    assign address = count;
    /* verilator lint_on WIDTH */

    always @(posedge clk)
        if (rst) begin
            state <= IDLE;
            {wiping, erasing, running} <= 3'b000;
        end else begin
            case (state)
                IDLE:
                    if (wipe) begin
                        state <= ERASE;
                        {wiping, erasing} <= 2'b11;
                    end
                ERASE:
                    if (counted) begin
                        state <= MESSAGE;
                        {erasing, running} <= 2'b01;
                    end
                MESSAGE:
                    if (counted) begin
                        state <= last_direction && slot == LAST_LINE[3:0] ? SETTLE : ERASE;
                        {erasing, running} <= 2'b10;
                    end
                SETTLE:
                    if (counted) begin
                        state <= IDLE;
                        {wiping, erasing} <= 2'b00;
                    end
            endcase
        end

    always @(posedge clk) begin
        if (!wiping || counted) count <= {BITS{1'b0}};
        else if (erasing || finished) count <= count + 1'b1;
        counted <= wiping && !counted && (count & goal) == goal;

        if (!wiping) begin
            slot <= 4'd0;
            decrypt <= 1'b0;
        end else if (running && counted) begin
            decrypt <= !last_direction;
            if (last_direction) slot <= slot + 4'd1 & LAST_LINE[3:0];
        end
    end
endmodule

`default_nettype wire
