// A UART receiver, 8N1. A phase accumulator times the bits, so the clock need be no multiple of the rate.
`default_nettype none

module slicecrypt_uart_rx #(
    parameter BITS = 20
) (
    input  wire            clk,
    input  wire            rst,
    input  wire [BITS-1:0] step,    // baud / clock * 2 ** BITS
    input  wire            rx,
    output reg  [     7:0] data,
    output reg             valid,   // a pulse
    output reg             broken   // a pulse: the line was low for a whole character
);
    (* ASYNC_REG = "TRUE" *) reg [1:0] synchroniser;
    reg line, earlier;

    localparam [1:0] IDLE  = 2'd0;
    localparam [1:0] START = 2'd1;
    localparam [1:0] DATA  = 2'd2;
    localparam [1:0] STOP  = 2'd3;

    reg [1:0] state;
    reg [BITS:0] phase;  // its carry marks the middle of a bit
    reg [2:0] count;

    wire sample = phase[BITS];
    wire fell = line && !synchroniser[1];

    always @(posedge clk)
        if (rst) begin
            state <= IDLE;
        end else begin
            case (state)
                IDLE:  if (fell) state <= START;
                START: if (sample) state <= earlier ? IDLE : DATA;
                DATA:  if (sample && count == 3'd7) state <= STOP;
                // A sender that is a little fast starts its next byte before the stop bit has been sampled.
                STOP:  state <= fell ? START : sample ? IDLE : STOP;
            endcase
        end

    always @(posedge clk) begin
        synchroniser <= {synchroniser[0], rx};
        line <= synchroniser[1];
        earlier <= line;
        // The start edge is seen two cycles before the accumulator runs, so sample `earlier`.
        if (state == IDLE || state == STOP && fell) phase <= 1 << BITS - 1;
        else phase <= {1'b0, phase[BITS-1:0]} + {1'b0, step};

        if (state != DATA) count <= 3'd0;
        else if (sample) count <= count + 3'd1;
        if (rst) data <= 8'd0;  // it may be of a key
        else if (state == DATA && sample) data <= {earlier, data[7:1]};

        valid <= !rst && state == STOP && (fell || sample && earlier);
        broken <= !rst && state == STOP && sample && !earlier && data == 8'd0;
    end
endmodule

`default_nettype wire
