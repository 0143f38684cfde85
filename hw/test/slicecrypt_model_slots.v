// A behavioural core with two key slots that it mixes freely: two model cores side by side.
// FAULT plants one breach of the rules for key slots.
`default_nettype none

module slicecrypt_model_slots #(
    parameter [159:0] FAULT = "none"
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         rekey,
    input  wire         decrypt,
    input  wire [1:0]   key_size,
    input  wire [3:0]   key_slot,
    output wire [4:0]   key_index,
    input  wire [127:0] key_word,
    input  wire         in_valid,
    output wire         in_ready,
    input  wire [127:0] in_data,
    output wire         out_valid,
    output wire [127:0] out_data
);
    wire [255:0] data;
    wire [9:0]   index;
    wire [1:0]   ready, valid;
    reg  [127:0] hoard = 0;
    reg          filled, previous, changed;
    wire         slot = FAULT == "late slot" ? previous : key_slot[0];

    always @(posedge clk) begin
        if (rekey || rst) filled <= key_slot[0];
        previous  <= key_slot[0];
        changed <= !rst && previous != key_slot[0];
        if (FAULT == "slot 1 keeps data" && in_valid && slot) hoard <= hoard ^ in_data;
    end

    assign key_index = index[5*filled+:5];
    assign in_ready  = ready[filled] && !(FAULT == "slow change" && changed);
    assign out_valid = |valid;
    assign out_data  = data[128*valid[1]+:128];

    genvar n;
    generate
        for (n = 0; n < 2; n = n + 1) begin : slots
            slicecrypt_model_core #(.W(128), .LATENCY(3), .SPACING(1)) core (
                .clk(clk), .rst(rst), .rekey(rekey && (key_slot[0] == n || FAULT == "one key for both")),
                .decrypt(decrypt), .key_size(key_size), .key_index(index[5*n+:5]), .key_word(key_word),
                .in_valid(in_valid && in_ready && slot == n), .in_ready(ready[n]), .in_data(in_data),
                .out_valid(valid[n]), .out_data(data[128*n+:128])
            );
        end
    endgenerate
endmodule

`default_nettype wire
