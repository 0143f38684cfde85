"""The parts of a FuseSoC core file that describe a board, for fusesoc.core and for each exported project."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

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
    options = {f"{folder}/options.tcl": {"file_type": "tclSource"}}
    return [options, {check: {"file_type": "user"}} if tool == "vivado" else copied(check)]


def clock_constraints(tool: str, folder: str) -> list[dict[str, Any]]:
    """For the paths between a board's clocks. They must follow the board's own, which name the oscillator."""
    return [{f"{folder}/clocks.xdc": {"file_type": "xdc"}}] if tool == "vivado" else []


def ise_part(board: BoardType) -> dict[str, str]:
    device, package, speed = board.part.split("-")
    return {"family": _ISE_FAMILIES[board.family], "device": device, "package": package, "speed": f"-{speed}"}


def target(board: BoardType, top: str, filesets: Iterable[str]) -> dict[str, Any]:
    common = {"description": board.title, "filesets": list(filesets), "toplevel": top}
    if board.tool == "vivado":
        return common | {"flow": "vivado", "flow_options": {"part": board.part}}
    return common | {"default_tool": "ise", "tools": {"ise": ise_part(board)}}


def text(core: Mapping[str, Any], comment: str = "") -> str:
    """A core file. Through JSON, nothing in it is shared, so the YAML has no anchors."""
    body = yaml.safe_dump(json.loads(json.dumps(core)), sort_keys=False, default_flow_style=None, width=_LINE)
    return f"CAPI=2:\n{comment}{body}"
