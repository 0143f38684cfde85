// Two copies of slicecrypt_settings get the same writes, but for the words of key and IV, and what is on
// `set_data` between writes. Every output is the same in both.
`default_nettype none

module two_settings #(
    parameter MODES     = 7,
    parameter DECRYPTS  = 1,
    parameter KEY_SIZES = 1
) (
    input wire        clk,
    input wire        rst,
    input wire        busy,
    input wire        iv_used,
    input wire        valid,
    input wire [ 4:0] address,
    input wire [15:0] low_bytes
);
    `include "slicecrypt_registers.vh"

    reg is_public;
    wire [47:0] control;

    always @(posedge clk) is_public <= valid && (address == REG_CONFIG[3:0] || address == REG_COMMAND[3:0]);

    genvar n;
    generate
        for (n = 0; n < 2; n = n + 1) begin : copy
            wire [23:0] c;

            slicecrypt_settings #(.MODES(MODES), .DECRYPTS(DECRYPTS), .KEY_SIZES(KEY_SIZES)) settings (
                .clk(clk), .rst(rst), .busy(busy), .iv_used(iv_used), .valid(valid), .address(address),
                .low_byte(low_bytes[8*n+:8]),
                .configured(c[0]), .taken(c[1]), .configure(c[2]), .abort(c[3]), .key_write(c[4]),
                .iv_write(c[5]), .tweak(c[6]), .word(c[9:7]), .wipe(c[10]), .clear(c[11]), .refusal(c[15:12]),
                .configuration(c[21:16]), .has_iv(c[22]), .packet_mode(c[23])
            );

            assign control[24*n+:24] = c;
        end
    endgenerate

    always @* begin
        if (is_public) assume (low_bytes[7:0] == low_bytes[15:8]);
        control_is_the_same: assert (control[23:0] == control[47:24]);
        configured_while_the_words_differ: cover (control[0] && control[4] && low_bytes[7:0] != low_bytes[15:8]);
    end
endmodule

`default_nettype wire
