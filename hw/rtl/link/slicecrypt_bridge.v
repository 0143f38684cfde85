// The UART bridge: frames in, AXI4-Lite accesses, frames out. docs/shell.md has the protocol.
`default_nettype none

module slicecrypt_bridge #(
    parameter CLOCK_HZ    = 100000000,
    parameter START_BAUD  = 115200,
    parameter BUFFER_BITS = 14,
    parameter FRAME_BITS  = 11
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        uart_rx,
    output wire        uart_tx,
    input  wire        wiping,    // erase the buffer before the present reply ends
    output wire        tick,      // a slow pulse, for lights
    output wire        active,
    output wire        dropped,   // a pulse for each bad frame

    output wire [11:0] m_axil_awaddr,
    output reg         m_axil_awvalid,
    input  wire        m_axil_awready,
    output wire [31:0] m_axil_wdata,
    output reg         m_axil_wvalid,
    input  wire        m_axil_wready,
    /* verilator lint_off UNUSED */
    input  wire [ 1:0] m_axil_bresp,
    input  wire [ 1:0] m_axil_rresp,
    /* verilator lint_on UNUSED */
    input  wire        m_axil_bvalid,
    output wire        m_axil_bready,
    output wire [11:0] m_axil_araddr,
    output reg         m_axil_arvalid,
    input  wire        m_axil_arready,
    input  wire [31:0] m_axil_rdata,
    input  wire        m_axil_rvalid,
    output wire        m_axil_rready
);
    localparam RATE_BITS = 20;

    generate
        if (CLOCK_HZ / 4 < START_BAUD) begin : too_fast
            slicecrypt_error_the_UART_needs_4_clocks_a_bit stop ();
        end
    endgenerate

    wire [RATE_BITS-1:0] step;
    wire [7:0] rx_data, request, reply, tx_data, address;
    wire rx_valid, broken, marker, request_valid, take, reply_last, reply_put, reply_ready;
    wire tx_valid, tx_ready, tx_idle, write, read, set_rate, closing, idle, scrubbing;
    reg quiet;

    // A wipe's reply ends when the wipe is over, and the frame buffer has been scrubbed after it.
    localparam [1:0] CLEAN     = 2'd0;
    localparam [1:0] SOILED    = 2'd1;  // a wipe has begun, and the buffer may hold its secrets
    localparam [1:0] SCRUB     = 2'd2;
    localparam [1:0] SCRUBBING = 2'd3;

    reg [1:0] state;

    assign m_axil_awaddr = {2'd0, address, 2'd0};
    assign m_axil_araddr = {2'd0, address, 2'd0};
    assign m_axil_bready = 1'b1;
    assign active = ~quiet;

    always @(posedge clk)
        if (rst) begin
            state <= CLEAN;
        end else begin
            case (state)
                CLEAN:     if (wiping) state <= SOILED;
                SOILED:    if (closing && !wiping) state <= SCRUB;
                SCRUB:     state <= SCRUBBING;
                SCRUBBING: if (!scrubbing) state <= CLEAN;
            endcase
        end

    // Each request channel is valid from its pulse until it is taken.
    always @(posedge clk) begin
        if (rst || write || m_axil_awready) m_axil_awvalid <= !rst && write;
        if (rst || write || m_axil_wready) m_axil_wvalid <= !rst && write;
        if (rst || read || m_axil_arready) m_axil_arvalid <= !rst && read;
        quiet <= idle && reply_ready && tx_idle;
    end

    slicecrypt_line_rate #(.BITS(RATE_BITS), .CLOCK_HZ(CLOCK_HZ), .START_BAUD(START_BAUD)) rate (
        .clk(clk), .rst(rst), .set(set_rate), .wanted(m_axil_wdata[31-:RATE_BITS]),
        .quiet(quiet), .heard(rx_valid), .broken(broken), .step(step), .tick(tick)
    );

    slicecrypt_uart_rx #(.BITS(RATE_BITS)) receiver (
        .clk(clk), .rst(rst), .step(step), .rx(uart_rx), .data(rx_data), .valid(rx_valid), .broken(broken)
    );

    slicecrypt_deframer #(.BUFFER_BITS(BUFFER_BITS), .FRAME_BITS(FRAME_BITS)) requests (
        .clk(clk), .rst(rst), .rx_data(rx_data), .rx_valid(rx_valid), .scrub(state == SCRUB),
        .scrubbing(scrubbing), .dropped(dropped), .data(request), .marker(marker), .valid(request_valid), .take(take)
    );

    slicecrypt_executor commands (
        .clk(clk), .rst(rst), .data(request), .marker(marker), .valid(request_valid), .take(take),
        .reply(reply), .reply_last(reply_last), .reply_put(reply_put), .reply_ready(reply_ready),
        .address(address), .word(m_axil_wdata), .write(write),
        .bvalid(m_axil_bvalid), .berror(m_axil_bresp[1]), .read(read),
        .rdata(m_axil_rdata), .rerror(m_axil_rresp[1]), .rvalid(m_axil_rvalid), .rready(m_axil_rready),
        .set_rate(set_rate), .closing(closing), .may_close(state == CLEAN), .idle(idle)
    );

    slicecrypt_framer replies (
        .clk(clk), .rst(rst), .data(reply), .last(reply_last), .put(reply_put), .ready(reply_ready),
        .tx_data(tx_data), .tx_valid(tx_valid), .tx_ready(tx_ready)
    );

    slicecrypt_uart_tx #(.BITS(RATE_BITS)) transmitter (
        .clk(clk), .rst(rst), .step(step), .data(tx_data), .valid(tx_valid), .ready(tx_ready),
        .tx(uart_tx), .idle(tx_idle)
    );
endmodule

`default_nettype wire
