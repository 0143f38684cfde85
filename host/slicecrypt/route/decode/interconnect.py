"""Follows the switches that a bitstream closes, from a site's pin back to its driver, and times the way."""

from dataclasses import dataclass
from typing import NamedTuple

from slicecrypt.route.decode.fasm import Features
from slicecrypt.route.die import delays
from slicecrypt.route.die.corners import NO_DELAY, OHM_FF, Delay
from slicecrypt.route.die.xray import Die, Driver, Wire

_CONSTANTS = {"GND_WIRE": "0", "VCC_WIRE": "1"}

#: Sites that a route only passes through, between a pad or the clock's buffer and the logic: their input.
_PASSED_THROUGH = {"BUFHCE": "I", "ILOGICE3": "D", "OLOGICE3": "D1"}


class Pin(NamedTuple):
    tile: str
    site: tuple[str, str]  #: its type, and its place in the tile
    name: str


@dataclass(eq=False, slots=True)
class _Node:
    """One piece of metal."""

    wires: list[Wire]
    ohms: float
    load_ff: float
    driver: Driver
    source: Pin | str  #: a site's output, or "0", "1" or "z"
    before: "_Node | None" = None
    fed_ff: float = 0  #: the load of the switches that it feeds
    arrival: Delay | None = None


class Stage(NamedTuple):
    """One piece of metal on the way to a pin."""

    wires: list[Wire]
    arrival: Delay
    ohms: float  #: through which it is charged
    fed_ff: float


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

    def delay(self, pin: Pin) -> Delay:
        """From the source to this pin. Ask for every pin's source first, as each one loads the net."""
        wire, entry = self._wire(pin)
        return self._arrival(self._node(wire)).plus(entry.delay)

    def wire(self, pin: Pin) -> Wire:
        return self._wire(pin)[0]

    def trace(self, wire: Wire) -> list[Stage]:
        """Each piece of metal from the source to this wire."""
        stages = []
        node: _Node | None = self._node(wire)
        while node:
            stages.append(Stage(node.wires, self._arrival(node), _ohms(node), node.fed_ff))
            node = node.before
        return stages[::-1]

    def _wire(self, pin: Pin) -> tuple[Wire, Driver]:
        wire, timing = self._die.type_of(pin.tile).pins[pin.site][pin.name]
        return (pin.tile, wire), timing

    def _node(self, wire: Wire) -> _Node:
        if wire in self._nodes:
            return self._nodes[wire]
        wires = [(tile, name, self._die.type_of(tile)) for tile, name in self._die.node(wire)]
        node = _Node([wire[:2] for wire in wires], 0, 0, Driver(NO_DELAY, 0), "z")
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
            if pin.site[0] == "BUFHCE":
                node.driver = node.driver._replace(delay=node.driver.delay.plus(delays.REGION_BUFFER))
        elif node.source == "z" and (switch := closed or resting):
            tile, name, read = switch
            node.before = self._node((tile, read))
            node.driver = self._die.type_of(tile).switches[name, read]
            node.source = node.before.source
            node.before.fed_ff += node.driver.load_ff
        return node

    def _arrival(self, node: _Node) -> Delay:
        if node.arrival is None:
            start = self._arrival(node.before) if node.before else NO_DELAY
            load_ff = node.load_ff + node.fed_ff
            node.arrival = start.plus(node.driver.delay).plus(OHM_FF, _ohms(node) * load_ff)
        return node.arrival


def _ohms(node: _Node) -> float:
    ohms = node.driver.ohms + node.ohms / 2
    while not node.driver.buffered and node.before:  # a pass gate leaves the load on its driver
        node = node.before
        ohms += node.driver.ohms + node.ohms
    return ohms
