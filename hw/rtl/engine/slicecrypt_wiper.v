// The wipe. It zeroes the key store, gives the core what its interface asks for (in each slot and
// direction, a key setup and then zero blocks), and overwrites every FIFO and table from the clean core.
`default_nettype none

module slicecrypt_wiper #(
    parameter [0:0] DECRYPTS   = 1'b1,
    parameter       LINES      = 1,  // slots of the core that are used
    parameter       COUNT_BITS = 7,  // enough to count over the key store and the FIFOs
    parameter       BLOCKS     = 2   // to send after each key setup
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  wipe,
    output reg                   wiping,
    output reg                   erasing,     // write a zero to word `count` of the key store
    output reg  [COUNT_BITS-1:0] count,
    output wire                  want,
    output reg  [           3:0] slot,
    output reg                   decrypt,
    input  wire                  keyed,
    output reg                   push,
    input  wire                  room,
    input  wire                  drained,
    output reg                   scrub,
    output wire                  reset_core
);
    localparam [2:0] IDLE   = 3'd0;
    localparam [2:0] ERASE  = 3'd1;
    localparam [2:0] REKEY  = 3'd2;
    localparam [2:0] FEED   = 3'd3;
    localparam [2:0] DRAIN  = 3'd4;
    localparam [2:0] SCRUB  = 3'd5;
    localparam [2:0] SETTLE = 3'd6;  // registers follow the clean memories

    localparam integer LAST_LINE = LINES - 1, LAST_BLOCK = BLOCKS - 1;

    reg [2:0] state;
    reg counted;  // this state's count is over

    wire counting = state == ERASE || state == SCRUB || state == SETTLE || push;
    wire last_direction = decrypt || !DECRYPTS;

    assign want = state == REKEY;
    assign reset_core = state == ERASE || state == SETTLE;

    always @(posedge clk)
        if (rst) begin
            state <= IDLE;
            wiping <= 1'b0;
            erasing <= 1'b0;
            push <= 1'b0;
            scrub <= 1'b0;
        end else begin
            case (state)
                IDLE:
                    if (wipe) begin
                        state <= ERASE;
                        wiping <= 1'b1;
                        erasing <= 1'b1;
                    end
                ERASE:
                    if (counted) begin
                        state <= REKEY;
                        erasing <= 1'b0;
                    end
                REKEY: if (keyed) state <= FEED;
                FEED:  if (counted) state <= DRAIN;
                DRAIN: if (drained) state <= last_direction && slot == LAST_LINE[3:0] ? SCRUB : REKEY;
                SCRUB: if (counted) state <= SETTLE;
                default:
                    if (counted) begin
                        state <= IDLE;
                        wiping <= 1'b0;
                    end
            endcase
            push <= state == FEED && room && !push && !counted;
            scrub <= state == SCRUB;
        end

    always @(posedge clk)
        if (state == IDLE) begin
            count <= {COUNT_BITS{1'b0}};
            counted <= 1'b0;
            slot <= 4'd0;
            decrypt <= 1'b0;
        end else begin
            if (counted) count <= {COUNT_BITS{1'b0}};
            else if (counting) count <= count + 1'b1;
            counted <= counting && !counted && (state == FEED ? count == LAST_BLOCK[COUNT_BITS-1:0] : &count);
            if (state == DRAIN && drained) begin
                decrypt <= !last_direction;
                if (last_direction) slot <= slot + 4'd1 & LAST_LINE[3:0];
            end
        end
endmodule

`default_nettype wire
