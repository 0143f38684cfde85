"""Draws a finished route's signal wires again, by the part's true delays, and picks each LUT's pins.

nextpnr's router seeks short trees, not early arrivals, and often leads a critical net a nanosecond astray.
This pass works on its FASM. It changes the switch boxes, and LUTs' tables to match their pins. Clocks,
constants and all else stay as they are.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from slicecrypt.route.decode import fasm
from slicecrypt.route.decode.fabric import Element, Fabric
from slicecrypt.route.decode.graph import Graph, Link
from slicecrypt.route.decode.interconnect import Pin, Stage
from slicecrypt.route.die import delays
from slicecrypt.route.die.corners import NO_DELAY, OHM_FF, Delay
from slicecrypt.route.die.switchboxes import KINDS, SwitchBoxes
from slicecrypt.route.die.xray import Die, Wire
from slicecrypt.route.place import native
from slicecrypt.route.place.native import NEVER, NONE, Row
from slicecrypt.support.errors import ToolError

_switch_boxes = cache(SwitchBoxes)


class _Root(NamedTuple):
    """Where a net enters the switch boxes."""

    node: int
    ohms: float
    delay: Delay  #: to there, were no switch to load it


class _End(NamedTuple):
    """Where a net leaves the switch boxes."""

    node: int
    delay: Delay  #: from there to the pin


class _Sink(NamedTuple):
    root: _Root
    ends: tuple[_End, ...]  #: it may take any of them


def improve(text: str, die: Die, floor_ns: float, spare_ns: Mapping[str, float]) -> str | None:
    """New FASM for the same circuit, or None if no legal route that meets hold was found.

    Nothing is gained by paths under `floor_ns`. `spare_ns` is how much longer they may be into each clock,
    by the site of its buffer.
    """
    problem = _Problem(die, fasm.parse(text))
    if not problem.sinks:
        return text
    if not (answer := native.solve("rewire", problem.rows(floor_ns, spare_ns), problem.boxes.path)):
        return None
    chosen, *switches = answer
    lines = [
        line for line in text.splitlines() if line.split(" ")[0].partition("[")[0] not in problem.replaced
    ]
    for tile_number, switch in switches:
        tile = problem.boxes.tiles[tile_number]
        lines.append(".".join((tile, *problem.boxes.switches[problem.boxes.kind(tile)][switch])))
    return "\n".join((*lines, *problem.tables(chosen), ""))


class _Problem:
    def __init__(self, die: Die, features: fasm.Features) -> None:
        self.boxes, self._die = _switch_boxes(die), die
        self._fabric = Fabric(die, features)
        self._graph = Graph(die, self._fabric)
        self._interconnect = self._fabric.interconnect
        self._end = cache(self._find_end)
        self.sinks: dict[_Sink, int] = {}
        self.replaced: set[str] = set()  #: features
        self._held: set[int] = set()  # nodes of the nets that stay
        self._links: list[tuple[Link, int, Delay]] = []  # each with its sink, and its delay beside that
        #: For each LUT whose pins are free, by its feature's name: its two halves, and the sink of each pin.
        self._luts: dict[str, dict[str, Element]] = defaultdict(dict)
        self._lut_sinks: dict[str, dict[str, int]] = defaultdict(dict)

        leaves = self._take_up(features)
        for links in self._graph.links.values():
            for link in links:
                leaves.pop(self._add_link(link), None)
        for leaf, root in leaves.items():  # pins that are not timed, such as a pad's
            self.sinks[_Sink(root, (_End(leaf, NO_DELAY),))] = len(self.sinks)

    def _take_up(self, features: fasm.Features) -> dict[int, _Root]:
        """Sorts the closed switches into those that stay and those that go. Returns where the latter end."""
        driven: dict[int | None, _Root] = {}
        read = set()
        for tile in (tile for tile in features if self._die.tiles[tile].type in KINDS):
            for name in features[tile]:
                wire, before = ((tile, part) for part in name.split("."))
                node = self.boxes.node(wire)
                if root := self._root(wire):
                    self.replaced.add(f"{tile}.{name}")
                    driven[node] = root
                    read.add(self.boxes.node(before))
                elif node is not None:
                    self._held.add(node)
        return {node: root for node, root in driven.items() if node is not None and node not in read}

    def _in_boxes(self, stage: Stage) -> int | None:
        return next((node for wire in stage.wires if (node := self.boxes.node(wire)) is not None), None)

    def _root(self, wire: Wire) -> _Root | None:
        """Of the net on a wire, if a site's output drives it."""
        for stage in self._interconnect.trace(wire):
            if inside := [wire for wire in stage.wires if self._die.tiles[wire[0]].type in KINDS]:
                node = self.boxes.node(inside[0])
                if node is None or not inside[0][1].startswith("LOGIC_OUTS"):
                    break
                return _Root(node, stage.ohms, stage.arrival.plus(OHM_FF, -stage.ohms * stage.fed_ff))
        return None

    def _root_of_output(self, pin: Pin) -> _Root:
        _, name = self._interconnect.wire(pin)
        driven = next(wire for wire, read in self._die.type_of(pin.tile).at_rest.items() if read == name)
        root = self._root((pin.tile, driven))
        assert root
        return root

    def _find_end(self, pin: Pin) -> _End:
        stages = reversed(self._interconnect.trace(self._interconnect.wire(pin)))
        node, last = next((node, stage) for stage in stages if (node := self._in_boxes(stage)) is not None)
        return _End(node, self._interconnect.delay(pin).minus(last.arrival))

    def _add_link(self, link: Link) -> int:
        """Returns the node at which the old route left the switch boxes."""
        element, pin, inside = link.element, link.way.pin, link.way.inside
        root = pin and self._root(self._interconnect.wire(pin))
        if not (pin and root):
            if element.kind == "LUT":
                raise ToolError(
                    f"the route takes a signal through {link.source.site}, where it can't be timed"
                )
            self._links.append((link, NONE, self._fabric.delay(link.way)))
            return NONE
        start = self._interconnect.source(pin)
        if link.source.element[1:] == "6LUT" and isinstance(start, Pin) and start.name.endswith("MUX"):
            self.replaced.add(f"{_prefix(start)}.{start.name[0]}OUTMUX.O6")  # the LUT's own pin is faster
            root = self._root_of_output(start._replace(name=start.name[0]))
            inside = inside.minus(delays.TO_MUX_PIN["O6"])
        if element.kind == "LUT":
            sink = self._add_lut_pin(link, pin, root)
        else:
            sink = self.sinks.setdefault(_Sink(root, (self._end(pin),)), len(self.sinks))
        self._links.append((link, sink, inside.plus(root.delay)))
        return self._end(pin).node

    def _add_lut_pin(self, link: Link, pin: Pin, root: _Root) -> int:
        site, lane = link.element.site, link.element.bel[0]
        table = f"{_prefix(pin)}.{lane}LUT.INIT"
        self.replaced.add(table)
        for half in "56":
            if found := self._fabric.elements.get((site, f"{lane}{half}LUT")):
                self._luts[table][half] = found
        usable = "12345" if "5" in self._luts[table] else "123456"
        ends = tuple(self._end(pin._replace(name=f"{lane}{n}")) for n in usable)
        sink = self._lut_sinks[table][link.pin] = self.sinks.setdefault(_Sink(root, ends), len(self.sinks))
        return sink

    def rows(self, floor_ns: float, spare_ns: Mapping[str, float]) -> Iterator[Row]:
        """As rewire.cpp reads them."""
        yield from self.boxes.rows()
        yield delays.Guesses()
        yield (len(self.sinks),)
        for root, ends in self.sinks:
            yield root.node, root.ohms, len(ends)
            yield from ((end.node, *end.delay.of_data()) for end in ends)
        yield floor_ns, delays.HOLD_MARGIN
        yield from self._timing_rows(spare_ns)
        yield len(self._held), *self._held

    def _timing_rows(self, spare_ns: Mapping[str, float]) -> Iterator[Row]:
        branches = {branch: number for number, branch in enumerate(self._graph.branches())}
        clocks = [branch.clock for branch in branches]
        yield (len(branches),)
        for branch in branches:
            credit = branch.credit(branch)
            yield clocks.index(branch.clock), credit.fast_early, credit.slow_early

        signals = {signal: number for number, signal in enumerate(self._graph.links)}
        yield (len(signals),)
        for signal in signals:
            if start := self._graph.starts.get(signal):
                yield branches[start.tap.branch], *start.tap.delay.plus(start.delay).of_data()
            else:
                yield NONE, NEVER, NEVER, NEVER

        yield (len(self._links),)
        for link, sink, delay in self._links:
            yield signals[link.source], sink, *delay.of_data()
            if link.check:
                (branch, edge), setup, hold = link.check
                setup -= edge.slow_early + spare_ns.get(branch.clock, 0)
                yield branches[branch], setup, edge.fast_late + hold.fast, edge.slow_late + hold.slow
            else:
                yield NONE, NEVER, NEVER, NEVER
            yield (len(link.through),)
            yield from ((signals[output], *inside.of_data()) for output, inside in link.through)

    def tables(self, chosen: list[int]) -> Iterator[str]:
        """Each LUT's table for its new pins. With both halves in use, A6 is high: O6 is the upper."""
        for feature, halves in self._luts.items():
            pins = {name: chosen[sink] for name, sink in self._lut_sinks[feature].items()}
            lower, upper = halves.get("5") or halves["6"], halves.get("6") or halves["5"]
            bits = []
            for row in reversed(range(64)):
                lut = upper if row >= 32 else lower
                old_row = sum((row >> pins[name] & 1) << int(name[1]) - 1 for name in lut.inputs)
                bits.append(lut.settings["INIT"] >> old_row & 1)
            yield f"{feature}[63:0] = 64'b{''.join(map(str, bits))}"


def _prefix(pin: Pin) -> str:
    return f"{pin.tile}.{pin.site[0]}_{pin.site[1][:2]}"
