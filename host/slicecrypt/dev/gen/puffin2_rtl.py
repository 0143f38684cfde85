"""The Verilog of PUFFIN2's S-box and permutation, from the model's tables."""

from pathlib import Path

from slicecrypt.check.puffin2 import PERMUTATION, SBOX
from slicecrypt.dev.gen import banner
from slicecrypt.support.paths import RTL


def files() -> dict[Path, str]:
    texts = {"sbox": _sbox(), "permutation": _permutation()}
    folder = RTL / "cores" / "puffin2"
    return {folder / f"slicecrypt_puffin2_{name}.v": banner(__name__) + text for name, text in texts.items()}


def _sbox() -> str:
    return f"""\
// PUFFIN2's S-box (Wang, table 8.1). It is its own inverse.
`default_nettype none

module slicecrypt_puffin2_sbox (
    input  wire [3:0] x,
    output wire [3:0] y
);
    localparam [63:0] TABLE = 64'h{"".join(f"{entry:x}" for entry in reversed(SBOX))};

    assign y = TABLE[{{x, 2'b00}}+:4];
endmodule

`default_nettype wire
"""


def _permutation() -> str:
    bits = [f"x[{63 - PERMUTATION.index(place)}]" for place in range(1, 65)]
    rows = ",\n".join(f"            {', '.join(bits[n : n + 8])}" for n in range(0, 64, 8))
    return f"""\
// PUFFIN2's permutation (Wang, table 8.2), and the multiplexer that bypasses it.
`default_nettype none

module slicecrypt_puffin2_permutation (
    input  wire        enable,
    input  wire [63:0] x,
    output reg  [63:0] y
);
    always @*
        if (enable) y = {{
{rows}
        }};
        else y = x;
endmodule

`default_nettype wire
"""
