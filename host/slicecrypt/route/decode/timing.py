"""Setup and hold of a finished route, with the skew of its clock tree.

A path between two clocks must settle within one period of the clock that ends it, and has no hold check:
that is what a crossing with a handshake needs. Paths from and to the package's pins are not timed.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from slicecrypt.route.decode.clocks import Branch
from slicecrypt.route.decode.fabric import Element, Signal
from slicecrypt.route.decode.graph import Check, Graph, Link
from slicecrypt.route.die.corners import Corner
from slicecrypt.support.errors import ToolError
from slicecrypt.synth.figures import Step

#: The name to show for what is placed at a site and a bel, such as ("SLICE_X4Y60", "A5FF").
Labels = Mapping[tuple[str, str], str]


@dataclass(frozen=True)
class Path:
    ns: float  #: for setup, the least period with no jitter; for hold, the slack
    steps: tuple[Step, ...]


class _Arrival(NamedTuple):
    ns: float
    link: Link | None  #: by which it entered the signal's element, unless it starts there


class _End(NamedTuple):
    ns: float  #: as `Path.ns`
    link: Link
    check: Check
    launch: Branch


def setup_paths(graph: Graph, labels: Labels, count: int = 1) -> dict[str, list[Path]]:
    """The worst paths that end in each clock, by the site of its buffer. No two have the same end."""
    times = _Times(graph, labels, Corner.SLOW_LATE)
    worst: dict[str, dict[int, _End]] = {}
    for end in sorted(times.ends(), key=lambda end: -end.ns):
        kept = worst.setdefault(end.check.tap.branch.clock, {})
        if len(kept) < count:
            kept.setdefault(id(end.link), end)
    return {clock: [times.path(end) for end in ends.values()] for clock, ends in worst.items()}


def hold_path(graph: Graph, labels: Labels) -> Path | None:
    """The one with the least slack, at the fast or the slow corner."""
    paths = []
    for corner in (Corner.FAST_EARLY, Corner.SLOW_EARLY):
        times = _Times(graph, labels, corner)
        if end := min(times.ends(), key=lambda end: end.ns, default=None):
            paths.append(times.path(end))
    return min(paths, key=lambda path: path.ns, default=None)


class _Times:
    """Each signal's latest or earliest time at one corner, for each branch that launches a path to it."""

    def __init__(self, graph: Graph, labels: Labels, corner: Corner) -> None:
        self._graph, self._labels, self._corner = graph, labels, corner
        self._is_setup = corner == Corner.SLOW_LATE
        self._arrivals: dict[Signal, dict[Branch, _Arrival]] = {signal: {} for signal in graph.links}
        for signal, (tap, delay) in graph.starts.items():
            self._arrivals[signal][tap.branch] = _Arrival(tap.delay[corner] + delay[corner], None)
        for signal, links in graph.links.items():
            if signal.site.startswith("BUFG"):
                raise ToolError(f"the route takes a signal through {signal.site}, where it can't be timed")
            for link in links:
                self._pass_on(link)

    def _net_ns(self, link: Link) -> float:
        return self._graph.fabric.delay(link.way)[self._corner]

    def _pass_on(self, link: Link) -> None:
        for output, delay in link.through:
            step, known = self._net_ns(link) + delay[self._corner], self._arrivals[output]
            for branch, arrival in self._arrivals[link.source].items():
                ns = arrival.ns + step
                if branch not in known or (ns > known[branch].ns) == self._is_setup:
                    known[branch] = _Arrival(ns, link)

    def _check_ns(self, check: Check) -> float:
        return check.setup if self._is_setup else -check.hold[self._corner == Corner.SLOW_EARLY]

    def ends(self) -> Iterator[_End]:
        corner = self._corner
        for signal, links in self._graph.links.items():
            for link in links:
                if not (check := link.check):
                    continue
                capture, ns = check.tap, self._net_ns(link) + self._check_ns(check)
                for launch, arrival in self._arrivals[signal].items():
                    credit = launch.credit(capture.branch)
                    if self._is_setup:
                        edge = capture.delay.slow_early + credit.slow_early
                    elif launch.clock == capture.branch.clock:
                        edge = capture.delay[corner + 1] - credit[corner]
                    else:
                        continue
                    yield _End(arrival.ns + ns - edge, link, check, launch)

    def path(self, end: _End) -> Path:
        """Its times count from the launching clock edge at the first cell."""
        links = [end.link]
        while before := self._arrivals[links[0].source][end.launch].link:
            links.insert(0, before)
        signal = links[0].source
        now = self._graph.starts[signal].delay[self._corner]
        first = self._graph.fabric.elements[signal.site, signal.element]
        steps = [Step(_shown_type(first), self._name(first), 0, 0, round(now, 3), round(now, 3))]
        for link, after in zip(links, [*links[1:], None], strict=True):
            kind, net_ns = _shown_type(link.element), self._net_ns(link)
            if after:
                cell_ns = dict(link.through)[after.source][self._corner]
            else:
                kind, cell_ns = f"{kind}.{link.pin}", self._check_ns(end.check)
            now += net_ns + cell_ns
            times = (round(ns, 3) for ns in (net_ns, cell_ns, now))
            steps.append(Step(kind, self._name(link.element), len(self._graph.links[link.source]), *times))
        steps.append(Step("clock skew", "", 0, 0, round(end.ns - now, 3), round(end.ns, 3)))
        return Path(end.ns, tuple(steps))

    def _name(self, element: Element) -> str:
        return self._labels.get((element.site, element.bel), "")


def _shown_type(element: Element) -> str:
    if element.kind == "LUT":
        return f"LUT{len(element.inputs)}"
    return f"MUX{element.bel[:2]}" if element.kind == "MUX" else element.kind
