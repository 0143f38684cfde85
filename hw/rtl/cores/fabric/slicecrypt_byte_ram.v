// A single-port LUT RAM of bytes. Up to 32 fit four LUTs, but Vivado infers eight. So on 7-series the
// macro SLICECRYPT_XC7 instantiates the RAM32M.
`default_nettype none

module slicecrypt_byte_ram #(
    parameter BITS = 4   // of the address
) (
    input  wire            clk,
    input  wire [BITS-1:0] address,
    input  wire            write,
    input  wire [7:0]      d,
    output wire [7:0]      q
);
    generate
`ifdef SLICECRYPT_XC7
        if (BITS <= 5) begin : packed_in_pairs
            wire [4:0] at = address;
            RAM32M pairs (
                .WCLK(clk), .WE(write), .ADDRA(at), .ADDRB(at), .ADDRC(at), .ADDRD(at),
                .DIA(d[1:0]), .DIB(d[3:2]), .DIC(d[5:4]), .DID(d[7:6]),
                .DOA(q[1:0]), .DOB(q[3:2]), .DOC(q[5:4]), .DOD(q[7:6])
            );
        end else
`else
        if (1)
`endif
        begin : inferred
            (* ram_style = "distributed" *) reg [7:0] bytes [0:(1<<BITS)-1];

            always @(posedge clk) if (write) bytes[address] <= d;
            assign q = bytes[address];
        end
    endgenerate
endmodule

`default_nettype wire
