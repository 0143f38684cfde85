"""Functions of one byte as Verilog look-up tables, shaped for LUT6 slices."""

from collections.abc import Sequence
from pathlib import Path

from slicecrypt.dev.gen import aes_field, banner
from slicecrypt.support.paths import RTL

_SHAPE = """\
// Each output bit is a function of eight inputs: four LUT6, two MUXF7 and a MUXF8, which is one
// slice and one level of logic. The module is kept whole because a mapper that may merge the
// table with its neighbours makes it larger and slower.
"""


def table_module(name: str, summary: str, values: Sequence[int], generator: str = __name__) -> str:
    """A combinational module with the ports `x` and `y`, where y = values[x]."""
    lines = [f"    localparam [255:0] BIT{bit} = 256'h{_column(values, bit):064x};" for bit in range(8)]
    lines += ["", *(f"    assign y[{bit}] = BIT{bit}[x];" for bit in range(8))]
    body = "\n".join(lines)
    return f"""{banner(generator)}// {summary}
{_SHAPE}`default_nettype none

(* keep_hierarchy = "yes" *)
module {name} (
    input  wire [7:0] x,
    output wire [7:0] y
);
{body}
endmodule

`default_nettype wire
"""


def _column(values: Sequence[int], bit: int) -> int:
    return sum((value >> bit & 1) << x for x, value in enumerate(values))


def files() -> dict[Path, str]:
    tables = {
        "slicecrypt_sbox_table": ("The AES S-box as a table.", aes_field.SBOX),
    }
    return {RTL / "field" / f"{name}.v": table_module(name, *table) for name, table in tables.items()}
