// The identity registers: a ROM of what this build is.
`default_nettype none

module slicecrypt_identity #(
    parameter [ 31:0] ABILITIES   = 0,
    parameter [ 31:0] SHAPE       = 0,
    parameter [ 31:0] CLOCK_HZ    = 0,
    parameter [ 31:0] LINK        = 0,
    parameter [ 31:0] START_BAUD  = 0,
    parameter [ 31:0] ENGINE_HZ   = 0,
    parameter [ 31:0] BOARD_CORES = 0,
    parameter [ 63:0] SOURCE_HASH = 0,
    parameter [191:0] CORE_NAME   = 0,
    parameter [191:0] BOARD_NAME  = 0
) (
    input  wire [ 4:0] address,
    output wire [31:0] word
);
    `include "slicecrypt_registers.vh"

    // A Verilog string has its first character on top, and the bus has the first byte at the bottom.
    function [191:0] text(input [191:0] name);
        integer n;
        for (n = 0; n < 24; n = n + 1) text[8*n+:8] = name[184-8*n+:8];
    endfunction

    /* verilator lint_off WIDTH */
    localparam [1023:0] ROM = MAGIC << 32 * REG_MAGIC | VERSION << 32 * REG_VERSION
        | ABILITIES << 32 * REG_ABILITIES | SHAPE << 32 * REG_SHAPE | CLOCK_HZ << 32 * REG_CLOCK_HZ
        | LINK << 32 * REG_LINK | START_BAUD << 32 * REG_START_BAUD | SOURCE_HASH << 32 * REG_SOURCE_HASH
        | ENGINE_HZ << 32 * REG_ENGINE_HZ | BOARD_CORES << 32 * REG_BOARD_CORES
        | text(CORE_NAME) << 32 * REG_CORE_NAME | text(BOARD_NAME) << 32 * REG_BOARD_NAME;
    /* verilator lint_on WIDTH */

    assign word = ROM[{address, 5'd0}+:32];
endmodule

`default_nettype wire
