"""What each Xilinx primitive is, and what it takes of the part."""

import re
from collections.abc import Container
from enum import Enum, auto
from functools import cache

from slicecrypt.synth.netlist import Bit, Cell


class Kind(Enum):
    LUT = auto()
    MUXF = auto()
    CARRY = auto()
    FLIP_FLOP = auto()
    SRL = auto()
    LUT_RAM = auto()
    BLOCK_RAM = auto()
    WIRE = auto()  #: inverters and buffers, which cost neither area nor time
    CLOCK_MANAGER = auto()
    LATCH = auto()
    DSP = auto()
    UNKNOWN = auto()


_PATTERNS = {
    Kind.LUT: r"LUT[1-6]|LUT6_2",
    Kind.MUXF: r"MUXF[5-8]",
    Kind.CARRY: r"CARRY4|MUXCY|XORCY|MULT_AND",
    Kind.FLIP_FLOP: r"FD(RE|SE|CE|PE|RSE|CPE)(_1)?",
    Kind.SRL: r"SRLC?(16|32)E?",
    Kind.LUT_RAM: r"RAM(32|64)M|RAM\d+X1[SD](_1)?",
    Kind.BLOCK_RAM: r"RAMB(8|16|18|36)\w*",
    Kind.WIRE: r"INV|BUF[GH]?|BUFGCE|BUFGCTRL|IBUFG?|OBUF",
    Kind.CLOCK_MANAGER: r"(MMCM|PLL|DCM)\w*",
    Kind.LATCH: r"LD[CP]*E?|\$_?(?i:dlatch).*",
    Kind.DSP: r"DSP48\w*|MULT18X18\w*",
}
IN_A_LUT = (Kind.LUT, Kind.SRL, Kind.LUT_RAM)
CLOCKED = (Kind.FLIP_FLOP, Kind.SRL, Kind.LUT_RAM, Kind.BLOCK_RAM)


@cache
def _kind_of(cell_type: str) -> Kind:
    return next((k for k, pattern in _PATTERNS.items() if re.fullmatch(pattern, cell_type)), Kind.UNKNOWN)


def kind(cell: Cell) -> Kind:
    return _kind_of(cell.type)


def passed_on(wire: Cell) -> Bit:
    """What an inverter or a buffer takes in. Of a BUFGCTRL's two clocks, only the first is modelled."""
    return wire.inputs["I0" if wire.type == "BUFGCTRL" else "I"][0]


def is_clock_pin(pin: str) -> bool:
    return pin in ("C", "WCLK") or pin.startswith("CLK")


def is_inferred(cell: Cell) -> bool:
    """Whether a RAM was made from an array. Yosys numbers the pieces of one, as in `words.0.3`."""
    return re.search(r"\.\d+\.\d+$", cell.name) is not None


def single_port_bits(cell: Cell, read: Container[int]) -> int:
    """The bits in use of a RAM32M that stands for a single-port array, or else 0. `read` has the nets in use.

    Yosys packs two such bits into a LUT. Vivado gives each a LUT of its own.
    """
    if cell.type != "RAM32M" or not is_inferred(cell):
        return 0
    used = {port: sum(bit in read for bit in cell.outputs.get(f"DO{port}", ())) for port in "ABCD"}
    one_port = all(cell.inputs[f"ADDR{port}"] == cell.inputs["ADDRD"] for port in used if used[port])
    return sum(used.values()) if one_port else 0


def luts(cell: Cell, lut_inputs: int) -> int:
    """The LUTs that the cell itself occupies."""
    if kind(cell) is not Kind.LUT_RAM:
        return int(kind(cell) in IN_A_LUT)
    if shape := re.match(r"RAM(\d+)X1([SD])", cell.type):
        return max(1, int(shape[1]) >> lut_inputs) * (2 if shape[2] == "D" else 1)
    return 4


def bram36(cell: Cell) -> float:
    """Block RAM in units of 36 Kib."""
    size = re.match(r"RAMB(\d+)", cell.type)
    return {"8": 0.25, "16": 0.5, "18": 0.5, "36": 1}[size[1]] if size else 0
