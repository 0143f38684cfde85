"""Before a build: whether the core fits the part, and which clock suits it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Protocol

from slicecrypt.device.modes import ALL_MODES, mode_mask
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.clocking import RANGES, Clocking, solve
from slicecrypt.fpga.manifest import DEFAULT_MODES
from slicecrypt.route import saved
from slicecrypt.rtl import shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, UnsupportedError
from slicecrypt.synth import Figures, synthesize
from slicecrypt.synth.artix7 import CAP_MHZ, CAP_WITH_BLOCK_RAM_MHZ

#: The default clock as a share of the core's saved Artix-7 clock, and its most in MHz, which the shell
#: sets. The older Spartans have no clock model of their own, so theirs are cautious.
DEFAULT_CLOCKS = {"xc7": (0.7, 125), "xc6s": (0.45, 75), "xc3s": (0.25, 40)}
YOSYS_LUTS_PER_VENDOR_LUT = 1.2
PUBLISHED = saved.PATH

_UNKNOWN_MHZ = 50  #: stands for the clock of a core that has no saved one
_REACH = 1.25  #: Vivado stops trying once timing is met, so the core alone is asked for this much more


class Counts(Protocol):
    @property
    def luts(self) -> int: ...
    @property
    def ffs(self) -> int: ...
    @property
    def bram36(self) -> float: ...


@dataclass(frozen=True)
class Plan:
    board: BoardType
    core: Core
    clocking: Clocking
    core_period_ns: float  #: asked of the core alone, out of context
    notes: tuple[str, ...] = ()
    modes: tuple[str, ...] = DEFAULT_MODES
    open_tools: bool = False  #: openXC7 builds it, and not the vendor's tool


def default_mhz(board: BoardType, estimate_mhz: float) -> int:
    share, most = DEFAULT_CLOCKS[board.family]
    mhz = min(share * estimate_mhz, most)
    return max(RANGES[board.family][0], math.floor(mhz / 5) * 5 if mhz >= 25 else math.floor(mhz))


def check_fit(board: BoardType, what: str, area: Counts) -> list[str]:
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


def _modes(names: Iterable[str]) -> tuple[str, ...]:
    wanted = {name.strip().lower() for name in names} - {""}
    if not wanted or not wanted <= set(ALL_MODES):
        unknown = "".join(f"{name!r} is not a mode; " for name in sorted(wanted - set(ALL_MODES)))
        raise InputError(f"{unknown}a build takes one or more of {', '.join(ALL_MODES)}")
    return tuple(name for name in ALL_MODES if name in wanted)


def plan(
    board: BoardType,
    core: Core,
    mhz: float | None = None,
    *,
    fit_check: bool = True,
    modes: Iterable[str] = DEFAULT_MODES,
    open_tools: bool = False,
) -> Plan:
    """`mhz` is the most that the clock may be. By default it follows from the core's saved figures."""
    shell.require_aes(core)
    chosen = _modes(modes)
    if open_tools and board.family != "xc7":
        raise UnsupportedError(f"openxc7 builds for 7-series parts, and {board.name} has an {board.part}")
    notes: list[str] = []
    entry = saved.read(PUBLISHED).get(core.name) if core.builtin else None
    known = entry and (entry.routed or entry.estimate).fmax_mhz
    clocking = solve(board, default_mhz(board, known or _UNKNOWN_MHZ) if mhz is None else mhz)
    if mhz is None and not known:
        notes.append(f"{core.name} has no saved figures, so the clock is a slow one: give --clock")
    if mhz is not None and not math.isclose(clocking.hz, mhz * 1e6, rel_tol=1e-4):
        notes.append(f"{board.name} can't make {mhz:g} MHz; the nearest below is {clocking.hz / 1e6:g} MHz")
    if mhz is not None and known and board.family == "xc7" and clocking.hz > known * 1e6:
        notes.append(f"the clock is above the {known:.0f} MHz of the core alone, so timing may fail")

    alone = synthesize(core.design) if tools.find("yosys") else entry.estimate if entry else None
    if fit_check and alone:
        notes += check_fit(board, core.name, _at_least(board, alone))
    if not tools.find("yosys"):
        notes.append(
            f"Yosys was not found: the fit was {'checked for the core alone' if alone else 'not checked'}"
        )
    elif fit_check and not open_tools:  # the open flow maps the whole board anyway
        # One board stands for all of a family, so that the cache serves them.
        whole = synthesize(
            shell.board_design(core, "estimate", 100_000_000, MODES=mode_mask(chosen)), board.family
        )
        notes += check_fit(board, f"{core.name} with its shell", whole)

    cap = CAP_WITH_BLOCK_RAM_MHZ if alone is None or alone.bram36 else CAP_MHZ
    asked = min(cap, _REACH * ((alone and alone.fmax_mhz) or 200))
    return Plan(board, core, clocking, math.ceil(1e6 / asked) / 1000, tuple(notes), chosen, open_tools)
