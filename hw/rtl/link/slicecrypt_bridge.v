// The UART bridge: frames in, AXI4-Lite accesses, frames out. docs/shell.md has the protocol.
`default_nettype none

module slicecrypt_bridge #(
    parameter CLOCK_HZ    = 100000000,
    parameter START_BAUD  = 115200,
    parameter BUFFER_BITS = 14,
    parameter FRAME_BITS  = 11,
    parameter CORES       = 1    // each has 1 KiB of the bus
) (
    input  wire        clk,
    input  wire        rst,
    input  wire        uart_rx,
    output wire        uart_tx,
    output reg         host_gone, // a break, or a second of silence: reset the board, which also wipes it
    output wire        tick,      // a slow pulse, for lights
    output wire        active,
    output wire        dropped,   // a pulse for each bad frame
    output wire        refused,   // and for each of the host's accesses that a core refuses

    output wire [11:0] m_axil_addr,  // of a write or a read. It stands until the response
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
    output reg         m_axil_arvalid,
    input  wire        m_axil_arready,
    input  wire [31:0] m_axil_rdata,
    input  wire        m_axil_rvalid,
    output wire        m_axil_rready
);
    `include "slicecrypt_registers.vh"

    localparam RATE_BITS = 20;

    generate
        // Two will do for a host on this very clock, as the virtual board's is.
        if (CLOCK_HZ / 4 < START_BAUD && CLOCK_HZ != 2 * START_BAUD) begin : too_fast
            slicecrypt_error_the_UART_needs_4_clocks_a_bit stop ();
        end
    endgenerate

    wire [RATE_BITS-1:0] step;
    wire [31:0] word;
    wire [7:0] rx_data, request, reply, tx_data, address;
    wire [1:0] core, erased_core;
    wire rx_valid, broken, silent, marker, request_valid, take, reply_last, reply_put, reply_ready;
    wire tx_valid, tx_ready, tx_idle, set_rate, closing, idle, scrub, scrubbing, clean, erasing, polling;
    wire command_write, command_read, command_rready, eraser_write, eraser_read;
    reg quiet;

    wire write = command_write || eraser_write, read = command_read || eraser_read;
    wire bus_error = m_axil_bvalid && m_axil_bresp[1] || m_axil_rvalid && m_axil_rresp[1];
    wire [7:0] eraser_address = {1'b0, polling ? REG_STATUS : REG_COMMAND};

    assign m_axil_addr = {erasing ? {erased_core, eraser_address} : {core, address}, 2'd0};
    assign m_axil_wdata = word | {31'd0, erasing} << COMMAND_WIPE;  // `word` is zero between requests
    assign m_axil_bready = 1'b1;
    assign m_axil_rready = command_rready || erasing;
    assign active = ~quiet;
    assign refused = bus_error && !erasing;

    // Each request channel is valid from its pulse until it is taken.
    always @(posedge clk) begin
        if (rst || write || m_axil_awready) m_axil_awvalid <= !rst && write;
        if (rst || write || m_axil_wready) m_axil_wvalid <= !rst && write;
        if (rst || read || m_axil_arready) m_axil_arvalid <= !rst && read;
        quiet <= idle && reply_ready && tx_idle;
        host_gone <= !rst && (broken || silent);
    end

    slicecrypt_line_rate #(.BITS(RATE_BITS), .CLOCK_HZ(CLOCK_HZ), .START_BAUD(START_BAUD)) rate (
        .clk(clk), .rst(rst), .set(set_rate), .wanted(word[31-:RATE_BITS]),
        .quiet(quiet), .heard(rx_valid), .step(step), .silent(silent), .tick(tick)
    );

    slicecrypt_uart_rx #(.BITS(RATE_BITS)) receiver (
        .clk(clk), .rst(rst), .step(step), .rx(uart_rx), .data(rx_data), .valid(rx_valid), .broken(broken)
    );

    slicecrypt_deframer #(.BUFFER_BITS(BUFFER_BITS), .FRAME_BITS(FRAME_BITS)) requests (
        .clk(clk), .rst(rst), .rx_data(rx_data), .rx_valid(rx_valid), .scrub(scrub),
        .scrubbing(scrubbing), .dropped(dropped), .data(request), .marker(marker), .valid(request_valid), .take(take)
    );

    slicecrypt_executor #(.CORES(CORES)) commands (
        .clk(clk), .rst(rst), .data(request), .marker(marker), .valid(request_valid && !erasing), .take(take),
        .reply(reply), .reply_last(reply_last), .reply_put(reply_put), .reply_ready(reply_ready),
        .core(core), .address(address), .word(word), .write(command_write),
        .bvalid(m_axil_bvalid), .berror(m_axil_bresp[1]), .read(command_read),
        .rdata(m_axil_rdata), .rerror(m_axil_rresp[1]), .rvalid(m_axil_rvalid), .rready(command_rready),
        .set_rate(set_rate), .closing(closing), .may_close(clean), .idle(idle)
    );

    slicecrypt_eraser #(.CORES(CORES)) eraser (
        .clk(clk), .rst(rst), .tick(tick), .closing(closing), .clean(clean), .erasing(erasing),
        .wipe_seen(command_write && address == {1'b0, REG_COMMAND} && word[COMMAND_WIPE]),
        .scrub(scrub), .scrubbing(scrubbing),
        .core(erased_core), .polling(polling), .write(eraser_write), .read(eraser_read),
        .answered(m_axil_bvalid || m_axil_rvalid), .refused(bus_error),
        .core_idle(m_axil_rdata[STATUS_IDLE])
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
