// Carries out a request's commands on the bus, and makes its reply. docs/shell.md has the format.
//
// Each event is noticed in one cycle and acted on in the next, and the states are one-hot. That is
// slow only beside a UART that is far slower, and it keeps every path short.
`default_nettype none

module slicecrypt_executor (
    input  wire        clk,
    input  wire        rst,
    // The request
    input  wire [ 7:0] data,
    input  wire        marker,
    input  wire        valid,
    output wire        take,
    // The reply
    output wire [ 7:0] reply,
    output wire        reply_last,
    output wire        reply_put,
    input  wire        reply_ready,
    // The bus
    output wire [ 7:0] address,       // of a word
    output reg  [31:0] word,
    output reg         write,         // a pulse starts an access
    input  wire        bvalid,
    input  wire        berror,
    output reg         read,
    input  wire [31:0] rdata,
    input  wire        rerror,
    input  wire        rvalid,
    output reg         rready,
    // The bridge
    output reg         set_rate,      // to `word`
    output reg         closing,       // the commands are done, and the reply's end waits for `may_close`
    input  wire        may_close,
    output wire        idle
);
    localparam [1:0] READ = 2'd1, EXCHANGE = 2'd2, RATE = 2'd3;  // and 0 writes

    reg at_tag, at_operation, at_address, at_count, gathering, sending, skipping;  // the states
    reg got, ended, sent, word_done, refused, closed;  // the events
    reg [7:0] register, left;  // `left` counts words, or an exchange's blocks, less one
    reg [1:0] lane, turn;
    reg exchange, rate, reading, unknown, none_left, was_refused, was_malformed;

    wire listening = at_tag | at_operation | at_address | at_count | gathering | skipping;
    wire last_lane = lane == 2'd3;
    wire gathered = gathering & got & last_lane;
    // An exchange writes four words to its address, and then reads four from the next.
    wire turning = exchange & turn == 2'd3;
    wire counted = ~exchange | turning & reading;
    wire go_on = at_count & got | word_done & ~(counted & none_left);
    wire next_is_read = reading ^ turning;

    assign take = got | ended;
    assign reply = sending ? rdata[{lane, 3'd0}+:8] : at_tag ? data : {6'd0, was_malformed, was_refused};
    assign reply_put = at_tag & got | sent | closed;
    assign reply_last = closed;
    assign address = register | {7'd0, exchange & reading};
    assign idle = at_tag & ~valid;

    always @(posedge clk) begin
        if (closing) word <= 32'd0;
        else if (gathering && got) word <= {data, word[31:8]};

        if (rst || closing) lane <= 2'd0;
        else if (sent || got && (at_tag || gathering)) lane <= lane + 2'd1;

        if (at_operation) begin
            {exchange, rate, reading} <= {data[1:0] == EXCHANGE, data[1:0] == RATE, data[1:0] == READ};
            turn <= 2'd0;
        end else if (word_done) begin
            {reading, turn} <= {next_is_read, turn + 2'd1};
        end
        unknown <= data[7:2] != 6'd0;

        if (at_address) register <= data;
        else if (word_done && !exchange) register <= register + 8'd1;

        if (at_count) left <= data;
        else if (word_done && counted) left <= left - 8'd1;
        none_left <= left == 8'd0;
    end

    always @(posedge clk)
        if (rst) begin
            {at_tag, at_operation, at_address, at_count, gathering, sending, skipping, closing} <= 8'h80;
            {got, ended, sent, word_done, refused, closed} <= 6'd0;
            {write, read, rready, set_rate, was_refused, was_malformed} <= 6'd0;
        end else begin
            got <= valid & ~marker & ~got & listening & (reply_ready | ~at_tag);
            ended <= valid & marker & ~ended & listening;
            sent <= sending & rvalid & ~rerror & reply_ready & ~sent;
            word_done <= bvalid & ~berror | sent & last_lane | set_rate;
            refused <= bvalid & berror | rvalid & rerror & ~rready;
            closed <= closing & may_close & reply_ready & ~closed;

            write <= gathered & ~rate;
            set_rate <= gathered & rate;
            read <= go_on & next_is_read;
            rready <= sent & last_lane | rvalid & rerror & ~rready;

            at_tag <= closed | at_tag & ~ended & ~(got & last_lane);
            at_operation <= at_tag & got & last_lane | word_done & counted & none_left | at_operation & ~take;
            at_address <= at_operation & got & ~unknown | at_address & ~take;
            at_count <= at_address & got | at_count & ~take;
            gathering <= go_on & ~next_is_read | gathering & ~ended & ~gathered;
            sending <= read | sending & ~refused & ~(sent & last_lane);
            skipping <= refused | at_operation & got & unknown | skipping & ~ended;
            closing <= ended | closing & ~closed;

            was_refused <= refused | was_refused & ~closed;
            was_malformed <= ended & ~at_operation & ~skipping | at_operation & got & unknown
                | was_malformed & ~closed;
        end
endmodule

`default_nettype wire
