"""The files with which a vendor's tool places and routes each core of a project alone."""

import math
from collections.abc import Sequence

from slicecrypt.fpga import capi, tops
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.fpga.plan import CAUTIOUS_CLOCKS, Plan, core_figures
from slicecrypt.synth import Figures
from slicecrypt.synth.artix7 import CAP_MHZ, CAP_WITH_BLOCK_RAM_MHZ

_UNKNOWN_MHZ = 200
#: ISE gets one run, and stops trying once timing is met. So it is asked for this much more than a board is.
_ISE_REACH = 1.75


def _period(mhz: float) -> str:
    return f"{math.ceil(1e6 / mhz) / 1000:.3f}"


def _vivado(top: str, mhz: float, known: Figures | None) -> tuple[list[str], dict[str, str]]:
    cap = CAP_WITH_BLOCK_RAM_MHZ if known is None or known.bram36 else CAP_MHZ
    period = _period(min(mhz, cap))
    clock = f"create_clock -name clk -period {period} [get_ports clk]\n"
    clock += "set_property HD.CLK_SRC BUFGCTRL_X0Y0 [get_ports clk]\n"
    return [str(known.slices if known else 0), period, _period(cap)], {f"{top}.xdc": clock}


def _ise(top: str, mhz: float) -> tuple[list[str], dict[str, str]]:
    clock = f'NET "clk" TNM_NET = "clk";\nTIMESPEC "TS_clk" = PERIOD "clk" {_period(mhz)} ns HIGH 50%;\n'
    return [tops.bare_name(top)], {f"{top}.ucf": clock}


def files(plan: Plan, manifest: Manifest, folder: str, sources: Sequence[str]) -> dict[str, str]:
    """What core.tcl reads, by name. The project has its `sources` in `folder`."""
    board, texts, rows = plan.board, {}, []
    for core in plan.cores:
        top, known = manifest.core_top(core.name), core_figures(core)
        mhz = (known and known.fmax_mhz) or _UNKNOWN_MHZ
        if board.tool == "vivado":
            settings, constraints = _vivado(top, mhz, known)
            texts[f"{top}.v"] = tops.core_top(top, core)
        else:
            settings, constraints = _ise(top, _ISE_REACH * CAUTIOUS_CLOCKS[board.family][0] * mhz)
            texts[f"{top}.v"] = tops.core_top(top, core, buffered=True) + tops.bare_top(top, core)
        texts |= constraints
        rows.append(" ".join([top, *(path.name for path in manifest.core_reports(core.name)), *settings]))

    part = board.part if board.tool == "vivado" else " ".join(map(" ".join, capi.ise_part(board).items()))
    # The board's own files have no place in this run.
    inner = (name for name in sources if name not in {path.name for path in tops.FILES})
    lists = {"sources": [f"{folder}/{name}" for name in inner], "cores": rows}
    lines = [f"set part {{{part}}}", f"set folder {folder}"]
    for name, items in lists.items():
        lines += [f"set {name} {{", *(f"    {item}" for item in items), "}"]
    return texts | {"core_settings.tcl": "\n".join((*lines, ""))}
