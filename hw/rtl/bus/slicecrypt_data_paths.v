// Joins the data registers or the stream ports to the engine, whose beats may be wider than either.
//
//   DATA_IN -> upsizer -+                                      +-> downsizer -> DATA_OUT
//   s_axis  ------------+-> upsizer -> engine -> downsizer ->  +--------------> m_axis
`default_nettype none

module slicecrypt_data_paths #(
    parameter STREAM         = 1,
    parameter DATA_REGISTERS = 1,
    parameter QUEUE          = 0,   // results wait here for DATA_OUT
    parameter OUTER          = 32,  // the stream ports' width
    parameter INNER          = 32   // the engine's
) (
    input  wire               clk,
    input  wire               clear,
    /* verilator lint_off UNUSED */
    input  wire               rst,
    input  wire               wiping,
    /* verilator lint_on UNUSED */
    input  wire               use_stream,
    input  wire               open,          // the engine takes data
    input  wire               hold_stream,
    output wire               holding,       // data has come in that the engine has not yet taken

    input  wire [       31:0] word_in,
    input  wire               put,
    output wire               put_done,
    output reg                full,
    output wire [       31:0] word_out,
    output wire               word_waiting,
    output wire               queued,
    input  wire               get,
    output reg                block_due,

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

    output wire [  INNER-1:0] in_data,
    output wire [INNER/8-1:0] in_keep,
    output wire               in_last,
    output wire               in_valid,
    input  wire               in_ready,
    input  wire [  INNER-1:0] out_data,
    input  wire [INNER/8-1:0] out_keep,
    input  wire               out_last,
    input  wire               out_valid,
    output wire               out_ready
);
    wire stream = STREAM != 0 && (use_stream || DATA_REGISTERS == 0);
    wire stream_open = stream && open && !hold_stream;
    wire [OUTER-1:0] words;
    wire words_last, words_valid, words_ready, word_ready, outer_ready, outer_valid, holding_words, holding_beats;
    // The bus is slow, so a word need not follow a wide beat in the cycle in which that leaves.
    wire may_put = open && (INNER == 32 || (OUTER > 32 ? !words_valid : !in_valid));
    /* verilator lint_off UNUSED */
    wire [4:0] words_in, words_out;
    /* verilator lint_on UNUSED */

    assign holding = holding_words || holding_beats;
    assign put_done = may_put && word_ready;
    assign s_ready = stream_open && outer_ready;
    assign m_valid = stream && outer_valid;

    always @(posedge clk) begin
        full <= words_in[4:2] == (words_out[4:2] ^ 3'b100);
        block_due <= words_in[4:2] != words_out[4:2];
    end

    slicecrypt_pointer #(.BITS(5)) written (
        .clk(clk), .clear(clear), .enable(1'b1), .step(put && put_done), .value(words_in)
    );
    slicecrypt_pointer #(.BITS(5)) read (
        .clk(clk), .clear(clear), .enable(1'b1), .step(get && word_waiting), .value(words_out)
    );

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_widen #(.NARROW(32), .WIDE(OUTER)) gather_words (
        .clk(clk), .clear(clear), .holding(holding_words),
        .s_data(word_in), .s_keep(4'hf), .s_last(&words_in[1:0]), .s_valid(put && may_put), .s_ready(word_ready),
        .m_data(words), .m_keep(), .m_last(words_last), .m_valid(words_valid), .m_ready(outer_ready)
    );

    slicecrypt_widen #(.NARROW(OUTER), .WIDE(INNER)) gather_beats (
        .clk(clk), .clear(clear), .holding(holding_beats),
        .s_data(stream ? s_data : words), .s_keep(stream ? s_keep : {OUTER / 8{1'b1}}),
        .s_last(stream ? s_last : words_last), .s_valid(stream ? s_valid && stream_open : words_valid),
        .s_ready(outer_ready),
        .m_data(in_data), .m_keep(in_keep), .m_last(in_last), .m_valid(in_valid), .m_ready(in_ready)
    );

    // The registers carry whole blocks only. A packet without any ends in an empty beat, which they drop.
    wire [31:0] dealt;
    wire dealt_valid, dealt_ready;
    wire empty_beat = !stream && !block_due;

    slicecrypt_downsizer #(.NARROW(OUTER), .WIDE(INNER)) deal_beats (
        .clk(clk), .clear(clear),
        .s_data(out_data), .s_keep(out_keep | {INNER / 8{STREAM == 0}}), .s_last(out_last),
        .s_valid(out_valid), .s_ready(out_ready),
        .m_data(m_data), .m_keep(m_keep), .m_last(m_last), .m_valid(outer_valid),
        .m_ready(stream ? m_ready : words_ready || empty_beat)
    );

    slicecrypt_downsizer #(.NARROW(32), .WIDE(OUTER)) deal_words (
        .clk(clk), .clear(clear),
        .s_data(m_data), .s_keep({OUTER / 8{1'b1}}), .s_last(1'b0), .s_valid(outer_valid && !stream && !empty_beat),
        .s_ready(words_ready),
        .m_data(dealt), .m_keep(), .m_last(), .m_valid(dealt_valid), .m_ready(dealt_ready)
    );

    // Four blocks may be written ahead of DATA_OUT. In a mode whose next block needs the result of the last,
    // that takes a queue for the results. In a wipe the engine gives zeros, which overwrite it.
    generate
        if (QUEUE) begin : queue
            wire empty, queue_valid;
            reg was_wiping, pop, empties;

            always @(posedge clk) begin
                was_wiping <= wiping && !rst;
                pop <= get && word_waiting || wiping;  // the bus can't read again so soon
                empties <= rst || clear && !was_wiping || was_wiping && !wiping;
            end

            assign {dealt_ready, queued} = {1'b1, !empty};

            slicecrypt_fifo #(.WIDTH(32), .BITS(4)) results (
                .clk(clk), .clear(empties), .room(),
                .push(dealt_valid || was_wiping), .in_data(dealt),
                .valid(queue_valid), .pop(pop), .out_data(word_out), .empty(empty)
            );

            assign word_waiting = queue_valid && !was_wiping && !empties;
        end else begin : no_queue
            assign {word_out, word_waiting, dealt_ready, queued} = {dealt, dealt_valid, get, 1'b0};
        end
    endgenerate
    /* verilator lint_on PINCONNECTEMPTY */
endmodule

`default_nettype wire
