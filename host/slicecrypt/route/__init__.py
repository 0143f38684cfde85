"""Slices and clock from a real route on an Artix-7, with the open tools. docs/routing.md has the method."""

import json
import math
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path

from slicecrypt.route.decode import timing
from slicecrypt.route.decode.fabric import Fabric
from slicecrypt.route.die import xray
from slicecrypt.route.flow import nextpnr, prepare, toolchain
from slicecrypt.route.flow.toolchain import Toolchain
from slicecrypt.rtl.design import Design
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import InputError, UnsupportedError
from slicecrypt.synth import Figures, Step, artix7, synthesize
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Netlist
from slicecrypt.synth.xilinx import SLICES_PER_BRAM36

__all__ = ["DEFAULT_SEEDS", "PART", "SOURCE", "TooLarge", "figures", "job", "route"]

PART = "xc7a35tcsg324-1"
SOURCE = "routed"
DEFAULT_SEEDS = 1
#: What an XC7A35T offers. The router's die is the XC7A50T's, which has more.
CAPACITY = {"slices": 5200, "LUTs": 20800, "flip-flops": 41600, "RAMB36": 50}
_AREA_SHARE = 1.0


class TooLarge(UnsupportedError):
    """The design does not fit the part."""


@dataclass(frozen=True)
class Outcome:
    """What one route comes to."""

    slices: int  #: those that hold any part of the design; the ports' flip-flops are no part of it
    period_ns: float  #: before the part's limits
    path: tuple[Step, ...]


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
    found = figures(mapped, task, tools, [nextpnr.route(task, tools, seed) for seed in range(1, seeds + 1)])
    _require_room(design, {"slices": found.slices})
    return found


def job(mapped: Figures, part: str = PART, constraints: str = "") -> nextpnr.Job:
    """For a design as `synthesize` mapped it. With `constraints`, its ports are the package's pins."""
    assert mapped.netlist
    netlist = Netlist.read(mapped.netlist)
    names = Names(netlist, mapped.netlist.parent)
    design, labels = prepare.for_router(mapped.netlist, names, pins=bool(constraints))
    limit_mhz = artix7.limit_mhz(netlist)
    return nextpnr.Job(design, labels, part, limit_mhz, round(1000 / limit_mhz, 3), _AREA_SHARE, constraints)


def figures(mapped: Figures, task: nextpnr.Job, tools: Toolchain, routes: Sequence[nextpnr.Route]) -> Figures:
    """Those of the route with the median MHz per slice."""
    outcomes = [outcome(routed, tools.database, task) for routed in routes]

    def fmax(found: Outcome) -> float:
        return math.floor(10 * min(1000 / found.period_ns, task.limit_mhz) + 1e-6) / 10

    median = sorted(outcomes, key=lambda found: fmax(found) / max(1, found.slices))[(len(routes) - 1) // 2]
    return replace(
        mapped,
        source=SOURCE,
        slices=median.slices,
        slices_with_bram=median.slices + round(SLICES_PER_BRAM36 * mapped.bram36),
        fmax_mhz=fmax(median),
        period_ns=median.period_ns,
        path=median.path,
        tools=mapped.tools | tools.versions() | {"slicecrypt-route": nextpnr.REVISION},
        seeds=tuple((found.slices, fmax(found)) for found in outcomes),
    )


def _require_room(design: Design, needs: dict[str, float]) -> None:
    for resource, count in needs.items():
        if count > CAPACITY[resource]:
            raise TooLarge(
                f"{design.top} does not fit an XC7A35T: it needs {count:g} {resource} of {CAPACITY[resource]}"
            )


def outcome(routed: nextpnr.Route, database: Path, task: nextpnr.Job) -> Outcome:
    """Times a route from its FASM."""
    labels = task.labels

    def build(folder: Path) -> None:
        fabric, places = Fabric(xray.die(database, task.part), routed.features()), routed.places()
        shown = {
            place: labels.get(name) or labels.get(name.partition("/")[0], "")
            for place, name in places.items()
        }
        worst = timing.worst_path(fabric, shown)
        own = [
            place
            for place in (*places, *fabric.elements)
            if not places.get(place, "").startswith(prepare.PORT_REGISTER)
        ]
        slices = len({site for site, _ in own if site.startswith("SLICE")})
        found = Outcome(slices, round(worst.delay_ns + artix7.CLOCK_UNCERTAINTY, 3), worst.steps)
        (folder / "outcome.json").write_text(json.dumps(asdict(found)), encoding="utf-8")

    key = digest(routed.folder.name, json.dumps(labels), _method())
    saved = json.loads((cached("route-timing", key, build) / "outcome.json").read_bytes())
    return Outcome(saved["slices"], saved["period_ns"], tuple(Step(**step) for step in saved["path"]))


@cache
def _method() -> str:
    """A hash of the timing code, so that no cached figure outlives it."""
    here = Path(__file__)
    sources = [here, *here.parent.glob("die/*.py"), *here.parent.glob("decode/*.py")]
    return digest(*(path.read_bytes() for path in sorted(sources)))
