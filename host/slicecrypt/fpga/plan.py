"""Before a build: its cores, whether they fit the part, and which clock suits them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from slicecrypt.device.modes import ALL_MODES, mode_mask
from slicecrypt.fpga import fit, pins
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.clocking import RANGES, Clocking, solve
from slicecrypt.fpga.manifest import DEFAULT_MODES
from slicecrypt.route.published import Lookup
from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, UnsupportedError
from slicecrypt.synth import Figures, synthesize

#: One core of each style. A part that is too small for both gets the first.
DEFAULT_CORES = ("ttable32", "tower128")
#: The default clock on 7-series, as a share of the slowest engine's saved clock.
ENGINE_SHARE = 0.85
#: The clock where that share is no guide or there is no second try: as a share of the slowest core's saved
#: Artix-7 clock, and its most in MHz. The older Spartans have no clock model of their own.
CAUTIOUS_CLOCKS = {"xc7": (0.7, 125), "xc6s": (0.45, 75), "xc3s": (0.25, 40)}
_UNKNOWN_MHZ = 50  #: stands for the clock of a core that has no saved one
_SHELL_ALLOWANCE = 2  #: a board with the default cores takes up to so many times the cores' own LUTs


@dataclass(frozen=True)
class Plan:
    board: BoardType
    cores: tuple[Core, ...]
    clocking: Clocking
    modes: tuple[str, ...] = DEFAULT_MODES
    open_tools: bool = False  #: openXC7 builds it, and not the vendor's tool
    clock_is_fixed: bool = False  #: the user asked for it, so a build that misses it fails
    notes: tuple[str, ...] = ()

    @property
    def names(self) -> str:
        return ",".join(core.name for core in self.cores)

    def at(self, mhz: float) -> "Plan":
        return replace(self, clocking=solve(self.board, mhz))


def saved_core(core: Core) -> Figures | None:
    """Its route or estimate, if that is saved for its sources."""
    entry = Lookup().entry(core.design)
    return (entry.routed or entry.estimate) if entry else None


def saved_engine_mhz(core: Core, modes: Iterable[str]) -> float | None:
    """The slowest of the core's saved clocks with an engine for one of these modes."""
    lookup = Lookup()
    found = (lookup.known_engine(core, mode) for mode in modes)
    return min((figures.fmax_mhz for figures in found if figures and figures.fmax_mhz), default=None)


def core_figures(core: Core) -> Figures | None:
    """The saved ones, else those of Yosys if it is there."""
    return saved_core(core) or (synthesize(core.design) if tools.find("yosys") else None)


def find_cores(board: BoardType, names: str | None, core_files: Iterable[Path | str] = ()) -> list[Core]:
    """Those in a list such as "A,B", or the default ones."""
    if names is not None:
        core_files = list(core_files)
        return [catalogue.find(name.strip(), core_files) for name in names.split(",")]
    cores = [catalogue.find(name) for name in DEFAULT_CORES]
    alone = fit.at_least(board, filter(None, map(saved_core, cores)))
    return cores[:1] if fit.is_crowded(board, alone._replace(luts=_SHELL_ALLOWANCE * alone.luts)) else cores


def rounded_mhz(board: BoardType, mhz: float) -> int:
    return max(RANGES[board.family][0], math.floor(mhz / 5) * 5 if mhz >= 25 else math.floor(mhz))


def cautious_mhz(board: BoardType, core_mhz: float) -> int:
    share, most = CAUTIOUS_CLOCKS[board.family]
    return rounded_mhz(board, min(share * core_mhz, most))


def _default_mhz(board: BoardType, core: Core, modes: Sequence[str], exported: bool) -> int:
    alone, engine_mhz = saved_core(core), saved_engine_mhz(core, modes)
    cautious = cautious_mhz(board, (alone and alone.fmax_mhz) or _UNKNOWN_MHZ)
    if board.family != "xc7" or not engine_mhz:
        return cautious
    with_engine = rounded_mhz(board, ENGINE_SHARE * engine_mhz)
    return min(cautious, with_engine) if exported else with_engine


def _clock_notes(plan: Plan, mhz: float | None) -> Iterable[str]:
    board, hz = plan.board, plan.clocking.hz
    if mhz is not None and not math.isclose(hz, mhz * 1e6, rel_tol=1e-4):
        yield f"{board.name} can't make {mhz:g} MHz; the nearest below is {hz / 1e6:g} MHz"
    for core in plan.cores:
        alone, engine_mhz = saved_core(core), saved_engine_mhz(core, plan.modes)
        known = engine_mhz or (alone and alone.fmax_mhz)
        if mhz is None and not known:
            yield f"{core.name} has no saved figures, so the clock is a slow one: give --clock"
        if mhz is not None and known and board.family == "xc7" and hz > known * 1e6:
            what = "with its engine" if engine_mhz else "alone"
            yield f"the clock is above the {known:.0f} MHz of {core.name} {what}, so timing may fail"


def _modes(names: Iterable[str]) -> tuple[str, ...]:
    wanted = {name.strip().lower() for name in names} - {""}
    if not wanted or not wanted <= set(ALL_MODES):
        unknown = "".join(f"{name!r} is not a mode; " for name in sorted(wanted - set(ALL_MODES)))
        raise InputError(f"{unknown}a build takes one or more of {', '.join(ALL_MODES)}")
    return tuple(name for name in ALL_MODES if name in wanted)


def plan(
    board: BoardType,
    cores: Sequence[Core],
    mhz: float | None = None,
    *,
    modes: Iterable[str] = DEFAULT_MODES,
    open_tools: bool = False,
    exported: bool = False,
    fit_check: bool = True,
) -> Plan:
    """It runs no tool. `mhz` is the most that the engines' clock may be.

    By default that follows from the saved figures. An `exported` project can't try again at a lower clock,
    so it gets a cautious one.
    """
    shell.check_board_cores(cores)
    for core in cores:
        shell.require_aes(core)
    chosen = _modes(modes)
    if open_tools and board.family != "xc7":
        raise UnsupportedError(f"openxc7 builds for 7-series parts, and {board.name} has an {board.part}")
    pins.require_all(board)
    wanted = min(_default_mhz(board, core, chosen, exported) for core in cores) if mhz is None else mhz
    made = Plan(board, tuple(cores), solve(board, wanted), chosen, open_tools, mhz is not None)
    if fit_check:
        lookup = Lookup()
        known = (lookup.known_engine(core, chosen[-1]) or saved_core(core) for core in cores)
        fit.check(board, made.names, fit.at_least(board, filter(None, known)))
    return replace(made, notes=tuple(_clock_notes(made, mhz)))


def check_fit(plan: Plan) -> list[str]:
    """With Yosys, which is slow the first time. Gives notes."""
    if not tools.find("yosys"):
        known = all(map(saved_core, plan.cores))
        return [
            f"Yosys was not found: the fit was {'checked by the saved figures' if known else 'not checked'}"
        ]
    board = plan.board
    fit.check(board, plan.names, fit.at_least(board, filter(None, map(core_figures, plan.cores))))
    if plan.open_tools:  # they map the whole board anyway
        return []
    # One board stands for all of a family, so that the cache serves them.
    whole = shell.board_design(plan.cores, "estimate", 100_000_000, MODES=mode_mask(plan.modes))
    return fit.check(board, f"{plan.names} with its shell", synthesize(whole, board.family))
