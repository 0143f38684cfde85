"""`slicecrypt_core`, which picks a core by name, and the header that tells the shell each core's shape."""

import math
from collections.abc import Sequence

from slicecrypt.rtl.catalogue import Core, key_size_code
from slicecrypt.rtl.design import verilog_literal

SELECTOR = "slicecrypt_core.v"
HEADER = "slicecrypt_catalogue.vh"

#: The most cycles that a block holds a slot in the engine's buffers, outside the core, at full rate.
_ENGINE_CYCLES = 21

_PORTS = """\
                .clk(clk), .rst(rst), .rekey(rekey), .decrypt(decrypt), .key_size(key_size),
                .key_index(key_index), .key_word(key_word), .in_valid(in_valid), .in_ready(in_ready),
                .in_data(in_data), .out_valid(out_valid), .out_data(out_data)
"""


def backlog(core: Core) -> int:
    """How many blocks the engine must hold to keep this core full."""
    words = 128 // core.width
    outside = _ENGINE_CYCLES + 3 * (words - 1)
    latency = min(core.bounds.get("latency", {0: 1}).values())
    # Blocks leave the core no faster than its width allows, and no more than in_flight in one latency.
    leaving = min(math.ceil(outside / words), core.in_flight * math.ceil(outside / latency) + 1)
    return max(core.in_flight + leaving, 4)


def header(cores: Sequence[Core]) -> str:
    rows = "".join(
        f"        \"{c.name}\": catalogue = {{8'd{c.width}, 8'd{c.in_flight}, 8'd{backlog(c)}, "
        f"1'b{c.decrypt:d}, 3'b{sum(1 << key_size_code(n) for n in c.key_bits):03b}, "
        f"1'b{c.cipher == 'aes':d}}};\n"
        for c in cores
    )
    return f"""\
// The shape of the core that the parameter CORE names. Include this inside a module.
/* verilator lint_off UNUSED */
/* verilator lint_off WIDTH */
/* verilator lint_off VARHIDDEN */
function [28:0] catalogue(input [255:0] name);
    case (name)
{rows}\
        default: catalogue = {{8'd32, 8'd1, 8'd4, 1'b0, 3'b001, 1'b1}};  // slicecrypt_core refuses it
    endcase
endfunction

localparam [255:0] CORE_NAME = CORE;
localparam [28:0] CORE_ENTRY = catalogue(CORE_NAME);
localparam integer CORE_WIDTH = CORE_ENTRY[28:21];
localparam integer CORE_IN_FLIGHT = CORE_ENTRY[20:13];
localparam integer CORE_BACKLOG = CORE_ENTRY[12:5];  // blocks that the engine must hold to keep it full
localparam [0:0] CORE_DECRYPTS = CORE_ENTRY[4];
localparam [2:0] CORE_KEY_SIZES = CORE_ENTRY[3:1];
localparam [0:0] CORE_IS_AES = CORE_ENTRY[0];
/* verilator lint_on VARHIDDEN */
/* verilator lint_on WIDTH */
/* verilator lint_on UNUSED */
"""


def _branch(core: Core) -> str:
    settings = ", ".join(f".{name}({verilog_literal(value)})" for name, value in core.parameters.items())
    return f"""\
        if (CORE_NAME == "{core.name}") begin : use_{core.name}
            {core.top} {f"#({settings}) " if settings else ""}cipher (
{_PORTS}\
            );
        end
"""


def selector(cores: Sequence[Core]) -> str:
    known = " ||\n              ".join(f'CORE_NAME == "{core.name}"' for core in cores)
    return f"""\
// One cipher core, picked by name. docs/core-interface.md has the rules of its ports.
`default_nettype none

module slicecrypt_core (
    clk, rst, rekey, decrypt, key_size, key_index, key_word, in_valid, in_ready, in_data, out_valid, out_data
);
    parameter CORE = "ttable32";
    `include "{HEADER}"

    input  wire                  clk;
    input  wire                  rst;
    input  wire                  rekey;
    input  wire                  decrypt;
    input  wire [           1:0] key_size;
    output wire [           4:0] key_index;
    input  wire [CORE_WIDTH-1:0] key_word;
    input  wire                  in_valid;
    output wire                  in_ready;
    input  wire [CORE_WIDTH-1:0] in_data;
    output wire                  out_valid;
    output wire [CORE_WIDTH-1:0] out_data;

    generate
{"".join(map(_branch, cores))}\
        if (!({known})) begin : unknown
            // There is no such module: its name is the message.
            slicecrypt_error_CORE_is_not_in_the_catalogue see_slicecrypt_cores ();
        end
    endgenerate
endmodule

`default_nettype wire
"""
