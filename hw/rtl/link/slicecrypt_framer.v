// Sends a reply as a SLIP frame: its bytes, their CRC, and END.
`default_nettype none

module slicecrypt_framer (
    input  wire       clk,
    input  wire       rst,
    input  wire [7:0] data,
    input  wire       last,
    input  wire       put,       // a pulse, while `ready`
    output wire       ready,
    output wire [7:0] tx_data,
    output wire       tx_valid,
    input  wire       tx_ready
);
    localparam [7:0] END = 8'hc0, ESCAPE = 8'hdb;

    localparam [2:0] IDLE        = 3'd0;
    localparam [2:0] LOADED      = 3'd1;  // `held` goes into the CRC
    localparam [2:0] SEND_ESCAPE = 3'd2;
    localparam [2:0] SEND_BYTE   = 3'd3;
    localparam [2:0] SUMMING     = 3'd4;  // the CRC takes a bit a cycle
    localparam [2:0] SEND_END    = 3'd5;

    reg [2:0] state;
    reg [7:0] held;
    reg [2:0] trailer;  // 0 in the body, 1 at its last byte, then 2 to 5 at the CRC's bytes
    reg special;        // the byte is END or ESCAPE
    wire crc_busy;
    /* verilator lint_off UNUSED */
    wire [31:0] crc;
    /* verilator lint_on UNUSED */

    // Fed its own low byte, the CRC just shifts. So each byte of the trailer is the low byte, inverted.
    wire [7:0] plain = trailer > 3'd1 ? ~held : held;
    wire is_special = plain == END || plain == ESCAPE;

    slicecrypt_crc32 check (
        .clk(clk), .clear(rst || state == SEND_END), .start(state == LOADED), .data(held),
        .busy(crc_busy), .state(crc)
    );

    assign ready = state == IDLE;
    assign tx_valid = state == SEND_ESCAPE || state == SEND_BYTE || state == SEND_END;
    // ESCAPE dc stands for END, and ESCAPE dd for ESCAPE.
    assign tx_data = state == SEND_END ? END : state == SEND_ESCAPE ? ESCAPE : special ? {7'b1101110, plain[0]} : plain;

    always @(posedge clk)
        if (rst) begin
            state <= IDLE;
        end else begin
            case (state)
                IDLE:        if (put) state <= LOADED;
                LOADED:      state <= is_special ? SEND_ESCAPE : SEND_BYTE;
                SEND_ESCAPE: if (tx_ready) state <= SEND_BYTE;
                SEND_BYTE:   if (tx_ready) state <= SUMMING;
                SUMMING:     if (!crc_busy) state <= trailer == 3'd0 ? IDLE : trailer == 3'd5 ? SEND_END : LOADED;
                default:     if (tx_ready) state <= IDLE;
            endcase
        end

    always @(posedge clk) begin
        special <= is_special;
        if (state == IDLE) begin
            held <= data;
            trailer <= {2'd0, last};
        end else if (state == SUMMING && !crc_busy) begin
            held <= crc[7:0];
            trailer <= trailer + 3'd1;
        end
    end
endmodule

`default_nettype wire
