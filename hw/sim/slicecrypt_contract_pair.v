// The contract test's harness: two copies of one core, driven in step with different keys and data.
// If their handshakes ever differ, time depends on a secret. If their state differs after a wipe,
// a secret is left. CORE_UNDER_TEST is the core's module name, with its parameters. CORE_HAS_SLOTS is
// defined if it has the port `key_slot`.
`default_nettype none

module slicecrypt_contract_pair #(
    parameter W = 32
) (
    input  wire           clk,
    input  wire           rst,
    input  wire           rekey,
    input  wire           decrypt,
    input  wire [1:0]     key_size,
    input  wire [3:0]     key_slot,
    input  wire [511:0]   keys,      // 256 bits for each copy, first byte on top
    input  wire           in_valid,
    input  wire [2*W-1:0] in_data,
    output wire [1:0]     in_ready,
    output wire [1:0]     out_valid,
    output wire [2*W-1:0] out_data
);
    genvar n;
    generate
        for (n = 0; n < 2; n = n + 1) begin : copy
            wire [4:0]   key_index;
            wire [255:0] from_index = keys[256*n +: 256] << (W * key_index);
            reg  [W-1:0] key_word;

            always @(posedge clk) key_word <= from_index[255 -: W];

            `CORE_UNDER_TEST core (
                .clk(clk), .rst(rst),
                .rekey(rekey), .decrypt(decrypt), .key_size(key_size),
`ifdef CORE_HAS_SLOTS
                .key_slot(key_slot),
`endif
                .key_index(key_index), .key_word(key_word),
                .in_valid(in_valid), .in_ready(in_ready[n]), .in_data(in_data[W*n +: W]),
                .out_valid(out_valid[n]), .out_data(out_data[W*n +: W])
            );
        end
    endgenerate
endmodule

`default_nettype wire
