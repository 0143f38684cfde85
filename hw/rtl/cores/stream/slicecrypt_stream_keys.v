// Key setup and the 16 key slots of slicecrypt_stream128_long: a LUT RAM beside each round. A short
// key fills the last RAMs only. Its bytes travel from round 14 down to round 1, a round a cycle.
// Meanwhile the slot being filled runs down the pipeline of slot numbers, and addresses every RAM.
`default_nettype none

module slicecrypt_stream_keys (
    input  wire          clk,
    input  wire          rst,
    input  wire          rekey,
    input  wire [1:0]    key_size,
    input  wire [3:0]    key_slot,
    output wire [4:0]    key_index,
    input  wire [127:0]  key_word,
    output reg           ready,
    output reg  [1:0]    joins,   // two cycles after `key_slot`: {its key has 128 bits, or 192}
    output wire [1919:0] keys     // key r comes 2r cycles after `key_slot`, and key 0 after one
);
    localparam LAST = 14;
    // Key r goes to RAM r + 4, r + 2 or r, by the key's length. Only the upper bits change.
    localparam [95:0] PLACES = {32'h76543210, 32'h07654321, 32'h00765432};

    wire [12:0] bus [0:LAST];   // {a round key starts, its RAM, a byte}
    wire [7:0]  value, sparse_value;
    wire [3:0]  round;
    wire        busy, round_start;
    reg  [1:0]  length;         // of the key being expanded: 1, 2 or 3 for 128, 192 or 256 bits
    reg  [1:0]  was_busy;
    reg  [3:0]  place;
    reg  [1:0]  joins_by_slot [0:15];

    reg  [4*(2*LAST-1)-1:0] earlier_slots;
    wire [3:0]              held_slot = earlier_slots[3:0];
    wire [4*2*LAST-1:0]     slots = {earlier_slots, ready || rekey ? key_slot : held_slot};   // by their age
    wire [1:0]              size = length - 2'd1;

    always @(posedge clk) begin
        if (rekey) length <= {key_size != 2'd0, !key_size[0]};
        if (busy) joins_by_slot[held_slot] <= {length == 2'd1, length == 2'd2};
        joins         <= joins_by_slot[held_slot];
        earlier_slots <= slots[4*(2*LAST-1)-1:0];
        place         <= {PLACES[{size, round[3:1], 2'd0}+:3], round[0]};
        was_busy      <= rst ? 2'd0 : {was_busy[0], busy};
        ready         <= !rst && !rekey && (ready || was_busy == 2'b10);
    end

    assign key_index[4:1] = 4'd0;
    /* verilator lint_off PINCONNECTEMPTY */
    slicecrypt_key_columns expansion (
        .clk(clk), .rst(rst), .start(rekey), .length(length), .upper_half(key_index[0]), .key(key_word),
        .busy(busy), .round(round), .count(), .round_start(round_start), .value(value)
    );
    /* verilator lint_on PINCONNECTEMPTY */
    slicecrypt_sparse_map to_sparse (.x(value), .y(sparse_value));

    genvar r;
    generate
        for (r = 0; r <= LAST; r = r + 1) begin : rounds
            if (r == LAST) begin : source
                assign bus[r] = {round_start, place, value};
            end else begin : stage
                // The first and the last key stay in FIPS 197's basis.
                slicecrypt_register #(.WIDTH(13)) register (
                    .clk(clk), .q(bus[r]),
                    .d(r == 0 ? bus[LAST] : r == LAST - 1 ? {round_start, place, sparse_value} : bus[r+1])
                );
            end
            slicecrypt_key_ram #(.BY_ROWS(0), .COPIES(r == 0 ? 8 : 4)) ram (
                .clk(clk), .address(slots[4*(r == 0 ? 0 : 2*r-1)+:4]),
                .round_start(bus[r][12] && bus[r][11:8] == r), .value(bus[r][7:0]), .key(keys[128*r+:128])
            );
        end
    endgenerate
endmodule

`default_nettype wire
