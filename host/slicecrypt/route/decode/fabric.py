"""The circuit that a list of FASM features configures: cells again, with the route to each of their pins.

It knows nothing of the netlist that was routed, so its timing and its simulation are those of the bitstream.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from slicecrypt.route.decode.fasm import Features
from slicecrypt.route.decode.interconnect import Interconnect, Pin
from slicecrypt.route.die import delays
from slicecrypt.route.die.corners import NO_DELAY, Delay
from slicecrypt.route.die.xray import Die
from slicecrypt.support.errors import UnsupportedError

LANES = "ABCD"
BLOCK_RAM_SITES = (("FIFO18E1", "X0Y0"), ("RAMB18E1", "X0Y1"))
#: The FIFO site has other names for some of its pins.
_FIFO_PINS = {"CLKARDCLK": "RDCLK", "CLKBWRCLK": "WRCLK", "ENARDEN": "RDEN", "ENBWREN": "WREN"} | {
    "RSTRAMARSTRAM": "RST",
    "RSTREGARSTREG": "RSTREG",
    "REGCEAREGCE": "REGCE",
}
_BLOCK_RAM_BUSES = {"ADDRARDADDR": 14, "ADDRBWRADDR": 14, "DIADI": 16, "DIBDI": 16} | {
    "DIPADIP": 2,
    "DIPBDIP": 2,
    "WEA": 4,
    "WEBWE": 8,
}
_BLOCK_RAM_INPUTS = (
    *_FIFO_PINS,
    *("RSTRAMB", "RSTREGB", "REGCEB"),
    *(f"{bus}{n}" for bus, width in _BLOCK_RAM_BUSES.items() for n in range(width)),
)


class Signal(NamedTuple):
    """An output of an element."""

    site: str
    element: str
    output: str


class Input(NamedTuple):
    source: Signal | str  #: or "0", "1" or "z"
    inside: Delay = NO_DELAY  #: through the multiplexers of the slices at both ends
    pin: Pin | None = None  #: where it enters the site, unless it comes from within


@dataclass
class Element:
    """A LUT, flip-flop or the like. `bel` is its name in the site, such as A5FF."""

    kind: str
    site: str
    bel: str
    settings: dict[str, int] = field(default_factory=dict)
    inputs: dict[str, Input] = field(default_factory=dict)


class _Site(NamedTuple):
    tile: str
    key: tuple[str, str]
    name: str
    features: dict[str, int]

    def choice(self, mux: str) -> str | None:
        return next((name[len(mux) + 1 :] for name in self.features if name.startswith(f"{mux}.")), None)


class Fabric:
    """Every element that holds state or reaches one of `outputs`, and all the logic before them."""

    def __init__(self, die: Die, features: Features, outputs: Iterable[Pin] = ()) -> None:
        self._die, self._features = die, features
        self.interconnect = Interconnect(die, features)
        self.elements: dict[tuple[str, str], Element] = {}
        self._sites: dict[tuple[str, tuple[str, str]], _Site] = {}
        self._unwired: list[Callable[[], None]] = []
        for tile in features:
            for key in die.sites(tile):
                self._find_state(self._site(tile, key))
        self.outputs = {pin: self._routed(pin) for pin in outputs}
        while self._unwired:
            self._unwired.pop()()

    def delay(self, way: Input) -> Delay:
        return way.inside.plus(self.interconnect.delay(way.pin)) if way.pin else way.inside

    def _site(self, tile: str, key: tuple[str, str]) -> _Site:
        if (tile, key) not in self._sites:
            prefix = f"{key[0]}_{key[1][:2]}." if key[0].startswith("SLICE") else f"RAMB18_{key[1][2:]}."
            listed = self._features.get(tile, {})
            own = {name[len(prefix) :]: value for name, value in listed.items() if name.startswith(prefix)}
            self._sites[tile, key] = _Site(tile, key, self._die.sites(tile).get(key, tile), own)
        return self._sites[tile, key]

    def _find_state(self, site: _Site) -> None:
        if site.key in BLOCK_RAM_SITES and "IN_USE" in site.features:
            self._element(site, "RAMB18")
        elif site.key[0].startswith("SLICE"):
            for name in site.features:
                if found := re.match(r"([A-D]5?FF)MUX\.", name):
                    self._element(site, found[1])

    def _element(self, site: _Site, bel: str, output: str = "O") -> Signal:
        if (site.name, bel) not in self.elements:
            element = self.elements[site.name, bel] = Element("", site.name, bel)
            wire = {"FF": self._flip_flop, "UT": self._lut, "UX": self._mux, "Y4": self._carry}
            self._unwired.append(partial(wire.get(bel[-2:], self._block_ram), site, element))
        return Signal(site.name, bel, output)

    def _pin(self, site: _Site, name: str, inside: Delay = NO_DELAY) -> Input:
        way = self._routed(Pin(site.tile, site.key, name))
        return way._replace(inside=way.inside.plus(inside))

    def _routed(self, pin: Pin) -> Input:
        source = self.interconnect.source(pin)
        if isinstance(source, str):
            return Input(source)
        site, name = self._site(source.tile, source.site), source.name
        if site.key in BLOCK_RAM_SITES:
            if found := re.fullmatch(r"DO(P?)(\d+)", name):  # the FIFO numbers both ports' outputs as one bus
                port, bit = divmod(int(found[2]), 2 if found[1] else 16)
                name = f"DO{found[1]}{'AB'[port]}DO{found[1]}{bit}"
            return Input(self._element(site, "RAMB18", name), pin=pin)
        if not site.key[0].startswith("SLICE"):
            return Input(Signal(site.name, "", name), pin=pin)
        if name == "COUT":
            return Input(self._element(site, "CARRY4", "CO3"), pin=pin)
        if name[1:] != "MUX":
            return Input(self._inner(site, name[0], name[1:] or "O6"), pin=pin)
        if not (choice := site.choice(f"{name[0]}OUTMUX")):
            return Input("z")
        choice = "5Q" if choice.endswith("5Q") else choice
        return Input(self._inner(site, name[0], choice), delays.TO_MUX_PIN.get(choice, NO_DELAY), pin)

    def _inner(self, site: _Site, lane: str, name: str) -> Signal:
        """A signal of the slice, by the name that its multiplexers have for it."""
        number = LANES.index(lane)
        bel, output = {
            "O6": (f"{lane}6LUT", "O"),
            "O5": (f"{lane}5LUT", "O"),
            "Q": (f"{lane}FF", "O"),
            "5Q": (f"{lane}5FF", "O"),
            "F7": ("F7AMUX" if lane == "A" else "F7BMUX", "O"),
            "F8": ("F8MUX", "O"),
            "XOR": ("CARRY4", f"O{number}"),
            "CY": ("CARRY4", f"CO{number}"),
        }.get(name, ("", ""))
        if not bel:
            raise UnsupportedError(f"{site.name} uses {name}, of which there is no model")
        return self._element(site, bel, output)

    def _flip_flop(self, site: _Site, element: Element) -> None:
        lane, second, has = element.bel[0], element.bel[1] == "5", site.features.__contains__
        element.kind = "FF"
        element.settings = {
            "INIT": not has(f"{element.bel}.ZINI"),
            "RESET_TO": not has(f"{element.bel}.ZRST"),
            "SYNC": has("FFSYNC"),
            "SLICEM": site.key[0] == "SLICEM",
        }
        if choice := site.choice(f"{element.bel}MUX"):
            choice = {"IN_A": "O5", "IN_B": "X", f"{lane}X": "X"}.get(choice, choice)
            if choice == "X":
                pair = delays.BYPASS_TO_SECOND_FLIP_FLOP if second else delays.BYPASS_TO_FLIP_FLOP
                element.inputs["D"] = self._pin(site, f"{lane}X", pair[element.settings["SLICEM"]])
            else:
                source = self._inner(site, lane, choice)
                inside = delays.O5_TO_SECOND_FLIP_FLOP if second else delays.TO_FLIP_FLOP[choice]
                element.inputs["D"] = Input(source, inside)
        element.inputs["C"] = self._pin(site, "CLK")
        element.inputs["CE"] = self._pin(site, "CE") if has("CEUSEDMUX") else Input("1")
        element.inputs["SR"] = self._pin(site, "SR") if has("SRUSEDMUX") else Input("0")

    def _lut(self, site: _Site, element: Element) -> None:
        lane, size = element.bel[0], int(element.bel[1])
        table = site.features.get(f"{lane}LUT.INIT", 0)
        kind = next((kind for kind in ("RAM", "SRL") if f"{lane}LUT.{kind}" in site.features), "LUT")
        element.kind = kind
        if kind != "LUT":
            self._memory(site, element, table)
            return
        # A pin that the route leaves alone is high, and one that the table ignores has no path through it.
        ways = {n: self._pin(site, f"{lane}{n + 1}") for n in range(size) if _depends(table, n, size)}
        for n, way in ways.items():
            if way.source in ("0", "1"):
                table = _with_pin_at(table, n, int(way.source == "1"))
        element.inputs = {f"A{n + 1}": way for n, way in ways.items() if _depends(table, n, size)}
        element.settings["INIT"] = table % (1 << (1 << size))

    def _memory(self, site: _Site, element: Element, table: int) -> None:
        lane, upper = element.bel[0], element.bel[1] == "6"
        small = f"{lane}LUT.SMALL" in site.features
        element.settings = {"INIT": table, "SMALL": small}
        inputs = element.inputs
        for n in range(1 + (element.kind == "SRL"), 6 + upper):
            inputs[f"A{n}"] = self._pin(site, f"{lane}{n}")
        inputs["C"] = self._pin(site, "CLK")
        inputs["WE"] = self._pin(site, "CE" if "WEMUX.CE" in site.features else "WE")
        data = lane
        while data != "D" and f"{data}LUT.DI1MUX.{data}I" not in site.features:
            data = "B" if data == "A" else "D"
        if small and upper:
            inputs["DI"] = self._pin(site, f"{lane}X")
        elif data != lane and element.kind == "SRL":
            raise UnsupportedError(
                f"{site.name} has a cascade of shift registers, of which there is no model"
            )
        else:
            inputs["DI"] = self._pin(site, f"{data}I", NO_DELAY if data == lane else delays.SHARED_DATA_IN)
        if element.kind == "RAM":
            inputs |= {f"WA{n}": self._pin(site, f"D{n}") for n in range(1, 7 - small)}
            inputs |= {
                f"WA{n}": self._pin(site, x)
                for n, x in ((7, "CX"), (8, "BX"))
                if f"WA{n}USED" in site.features
            }

    def _mux(self, site: _Site, element: Element) -> None:
        lane, one, zero = {
            "F7AMUX": ("A", "A6LUT", "B6LUT"),
            "F7BMUX": ("C", "C6LUT", "D6LUT"),
            "F8MUX": ("B", "F7AMUX", "F7BMUX"),
        }[element.bel]
        element.kind = "MUX"
        element.settings["LANE"] = LANES.index(lane)
        element.inputs = {"I0": Input(self._element(site, zero)), "I1": Input(self._element(site, one))}
        element.inputs["S"] = self._pin(site, f"{lane}X")

    def _carry(self, site: _Site, element: Element) -> None:
        element.kind = "CARRY4"
        start = site.choice("PRECYINIT")
        if start == "CIN":
            element.inputs["CIN"] = self._pin(site, "CIN")
        else:
            element.inputs["CYINIT"] = self._pin(site, "AX") if start == "AX" else Input("01"[start == "C1"])
        for n, lane in enumerate(LANES):
            element.inputs[f"S{n}"] = Input(self._inner(site, lane, "O6"))
            from_lut = f"CARRY4.{lane}CY0" in site.features
            element.inputs[f"DI{n}"] = (
                Input(self._inner(site, lane, "O5")) if from_lut else self._pin(site, f"{lane}X")
            )

    def _block_ram(self, site: _Site, element: Element) -> None:
        element.kind = "RAMB18"
        element.settings = defaultdict(int, site.features)
        pins = self._die.type_of(site.tile).pins[site.key]
        for name in _BLOCK_RAM_INPUTS:
            element.inputs[name] = self._pin(site, name if name in pins else _FIFO_PINS[name])


#: For each pin, the rows of a LUT's table in which it is low.
_LOW_ROWS = tuple(sum(1 << row for row in range(64) if not row >> pin & 1) for pin in range(6))


def _depends(table: int, pin: int, size: int) -> bool:
    return bool((table ^ table >> (1 << pin)) & _LOW_ROWS[pin] & (1 << (1 << size)) - 1)


def _with_pin_at(table: int, pin: int, level: int) -> int:
    half = table >> (level << pin) & _LOW_ROWS[pin]
    return half | half << (1 << pin)
