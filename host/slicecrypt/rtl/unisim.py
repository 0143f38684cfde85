"""Xilinx's `unisim.vcomponents` for VHDL, declared from the primitives that Yosys knows."""

import json
import re
from pathlib import Path
from typing import Any

from slicecrypt.rtl import yosys
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest

_SCRIPT = ("read_verilog -lib +/xilinx/cells_sim.v", "blackbox =*", "write_json cells.json")


def package(sources: str) -> str:
    """The package, with each primitive that `sources` name."""

    def build(folder: Path) -> None:
        yosys.run(folder, _SCRIPT)

    folder = cached("primitives", digest(tools.version("yosys"), *_SCRIPT), build)
    cells = json.loads((folder / "cells.json").read_bytes())["modules"]
    words = set(re.findall(r"\w+", sources.upper()))
    components = "".join(_component(name, cell) for name, cell in cells.items() if name in words)
    return f"library ieee;\nuse ieee.std_logic_1164.all;\npackage vcomponents is\n{components}end package;\n"


def _component(name: str, cell: dict[str, Any]) -> str:
    generics = [_generic(*item) for item in cell.get("parameter_default_values", {}).items()]
    # For ports that are mapped by position: outputs come first, and then each kind goes by name.
    ports = sorted(cell["ports"].items(), key=lambda item: (item[1]["direction"] != "output", item[0]))
    generic = f"generic ({'; '.join(generics)}); " if generics else ""
    return f"component {name} {generic}port ({'; '.join(_port(*item) for item in ports)}); end component;\n"


def _generic(name: str, default: str) -> str:
    if not re.fullmatch("[01xz]+", default):
        return f'{name} : string := "{default.strip()}"'
    bits = re.sub("[xz]", "0", default)
    if len(bits) == 1:
        return f"{name} : bit := '{bits}'"
    if len(bits) == 32 and not name.startswith(("INIT", "SRVAL")):
        return f"{name} : integer := {int.from_bytes(int(bits, 2).to_bytes(4), signed=True)}"
    return f'{name} : bit_vector := "{bits}"'


def _port(name: str, port: dict[str, Any]) -> str:
    width = len(port["bits"])
    kind = "std_ulogic" if width == 1 else f"std_logic_vector({width - 1} downto 0)"
    return f"{name} : {port['direction'].removesuffix('put')} {kind}"
