// Queues blocks for the core, and offers them in the core's own words.
//
// In CBC encryption the last answer is kept, and added to each word as it is offered. That block starts once
// the first word of that answer has come out.
`default_nettype none

module slicecrypt_queue_feeder #(
    parameter       WIDTH     = 32,    // of the engine
    parameter       CORE_BITS = 32,
    parameter       DEPTH     = 1,     // in blocks: a power of two
    parameter       IN_FLIGHT = 1,
    parameter [0:0] FEEDBACK  = 1'b1
) (
    input  wire                 clk,
    input  wire                 clear,
    // A block is claimed, and its words follow
    output wire                 room,
    input  wire                 claim,
    input  wire                 chained,     // it needs the last answer
    input  wire [          3:0] slot,
    input  wire                 push,
    input  wire [    WIDTH-1:0] word,
    // The core
    input  wire                 hold,        // its key is being changed
    output reg                  in_valid,
    input  wire                 in_ready,
    output reg  [CORE_BITS-1:0] in_data,
    output reg  [          3:0] in_slot,
    input  wire                 out_valid,
    input  wire [CORE_BITS-1:0] out_data,
    output wire                 empty,       // no block waits here
    output wire                 drained      // and none is in the core, or on offer to it
);
    `include "slicecrypt_functions.vh"

    localparam WORDS = 128 / WIDTH, PARTS = 128 / CORE_BITS, DEPTH_BITS = log2_up(DEPTH);
    localparam COUNT_BITS = log2_up(IN_FLIGHT + 2);
    localparam integer LAST_WORD = WORDS - 1, LAST_PART = PARTS - 1, LAST_BLOCK = DEPTH - 1;
    localparam [7:0] WORD_MASK = LAST_WORD[7:0], PART_MASK = LAST_PART[7:0];

    wire [7:0] written, read, answer_read, parts_out;
    wire [3:0] claims;
    reg [4:0] kinds[0:DEPTH-1];
    reg first_offered;  // the word on offer is a block's first, so the core may leave it
    reg mid_block;      // the next word to offer is not
    wire [CORE_BITS-1:0] part, last_answer;
    wire [DEPTH_BITS:0] reserved;
    wire [COUNT_BITS-1:0] blocks_inside;
    wire stored, any_reserved, any_inside;

    /* verilator lint_off WIDTH */
    wire [4:0] kind = kinds[read >> log2_up(PARTS) & LAST_BLOCK];
    /* verilator lint_on WIDTH */
    wire adds_answer = FEEDBACK && kind[4];
    wire first_out = (parts_out & PART_MASK) == 0, last_part = (read & PART_MASK) == PART_MASK;
    // A 128-bit answer goes straight on, in the cycle in which it comes out.
    wire arrives = PARTS == 1 && out_valid && blocks_inside == 1;
    wire may_start = stored && !hold && (!adds_answer || !any_inside || arrives);
    wire moves = !first_offered || in_ready;
    wire starts = moves && !mid_block && may_start;
    wire reads = moves && (mid_block || may_start);

    assign empty = !any_reserved;
    assign drained = !any_inside && first_out;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_counter #(.BITS(DEPTH_BITS + 1)) reservations (
        .clk(clk), .clear(clear), .up(claim), .down(reads && last_part), .count(reserved), .any(any_reserved)
    );

    slicecrypt_counter #(.BITS(DEPTH_BITS + 1)) whole_blocks (
        .clk(clk), .clear(clear), .up(push && (written & WORD_MASK) == WORD_MASK), .down(starts), .count(), .any(stored)
    );
    /* verilator lint_on PINCONNECTEMPTY */

    slicecrypt_counter #(.BITS(COUNT_BITS)) blocks (
        .clk(clk), .clear(clear), .up(starts), .down(out_valid && first_out), .count(blocks_inside), .any(any_inside)
    );

    // A block-wide engine sees `room` a cycle late, so it stops at half.
    assign room = !reserved[WORDS > 1 ? DEPTH_BITS : DEPTH_BITS-1];

    slicecrypt_block_buffer #(.IN(WIDTH), .OUT(CORE_BITS), .BLOCKS(DEPTH)) queue (
        .clk(clk), .write(push), .write_address(written), .write_data(word), .read_address(read), .read_data(part)
    );

    slicecrypt_block_buffer #(.IN(CORE_BITS), .OUT(CORE_BITS), .BLOCKS(1)) answer (
        .clk(clk), .write(out_valid), .write_address(parts_out), .write_data(out_data),
        .read_address(answer_read), .read_data(last_answer)
    );

    always @(posedge clk) begin
        /* verilator lint_off WIDTH */
        if (claim) kinds[claims&LAST_BLOCK] <= {chained, slot};
        /* verilator lint_on WIDTH */

        if (moves) begin
            in_data <= part ^ (PARTS == 1 && out_valid ? out_data : last_answer) & {CORE_BITS{adds_answer}};
            in_slot <= kind[3:0];
        end

        if (clear) begin
            {in_valid, first_offered, mid_block} <= 3'b000;
        end else begin
            in_valid <= !moves || mid_block || may_start;
            first_offered <= !moves || starts;
            mid_block <= reads && !last_part || mid_block && !moves;
        end
    end

    slicecrypt_pointer #(.BITS(DEPTH_BITS), .WIDTH(4)) claim_pointer (
        .clk(clk), .clear(clear), .enable(1'b1), .step(claim), .value(claims)
    );

    slicecrypt_pointer #(.BITS(log2_up(DEPTH * WORDS)), .WIDTH(8)) write_pointer (
        .clk(clk), .clear(clear), .enable(1'b1), .step(push), .value(written)
    );

    slicecrypt_pointer #(.BITS(log2_up(DEPTH * PARTS)), .WIDTH(8)) read_pointer (
        .clk(clk), .clear(clear), .enable(1'b1), .step(reads), .value(read)
    );

    // It follows `read`, and halves that one's load.
    slicecrypt_pointer #(.BITS(log2_up(PARTS)), .WIDTH(8)) answer_read_pointer (
        .clk(clk), .clear(clear), .enable(1'b1), .step(reads), .value(answer_read)
    );

    slicecrypt_pointer #(.BITS(log2_up(PARTS)), .WIDTH(8)) answer_pointer (
        .clk(clk), .clear(clear), .enable(1'b1), .step(out_valid), .value(parts_out)
    );
endmodule

`default_nettype wire
