// The AXI4-Lite peripheral. docs/integration.md has the ports, and docs/registers.md the registers.
//
//   s_axil -> port -> register file -> settings and data sources -> the packet engine,
//                          |           or the lean path, for a small core behind a CPU
//                       identity
`default_nettype none

module slicecrypt_axil #(
    parameter CORE           = "ttable32",
    parameter DATA_REGISTERS = 1,    // 0 removes DATA_IN and DATA_OUT
    parameter STREAM         = 1,    // 0 removes the stream ports' logic
    parameter STREAM_WIDTH   = 32,   // 32, 64 or 128
    parameter BENCHMARK      = 1,    // 0 removes the benchmark and the timer
    // These only fill the identity registers.
    parameter BOARD          = "",
    parameter CLOCK_HZ       = 0,
    parameter SIMULATED      = 0,
    parameter SOURCE_HASH    = 0,
    parameter FRAME_BYTES    = 0,
    parameter WINDOW_BYTES   = 0,
    parameter START_BAUD     = 0,
    parameter ENGINE_HZ      = 0,
    parameter BOARD_CORES    = 0,
    // Bit n builds mode n: 0 ECB, 1 CBC, 2 CTR, 3 GCM, 4 XTS, 5 CCM, 6 CMAC.
    parameter MODES          = 7
) (
    input  wire                      aclk,
    input  wire                      aresetn,

    /* verilator lint_off UNUSED */
    input  wire [              11:0] s_axil_awaddr,
    input  wire [               2:0] s_axil_awprot,
    /* verilator lint_on UNUSED */
    input  wire                      s_axil_awvalid,
    output wire                      s_axil_awready,
    input  wire [              31:0] s_axil_wdata,
    input  wire [               3:0] s_axil_wstrb,
    input  wire                      s_axil_wvalid,
    output wire                      s_axil_wready,
    output wire [               1:0] s_axil_bresp,
    output wire                      s_axil_bvalid,
    input  wire                      s_axil_bready,
    /* verilator lint_off UNUSED */
    input  wire [              11:0] s_axil_araddr,
    input  wire [               2:0] s_axil_arprot,
    /* verilator lint_on UNUSED */
    input  wire                      s_axil_arvalid,
    output wire                      s_axil_arready,
    output wire [              31:0] s_axil_rdata,
    output wire [               1:0] s_axil_rresp,
    output wire                      s_axil_rvalid,
    input  wire                      s_axil_rready,

    input  wire [  STREAM_WIDTH-1:0] s_axis_tdata,
    input  wire [STREAM_WIDTH/8-1:0] s_axis_tkeep,
    input  wire                      s_axis_tlast,
    input  wire                      s_axis_tvalid,
    output wire                      s_axis_tready,

    output wire [  STREAM_WIDTH-1:0] m_axis_tdata,
    output wire [STREAM_WIDTH/8-1:0] m_axis_tkeep,
    output wire                      m_axis_tlast,
    output wire                      m_axis_tvalid,
    input  wire                      m_axis_tready,

    output wire                      irq,
    output wire                      wiping    // so that buffers outside can be erased too
);
    `include "slicecrypt_catalogue.vh"
    `include "slicecrypt_operations.vh"
    `include "slicecrypt_registers.vh"

    localparam OUTER = STREAM ? STREAM_WIDTH : 32;
    // The benchmark's stream is as wide as it takes to keep the core full.
    localparam INNER = BENCHMARK && CORE_BLOCK_CYCLES < 8 ? 128 : OUTER;
    /* verilator lint_off WIDTH */
    localparam [7:0] BUILT = MODES & 127;
    /* verilator lint_on WIDTH */
    localparam LEAN = !STREAM && !BENCHMARK && MODES <= 7 && CORE_IS_AES && CORE_WIDTH <= 32 && CORE_IN_FLIGHT < 8;

    generate
        if (!STREAM && !DATA_REGISTERS) begin : no_path
            slicecrypt_error_STREAM_or_DATA_REGISTERS_must_be_1 stop ();
        end
        if (MODES < 1 || MODES > 127) begin : bad_modes
            slicecrypt_error_MODES_must_be_1_to_127 stop ();
        end
    endgenerate

    wire clk = aclk, rst = ~aresetn;

    wire [31:0] write_data, read_data, identity_at_address, identity_word, word;
    wire [6:0] write_address, read_address;
    wire [5:0] configuration;
    wire [3:0] write_strobes, refusal, fault, result;
    wire writing, write_beyond, write_done, write_refused, reading, read_beyond, read_done, read_refused;
    wire set_valid, set_done, clear, configured, has_iv, packet_mode, in_packet, carries_on, ready, busy, bench_running;
    wire put, put_done, full, get, get_data, get_done, block_due, word_waiting;
    /* verilator lint_off UNUSED */
    wire [1:0] timer_source;
    wire store, use_stream;
    /* verilator lint_on UNUSED */

    slicecrypt_axil_port port (
        .clk(clk), .rst(rst),
        .awaddr(s_axil_awaddr[11:2]), .awvalid(s_axil_awvalid), .awready(s_axil_awready),
        .wdata(s_axil_wdata), .wstrb(s_axil_wstrb), .wvalid(s_axil_wvalid), .wready(s_axil_wready),
        .bresp(s_axil_bresp), .bvalid(s_axil_bvalid), .bready(s_axil_bready),
        .araddr(s_axil_araddr[11:2]), .arvalid(s_axil_arvalid), .arready(s_axil_arready),
        .rdata(s_axil_rdata), .rresp(s_axil_rresp), .rvalid(s_axil_rvalid), .rready(s_axil_rready),
        .writing(writing), .write_address(write_address), .write_beyond(write_beyond),
        .write_data(write_data), .write_strobes(write_strobes),
        .write_done(write_done), .write_refused(write_refused),
        .reading(reading), .read_address(read_address), .read_beyond(read_beyond),
        .read_data(read_data), .read_done(read_done), .read_refused(read_refused)
    );

    /* verilator lint_off WIDTH */
    localparam [31:0] ABILITIES = BUILT << ABILITIES_MODES
        | CORE_KEY_SIZES << ABILITIES_KEY_SIZES | CORE_DECRYPTS << ABILITIES_DECRYPT
        | (DATA_REGISTERS != 0) << ABILITIES_DATA_REGISTERS | (STREAM != 0) << ABILITIES_STREAM
        | (BENCHMARK != 0) << ABILITIES_BENCHMARK | (SIMULATED != 0) << ABILITIES_SIMULATED
        | (BENCHMARK != 0) << ABILITIES_BENCH_PACKETS;
    localparam [31:0] SHAPE =
        CORE_WIDTH << SHAPE_CORE_WIDTH | CORE_IN_FLIGHT << SHAPE_IN_FLIGHT | INNER << SHAPE_BENCH_WIDTH;
    localparam [31:0] LINK = FRAME_BYTES << LINK_FRAME | WINDOW_BYTES << LINK_WINDOW;
    localparam [63:0] HASH = SOURCE_HASH;
    localparam [191:0] BOARD_NAME = BOARD;
    /* verilator lint_on WIDTH */

    slicecrypt_identity #(
        .ABILITIES(ABILITIES), .SHAPE(SHAPE), .CLOCK_HZ(CLOCK_HZ), .LINK(LINK),
        .ENGINE_HZ(ENGINE_HZ), .BOARD_CORES(BOARD_CORES),
        .START_BAUD(START_BAUD), .SOURCE_HASH(HASH), .CORE_NAME(CORE_NAME[191:0]), .BOARD_NAME(BOARD_NAME)
    ) identity (
        .address(read_address[4:0]), .word(identity_at_address)
    );

    // The lean path has no clock to gain by this register.
    slicecrypt_stage #(.WIDTH(32), .REGISTERED(!LEAN)) identity_read (.clk(clk), .d(identity_at_address), .q(identity_word));

    slicecrypt_register_file #(
        .DATA_REGISTERS(DATA_REGISTERS), .STREAM(STREAM), .BENCHMARK(BENCHMARK), .MODES(BUILT)
    ) file (
        .clk(clk), .rst(rst), .irq(irq),
        .writing(writing), .write_address(write_address), .write_beyond(write_beyond),
        .write_bits(write_data[2:0]), .carries_on(carries_on), .write_strobes(write_strobes),
        .write_done(write_done), .write_refused(write_refused),
        .reading(reading), .read_address(read_address), .read_beyond(read_beyond),
        .read_data(read_data), .read_done(read_done), .read_refused(read_refused), .identity(identity_word),
        .set_valid(set_valid), .set_done(set_done), .refusal(refusal), .clear(clear), .fault(fault),
        .configuration(configuration), .configured(configured), .has_iv(has_iv), .packet_mode(packet_mode),
        .in_packet(in_packet), .ready(ready), .busy(busy), .wiping(wiping), .result(result), .store(store), .use_stream(use_stream),
        .bench_running(bench_running), .timer_source(timer_source), .put(put), .put_done(put_done), .full(full),
        .get(get), .get_data(get_data), .get_done(get_done), .word(word),
        .block_due(block_due), .word_waiting(word_waiting)
    );

    wire [OUTER-1:0] stream_data;
    wire [OUTER/8-1:0] stream_keep;

    assign m_axis_tdata = {STREAM_WIDTH / OUTER{stream_data}};
    assign m_axis_tkeep = {STREAM_WIDTH / OUTER{stream_keep}};

    generate
        if (LEAN) begin : lean
            /* verilator lint_off UNUSED */
            wire unused = &{s_axis_tdata, s_axis_tkeep, s_axis_tlast, s_axis_tvalid, m_axis_tready};
            /* verilator lint_on UNUSED */

            assign {s_axis_tready, stream_data, stream_keep, m_axis_tlast, m_axis_tvalid} = 0;
            assign {fault, result, has_iv, packet_mode, in_packet, carries_on, bench_running} = 0;

            slicecrypt_lean_engine #(.CORE(CORE), .MODES(BUILT)) engine (
                .clk(clk), .rst(rst), .write_address(write_address[3:0]), .write_data(write_data),
                .read_address(read_address[1:0]), .set_valid(set_valid), .set_done(set_done), .refusal(refusal),
                .clear(clear), .configuration(configuration), .configured(configured), .ready(ready),
                .busy(busy), .wiping(wiping), .put(put), .put_done(put_done), .full(full),
                .get(get), .get_data(get_data), .get_done(get_done), .word(word),
                .block_due(block_due), .word_waiting(word_waiting)
            );
        end else begin : general
            localparam [0:0] PACKETS = (BUILT & ~MODES_ENDLESS) != 0 || BENCHMARK != 0;

            wire [287:0] fields;
            wire [31:0] chain_word, hash_word;
            wire [INNER-1:0] in_data, out_data;
            wire [INNER/8-1:0] in_keep, out_keep;
            wire [15:0] packet_number;
            wire in_last, in_valid, in_ready, in_open, out_last, out_valid, out_ready, holding;
            wire aborted, send, another, sent, finished, core_keying, core_working;

            assign carries_on = fields[DESCRIPTOR_CARRY_ON];

            slicecrypt_packet_registers #(.TOTALS((BUILT & MODES_TOTALS) != 0)) shape (
                .clk(clk), .clear(rst), .store(PACKETS && store), .address(write_address), .data(write_data), .fields(fields)
            );

            slicecrypt_data_sources #(
                .DATA_REGISTERS(DATA_REGISTERS), .STREAM(STREAM), .BENCHMARK(BENCHMARK), .OUTER(OUTER), .INNER(INNER),
                .QUEUE(DATA_REGISTERS && (BUILT & ~MODES_ENDLESS) != 0)
            ) sources (
                .clk(clk), .rst(rst), .writing(writing), .write_address(write_address), .write_data(write_data),
                .read_address(read_address), .timer_source(timer_source), .store(store), .use_stream(use_stream),
                .bench_running(bench_running), .put(put), .put_done(put_done), .full(full),
                .get(get), .get_data(get_data), .get_done(get_done), .word(word),
                .block_due(block_due), .word_waiting(word_waiting),
                .s_data(s_axis_tdata[OUTER-1:0]), .s_keep(s_axis_tkeep[OUTER/8-1:0]), .s_last(s_axis_tlast),
                .s_valid(s_axis_tvalid), .s_ready(s_axis_tready),
                .m_data(stream_data), .m_keep(stream_keep), .m_last(m_axis_tlast),
                .m_valid(m_axis_tvalid), .m_ready(m_axis_tready),
                .in_data(in_data), .in_keep(in_keep), .in_last(in_last), .in_valid(in_valid), .in_ready(in_ready),
                .in_open(in_open), .holding(holding), .out_data(out_data), .out_keep(out_keep), .out_last(out_last),
                .out_valid(out_valid), .out_ready(out_ready), .aborted(aborted), .wiping(wiping),
                .packet_mode(packet_mode), .send(send), .packet_number(packet_number), .another(another), .sent(sent), .finished(finished),
                .chain_word(chain_word), .hash_word(hash_word), .core_keying(core_keying), .core_working(core_working)
            );

            slicecrypt_messages #(.CORE(CORE), .WIDTH(INNER), .MODES(BUILT), .PACKETS(PACKETS)) messages (
                .clk(clk), .rst(rst), .s_data(in_data), .s_keep(in_keep), .s_last(in_last), .s_valid(in_valid),
                .s_ready(in_ready), .s_open(in_open), .holding(holding),
                .m_data(out_data), .m_keep(out_keep), .m_last(out_last), .m_valid(out_valid), .m_ready(out_ready),
                .set_valid(set_valid), .set_address({write_address[6], write_address[3:0]}), .set_data(write_data),
                .judged(set_done), .refusal(refusal), .clear(clear), .aborted(aborted), .configuration(configuration),
                .configured(configured), .has_iv(has_iv), .ready(ready), .busy(busy), .wiping(wiping), .fault(fault),
                .packet_mode(packet_mode), .awaits_data(in_packet), .fields(fields), .number(packet_number),
                .send(send), .another(another), .benchmark(bench_running),
                .sent(sent), .finished(finished), .result(result),
                .word_address(read_address[1:0]), .chain_word(chain_word), .hash_word(hash_word),
                .core_keying(core_keying), .core_working(core_working)
            );
        end
    endgenerate
endmodule

`default_nettype wire
