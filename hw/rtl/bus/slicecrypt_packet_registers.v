// The registers that describe a packet, as the fields of its descriptor.
`default_nettype none

module slicecrypt_packet_registers #(
    parameter [0:0] TOTALS = 1'b1  // CCM is built
) (
    input  wire         clk,
    input  wire         clear,
    input  wire         store,
    input  wire [  6:0] address,
    input  wire [ 31:0] data,
    output reg  [287:0] fields
);
    `include "slicecrypt_registers.vh"

    reg [31:0] aad_before, text_before, header, packet;
    reg long_aad;
    reg [4:0] chosen;  // the address and the data are there well before `store`

    always @(posedge clk) begin
        chosen <= {
            TOTALS && address == REG_LONG_AAD, address == REG_PACKET, address == REG_HEADER,
            address == REG_TEXT_BEFORE || TOTALS && address == REG_TEXT_LEFT,
            address == REG_AAD_BEFORE || TOTALS && address == REG_AAD_LEFT
        };

        if (clear) begin
            aad_before <= 32'd0;
            text_before <= 32'd0;
            header <= 32'd12 << HEADER_NONCE_BYTES;
            packet <= 32'd0;
            long_aad <= 1'b0;
        end else if (store) begin
            if (chosen[0]) aad_before <= data;
            if (chosen[1]) text_before <= data;
            if (chosen[2]) header <= data;
            if (chosen[3]) packet <= data;
            if (chosen[4]) long_aad <= data[0];
        end
    end

    always @* begin
        fields = 288'd0;
        fields[DESCRIPTOR_AAD_BEFORE+:32] = aad_before;
        fields[DESCRIPTOR_TEXT_BEFORE+:32] = text_before;
        fields[DESCRIPTOR_AAD_BYTES+:16] = header[HEADER_AAD_BYTES+:16];
        fields[DESCRIPTOR_NONCE_BYTES+:16] = header[HEADER_NONCE_BYTES+:16];
        fields[DESCRIPTOR_TEXT_BYTES+:24] = packet[PACKET_TEXT_BYTES+:24];
        fields[DESCRIPTOR_TAG_BYTES+:5] = packet[PACKET_TAG_BYTES+:5];
        fields[DESCRIPTOR_LONG_AAD] = long_aad;
        fields[DESCRIPTOR_MORE] = packet[PACKET_MORE];
        fields[DESCRIPTOR_CARRY_ON] = packet[PACKET_CARRY_ON];
        fields[DESCRIPTOR_RESUME] = packet[PACKET_RESUME];
    end
endmodule

`default_nettype wire
