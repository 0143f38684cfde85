// A UART transmitter, 8N1. It takes the next byte during the stop bit, so bytes follow with no gap.
`default_nettype none

module slicecrypt_uart_tx #(
    parameter BITS = 20
) (
    input  wire            clk,
    input  wire            rst,
    input  wire [BITS-1:0] step,   // baud / clock * 2 ** BITS
    input  wire [     7:0] data,
    input  wire            valid,
    output wire            ready,
    output reg             tx,
    output wire            idle
);
    localparam [1:0] IDLE     = 2'd0;
    localparam [1:0] SENDING  = 2'd1;
    localparam [1:0] STOP_BIT = 2'd2;

    reg [1:0] state;
    reg [BITS:0] phase;  // its carry marks the start of a bit
    reg [9:0] bits;      // still to send, with zeros above the stop bit

    wire tick = phase[BITS];

    assign ready = state != SENDING;
    assign idle = state == IDLE;

    always @(posedge clk)
        if (rst) begin
            state <= IDLE;
            tx <= 1'b1;
        end else begin
            case (state)
                IDLE:    if (valid) state <= SENDING;
                SENDING: if (tick && bits[9:1] == 9'd0) state <= STOP_BIT;
                default: state <= valid ? SENDING : tick ? IDLE : STOP_BIT;
            endcase
            if (state == SENDING && tick) tx <= bits[0];
        end

    always @(posedge clk) begin
        // While idle the phase rests just short of a tick, so that a reply's timing does not depend on it.
        if (rst || idle) phase <= {1'b0, {BITS{1'b1}}};
        else phase <= {1'b0, phase[BITS-1:0]} + {1'b0, step};

        if (ready) bits <= {1'b1, data, 1'b0};
        else if (tick) bits <= bits >> 1;
    end
endmodule

`default_nettype wire
