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

    reg [31:0] generator, output_word;
    reg active, feeding, of_packets, has_output;
    wire [15:0] complement;  // of the blocks or packets after this one
    wire [1:0] beat;
    wire few_left, counts, none_left;

    wire start = start_blocks || start_packets;
    wire take = in_valid && in_ready;
    wire last_beat = beat == LAST_BEAT[1:0];

    assign running = active;
    assign in_valid = feeding;
    assign in_last = none_left && last_beat;
    assign packet_number = ~complement & {16{of_packets}};
    assign another_packet = of_packets && !none_left;

    slicecrypt_pointer #(.BITS(LANES == 4 ? 0 : 2 / LANES), .WIDTH(2)) beats (
        .clk(clk), .clear(!active), .enable(take), .step(1'b1), .value(beat)
    );

    // With four beats to a block, there are cycles to spare for two registers.
    slicecrypt_stage #(.WIDTH(2), .REGISTERED(LANES == 1)) counting (
        .clk(clk), .q({counts, none_left}),
        .d({of_packets ? packet_sent && !none_left : take && last_beat, few_left && &complement[2:0]})
    );

    slicecrypt_wide_counter #(.BITS(16)) left (
        .clk(clk), .clear(1'b0), .load(!active), .start(~count), .step(counts), .count(complement), .nearly_full(few_left)
    );

    // A run of blocks feeds them, and ends with the last one out. A run of packets feeds until they have finished.
    always @(posedge clk)
        if (clear || of_packets && packets_finished) begin
            {active, feeding, of_packets} <= 3'b000;
        end else begin
            active <= start || active && (feeding || !(out_valid && out_last));
            feeding <= start || feeding && (of_packets || !(take && in_last));
            of_packets <= start_packets || of_packets;
        end

    always @(posedge clk) begin
        if (!active) generator <= 32'h9e3779b9;
        else if (take) generator <= times_x(generator);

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
