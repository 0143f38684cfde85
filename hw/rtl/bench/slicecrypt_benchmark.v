// Feeds the engine as fast as it will take data, and folds the output into a signature. The run is one long
// packet, or many short ones. The host works out the same signature (slicecrypt/bench/pattern.py), so a
// wrong run gives no figure.
//
// The generator and the signature are both multiplied by x in GF(2^32) at each beat, which makes the
// signature depend on order. Lane n of a beat is rotated by n bytes, going in and coming out.
`default_nettype none

module slicecrypt_benchmark #(
    parameter WIDTH = 32
) (
    input  wire             clk,
    input  wire             clear,
    input  wire             start_blocks,
    input  wire             start_packets,
    input  wire [     15:0] count,          // of blocks or packets, less one
    output wire             running,
    output wire [WIDTH-1:0] in_data,
    output wire             in_last,
    output wire             in_valid,
    input  wire             in_ready,
    input  wire [WIDTH-1:0] out_data,
    input  wire             out_last,
    input  wire             out_valid,
    output wire [     15:0] packet_number,
    output wire             another_packet,
    input  wire             packet_sent,
    input  wire             packets_finished,
    output reg  [     31:0] signature
);
    localparam LANES = WIDTH / 32;
    localparam integer LAST_BEAT = 128 / WIDTH - 1;

    // Bit 0 is `running`, and bit 1 `in_valid`.
    localparam [2:0] IDLE    = 3'b000;
    localparam [2:0] BLOCKS  = 3'b011;
    localparam [2:0] DRAIN   = 3'b001;
    localparam [2:0] PACKETS = 3'b111;

    // Modulo x^32 + x^22 + x^2 + x + 1, which is primitive.
    function [31:0] times_x(input [31:0] value);
        times_x = value << 1 ^ (value[31] ? 32'h00400007 : 32'd0);
    endfunction

    function [31:0] rotated(input [31:0] value, input integer bytes);
        rotated = value << 8 * bytes | value >> 32 - 8 * bytes;
    endfunction

    function [31:0] folded(input [WIDTH-1:0] beat);
        integer n;
        begin
            folded = 32'd0;
            for (n = 0; n < LANES; n = n + 1) folded = folded ^ rotated(beat[32*n+:32], n);
        end
    endfunction

    reg [2:0] state;
    reg [31:0] generator, output_word;
    reg [15:0] left;   // blocks or packets after this one
    reg [1:0] beat;
    reg none_left, has_output;

    wire start = start_blocks || start_packets;
    wire take = in_valid && in_ready;
    wire last_beat = LAST_BEAT == 0 || beat == LAST_BEAT[1:0];

    assign running = state[0];
    assign in_valid = state[1];
    assign in_last = none_left && last_beat;
    assign packet_number = state == PACKETS ? left : 16'd0;
    assign another_packet = state == PACKETS && !none_left;

    always @(posedge clk)
        if (clear) begin
            state <= IDLE;
        end else begin
            case (state)
                IDLE:    if (start) state <= start_packets ? PACKETS : BLOCKS;
                BLOCKS:  if (take && in_last) state <= DRAIN;
                DRAIN:   if (out_valid && out_last) state <= IDLE;
                default: if (packets_finished) state <= IDLE;
            endcase
        end

    always @(posedge clk) begin
        if (!running) begin
            generator <= 32'h9e3779b9;
            beat <= 2'd0;
        end else if (take) begin
            generator <= times_x(generator);
            beat <= last_beat ? 2'd0 : beat + 2'd1;
        end

        if (!running) begin
            left <= count;
            none_left <= count == 16'd0;
        end else if (state == PACKETS ? packet_sent && !none_left : take && last_beat) begin
            left <= left - 16'd1;
            none_left <= left == 16'd1;
        end

        // An abort or a wipe clears the signature, which was made under the key.
        has_output <= !clear && running && out_valid;
        output_word <= running ? folded(out_data) : 32'd0;
        if (start || clear) signature <= 32'd0;
        else if (has_output) signature <= times_x(signature) ^ output_word;
    end

    genvar n;
    generate
        for (n = 0; n < LANES; n = n + 1) begin : lane
            assign in_data[32*n+:32] = rotated(generator, n);
        end
    endgenerate
endmodule

`default_nettype wire
