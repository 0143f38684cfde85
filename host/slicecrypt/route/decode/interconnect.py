"""Follows the switches that a bitstream closes, from a site's pin back to its driver, and times the way."""

from dataclasses import dataclass
from typing import NamedTuple

from slicecrypt.route.decode.fasm import Features
from slicecrypt.route.die.xray import Die, Driver, Wire

_NS_PER_OHM_FF = 1e-6
_CONSTANTS = {"GND_WIRE": "0", "VCC_WIRE": "1"}

#: Sites that a route only passes through, between a pad or the clock's buffer and the logic: their input.
_PASSED_THROUGH = {"BUFHCE": "I", "ILOGICE3": "D", "OLOGICE3": "D1"}


class Pin(NamedTuple):
    tile: str
    site: tuple[str, str]  #: its type, and its place in the tile
    name: str


@dataclass(eq=False)
class _Node:
    """One piece of metal."""

    wires: list[Wire]
    ohms: float
    load_ff: float  #: its own, and that of the switches that it feeds
    driver: Driver
    source: Pin | str  #: a site's output, or "0", "1" or "z"
    before: "_Node | None" = None
    ns: float | None = None


class Interconnect:
    def __init__(self, die: Die, features: Features) -> None:
        self._die = die
        self._nodes: dict[Wire, _Node] = {}
        self._closed: dict[Wire, str] = {}
        for tile, names in features.items():
            kind = die.type_of(tile)
            for name in names:
                driven, _, read = name.partition(".")
                # Routers also list switches that have no bits. Those are as they are, whatever is listed.
                if (driven, read) in kind.programmable:
                    self._closed[tile, driven] = read

    def source(self, pin: Pin) -> Pin | str:
        """The output that drives an input pin, or else "0", "1" or "z"."""
        return self._node(self._wire(pin)[0]).source

    def delay_ns(self, pin: Pin) -> float:
        """From the source to this pin. Ask for every pin's source first, as each one loads the net."""
        wire, entry = self._wire(pin)
        return self._arrival(self._node(wire)) + entry.ns

    def wire(self, pin: Pin) -> Wire:
        return self._wire(pin)[0]

    def trace(self, wire: Wire) -> list[tuple[list[Wire], float]]:
        """Each piece of metal from the source to this wire, with the time at which the signal is on it."""
        steps = []
        node: _Node | None = self._node(wire)
        while node:
            steps.append((node.wires, self._arrival(node)))
            node = node.before
        return steps[::-1]

    def _wire(self, pin: Pin) -> tuple[Wire, Driver]:
        wire, timing = self._die.type_of(pin.tile).pins[pin.site][pin.name]
        return (pin.tile, wire), timing

    def _node(self, wire: Wire) -> _Node:
        if wire in self._nodes:
            return self._nodes[wire]
        wires = [(tile, name, self._die.type_of(tile)) for tile, name in self._die.node(wire)]
        node = _Node([wire[:2] for wire in wires], 0, 0, Driver(0, 0), "z")
        closed, resting = None, None
        for tile, name, kind in wires:
            self._nodes[tile, name] = node
            ohms, load_ff = kind.parasitics.get(name, (0, 0))
            node.ohms += ohms
            node.load_ff += load_ff
            if name in _CONSTANTS:
                node.source = _CONSTANTS[name]
            elif (tile, name) in self._closed:
                closed = tile, name, self._closed[tile, name]
            elif name in kind.outputs:
                node.source = Pin(tile, *kind.outputs[name])
                node.driver = self._wire(node.source)[1]
            elif name in kind.at_rest:
                resting = tile, name, kind.at_rest[name]
        if isinstance(pin := node.source, Pin) and pin.name in ("O", "OQ") and pin.site[0] in _PASSED_THROUGH:
            node.before = self._node(self.wire(pin._replace(name=_PASSED_THROUGH[pin.site[0]])))
            node.source = node.before.source
        elif node.source == "z" and (switch := closed or resting):
            tile, name, read = switch
            node.before = self._node((tile, read))
            node.driver = self._die.type_of(tile).switches[name, read]
            node.source = node.before.source
            node.before.load_ff += node.driver.load_ff
        return node

    def _arrival(self, node: _Node) -> float:
        if node.ns is None:
            ohms, upstream = node.driver.ohms + node.ohms / 2, node
            while (
                not upstream.driver.buffered and upstream.before
            ):  # a pass gate leaves the load on its driver
                upstream = upstream.before
                ohms += upstream.driver.ohms + upstream.ohms
            start = self._arrival(node.before) if node.before else 0
            node.ns = start + node.driver.ns + ohms * node.load_ff * _NS_PER_OHM_FF
        return node.ns
