"""The parts of a FuseSoC core file that describe a board, for fusesoc.core and for each exported project."""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from slicecrypt.fpga.boards import BoardType
from slicecrypt.support.paths import HW

_ISE_FAMILIES = {"xc6s": "spartan6", "xc3s": "spartan3e"}
_LINE = 110


def script(tool: str, name: str) -> Path:
    return HW / "boards" / tool / name


def copied(path: str) -> dict[str, Any]:
    """A file that goes to the top of the project's folder."""
    return {path: {"file_type": "user", "copyto": path.rpartition("/")[2]}}


def constraints(board: BoardType, path: str) -> dict[str, Any]:
    return {path: {"file_type": "xdc" if board.tool == "vivado" else "UCF"}}


def flow_files(tool: str, folder: str) -> list[dict[str, Any]]:
    """The scripts that set the tool's options and keep a failed timing from giving a bitstream."""
    check = f"{folder}/check_timing.tcl"
    return [
        {f"{folder}/options.tcl": {"file_type": "tclSource"}},
        {check: {"file_type": "user"}} if tool == "vivado" else copied(check),
    ]


def target(board: BoardType, top: str, filesets: Iterable[str]) -> dict[str, Any]:
    common = {"description": board.title, "filesets": list(filesets), "toplevel": top}
    if board.tool == "vivado":
        return common | {"flow": "vivado", "flow_options": {"part": board.part}}
    device, package, speed = board.part.split("-")
    part = {"family": _ISE_FAMILIES[board.family], "device": device, "package": package, "speed": f"-{speed}"}
    return common | {"default_tool": "ise", "tools": {"ise": part}}


def _lines(mapping: Mapping[str, Any], indent: str) -> Iterator[str]:
    for key, value in mapping.items():
        line = f"{indent}{key}: {json.dumps(value)}"
        if isinstance(value, dict) and (len(line) > _LINE or not indent):
            yield f"{indent}{key}:" if indent else f"\n{key}:"
            yield from _lines(value, indent + "  ")
        elif isinstance(value, list) and len(line) > _LINE:
            yield f"{indent}{key}:"
            yield from (f"{indent}  - {json.dumps(item)}" for item in value)
        else:
            yield line


def text(core: Mapping[str, Any], comment: str = "") -> str:
    """YAML, with every value quoted as JSON so that none is taken for syntax."""
    return f"CAPI=2:\n{comment}" + "".join(f"{line}\n" for line in _lines(core, ""))
