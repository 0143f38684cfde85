"""The longest path through a netlist, for any model of its cells and nets."""

from collections import defaultdict
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from slicecrypt.support.errors import UnsupportedError
from slicecrypt.synth.figures import Step
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Cell


class Arc(NamedTuple):
    """A way through a cell. With no `source` it starts at the clock. With no `cell` it is a port."""

    cell: Cell | None
    source: int | None
    cell_ns: float
    net_ns: float = 0
    fanout: int = 0
    pin: str = ""


@dataclass(frozen=True)
class WorstPath:
    delay_ns: float
    steps: tuple[Step, ...]


class Graph:
    def __init__(self, names: Names) -> None:
        self.into: dict[int, list[Arc]] = defaultdict(list)  #: by the net that they drive
        self.ends: list[Arc] = []  #: into registers and output ports
        self._names = names

    def ordered_nets(self) -> list[int]:
        """Each net after all that it depends on. Refuses a combinational loop."""
        sources = {net: [a.source for a in arcs if a.source in self.into] for net, arcs in self.into.items()}
        try:
            return [net for net in TopologicalSorter(sources).static_order() if net is not None]
        except CycleError as error:
            name = next(filter(None, map(self._names.net, error.args[1])), "unnamed logic")
            raise UnsupportedError(f"the design has a combinational loop through {name}") from None

    def worst_path(self) -> WorstPath:
        arrival: dict[int | None, float] = {None: 0}
        latest: dict[int, Arc] = {}

        def time(arc: Arc) -> float:
            return arrival[arc.source] + arc.net_ns + arc.cell_ns

        for net in self.ordered_nets():
            if live := [arc for arc in self.into[net] if arc.source in arrival]:
                latest[net] = max(live, key=time)
                arrival[net] = time(latest[net])
        end = max((arc for arc in self.ends if arc.source in arrival), key=time, default=None)
        if end is None:
            return WorstPath(0, ())

        def step(arc: Arc, kind: str, name: str) -> Step:
            return Step(
                kind, name, arc.fanout, *(round(ns, 3) for ns in (arc.net_ns, arc.cell_ns, time(arc)))
            )

        if end.cell:
            steps = [step(end, f"{end.cell.type}.{end.pin}", self._names.cell(end.cell))]
        else:
            steps = [step(end, "output", end.pin)]
        arc = end
        while (driven := arc.source) is not None:
            arc = latest[driven]
            if arc.cell:
                steps.append(step(arc, arc.cell.type, self._names.cell(arc.cell, driven)))
            else:
                steps.append(step(arc, "input", self._names.net(driven) or arc.pin))
        return WorstPath(time(end), tuple(reversed(steps)))
