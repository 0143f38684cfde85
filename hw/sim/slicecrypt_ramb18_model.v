// One half of a block RAM tile on one clock, as a bitstream configures it. A RAMB36 is two of them.
// The pins are the site's own, so there is a write enable for each half of a byte; the even ones are used.
`default_nettype none

module slicecrypt_ramb18_model #(
    parameter [16383:0] INIT  = 0,
    parameter [ 2047:0] INITP = 0,
    parameter READ_WIDTH_A = 1, READ_WIDTH_B = 1, WRITE_WIDTH_A = 1, WRITE_WIDTH_B = 1,
    parameter WIDE_READ = 0, WIDE_WRITE = 0,  // 36 bits: port A reads, and port B writes
    parameter DOA_REG = 0, DOB_REG = 0, READ_FIRST_A = 0, READ_FIRST_B = 0, NO_CHANGE_A = 0, NO_CHANGE_B = 0
) (
    input  wire        clk,
    input  wire        ENARDEN, ENBWREN, REGCEAREGCE, REGCEB, RSTRAMARSTRAM, RSTRAMB, RSTREGARSTREG, RSTREGB,
    input  wire [13:0] ADDRARDADDR, ADDRBWRADDR,
    input  wire [15:0] DIADI, DIBDI,
    input  wire [ 1:0] DIPADIP, DIPBDIP,
    input  wire [ 3:0] WEA,
    input  wire [ 7:0] WEBWE,
    output wire [15:0] DOADO, DOBDO,
    output wire [ 1:0] DOPADOP, DOPBDOP
);
    reg [8:0] bytes[0:2047];  // the parity bit is on top
    reg [17:0] latch_a, latch_b, register_a, register_b;
    integer n;

    initial begin
        for (n = 0; n < 2048; n = n + 1) bytes[n] = {INITP[n], INIT[8*n+:8]};
        {latch_a, latch_b, register_a, register_b} = 0;
    end

    // A word is two parity bits above 16 of data.
    function [17:0] read(input [13:0] address, input integer width);
        reg [8:0] low, high;
        begin
            low = bytes[width == 18 ? {address[13:4], 1'b0} : address[13:3]];
            high = bytes[{address[13:4], 1'b1}];
            if (width == 18) read = {high[8], low[8], high[7:0], low[7:0]};
            else if (width == 9) read = {1'b0, low[8], 8'd0, low[7:0]};
            else read = low[7:0] >> (address[2:0] & -width) & (1 << width) - 1;
        end
    endfunction

    task write(input [13:0] address, input integer width, input [1:0] enable, input [17:0] word);
        reg [8:0] mask;
        begin
            mask = (1 << width) - 1 << (address[2:0] & -width);
            if (width == 18) begin
                if (enable[0]) bytes[{address[13:4], 1'b0}] = {word[16], word[7:0]};
                if (enable[1]) bytes[{address[13:4], 1'b1}] = {word[17], word[15:8]};
            end else if (enable[0] && width == 9) bytes[address[13:3]] = {word[16], word[7:0]};
            else if (enable[0])
                bytes[address[13:3]] = bytes[address[13:3]] & ~mask | word << (address[2:0] & -width) & mask;
        end
    endtask

    wire [13:0] read_a = WIDE_READ ? {ADDRARDADDR[13:5], 5'd0} : ADDRARDADDR;
    wire [13:0] read_b = WIDE_READ ? {ADDRARDADDR[13:5], 5'd16} : ADDRBWRADDR;
    wire [1:0] writes_a = WIDE_WRITE || !ENARDEN ? 2'd0 : {WEA[2], WEA[0]};
    wire [1:0] writes_b = !ENBWREN ? 2'd0 : WIDE_WRITE ? {WEBWE[6], WEBWE[4]} : {WEBWE[1], WEBWE[0]};
    wire reads_b = WIDE_READ ? ENARDEN : ENBWREN;

    always @(posedge clk) begin
        if (RSTREGARSTREG) register_a <= 0;
        else if (REGCEAREGCE) register_a <= latch_a;
        if (WIDE_READ ? RSTREGARSTREG : RSTREGB) register_b <= 0;
        else if (WIDE_READ ? REGCEAREGCE : REGCEB) register_b <= latch_b;

        if (ENARDEN && !(writes_a && NO_CHANGE_A)) latch_a <= read(read_a, WIDE_READ ? 18 : READ_WIDTH_A);
        if (reads_b && !(writes_b && NO_CHANGE_B && !WIDE_READ)) latch_b <= read(read_b, READ_WIDTH_B);
        write(ADDRARDADDR, WRITE_WIDTH_A, writes_a, {DIPADIP, DIADI});
        if (WIDE_WRITE && ENBWREN) write({ADDRBWRADDR[13:5], 5'd0}, 18, {WEBWE[2], WEBWE[0]}, {DIPADIP, DIADI});
        write(WIDE_WRITE ? {ADDRBWRADDR[13:5], 5'd16} : ADDRBWRADDR, WRITE_WIDTH_B, writes_b, {DIPBDIP, DIBDI});
        if (!WIDE_READ && writes_a && !READ_FIRST_A && !NO_CHANGE_A) latch_a <= read(read_a, READ_WIDTH_A);
        if (!WIDE_READ && writes_b && !READ_FIRST_B && !NO_CHANGE_B) latch_b <= read(read_b, READ_WIDTH_B);

        if (ENARDEN && RSTRAMARSTRAM) latch_a <= 0;
        if (reads_b && (WIDE_READ ? RSTRAMARSTRAM : RSTRAMB)) latch_b <= 0;
    end

    assign {DOPADOP, DOADO} = DOA_REG ? register_a : latch_a;
    assign {DOPBDOP, DOBDO} = DOB_REG ? register_b : latch_b;
endmodule

`default_nettype wire
