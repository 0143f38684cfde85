// Wipes the whole board: after every reset, and at the end of a request that wipes any core. It has the
// frame buffer scrubbed, writes COMMAND.WIPE to each core, and then waits for each to be idle.
// It uses the bus only while the executor is held.
`default_nettype none

module slicecrypt_eraser #(
    parameter CORES = 1
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       tick,        // a slow pulse. A core that is not idle by the second is left to itself
    input  wire       wipe_seen,   // the executor writes COMMAND.WIPE
    input  wire       closing,     // the executor has finished a request's commands
    output wire       clean,       // no wipe is due or running
    output wire       erasing,     // the bus is the eraser's
    output wire       scrub,
    input  wire       scrubbing,
    // The bus: a write is of COMMAND, and a read of STATUS
    output reg  [1:0] core,
    output reg        polling,
    output wire       write,
    output wire       read,
    input  wire       answered,
    input  wire       refused,     // as it is while the cores are still in reset
    input  wire       core_idle
);
    localparam [2:0] CLEAN  = 3'd0;
    localparam [2:0] DUE    = 3'd1;
    localparam [2:0] SCRUB  = 3'd2;
    localparam [2:0] ASK    = 3'd3;
    localparam [2:0] ANSWER = 3'd4;
    localparam [2:0] NEXT   = 3'd5;
    localparam [2:0] FINISH = 3'd6;

    localparam integer LAST_CORE = CORES - 1;

    reg [2:0] state;
    reg [1:0] ticks;

    wire last_core = core == LAST_CORE[1:0];
    wire again = refused || polling && !core_idle && !ticks[1];

    assign clean = state == CLEAN;
    assign erasing = state != CLEAN && state != DUE;
    assign scrub = state == SCRUB;
    assign write = state == ASK && !polling;
    assign read = state == ASK && polling;

    always @(posedge clk)
        if (rst) begin
            state <= SCRUB;
        end else begin
            case (state)
                CLEAN:   if (wipe_seen) state <= DUE;
                DUE:     if (closing) state <= SCRUB;
                SCRUB:   state <= ASK;
                ASK:     state <= ANSWER;
                ANSWER:  if (answered) state <= again ? ASK : NEXT;
                NEXT:    state <= last_core && polling ? FINISH : ASK;
                default: if (!scrubbing) state <= CLEAN;
            endcase
        end

    always @(posedge clk)
        if (state == SCRUB) begin
            core <= 2'd0;
            polling <= 1'b0;
            ticks <= 2'd0;
        end else begin
            if (state == NEXT) core <= last_core ? 2'd0 : core + 2'd1;
            if (state == NEXT && last_core) polling <= 1'b1;
            if (tick) ticks <= {ticks[0], 1'b1};
        end
endmodule

`default_nettype wire
