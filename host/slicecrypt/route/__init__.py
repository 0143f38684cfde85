"""Slices and clock from a real route on an Artix-7, with the open tools. docs/routing.md has the method."""

import math
from collections.abc import Sequence
from dataclasses import replace

from slicecrypt.route.flow import nextpnr, outcome, prepare, toolchain
from slicecrypt.route.flow.method import revision
from slicecrypt.route.flow.outcome import Outcome
from slicecrypt.route.flow.toolchain import Toolchain
from slicecrypt.route.place.placer import Aim
from slicecrypt.rtl.design import Design
from slicecrypt.support.errors import CheckError, InputError, UnsupportedError
from slicecrypt.synth import Figures, artix7, synthesize
from slicecrypt.synth.mapping import MOSTLY_CONTROL
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Netlist
from slicecrypt.synth.xilinx import SLICES_PER_BRAM36

__all__ = ["DEFAULT_SEEDS", "PART", "SOURCE", "TooLarge", "figures", "job", "revision", "route"]

PART = "xc7a35tcsg324-1"
SOURCE = "routed"
DEFAULT_SEEDS = 1
_LARGE_LUTS = 6000
#: What an XC7A35T offers. The router's die is the XC7A50T's, which has more.
CAPACITY = {"slices": 5200, "LUTs": 20800, "flip-flops": 41600, "RAMB36": 50}


class TooLarge(UnsupportedError):
    """The design does not fit the part."""


def route(design: Design, seeds: int = DEFAULT_SEEDS) -> Figures:
    """Places and routes the design on an XC7A35T -1, once for each seed, with a flip-flop on every port.

    The figures are those of the route with the median MHz per slice. Routes are cached.
    """
    if seeds < 1:
        raise InputError("the number of seeds must be 1 or more")
    tools = toolchain.find()
    mapped = synthesize(design)
    _require_room(design, {"LUTs": mapped.luts, "flip-flops": mapped.ffs, "RAMB36": mapped.bram36})
    task = job(mapped)
    routes = (nextpnr.route(task, tools, seed) for seed in range(1, seeds + 1))
    found = figures(
        mapped, task, tools, [outcome.of_route(routed, task, tools.database) for routed in routes]
    )
    _require_room(design, {"slices": found.slices})
    return found


def job(mapped: Figures, part: str = PART, constraints: str = "") -> nextpnr.Job:
    """For a design as `synthesize` mapped it. With `constraints`, its ports are the package's pins."""
    assert mapped.netlist
    netlist = Netlist.read(mapped.netlist)
    names = Names(netlist, mapped.netlist.parent)
    design, labels = prepare.for_router(mapped.netlist, names, pins=bool(constraints))
    limit_mhz = artix7.limit_mhz(netlist)
    aim = Aim(round(1000 / limit_mhz, 3))
    if mapped.top in MOSTLY_CONTROL and mapped.luts < _LARGE_LUTS:
        aim = replace(aim, effort=40)  # control logic has no pattern, and anneals slowly
    return nextpnr.Job(design, labels, part, limit_mhz, aim, constraints)


def figures(mapped: Figures, task: nextpnr.Job, tools: Toolchain, outcomes: Sequence[Outcome]) -> Figures:
    """Those of the route with the median MHz per slice. A route that fails hold is a CheckError."""
    for found in outcomes:
        require_hold(found)

    def fmax(found: Outcome) -> float:
        return math.floor(10 * min(1000 / found.period_ns(), task.limit_mhz) + 1e-6) / 10

    median = sorted(outcomes, key=lambda found: fmax(found) / max(1, found.slices))[(len(outcomes) - 1) // 2]
    worst = max((paths[0] for paths in median.setup.values()), key=lambda path: path.ns, default=None)
    return replace(
        mapped,
        source=SOURCE,
        slices=median.slices,
        slices_with_bram=median.slices + round(SLICES_PER_BRAM36 * mapped.bram36),
        fmax_mhz=fmax(median),
        period_ns=median.period_ns(),
        path=worst.steps if worst else (),
        tools=mapped.tools | tools.versions() | {"slicecrypt-route": revision()},
        seeds=tuple((found.slices, fmax(found)) for found in outcomes),
    )


def require_hold(found: Outcome) -> None:
    if found.hold and not found.meets_hold:
        start, *_, end, _ = found.hold.steps
        raise CheckError(
            f"the route fails hold by {-found.hold.ns:.3f} ns, "
            f"from {start.name or start.cell} to {end.name or end.cell}"
        )


def _require_room(design: Design, needs: dict[str, float]) -> None:
    for resource, count in needs.items():
        if count > CAPACITY[resource]:
            raise TooLarge(
                f"{design.top} does not fit an XC7A35T: it needs {count:g} {resource} of {CAPACITY[resource]}"
            )
