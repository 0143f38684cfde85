"""When the clock reaches each flip-flop and memory, along its routed tree."""

from typing import NamedTuple

from slicecrypt.route.decode.fabric import Element, Fabric, Input, Signal
from slicecrypt.route.die import delays
from slicecrypt.route.die.corners import NO_DELAY, Delay
from slicecrypt.route.die.xray import REGION_ROWS, Die, Wire, coordinates

_PORT_B = ("ADDRB", "DIB", "DIPB", "DOB", "DOPB", "WEB", "ENB", "RSTRAMB", "RSTREGB", "REGCEB")


class Branch(NamedTuple):
    """One clock's part of its tree in one clock region."""

    clock: str  #: the site of its buffer
    line: Wire | None  #: the wire along the region, or None for a clock that is not on the tree
    delay: Delay  #: to that wire

    def credit(self, other: "Branch") -> Delay:
        """What to add to an early time, as a wire that both share can't be early and late at once."""
        if other != self:
            return NO_DELAY
        fast, slow = (
            self.delay.fast_late - self.delay.fast_early,
            self.delay.slow_late - self.delay.slow_early,
        )
        return Delay(fast, 0, slow, 0)


class Tap(NamedTuple):
    branch: Branch
    delay: Delay  #: from the buffer to the pin


def is_clock_pin(pin: str) -> bool:
    return pin in ("C", "CLKARDCLK", "CLKBWRCLK")


class ClockTree:
    def __init__(self, die: Die, fabric: Fabric) -> None:
        self._die, self._fabric = die, fabric
        self._taps: dict[Input, Tap | None] = {}
        columns = [coordinates(name)[0] for name, tile in die.tiles.items() if tile.type.startswith("BRAM_")]
        self._inner_columns = range(min(columns, default=0), max(columns, default=len(die.tiles)) + 1)

    def tap(self, element: Element, pin: str) -> Tap | None:
        """Of the clock that times an input or output of the element. None if no clock does."""
        if element.kind == "RAMB18":
            on_b = pin.startswith(_PORT_B)
            if element.settings["SDP_READ_WIDTH_36"] or element.settings["SDP_WRITE_WIDTH_36"]:
                on_b = pin.startswith("DI") or (on_b and not pin.startswith("DO"))
            way = element.inputs["CLKBWRCLK" if on_b else "CLKARDCLK"]
        elif "C" in element.inputs:
            way = element.inputs["C"]
        else:
            return None
        if way not in self._taps:
            self._taps[way] = self._follow(way)
        return self._taps[way]

    def _follow(self, way: Input) -> Tap | None:
        if not isinstance(way.source, Signal) or way.pin is None:
            return None
        interconnect, delay = self._fabric.interconnect, self._fabric.delay(way)
        for stage in reversed(interconnect.trace(interconnect.wire(way.pin))):
            if lines := [wire for wire in stage.wires if "BUFHCLK" in wire[1]]:
                branch = Branch(way.source.site, min(lines), stage.arrival.plus(delays.CLOCK_TRUNK))
                return Tap(branch, delay.plus(delays.CLOCK_TRUNK).plus(self._along_region(way.pin.tile)))
        return Tap(Branch(way.source.site, None, NO_DELAY), delay)

    def _along_region(self, tile: str) -> Delay:
        """A clock runs along its region's middle, and then up and down each column, as on an RC line."""
        column, row = coordinates(tile)
        middle = row % REGION_ROWS + 2 * self._die.tiles[tile].type.startswith("BRAM")
        rest = 1 - abs(2 * middle + 1 - REGION_ROWS) / REGION_ROWS
        outer = NO_DELAY if column in self._inner_columns else delays.CLOCK_TO_OUTER_COLUMNS
        return outer.plus(delays.CLOCK_TO_END_OF_COLUMN, 1 - rest * rest)
