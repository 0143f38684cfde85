// Carries out a request's commands on the bus, and makes its reply. docs/shell.md has the format.
`default_nettype none

module slicecrypt_executor #(
    parameter CORES = 1
) (
    input  wire        clk,
    input  wire        rst,
    // The request
    input  wire [ 7:0] data,
    input  wire        marker,
    input  wire        valid,
    output reg         take,
    // The reply
    output wire [ 7:0] reply,
    output wire        reply_last,
    output wire        reply_put,
    input  wire        reply_ready,
    // The bus
    output reg  [ 1:0] core,
    output wire [ 7:0] address,       // of a word
    output reg  [31:0] word,
    output wire        write,         // a pulse starts an access
    input  wire        bvalid,
    input  wire        berror,
    output wire        read,
    input  wire [31:0] rdata,
    input  wire        rerror,
    input  wire        rvalid,
    output wire        rready,
    // The bridge
    output wire        set_rate,      // to `word`
    output wire        closing,       // the commands are done, and the reply's end waits for `may_close`
    input  wire        may_close,
    output wire        idle
);
    localparam [1:0] DO_READ = 2'd1, DO_EXCHANGE = 2'd2, DO_RATE = 2'd3;  // and 0 writes

    localparam [3:0] TAG         = 4'd0;   // copy four bytes to the reply
    localparam [3:0] OPERATION   = 4'd1;   // a command's three bytes
    localparam [3:0] ADDRESS     = 4'd2;
    localparam [3:0] COUNT       = 4'd3;
    localparam [3:0] GATHER      = 4'd4;   // four bytes of a word to write
    localparam [3:0] START_WRITE = 4'd5;
    localparam [3:0] WRITE       = 4'd6;
    localparam [3:0] START_READ  = 4'd7;
    localparam [3:0] READ        = 4'd8;
    localparam [3:0] SEND        = 4'd9;   // four bytes of the word that was read
    localparam [3:0] SET_RATE    = 4'd10;
    localparam [3:0] NEXT_WORD   = 4'd11;
    localparam [3:0] SKIP        = 4'd12;  // the rest of the request, after a refusal
    localparam [3:0] CLOSE       = 4'd13;  // send the status byte

    reg [3:0] state;
    reg [7:0] register, left;  // `left` counts words, or an exchange's blocks, less one
    reg [1:0] lane, turn;
    reg exchange, rate, reading, none_left, refused, malformed;

    wire listening = state == TAG && reply_ready || state == OPERATION || state == ADDRESS || state == COUNT
        || state == GATHER || state == SKIP;
    wire got_byte = take && !marker, got_end = take && marker;
    wire known = data[7:4] == 4'd0 && {30'd0, data[3:2]} < CORES;  // as an operation, with its core
    wire last_lane = lane == 2'd3;
    // An exchange writes four words to its address, and then reads four from the next.
    wire turning = exchange && turn == 2'd3;
    wire counted = !exchange || turning && reading;

    assign reply = state == SEND ? rdata[{lane, 3'd0}+:8] : state == TAG ? data : {6'd0, malformed, refused};
    assign reply_put = state == TAG && got_byte || reply_ready && (state == SEND || closing && may_close);
    assign reply_last = closing;
    assign address = register | {7'd0, exchange && reading};
    assign write = state == START_WRITE;
    assign read = state == START_READ;
    assign rready = state == NEXT_WORD || state == SKIP;
    assign set_rate = state == SET_RATE;
    assign closing = state == CLOSE;
    assign idle = state == TAG && !valid;

    always @(posedge clk)
        if (rst) begin
            state <= TAG;
        end else if (got_end) begin
            state <= CLOSE;
        end else begin
            case (state)
                TAG:         if (got_byte && last_lane) state <= OPERATION;
                OPERATION:   if (got_byte) state <= known ? ADDRESS : SKIP;
                ADDRESS:     if (got_byte) state <= COUNT;
                COUNT:       if (got_byte) state <= reading ? START_READ : GATHER;
                GATHER:      if (got_byte && last_lane) state <= rate ? SET_RATE : START_WRITE;
                START_WRITE: state <= WRITE;
                WRITE:       if (bvalid) state <= berror ? SKIP : NEXT_WORD;
                START_READ:  state <= READ;
                READ:        if (rvalid) state <= rerror ? SKIP : SEND;
                SEND:        if (reply_ready && last_lane) state <= NEXT_WORD;
                SET_RATE:    state <= NEXT_WORD;
                NEXT_WORD:   state <= counted && none_left ? OPERATION : reading != turning ? START_READ : GATHER;
                CLOSE:       if (reply_put) state <= TAG;
                default: ;
            endcase
        end

    always @(posedge clk)
        if (rst || closing && reply_put) begin
            refused <= 1'b0;
            malformed <= 1'b0;
        end else begin
            if (state == WRITE && bvalid && berror || state == READ && rvalid && rerror) refused <= 1'b1;
            if (state == OPERATION ? got_byte && !known : got_end && state != SKIP) malformed <= 1'b1;
        end

    always @(posedge clk) begin
        take <= !rst && valid && listening && !take;

        if (rst || closing) word <= 32'd0;
        else if (state == GATHER && take) word <= {data, word[31:8]};

        if (rst || closing) lane <= 2'd0;
        else if (state == GATHER && take || reply_put) lane <= lane + 2'd1;

        if (state == OPERATION && got_byte) begin
            core <= data[3:2];
            exchange <= data[1:0] == DO_EXCHANGE;
            rate <= data[1:0] == DO_RATE;
            reading <= data[1:0] == DO_READ;
            turn <= 2'd0;
        end else if (state == NEXT_WORD) begin
            reading <= reading != turning;
            turn <= turn + 2'd1;
        end

        if (state == ADDRESS) register <= data;
        else if (state == NEXT_WORD && !exchange) register <= register + 8'd1;

        if (state == COUNT) left <= data;
        else if (state == NEXT_WORD && counted) left <= left - 8'd1;
        none_left <= left == 8'd0;
    end
endmodule

`default_nettype wire
