// The three ways in which slicecrypt_axil feeds the engine, and the registers that are read as whole words.
//
//   DATA_IN   -+                 +-> DATA_OUT
//   s_axis    -+-> the engine -> +-> m_axis
//   benchmark -+                 +-> SIGNATURE
`default_nettype none

module slicecrypt_data_sources #(
    parameter DATA_REGISTERS = 1,
    parameter STREAM         = 1,
    parameter BENCHMARK      = 1,
    parameter QUEUE          = 0,
    parameter OUTER          = 32,  // the stream ports' width
    parameter INNER          = 32   // the engine's
) (
    input  wire               clk,
    input  wire               rst,
    // As at slicecrypt_register_file
    input  wire               writing,
    input  wire [        6:0] write_address,
    input  wire [       31:0] write_data,
    /* verilator lint_off UNUSED */
    input  wire [        6:0] read_address,
    input  wire [        1:0] timer_source,
    /* verilator lint_on UNUSED */
    input  wire               store,
    input  wire               use_stream,
    output wire               bench_running,
    input  wire               put,
    output wire               put_done,
    output wire               full,
    input  wire               get,
    input  wire               get_data,
    output wire               get_done,
    output wire [       31:0] word,
    output wire               block_due,
    output wire               word_waiting,

    input  wire [  OUTER-1:0] s_data,
    input  wire [OUTER/8-1:0] s_keep,
    input  wire               s_last,
    input  wire               s_valid,
    output wire               s_ready,
    output wire [  OUTER-1:0] m_data,
    output wire [OUTER/8-1:0] m_keep,
    output wire               m_last,
    output wire               m_valid,
    input  wire               m_ready,

    // As at slicecrypt_messages
    output wire [  INNER-1:0] in_data,
    output wire [INNER/8-1:0] in_keep,
    output wire               in_last,
    output wire               in_valid,
    input  wire               in_ready,
    input  wire               in_open,
    output wire               holding,
    input  wire [  INNER-1:0] out_data,
    input  wire [INNER/8-1:0] out_keep,
    input  wire               out_last,
    input  wire               out_valid,
    output wire               out_ready,
    input  wire               aborted,
    input  wire               wiping,
    input  wire               packet_mode,
    output reg                send,
    output wire [       15:0] packet_number,
    output wire               another,
    input  wire [       31:0] chain_word,
    input  wire [       31:0] hash_word,
    /* verilator lint_off UNUSED */
    input  wire               sent,
    input  wire               finished,
    input  wire               core_keying,
    input  wire               core_working
    /* verilator lint_on UNUSED */
);
    `include "slicecrypt_registers.vh"

    wire [INNER-1:0] path_data, bench_data;
    wire [INNER/8-1:0] path_keep;
    wire [31:0] word_out, signature, timer;
    wire queued, path_last, path_valid, path_ready, path_holding, bench_last, bench_valid;
    /* verilator lint_off UNUSED */
    reg start_blocks, start_packets, timer_clear;
    /* verilator lint_on UNUSED */

    reg [3:0] chosen;

    assign in_data = bench_running ? bench_data : path_data;
    assign in_keep = path_keep | {INNER / 8{bench_running}};
    assign in_last = bench_running ? bench_last : path_last;
    assign in_valid = bench_valid || path_valid;
    assign out_ready = bench_running || path_ready;
    assign holding = start_blocks || bench_running || queued || path_holding && !packet_mode;

    always @(posedge clk) begin
        // The address is there well before `store`.
        chosen <= {
            write_address == REG_BENCH_BLOCKS, write_address == REG_BENCH_PACKETS,
            write_address == REG_BENCH_PACKETS || write_address == REG_SEND, write_address == REG_TIMER_SOURCE
        };
        {start_blocks, start_packets, send, timer_clear} <= rst ? 4'b0001 : chosen & {4{store}};
    end

    slicecrypt_data_paths #(
        .STREAM(STREAM), .DATA_REGISTERS(DATA_REGISTERS), .QUEUE(QUEUE), .OUTER(OUTER), .INNER(INNER)
    ) paths (
        .clk(clk), .rst(rst), .clear(aborted), .wiping(wiping), .use_stream(use_stream), .open(in_open),
        .hold_stream(writing || bench_running), .holding(path_holding),
        .word_in(write_data), .put(put), .put_done(put_done), .full(full),
        .word_out(word_out), .word_waiting(word_waiting), .queued(queued), .get(get && get_data), .block_due(block_due),
        .s_data(s_data), .s_keep(s_keep), .s_last(s_last), .s_valid(s_valid), .s_ready(s_ready),
        .m_data(m_data), .m_keep(m_keep), .m_last(m_last), .m_valid(m_valid), .m_ready(m_ready),
        .in_data(path_data), .in_keep(path_keep), .in_last(path_last), .in_valid(path_valid), .in_ready(in_ready),
        .out_data(out_data), .out_keep(out_keep), .out_last(out_last),
        .out_valid(out_valid && !bench_running), .out_ready(path_ready)
    );

    // The registers that are read as whole words. All but DATA_OUT are ready two cycles after their address.

    reg [31:0] state_word;
    reg of_benchmark, of_second;

    always @(posedge clk) begin
        of_benchmark <= !read_address[6] && read_address[4];
        of_second <= read_address[6] || read_address[4] && read_address[1];
        state_word <= of_benchmark ? (of_second ? timer : signature) : of_second ? hash_word : chain_word;
    end

    assign word = get_data ? word_out : state_word;
    assign get_done = !get_data || word_waiting;

    generate
        if (BENCHMARK) begin : with_benchmark
            slicecrypt_benchmark #(.WIDTH(INNER)) benchmark (
                .clk(clk), .clear(aborted), .start_blocks(start_blocks), .start_packets(start_packets),
                .count(write_data[15:0]), .running(bench_running),
                .in_data(bench_data), .in_last(bench_last), .in_valid(bench_valid), .in_ready(in_ready),
                .out_data(out_data), .out_last(out_last), .out_valid(out_valid),
                .packet_number(packet_number), .another_packet(another), .packet_sent(sent),
                .packets_finished(finished), .signature(signature)
            );

            slicecrypt_timer cycles (
                .clk(clk), .clear(timer_clear), .source(timer_source), .benchmark(bench_running),
                .key_setup(core_keying), .latency(core_working), .count(timer)
            );
        end else begin : no_benchmark
            assign {bench_running, bench_data, bench_last, bench_valid, packet_number, another} = 0;
            assign {signature, timer} = 0;
        end
    endgenerate
endmodule

`default_nettype wire
