"""The two modules that pick a core by name, and the header that tells the shell each core's shape."""

from collections.abc import Sequence

from slicecrypt.device.registers import key_size_code
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import verilog_literal

SELECTOR = "slicecrypt_core.v"
SLOTS_SELECTOR = "slicecrypt_core_slots.v"
HEADER = "slicecrypt_catalogue.vh"

_PORT_NAMES = (
    "clk, rst, rekey, decrypt, key_size, key_index, key_word, "
    "in_valid, in_ready, in_data, out_valid, out_data"
)
_DECLARATIONS = f"""\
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
"""
_PORTS = """\
                .clk(clk), .rst(rst), .rekey(rekey), .decrypt(decrypt), .key_size(key_size),
                .key_index(key_index), .key_word(key_word), .in_valid(in_valid), .in_ready(in_ready),
                .in_data(in_data), .out_valid(out_valid), .out_data(out_data)
"""


def block_cycles(core: Core) -> int:
    """The fewest cycles from one block to the next, by the catalogue or else by the core's width."""
    return max(1, int(min(core.bounds.get("cycles_per_block", {0: 128 // core.width}).values())))


def header(cores: Sequence[Core]) -> str:
    rows = "".join(
        f"        \"{c.name}\": catalogue = {{1'b{c.bursts:d}, 30'd{block_cycles(c)},"
        f" 5'd{c.key_slots}, 1'b{c.mixes_slots:d}, "
        f"8'd{c.width}, 8'd{c.in_flight}, "
        f"1'b{c.decrypt:d}, 3'b{sum(1 << key_size_code(n) for n in c.key_bits):03b}, "
        f"1'b{c.cipher == 'aes':d}}};\n"
        for c in cores
    )
    return f"""\
// The shape of the core that the parameter CORE names. Include this inside a module.
/* verilator lint_off UNUSED */
/* verilator lint_off WIDTH */
/* verilator lint_off VARHIDDEN */
function [57:0] catalogue(input [255:0] name);
    case (name)
{rows}\
        // slicecrypt_core refuses any other name.
        default: catalogue = {{1'b0, 30'd4, 5'd1, 1'b0, 8'd32, 8'd1, 1'b0, 3'b001, 1'b1}};
    endcase
endfunction

localparam [255:0] CORE_NAME = CORE;
localparam [57:0] CORE_ENTRY = catalogue(CORE_NAME);
localparam [0:0] CORE_BURSTS = CORE_ENTRY[57];
localparam integer CORE_BLOCK_CYCLES = CORE_ENTRY[56:27];  // from one block to the next, at its quickest
localparam integer CORE_KEY_SLOTS = CORE_ENTRY[26:22];
localparam [0:0] CORE_MIXES_SLOTS = CORE_ENTRY[21];
localparam integer CORE_WIDTH = CORE_ENTRY[20:13];
localparam integer CORE_IN_FLIGHT = CORE_ENTRY[12:5];
localparam [0:0] CORE_DECRYPTS = CORE_ENTRY[4];
localparam [2:0] CORE_KEY_SIZES = CORE_ENTRY[3:1];
localparam [0:0] CORE_IS_AES = CORE_ENTRY[0];
/* verilator lint_on VARHIDDEN */
/* verilator lint_on WIDTH */
/* verilator lint_on UNUSED */
"""


def _branch(core: Core, top: str, key_slot: str | None) -> str:
    settings = ", ".join(f".{name}({verilog_literal(value)})" for name, value in core.parameters.items())
    slot_port = f"                .key_slot({key_slot}),\n" if key_slot else ""
    return f"""\
        if (CORE_NAME == "{core.name}") begin : use_{core.name}
            {top} {f"#({settings}) " if settings else ""}cipher (
{slot_port}{_PORTS}\
            );
        end
"""


def selector(cores: Sequence[Core]) -> str:
    known = " ||\n              ".join(f'CORE_NAME == "{core.name}"' for core in cores)
    branches = (_branch(core, core.top, "4'd0" if core.top_has_slot_port else None) for core in cores)
    return f"""\
// One cipher core, picked by name. docs/core-interface.md has the rules of its ports.
`default_nettype none

module slicecrypt_core (
    {_PORT_NAMES}
);
{_DECLARATIONS}
    generate
{"".join(branches)}\
        if (!({known})) begin : unknown
            // There is no such module: its name is the message.
            slicecrypt_error_CORE_is_not_in_the_catalogue see_slicecrypt_cores ();
        end
    endgenerate
endmodule

`default_nettype wire
"""


def slots_selector(cores: Sequence[Core]) -> str:
    branches = (_branch(core, core.slots_top or core.top, "key_slot") for core in cores if core.key_slots > 1)
    return f"""\
// slicecrypt_core with the port `key_slot`, which a core with one key slot ignores.
`default_nettype none

module slicecrypt_core_slots (
    {_PORT_NAMES},
    key_slot
);
{_DECLARATIONS}\
    /* verilator lint_off UNUSED */
    input  wire [           3:0] key_slot;
    /* verilator lint_on UNUSED */

    generate
{"".join(branches)}\
        if (CORE_KEY_SLOTS == 1) begin : one_slot
            slicecrypt_core #(.CORE(CORE)) core (
{_PORTS}\
            );
        end
    endgenerate
endmodule

`default_nettype wire
"""
