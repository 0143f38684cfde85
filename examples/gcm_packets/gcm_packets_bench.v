// Three AES-GCM packets through slicecrypt_packets: one is encrypted, decrypted, and then forged.
// The values are test case 4 of McGrew and Viega's GCM specification.
`default_nettype none

module gcm_packets_bench #(
    parameter CORE = "ring128_enc"
);
    `include "slicecrypt_registers.vh"

    localparam [127:0] KEY = 128'hfeffe9928665731c6d6a8f9467308308;
    localparam [95:0] NONCE = 96'hcafebabefacedbaddecaf888;
    localparam [159:0] AAD = 160'hfeedfacedeadbeeffeedfacedeadbeefabaddad2;
    localparam [479:0] PLAIN = {
        256'hd9313225f88406e5a55909c5aff5269a86a7a9531534f7da2e4c303d8a318a72,
        224'h1c3c0c95956809532fcf0e2449a6b525b16aedf5aa0de657ba637b39
    };
    localparam [479:0] CIPHER = {
        256'h42831ec2217774244b7221b784d0d49ce3aa212f2c02a4e035c17e2329aca12e,
        224'h21d514b25466931c7d8f6a5aac84aa051ba30b396a0aac973d58e091
    };
    localparam [127:0] TAG = 128'h5bc94fbc3221a5db94fae95ae7121a47;

    // A Verilog number has its first byte on top, and a stream has it at the bottom.
    function [31:0] swapped(input [31:0] word);
        swapped = {word[7:0], word[15:8], word[23:16], word[31:24]};
    endfunction

    reg clk = 1'b0, aresetn = 1'b0;
    reg key_valid = 1'b0, descriptor_valid = 1'b0, in_valid = 1'b0, in_last;
    reg [2:0] key_word;
    reg [31:0] key_data, in_data;
    reg [287:0] descriptor;
    wire key_ready, descriptor_ready, in_ready, out_valid, out_last, out_drop, status_valid;
    wire [31:0] out_data;
    wire [7:0] status;

    always #5 clk = !clk;

    slicecrypt_packets #(.CORE(CORE), .STREAM_WIDTH(32), .KEY_SLOTS(1), .MODES(1 << MODE_GCM)) engine (
        .aclk(clk), .aresetn(aresetn),
        .s_key_tdata(key_data), .s_key_tdest(4'd0), .s_key_tuser(key_word), .s_key_tlast(key_word == 3'd3),
        .s_key_tvalid(key_valid), .s_key_tready(key_ready),
        .s_descriptor_tdata(descriptor), .s_descriptor_tvalid(descriptor_valid),
        .s_descriptor_tready(descriptor_ready),
        .s_axis_tdata(in_data), .s_axis_tkeep(4'hf), .s_axis_tlast(in_last),
        .s_axis_tvalid(in_valid), .s_axis_tready(in_ready),
        .m_axis_tdata(out_data), .m_axis_tkeep(), .m_axis_tlast(out_last), .m_axis_tuser(out_drop), .m_axis_tid(),
        .m_axis_tvalid(out_valid), .m_axis_tready(1'b1),
        .m_status_tdata(status), .m_status_tid(), .m_status_tvalid(status_valid), .m_status_tready(1'b1),
        .cancel(1'b0), .wipe(1'b0), .rekey(1'b0),
        .wiping(), .busy(), .block_fault(), .chain(), .hash(), .core_keying(), .core_working()
    );

    // The sink keeps the last packet, and whether it is to be dropped.
    reg [767:0] received;
    reg dropped;

    always @(posedge clk)
        if (out_valid) begin
            received <= {received[735:0], swapped(out_data)};
            if (out_last) dropped <= out_drop;
        end

    integer n;

    // A descriptor, the packet's `words` from the top of `packet`, and then the wait for its status.
    task send(input decrypt, input [767:0] packet, input integer words);
        begin
            descriptor = 288'd0;
            descriptor[DESCRIPTOR_MODE+:3] = MODE_GCM;
            descriptor[DESCRIPTOR_DECRYPT] = decrypt;
            descriptor[DESCRIPTOR_IV+:96] = {swapped(NONCE[31:0]), swapped(NONCE[63:32]), swapped(NONCE[95:64])};
            descriptor[DESCRIPTOR_NONCE_BYTES+:16] = 12;
            descriptor[DESCRIPTOR_AAD_BYTES+:16] = 20;
            descriptor[DESCRIPTOR_TEXT_BYTES+:24] = 60;
            descriptor[DESCRIPTOR_TAG_BYTES+:5] = 16;
            descriptor[DESCRIPTOR_PASS_AAD] = 1'b1;
            descriptor_valid <= 1'b1;
            @(posedge clk) while (!descriptor_ready) @(posedge clk);
            descriptor_valid <= 1'b0;

            for (n = 0; n < words; n = n + 1) begin
                {in_valid, in_last, in_data} <= {1'b1, n == words - 1, swapped(packet[767-32*n-:32])};
                @(posedge clk) while (!in_ready) @(posedge clk);
            end
            in_valid <= 1'b0;
            while (!status_valid) @(posedge clk);
        end
    endtask

    task check(input holds, input [8*40-1:0] what);
        if (holds !== 1'b1) $fatal(1, "FAILED: %0s", what);
    endtask

    initial begin
        repeat (4) @(posedge clk);
        aresetn <= 1'b1;
        for (n = 0; n < 4; n = n + 1) begin
            {key_valid, key_word, key_data} <= {1'b1, n[2:0], swapped(KEY[127-32*n-:32])};
            @(posedge clk) while (!key_ready) @(posedge clk);
        end
        key_valid <= 1'b0;

        send(1'b0, {AAD, PLAIN, 128'd0}, 20);
        check(received == {AAD, CIPHER, TAG} && status == RESULT_OK && !dropped, "encryption");
        send(1'b1, {AAD, CIPHER, TAG}, 24);
        check(received[639:0] == {AAD, PLAIN} && status == RESULT_OK && !dropped, "decryption");
        send(1'b1, {AAD ^ 160'd1, CIPHER, TAG}, 24);
        check(status == RESULT_BAD_TAG && dropped, "the forgery was not refused");
        $display("PASSED: %0s encrypted, decrypted, and refused a forgery", CORE);
        $finish;
    end

    initial #1000000 $fatal(1, "FAILED: the engine did not answer");
endmodule

`default_nettype wire
