// Undoes SLIP framing into a ring buffer, and shows a frame to the reader only once its CRC has passed.
// A frame that is damaged, too long, or too much for the buffer is forgotten.
//
// Bytes pass through a delay of four, so the CRC itself is never stored. A marker ends each frame.
// Bytes come at least 16 cycles apart, so every test here can take a cycle of its own.
`default_nettype none

module slicecrypt_deframer #(
    parameter BUFFER_BITS = 14,  // the buffer holds 2 ** BUFFER_BITS - 2 bytes
    parameter FRAME_BITS  = 11   // a frame is at most 2 ** FRAME_BITS - 3 bytes
) (
    input  wire       clk,
    input  wire       rst,
    input  wire [7:0] rx_data,
    input  wire       rx_valid,
    input  wire       scrub,      // a pulse: forget every frame, and write zeros over the buffer
    output wire       scrubbing,
    output reg        dropped,    // a pulse
    output reg  [7:0] data,
    output reg        marker,     // the frame has ended, and `data` means nothing
    output reg        valid,
    input  wire       take
);
    localparam [7:0] END = 8'hc0, ESCAPE = 8'hdb;
    localparam [31:0] RESIDUE = 32'hdebb20e3;  // what a message and its CRC leave

    localparam [1:0] RECEIVING = 2'd0;
    localparam [1:0] DROPPING  = 2'd1;  // the frame is too long, or found the buffer full: wait for its end
    localparam [1:0] SCRUBBING = 2'd2;

    reg [1:0] state;
    // Two memories, because nextpnr loses the ninth bit of a RAMB36 that is 9 bits wide.
    reg [7:0] buffer[0:(1<<BUFFER_BITS)-1];
    reg markers[0:(1<<BUFFER_BITS)-1];
    reg [8:0] entry;
    reg [BUFFER_BITS-1:0] head, kept, tail;  // in an LFSR's order
    reg [7:0] latest;
    reg [31:0] delay;
    reg [3:0] delayed;  // which bytes of the delay are of this frame
    reg escaped, got_byte, got_end, restart, crc_good, good, full, waiting;
    reg write, ending, written_end, rewind, shift, clear, moved;
    wire [BUFFER_BITS-1:0] after_head, after_tail;
    wire [31:0] crc;
    wire too_long;

    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_crc32 check (.clk(clk), .clear(restart), .start(got_byte), .data(latest), .busy(), .state(crc));
    /* verilator lint_on PINCONNECTEMPTY */

    slicecrypt_long_count #(.BITS(FRAME_BITS)) length (
        .clk(clk), .clear(restart), .step(got_byte), .last(too_long)
    );

    slicecrypt_lfsr #(.BITS(BUFFER_BITS)) next_head (.state(head), .next(after_head));
    slicecrypt_lfsr #(.BITS(BUFFER_BITS)) next_tail (.state(tail), .next(after_tail));

    always @(posedge clk) begin
        if (rst) escaped <= 1'b0;
        else if (rx_valid) escaped <= rx_data == ESCAPE;
        got_byte <= rx_valid & rx_data != END & rx_data != ESCAPE;
        got_end <= rx_valid & rx_data == END;
        restart <= rst | got_end | scrubbing;
        // ESCAPE dc stands for END, and ESCAPE dd for ESCAPE.
        if (scrubbing) latest <= 8'd0;
        else if (rx_valid) latest <= !escaped ? rx_data : rx_data[0] ? ESCAPE : END;

        // A byte is written in the cycle in which it leaves the delay.
        shift <= got_byte;
        if (restart) begin
            delay <= 32'd0;
            delayed <= 4'd0;
        end else if (shift) begin
            delay <= {delay[23:0], latest};
            delayed <= {delayed[2:0], 1'b1};
        end

        full <= after_head == tail && !clear;
        crc_good <= crc == RESIDUE;
        good <= crc_good && delayed[3] && state == RECEIVING && !full;
        dropped <= got_end && !good && delayed[3];

        if (write) buffer[head] <= delay[31:24];
        if (write) markers[head] <= ending;
        entry <= {markers[tail], buffer[tail]};
        {marker, data} <= entry;

        clear <= rst || scrub;
    end

    assign scrubbing = state == SCRUBBING;

    always @(posedge clk)
        if (rst) begin
            state <= RECEIVING;
        end else if (scrub) begin
            state <= SCRUBBING;
        end else begin
            case (state)
                RECEIVING: if (!restart && (too_long || got_byte && full)) state <= DROPPING;
                DROPPING:  if (restart) state <= RECEIVING;
                default:   if (full && !clear) state <= RECEIVING;
            endcase
        end

    // The writer. `head` runs ahead of `kept` until the frame has passed, or goes back to it.
    always @(posedge clk)
        if (clear) begin
            head <= {BUFFER_BITS{1'b0}};
            kept <= {BUFFER_BITS{1'b0}};
            write <= 1'b0;
            ending <= 1'b0;
            written_end <= 1'b0;
            rewind <= 1'b0;
        end else begin
            write <= scrubbing ? !full : got_byte && delayed[3] && state == RECEIVING && !full || got_end && good;
            ending <= got_end && good && !scrubbing;
            rewind <= scrubbing ? full : got_end && !good;
            written_end <= ending;
            if (rewind || write) head <= rewind ? kept : after_head;
            if (written_end) kept <= head;
        end

    // The reader. The block RAM and its output register take two cycles to show the next byte.
    always @(posedge clk)
        if (clear) begin
            tail <= {BUFFER_BITS{1'b0}};
            waiting <= 1'b0;
            moved <= 1'b0;
            valid <= 1'b0;
        end else begin
            if (take) tail <= after_tail;
            waiting <= tail != kept;
            moved <= take;
            valid <= waiting && !take && !moved;
        end
endmodule

`default_nettype wire
