// An 18-Kbit block RAM with its output register, which answers 1.6 ns sooner than one without.
// `q` follows the addresses by two cycles. Yosys never infers that register, so on 7-series the macro
// SLICECRYPT_XC7 instantiates the RAMB18E1.
//
// - A ROM has 1,024 halfwords and two ports: `q` is {the one at address_b, the one at address_a}.
// - A WRITABLE one has 512 words, read at address_a and written at address_b. Their top bits are unused.
`default_nettype none

module slicecrypt_block_ram #(
    parameter WRITABLE = 0,
    parameter [16383:0] CONTENTS = 0   // address 0 at the bottom
) (
    input  wire        clk,
    input  wire        clear,   // `q` is zero in the next cycle
    output wire [31:0] q,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [9:0]  address_a,
    input  wire [9:0]  address_b,
    input  wire        write,
    input  wire [31:0] d
    /* verilator lint_on UNUSEDSIGNAL */
);
`ifdef SLICECRYPT_XC7
    RAMB18E1 #(
        .INIT_00(CONTENTS[256*0+:256]), .INIT_01(CONTENTS[256*1+:256]), .INIT_02(CONTENTS[256*2+:256]),
        .INIT_03(CONTENTS[256*3+:256]), .INIT_04(CONTENTS[256*4+:256]), .INIT_05(CONTENTS[256*5+:256]),
        .INIT_06(CONTENTS[256*6+:256]), .INIT_07(CONTENTS[256*7+:256]), .INIT_08(CONTENTS[256*8+:256]),
        .INIT_09(CONTENTS[256*9+:256]), .INIT_0A(CONTENTS[256*10+:256]), .INIT_0B(CONTENTS[256*11+:256]),
        .INIT_0C(CONTENTS[256*12+:256]), .INIT_0D(CONTENTS[256*13+:256]), .INIT_0E(CONTENTS[256*14+:256]),
        .INIT_0F(CONTENTS[256*15+:256]), .INIT_10(CONTENTS[256*16+:256]), .INIT_11(CONTENTS[256*17+:256]),
        .INIT_12(CONTENTS[256*18+:256]), .INIT_13(CONTENTS[256*19+:256]), .INIT_14(CONTENTS[256*20+:256]),
        .INIT_15(CONTENTS[256*21+:256]), .INIT_16(CONTENTS[256*22+:256]), .INIT_17(CONTENTS[256*23+:256]),
        .INIT_18(CONTENTS[256*24+:256]), .INIT_19(CONTENTS[256*25+:256]), .INIT_1A(CONTENTS[256*26+:256]),
        .INIT_1B(CONTENTS[256*27+:256]), .INIT_1C(CONTENTS[256*28+:256]), .INIT_1D(CONTENTS[256*29+:256]),
        .INIT_1E(CONTENTS[256*30+:256]), .INIT_1F(CONTENTS[256*31+:256]), .INIT_20(CONTENTS[256*32+:256]),
        .INIT_21(CONTENTS[256*33+:256]), .INIT_22(CONTENTS[256*34+:256]), .INIT_23(CONTENTS[256*35+:256]),
        .INIT_24(CONTENTS[256*36+:256]), .INIT_25(CONTENTS[256*37+:256]), .INIT_26(CONTENTS[256*38+:256]),
        .INIT_27(CONTENTS[256*39+:256]), .INIT_28(CONTENTS[256*40+:256]), .INIT_29(CONTENTS[256*41+:256]),
        .INIT_2A(CONTENTS[256*42+:256]), .INIT_2B(CONTENTS[256*43+:256]), .INIT_2C(CONTENTS[256*44+:256]),
        .INIT_2D(CONTENTS[256*45+:256]), .INIT_2E(CONTENTS[256*46+:256]), .INIT_2F(CONTENTS[256*47+:256]),
        .INIT_30(CONTENTS[256*48+:256]), .INIT_31(CONTENTS[256*49+:256]), .INIT_32(CONTENTS[256*50+:256]),
        .INIT_33(CONTENTS[256*51+:256]), .INIT_34(CONTENTS[256*52+:256]), .INIT_35(CONTENTS[256*53+:256]),
        .INIT_36(CONTENTS[256*54+:256]), .INIT_37(CONTENTS[256*55+:256]), .INIT_38(CONTENTS[256*56+:256]),
        .INIT_39(CONTENTS[256*57+:256]), .INIT_3A(CONTENTS[256*58+:256]), .INIT_3B(CONTENTS[256*59+:256]),
        .INIT_3C(CONTENTS[256*60+:256]), .INIT_3D(CONTENTS[256*61+:256]), .INIT_3E(CONTENTS[256*62+:256]),
        .INIT_3F(CONTENTS[256*63+:256]),
        .RAM_MODE(WRITABLE ? "SDP" : "TDP"), .DOA_REG(1), .DOB_REG(1),
        .READ_WIDTH_A(WRITABLE ? 36 : 18), .READ_WIDTH_B(WRITABLE ? 0 : 18),
        .WRITE_WIDTH_A(WRITABLE ? 0 : 18), .WRITE_WIDTH_B(WRITABLE ? 36 : 18),
        .WRITE_MODE_A("WRITE_FIRST"), .WRITE_MODE_B("WRITE_FIRST"), .SIM_DEVICE("7SERIES")
    ) ram (
        .CLKARDCLK(clk), .ENARDEN(1'b1), .REGCEAREGCE(1'b1), .RSTRAMARSTRAM(1'b0), .RSTREGARSTREG(clear),
        .CLKBWRCLK(clk), .ENBWREN(!WRITABLE || write), .REGCEB(1'b1), .RSTRAMB(1'b0), .RSTREGB(clear),
        .ADDRARDADDR(WRITABLE ? {address_a[8:0], 5'd0} : {address_a, 4'd0}),
        .ADDRBWRADDR(WRITABLE ? {address_b[8:0], 5'd0} : {address_b, 4'd0}),
        .WEA(2'b00), .WEBWE(WRITABLE ? 4'hf : 4'h0),
        .DIADI(d[15:0]), .DIBDI(d[31:16]), .DIPADIP(2'b00), .DIPBDIP(2'b00),
        .DOADO(q[15:0]), .DOBDO(q[31:16]), .DOPADOP(), .DOPBDOP()
    );
`else
    reg [31:0] read, held;
    integer    i;

    always @(posedge clk) held <= clear ? 32'd0 : read;
    assign q = held;

    generate
        if (WRITABLE) begin : ram
            (* ram_style = "block", no_rw_check *) reg [31:0] words [0:511];

            initial for (i = 0; i < 512; i = i + 1) words[i] = CONTENTS[32*i+:32];
            always @(posedge clk) if (write) words[address_b[8:0]] <= d;
            always @(posedge clk) read <= words[address_a[8:0]];
        end else begin : rom
            (* rom_style = "block" *) reg [15:0] halves [0:1023];

            initial for (i = 0; i < 1024; i = i + 1) halves[i] = CONTENTS[16*i+:16];
            always @(posedge clk) read <= {halves[address_b], halves[address_a]};
        end
    endgenerate
`endif
endmodule

`default_nettype wire
