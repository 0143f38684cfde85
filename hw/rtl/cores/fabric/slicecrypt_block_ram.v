// An 18-Kbit block RAM. `q` follows the addresses by one cycle, or by two with the output register,
// which answers 1.6 ns sooner. Yosys never infers that register, and a tool may infer a table as LUTs, so
// on 7-series the macro SLICECRYPT_XC7 instantiates the RAMB18E1.
//
// - A ROM has 1,024 entries and two ports: `q` is {the one at address_b, the one at address_a}.
// - A WRITABLE one has 512 words, read at address_a and written at address_b. Their top bits are unused.
`default_nettype none

module slicecrypt_block_ram #(
    parameter WRITABLE = 0,
    parameter REGISTERED = 1,
    parameter BITS = 16,                // of a ROM's entry: 16, or 18 with the parity bits on top
    parameter [16383:0] CONTENTS = 0,   // address 0 at the bottom
    parameter [2047:0] PARITY = 0
) (
    input  wire        clk,
    input  wire        clear,   // `q` is zero in the next cycle
    output wire [2*BITS-1:0] q,
    /* verilator lint_off UNUSEDSIGNAL */
    input  wire [9:0]  address_a,
    input  wire [9:0]  address_b,
    input  wire        write,
    input  wire [31:0] d
    /* verilator lint_on UNUSEDSIGNAL */
);
    wire clear_read = clear && REGISTERED == 0;

`ifdef SLICECRYPT_XC7
    wire [17:0] a, b;
    wire        clear_held = clear && REGISTERED != 0;

    assign q = {b[BITS-1:0], a[BITS-1:0]};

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
        .INITP_00(PARITY[256*0+:256]), .INITP_01(PARITY[256*1+:256]), .INITP_02(PARITY[256*2+:256]),
        .INITP_03(PARITY[256*3+:256]), .INITP_04(PARITY[256*4+:256]), .INITP_05(PARITY[256*5+:256]),
        .INITP_06(PARITY[256*6+:256]), .INITP_07(PARITY[256*7+:256]),
        .RAM_MODE(WRITABLE ? "SDP" : "TDP"), .DOA_REG(REGISTERED), .DOB_REG(REGISTERED),
        .READ_WIDTH_A(WRITABLE ? 36 : 18), .READ_WIDTH_B(WRITABLE ? 0 : 18),
        .WRITE_WIDTH_A(WRITABLE ? 0 : 18), .WRITE_WIDTH_B(WRITABLE ? 36 : 18),
        .WRITE_MODE_A("WRITE_FIRST"), .WRITE_MODE_B("WRITE_FIRST"), .SIM_DEVICE("7SERIES")
    ) ram (
        .CLKARDCLK(clk), .ENARDEN(1'b1), .REGCEAREGCE(1'b1), .RSTRAMARSTRAM(clear_read), .RSTREGARSTREG(clear_held),
        .CLKBWRCLK(clk), .ENBWREN(!WRITABLE || write), .REGCEB(1'b1), .RSTRAMB(clear_read), .RSTREGB(clear_held),
        .ADDRARDADDR(WRITABLE ? {address_a[8:0], 5'd0} : {address_a, 4'd0}),
        .ADDRBWRADDR(WRITABLE ? {address_b[8:0], 5'd0} : {address_b, 4'd0}),
        .WEA(2'b00), .WEBWE(WRITABLE ? 4'hf : 4'h0),
        .DIADI(d[15:0]), .DIBDI(d[31:16]), .DIPADIP(2'b00), .DIPBDIP(2'b00),
        .DOADO(a[15:0]), .DOBDO(b[15:0]), .DOPADOP(a[17:16]), .DOPBDOP(b[17:16])
    );
`else
    reg [2*BITS-1:0] read;
    integer          i;

    generate
        if (REGISTERED != 0) begin : registered
            reg [2*BITS-1:0] held;

            always @(posedge clk) held <= clear ? {2*BITS{1'b0}} : read;
            assign q = held;
        end else begin : plain
            assign q = read;
        end

        if (WRITABLE) begin : ram
            (* ram_style = "block", no_rw_check *) reg [31:0] words [0:511];

            initial for (i = 0; i < 512; i = i + 1) words[i] = CONTENTS[32*i+:32];
            always @(posedge clk) if (write) words[address_b[8:0]] <= d;
            always @(posedge clk) read <= clear_read ? 32'd0 : words[address_a[8:0]];
        end else begin : rom
            (* rom_style = "block" *) reg [BITS-1:0] entries [0:1023];

            /* verilator lint_off WIDTH */
            initial for (i = 0; i < 1024; i = i + 1) entries[i] = {PARITY[2*i+:2], CONTENTS[16*i+:16]};
            /* verilator lint_on WIDTH */
            always @(posedge clk) read <= clear_read ? {2*BITS{1'b0}} : {entries[address_b], entries[address_a]};
        end
    endgenerate
`endif
endmodule

`default_nettype wire
