// What stands behind the registers of slicecrypt_axil: the packet engine, and three ways to feed it.
//
//   DATA_IN   -+                              +-> DATA_OUT
//   s_axis    -+-> messages (the engine) ->   +-> m_axis
//   benchmark -+                              +-> SIGNATURE
`default_nettype none

module slicecrypt_full_engine #(
    parameter       CORE           = "ttable32",
    parameter       DATA_REGISTERS = 1,
    parameter       STREAM         = 1,
    parameter       BENCHMARK      = 1,
    parameter [4:0] MODES          = 5'b00111,
    parameter       OUTER          = 32,  // the stream ports' width
    parameter       INNER          = 32   // the engine's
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
    output wire               carries_on,
    input  wire               set_valid,
    output wire               set_done,
    output reg  [        3:0] refusal,
    output wire               clear,
    output reg  [        3:0] fault,
    output wire [        5:0] configuration,
    output wire               configured,
    output wire               has_iv,
    output wire               packet_mode,
    output wire               ready,
    output wire               busy,
    output wire               wiping,
    output wire [        3:0] result,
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
    input  wire               m_ready
);
    `include "slicecrypt_registers.vh"

    localparam [0:0] PACKETS = MODES[MODE_GCM] || MODES[MODE_XTS] || BENCHMARK != 0;

    wire [INNER-1:0] out_data, path_data, bench_data;
    wire [INNER/8-1:0] out_keep, path_keep;
    wire [287:0] fields;
    wire [127:0] chain, hash;
    wire [31:0] word_out, signature, timer;
    wire [15:0] packet_number;
    wire [3:0] engine_fault, settings_refusal;
    wire in_ready, in_open, out_last, out_valid, path_last, path_valid, path_ready, holding, bench_last, bench_valid;
    wire aborted, another;
    /* verilator lint_off UNUSED */
    wire sent, finished, core_keying, core_working;
    reg start_blocks, start_packets, timer_clear;
    /* verilator lint_on UNUSED */
    reg send;
    reg [2:0] setting;  // the cycles since set_valid

    // A write is answered once `configured` and `busy` show it.
    assign set_done = setting[2];

    always @(posedge clk) begin
        setting <= rst ? 3'd0 : {setting[1:0], set_valid};
        refusal <= settings_refusal;
        fault <= rst ? 4'd0 : engine_fault;
        start_blocks <= !rst && store && write_address == REG_BENCH_BLOCKS;
        start_packets <= !rst && store && write_address == REG_BENCH_PACKETS;
        send <= !rst && store && (write_address == REG_BENCH_PACKETS || write_address == REG_SEND);
        timer_clear <= rst || store && write_address == REG_TIMER_SOURCE;
    end

    slicecrypt_packet_registers shape (
        .clk(clk), .clear(rst), .store(PACKETS && store), .address(write_address), .data(write_data),
        .number(packet_number), .fields(fields)
    );

    assign carries_on = fields[DESCRIPTOR_CARRY_ON];

    slicecrypt_data_paths #(
        .STREAM(STREAM), .DATA_REGISTERS(DATA_REGISTERS), .OUTER(OUTER), .INNER(INNER)
    ) paths (
        .clk(clk), .clear(aborted), .use_stream(use_stream), .open(in_open),
        .hold_stream(writing || bench_running), .holding(holding),
        .word_in(write_data), .put(put), .put_done(put_done), .full(full),
        .word_out(word_out), .word_waiting(word_waiting), .get(get && get_data), .block_due(block_due),
        .s_data(s_data), .s_keep(s_keep), .s_last(s_last), .s_valid(s_valid), .s_ready(s_ready),
        .m_data(m_data), .m_keep(m_keep), .m_last(m_last), .m_valid(m_valid), .m_ready(m_ready),
        .in_data(path_data), .in_keep(path_keep), .in_last(path_last), .in_valid(path_valid), .in_ready(in_ready),
        .out_data(out_data), .out_keep(out_keep), .out_last(out_last),
        .out_valid(out_valid && !bench_running), .out_ready(path_ready)
    );

    slicecrypt_messages #(.CORE(CORE), .WIDTH(INNER), .MODES(MODES), .PACKETS(PACKETS)) messages (
        .clk(clk), .rst(rst),
        .s_data(bench_running ? bench_data : path_data), .s_keep(path_keep | {INNER / 8{bench_running}}),
        .s_last(bench_running ? bench_last : path_last), .s_valid(bench_valid || path_valid),
        .s_ready(in_ready), .s_open(in_open), .holding(start_blocks || bench_running || holding && !packet_mode),
        .m_data(out_data), .m_keep(out_keep), .m_last(out_last), .m_valid(out_valid),
        .m_ready(bench_running || path_ready),
        .set_valid(set_valid), .set_address({write_address[6], write_address[3:0]}), .set_data(write_data),
        .refusal(settings_refusal), .clear(clear), .aborted(aborted), .configuration(configuration),
        .configured(configured), .has_iv(has_iv), .ready(ready), .busy(busy), .wiping(wiping),
        .fault(engine_fault), .packet_mode(packet_mode), .fields(fields), .send(send), .another(another),
        .sent(sent), .finished(finished), .result(result),
        .chain(chain), .hash(hash), .core_keying(core_keying), .core_working(core_working)
    );

    // The registers that are read as whole words. All but DATA_OUT are ready a cycle after their address.

    reg [31:0] state_word;

    always @(posedge clk)
        if (!read_address[6] && read_address[4]) state_word <= read_address[1] ? timer : signature;
        else state_word <= read_address[6] ? hash[32*read_address[1:0]+:32] : chain[32*read_address[1:0]+:32];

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
