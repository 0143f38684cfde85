"""Draws a finished route's signal wires again, by the part's true delays, and picks each LUT's pins.

nextpnr's router seeks short trees, not early arrivals, and often leads a critical net a nanosecond astray.
This pass works on its FASM. It changes the switch boxes, and LUTs' tables to match their pins. Clocks,
constants and all else stay as they are.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from graphlib import TopologicalSorter
from typing import NamedTuple

from slicecrypt.route.decode import fasm, timing
from slicecrypt.route.decode.fabric import Element, Fabric, Input, Signal
from slicecrypt.route.decode.interconnect import Pin
from slicecrypt.route.die import delays
from slicecrypt.route.die.switchboxes import KINDS, SwitchBoxes
from slicecrypt.route.die.xray import Die, Wire
from slicecrypt.route.place import native
from slicecrypt.support.errors import ToolError

_NONE, _NEVER = -1, -1e6
_switch_boxes = cache(SwitchBoxes)


class _Sink(NamedTuple):
    root: int  #: the node at which its net enters the switch boxes
    ends: tuple[tuple[int, float], ...]  #: the nodes at which it may leave them, and the delay after each


def improve(text: str, die: Die, floor_ns: float) -> str:
    """New FASM for the same circuit. It is the old one if no legal route was found."""
    features = fasm.parse(text)
    problem = _Problem(die, features)
    answer = native.solve("rewire", problem.rows(floor_ns), problem.boxes.path) if problem.sinks else []
    if not answer:
        return text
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
        self._interconnect = self._fabric.interconnect
        self.sinks: dict[_Sink, int] = {}
        self.replaced: set[str] = set()  #: features
        self._held: set[int] = set()  # nodes of the nets that stay
        self._links: list[tuple[Signal, int, float, Element, str]] = []
        #: For each LUT whose pins are free, by its feature's name: its two halves, and the sink of each pin.
        self._luts: dict[str, dict[str, Element]] = defaultdict(dict)
        self._lut_sinks: dict[str, dict[str, int]] = defaultdict(dict)

        leaves = self._take_up(features)
        for element in self._fabric.elements.values():
            for name, way in element.inputs.items():
                if isinstance(way.source, Signal):
                    leaves.pop(self._add_link(element, name, way, way.source), None)
        for leaf, wire in leaves.items():  # pins that are not timed, such as a pad's
            self.sinks[_Sink(self._root(self._interconnect.trace(wire))[0], ((leaf, 0),))] = len(self.sinks)

    def _take_up(self, features: fasm.Features) -> dict[int, Wire]:
        """Sorts the closed switches into those that stay and those that go. Returns where the latter end."""
        driven: dict[int | None, Wire] = {}
        read = set()
        for tile in (tile for tile in features if self._die.tiles[tile].type in KINDS):
            for name in features[tile]:
                wire, before = ((tile, part) for part in name.split("."))
                node = self.boxes.node(wire)
                if self._root(self._interconnect.trace(wire))[0] != _NONE:
                    self.replaced.add(f"{tile}.{name}")
                    driven[node] = wire
                    read.add(self.boxes.node(before))
                elif node is not None:
                    self._held.add(node)
        return {node: wire for node, wire in driven.items() if node is not None and node not in read}

    def _in_boxes(self, wires: list[Wire]) -> int | None:
        return next((node for wire in wires if (node := self.boxes.node(wire)) is not None), None)

    def _root(self, steps: list[tuple[list[Wire], float]]) -> tuple[int, float]:
        """The first node of the switch boxes on a way, if a site's output drives it, and the time there."""
        for wires, ns in steps:
            if inside := [wire for wire in wires if self._die.tiles[wire[0]].type in KINDS]:
                node = self.boxes.node(inside[0]) if inside[0][1].startswith("LOGIC_OUTS") else None
                return (_NONE, 0) if node is None else (node, ns)
        return _NONE, 0

    def _end(self, pin: Pin) -> tuple[int, float]:
        """The last node of the switch boxes before a pin, and the delay from there."""
        steps = self._interconnect.trace(self._interconnect.wire(pin))
        ends = ((node, ns) for wires, ns in reversed(steps) if (node := self._in_boxes(wires)) is not None)
        node, ns = next(ends)
        return node, round(self._interconnect.delay_ns(pin) - ns, 3)

    def _add_link(self, element: Element, name: str, way: Input, source: Signal) -> int:
        """Returns the node at which the old route left the switch boxes."""
        pin = way.pin
        root, ns = self._root(self._interconnect.trace(self._interconnect.wire(pin))) if pin else (_NONE, 0)
        if pin is None or root == _NONE:
            if element.kind == "LUT":
                raise ToolError(f"the route takes a signal through {source.site}, where it can't be timed")
            self._links.append((source, _NONE, self._fabric.delay_ns(way), element, name))
            return _NONE
        ns += way.inside_ns
        start = self._interconnect.source(pin)
        if source.element[1:] == "6LUT" and isinstance(start, Pin) and start.name.endswith("MUX"):
            self.replaced.add(f"{_prefix(start)}.{start.name[0]}OUTMUX.O6")  # the LUT's own pin is faster
            root = self._output_node(start._replace(name=start.name[0]))
            ns -= delays.TO_MUX_PIN["O6"]
        old = self._end(pin)
        ends: tuple[tuple[int, float], ...] = (old,)
        lane = element.bel[0]
        if element.kind == "LUT":
            halved = (element.site, f"{lane}5LUT") in self._fabric.elements
            ends = tuple(self._end(pin._replace(name=f"{lane}{n}")) for n in range(1, 7 - halved))
        sink = self.sinks.setdefault(_Sink(root, ends), len(self.sinks))
        if element.kind == "LUT":
            table = f"{_prefix(pin)}.{lane}LUT.INIT"
            self.replaced.add(table)
            self._lut_sinks[table][name] = sink
            for half in "56":
                if found := self._fabric.elements.get((element.site, f"{lane}{half}LUT")):
                    self._luts[table][half] = found
        self._links.append((source, sink, ns, element, name))
        return old[0]

    def _output_node(self, pin: Pin) -> int:
        _, name = self._interconnect.wire(pin)
        driven = next(wire for wire, read in self._die.type_of(pin.tile).at_rest.items() if read == name)
        node = self._in_boxes(self._die.node((pin.tile, driven)))
        assert node is not None
        return node

    def rows(self, floor_ns: float) -> Iterator[native.Row]:
        outputs: dict[tuple[str, str], list[Signal]] = defaultdict(list)
        for signal in dict.fromkeys(link[0] for link in self._links):
            outputs[signal.site, signal.element].append(signal)
        order: TopologicalSorter[Signal] = TopologicalSorter()
        paths = []
        for source, _, _, element, pin in self._links:
            after = outputs[element.site, element.bel] if element.kind not in ("FF", "RAMB18") else ()
            paths.append([(out, ns) for out in after if (ns := timing.through(element, pin, out.output))])
            order.add(source)
            for out, _ in paths[-1]:
                order.add(out, source)
        numbers = {signal: number for number, signal in enumerate(order.static_order())}

        yield (floor_ns,)
        yield from self.boxes.rows()
        yield len(self._held), *self._held
        yield (len(self.sinks),)
        yield from ((root, len(ends), *(value for end in ends for value in end)) for root, ends in self.sinks)
        yield (len(numbers),)
        for signal in numbers:
            driver = self._fabric.elements.get((signal.site, signal.element))
            yield ((driver and timing.clock_to_output(driver, signal.output)) or _NEVER,)
        yield (len(self._links),)
        for (source, sink, ns, element, pin), through in zip(self._links, paths, strict=True):
            setup = timing.setup(element, pin)
            onward = (value for out, cell_ns in through for value in (numbers[out], cell_ns))
            yield (
                numbers[source],
                sink,
                round(ns, 3),
                _NEVER if setup is None else setup,
                len(through),
                *onward,
            )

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
