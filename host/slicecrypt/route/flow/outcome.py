"""What one route comes to: its slices, the least period of each clock, and its hold slack."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from slicecrypt.route.decode import timing
from slicecrypt.route.decode.fabric import Fabric
from slicecrypt.route.decode.fasm import Features
from slicecrypt.route.decode.graph import Graph
from slicecrypt.route.die import xray
from slicecrypt.route.flow.nextpnr import CLOCK_BUFFER, Job, Route
from slicecrypt.route.place.problem import PORT_REGISTER
from slicecrypt.support.cache import cached, digest

_PATHS = 20


@dataclass(frozen=True)
class Outcome:
    slices: int  #: those that hold any part of the design; the ports' flip-flops are no part of it
    setup: dict[str, list[timing.Path]]  #: the worst paths into each clock, by the name of its buffer
    hold: timing.Path | None
    uncertainty_ns: float

    def period_ns(self, clock: str | None = None) -> float:
        """Of one clock, or of the slowest. It is before the part's limits."""
        worst = (paths[0].ns for name, paths in self.setup.items() if clock in (None, name))
        return round(max(worst, default=0) + self.uncertainty_ns, 3)

    @property
    def meets_hold(self) -> bool:
        return self.hold is None or self.hold.ns >= 0


def of_route(routed: Route, job: Job, database: Path) -> Outcome:
    def build(folder: Path) -> None:
        found = of_features(routed.features(), routed.places(), job, xray.die(database, job.part))
        (folder / "outcome.json").write_bytes(msgspec.json.encode(found))

    folder = cached("route-timing", digest(routed.folder.name, json.dumps(job.labels)), build)
    return msgspec.json.decode((folder / "outcome.json").read_bytes(), type=Outcome)


def of_features(
    features: Features, places: Mapping[tuple[str, str], str], job: Job, die: xray.Die
) -> Outcome:
    """`places` is as `Route.places` gives it."""
    graph = Graph(die, Fabric(die, features))
    labels = {
        place: job.labels.get(name) or job.labels.get(name.partition("/")[0], "")
        for place, name in places.items()
    }
    own = (
        place
        for place in (*places, *graph.fabric.elements)
        if not places.get(place, "").startswith(PORT_REGISTER)
    )
    slices = {site for site, _ in own if site.startswith("SLICE")}
    setup = {
        places.get((site, CLOCK_BUFFER), site): paths
        for site, paths in timing.setup_paths(graph, labels, _PATHS).items()
    }
    return Outcome(len(slices), setup, timing.hold_path(graph, labels), job.aim.uncertainty_ns)
