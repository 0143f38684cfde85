"""fusesoc.core, and the table of boards in the docs."""

from pathlib import Path
from typing import Any

from slicecrypt.dev.gen import banner, with_section
from slicecrypt.fpga import boards, capi, clocking, tops
from slicecrypt.fpga.boards import BoardType
from slicecrypt.support.paths import HW, ROOT, RTL
from slicecrypt.support.version import __version__

#: The board targets hold the default core at a cautious clock. `slicecrypt build` takes any core.
TARGET_MHZ = {"xc7": 75, "xc6s": 50, "xc3s": 25}
#: FuseSoC sets `tool_vivado` for `--tool vivado`, but not for `flow: vivado`.
_XC7_FLAGS = (
    "slicecrypt_xc7 ? (SLICECRYPT_XC7=1)",
    "!slicecrypt_xc7 ? (!slicecrypt_generic ? (tool_vivado ? (SLICECRYPT_XC7=1)))",
)
_TWO_CLOCKS = "constraints/two_clocks/slicecrypt_two_clocks"
_BENCH = HW / "sim" / "slicecrypt_self_test.v"


def _name(path: Path) -> str:
    return path.relative_to(ROOT).as_posix()


def _board_target(board: BoardType) -> dict[str, Any]:
    settings = tops.parameters(board, clocking.solve(board, TARGET_MHZ[board.family])) | tops.defines(board)
    target = capi.target(board, tops.TOP, ["rtl", "board", board.name, board.tool])
    if board.tool == "vivado":
        del settings["BOARD"]  # a string does not reach Vivado reliably
    else:
        target["hooks"] = {"post_build": ["check_ise_timing"]}
    return target | {"parameters": [f"{name}={value}" for name, value in settings.items()]}


def _flow_files(tool: str) -> list[dict[str, Any]]:
    folder = _name(capi.script(tool, ""))
    return [*capi.clock_constraints(tool, folder), *capi.flow_files(tool, folder)]


def _core() -> dict[str, Any]:
    listed = boards.load().values()
    headers = [{_name(path): {"is_include_file": True}} for path in sorted(RTL.rglob("*.vh"))]
    first = next(iter(listed))
    numbers = [name for name in tops.parameters(first, clocking.solve(first, 50)) if name != "BOARD"]
    verilog = {"file_type": "verilogSource-2005"}
    return {
        "name": f"::slicecrypt:{__version__}",
        "description": "AES cores behind AXI4-Stream and AXI4-Lite",
        "license": "MIT",
        "filesets": {
            "rtl": verilog
            | {"files": [*headers, _name(HW / "waivers.v"), *sorted(map(_name, RTL.rglob("*.v")))]},
            "self_test": verilog | {"files": [_name(_BENCH)]},
            "board": verilog | {"files": list(map(_name, tops.FILES))},
            "two_clocks": {
                "files": [{f"{_TWO_CLOCKS}.{kind.lower()}": {"file_type": kind}} for kind in ("xdc", "UCF")]
            },
            **{tool: {"files": _flow_files(tool)} for tool in ("vivado", "ise")},
            **{b.name: {"files": [capi.constraints(b, _name(b.constraints))]} for b in listed},
        },
        "targets": {
            "default": {
                "filesets": ["rtl", "slicecrypt_two_clocks ? (two_clocks)"],
                "parameters": _XC7_FLAGS,
            },
            "lint": {
                "description": "Lint the peripheral with Verilator",
                "filesets": ["rtl"],
                "toplevel": "slicecrypt_axil",
                "flow": "lint",
                "flow_options": {"tool": "verilator", "verilator_options": ["-Wall"]},
                "parameters": ["CORE"],
            },
            "sim": {
                "description": "Run a NIST vector through the peripheral with Icarus",
                "filesets": ["rtl", "self_test"],
                "toplevel": _BENCH.stem,
                "flow": "sim",
                "flow_options": {"tool": "icarus"},
                "parameters": ["CORE"],
            },
            **{board.name: _board_target(board) for board in listed},
        },
        "parameters": {
            "CORE": {"datatype": "str", "paramtype": "vlogparam", "description": "see `slicecrypt cores`"},
            "BOARD": {"datatype": "str", "paramtype": "vlogparam"},
            **{name: {"datatype": "int", "paramtype": "vlogparam"} for name in numbers},
            "SLICECRYPT_XC3S": {"datatype": "int", "paramtype": "vlogdefine"},
            "SLICECRYPT_XC7": {"datatype": "int", "paramtype": "vlogdefine"},
        },
        "scripts": {"check_ise_timing": {"cmd": ["xtclsh", "check_timing.tcl"]}},
    }


def _table() -> str:
    rows = ["| `--board` | board | part | oscillator | LEDs | built by | flashed by |", "| --- " * 7 + "|"]
    for b in boards.load().values():
        tool, programmer = ("Vivado", "Vivado") if b.tool == "vivado" else ("ISE", "iMPACT")
        tool += " or openXC7" * b.part.startswith("xc7a")
        cells = (f"`{b.name}`", b.title, b.part, f"{b.oscillator_hz / 1e6:g} MHz", b.leds, tool)
        rows.append(
            f"| {' | '.join(map(str, cells))} | {'openFPGALoader or ' * bool(b.loader)}{programmer} |"
        )
    return "\n".join(rows)


def files() -> dict[Path, str]:
    page = ROOT / "docs" / "boards.md"
    return {
        ROOT / "fusesoc.core": capi.text(_core(), banner(__name__, "#")),
        page: with_section(page, "boards", _table()),
    }
