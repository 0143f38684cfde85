"""The standard-cell libraries of `--family asic`: those from the papers' area tables, or a user's own."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from slicecrypt.support.errors import unknown_name
from slicecrypt.support.textfile import MIB, read_text
from slicecrypt.synth.liberty import Library, parse

LIBERTY_LIMIT = 256 * MIB
DEFAULT = "st65"

#: Neither source gives these, in gate equivalents. Each gate's dual is taken to be of the same size.
ASSUMED_INVERTER, ASSUMED_BUFFER = 0.75, 1.0

#: name: (source, areas in gate equivalents)
BUILT_IN: dict[str, tuple[str, Mapping[str, float]]] = {
    "st65": (
        "ST 65 nm, from Yu and Aagaard's Table 5",
        {"NAND": 1, "AND": 1.25, "MUX": 2, "XOR": 2, "DFF": 3.75, "DFFE": 5},
    ),
    "st90": (
        "ST 90 nm, from Yu and Aagaard's Table 5",
        {"NAND": 1, "AND": 1.25, "MUX": 2, "XOR": 1.75, "DFF": 3.25, "DFFE": 4.5},
    ),
    "tsmc180": (
        "TSMC 0.18 um, from Wang's Table 8.6",
        {"NAND": 1, "AND": 5 / 4, "MUX": 192 / 80, "XOR": 11 / 4, "DFF": 384 / 64},
    ),
}
#: Each again for a design whose enables gate the clock, as both papers' designs do.
BUILT_IN |= {
    f"{name}_gated": (f"{source}, with gated clocks", {"DFFE": areas["DFF"] + areas["MUX"], **areas})
    for name, (source, areas) in BUILT_IN.items()
}

_DUALS = {"NOR": "NAND", "OR": "AND", "XNOR": "XOR"}
_GATES = {
    "BUF": "A",
    "INV": "!A",
    "NAND": "!(A&B)",
    "NOR": "!(A|B)",
    "AND": "A&B",
    "OR": "A|B",
    "XOR": "(A&!B)|(!A&B)",
    "XNOR": "(A&B)|(!A&!B)",
    "MUX": "(A&!S)|(B&S)",
}
_FLIP_FLOPS = {"DFF": "D", "DFFE": "(D&E)|(IQ&!E)"}


def load(library: str | Path) -> Library:
    """A built-in library by name, or a Liberty file by its Path."""
    if isinstance(library, Path):
        return parse(read_text(library, LIBERTY_LIMIT, "Liberty file"), str(library))
    if library not in BUILT_IN:
        raise unknown_name("library", library, BUILT_IN)
    given = BUILT_IN[library][1]
    duals = {name: given[dual] for name, dual in _DUALS.items()}
    areas = {**given, **duals, "INV": ASSUMED_INVERTER, "BUF": ASSUMED_BUFFER}
    cells = "".join(_liberty_cell(name, area) for name, area in areas.items())
    return replace(parse(f"library ({library}) {{\n{cells}}}\n", library), gated=library.endswith("_gated"))


def _liberty_cell(name: str, area: float) -> str:
    lines = [f"area : {area};"]
    if name in _GATES:
        inputs, output, function = _GATES[name], "Y", _GATES[name]
    else:
        inputs, output, function = f"C {_FLIP_FLOPS[name]}", "Q", "IQ"
        lines.append(f'ff (IQ, IQN) {{ clocked_on : "C"; next_state : "{_FLIP_FLOPS[name]}"; }}')
    lines += [f"pin ({pin}) {{ direction : input; }}" for pin in sorted(set(re.findall(r"\b\w\b", inputs)))]
    lines.append(f'pin ({output}) {{ direction : output; function : "{function}"; }}')
    return f"  cell ({name}) {{\n" + "".join(f"    {line}\n" for line in lines) + "  }\n"
