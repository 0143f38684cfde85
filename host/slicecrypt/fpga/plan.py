"""Before a build: whether the core fits the part, and which clock suits it."""

import math
from dataclasses import dataclass, replace

from slicecrypt.compare.results import Area, Results
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.clocking import RANGES, Clocking, solve
from slicecrypt.rtl import shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support import tools
from slicecrypt.support.errors import UnsupportedError
from slicecrypt.support.paths import ROOT
from slicecrypt.synth import Figures, synthesize
from slicecrypt.synth.artix7 import CAP_MHZ, CAP_WITH_BLOCK_RAM_MHZ

#: The default clock as a share of the Artix-7 estimate, and its most in MHz. The older Spartans have no
#: clock model of their own, so theirs are cautious.
DEFAULT_CLOCKS = {"xc7": (0.75, 200), "xc6s": (0.45, 100), "xc3s": (0.25, 50)}
YOSYS_LUTS_PER_VENDOR_LUT = 1.2
PUBLISHED = ROOT / "docs" / "results.json"

_UNKNOWN_MHZ = 50  #: stands for the estimate of a core that has none
_SHELL_MHZ = 140  #: the most that is expected of the shell, where only the core has an estimate
_REACH = (
    1.25  #: Vivado stops trying once timing is met, so the core alone is asked for more than its estimate
)


@dataclass(frozen=True)
class Plan:
    board: BoardType
    core: Core
    clocking: Clocking
    core_period_ns: float  #: asked of the core alone, out of context
    notes: tuple[str, ...] = ()


def default_mhz(board: BoardType, estimate_mhz: float) -> int:
    share, most = DEFAULT_CLOCKS[board.family]
    mhz = min(share * estimate_mhz, most)
    return max(RANGES[board.family][0], math.floor(mhz / 5) * 5 if mhz >= 25 else math.floor(mhz))


def check_fit(board: BoardType, what: str, area: Area | Figures) -> list[str]:
    """Refuses what can't fit, and gives a note on what may not."""
    for name, count, room, allowance in (
        ("LUTs", area.luts, board.luts, YOSYS_LUTS_PER_VENDOR_LUT),
        ("flip-flops", area.ffs, board.ffs, 1),
        ("RAMB36", area.bram36, board.bram36, 1),
    ):
        if count > room * allowance:
            raise UnsupportedError(
                f"{what} does not fit {board.name}: by Yosys it needs {count:,g} {name} or more, and "
                f"{board.part} has {room:,g}; choose a smaller core or a larger board, or try --no-fit-check"
            )
    if area.luts > 0.8 * board.luts:
        return [f"{what} may not fit: by Yosys it takes {area.luts:,} of the {board.luts:,} LUTs"]
    return []


def _at_least(board: BoardType, artix: Figures) -> Figures:
    """A floor from the Artix-7 netlist, as Yosys takes many minutes over a large core on Spartan-3E."""
    wide = artix.cells.get("LUT5", 0) + artix.cells.get("LUT6", 0)  # each is two LUT4s or more
    return replace(artix, luts=artix.luts + wide) if board.family == "xc3s" else artix


def _published(core: Core) -> Area | None:
    rows = Results.read(PUBLISHED).cores if core.builtin and PUBLISHED.is_file() else ()
    return next((row.area for row in rows if row.name == core.name), None)


def plan(board: BoardType, core: Core, mhz: float | None = None, *, fit_check: bool = True) -> Plan:
    """`mhz` is the most that the clock may be. By default it follows from the estimate."""
    shell.require_aes(core)
    clocking = None if mhz is None else solve(board, mhz)
    notes: list[str] = []
    alone: Area | Figures | None
    if tools.find("yosys"):
        alone = synthesize(core.design)
        # One board stands for all of a family, so that the cache serves them.
        whole = shell.board_design(core, "estimate", 100_000_000)
        if fit_check:
            check_fit(board, core.name, _at_least(board, alone))
            notes += check_fit(board, f"{core.name} with its shell", synthesize(whole, board.family))
        estimate = min(figures.fmax_mhz or CAP_MHZ for figures in (alone, synthesize(whole)))
    elif alone := _published(core):
        notes += check_fit(board, core.name, alone) if fit_check else []
        notes.append("Yosys was not found: the fit and the clock go by the core's published Artix-7 estimate")
        estimate = min(alone.fmax_mhz or CAP_MHZ, _SHELL_MHZ)
    else:
        notes.append("Yosys was not found: the fit was not checked, and there is no estimate of the clock")
        estimate = _UNKNOWN_MHZ

    clocking = clocking or solve(board, default_mhz(board, estimate))
    if mhz is not None and not math.isclose(clocking.hz, mhz * 1e6, rel_tol=1e-4):
        notes.append(f"{board.name} can't make {mhz:g} MHz; the nearest below is {clocking.hz / 1e6:g} MHz")
    if mhz is not None and alone and board.family == "xc7" and clocking.hz > estimate * 1e6:
        notes.append(f"the clock is above the estimate of {estimate:.0f} MHz, so timing may fail")
    cap = CAP_WITH_BLOCK_RAM_MHZ if alone is None or alone.bram36 else CAP_MHZ
    asked = min(cap, _REACH * ((alone and alone.fmax_mhz) or 200))
    return Plan(board, core, clocking, math.ceil(1e6 / asked) / 1000, tuple(notes))
