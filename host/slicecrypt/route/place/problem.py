"""The router's packed and placed cells, as a problem for anneal.cpp."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from slicecrypt.route.decode.fabric import LANES
from slicecrypt.route.die import delays
from slicecrypt.route.die.xray import Die
from slicecrypt.route.place import regions
from slicecrypt.route.place.native import NEVER, NONE, Row
from slicecrypt.route.place.regions import Site, SiteKind

#: How the names of the flip-flops on a design's ports start. They are no part of its area.
PORT_REGISTER = "slicecrypt_port_"
LANE = 6  #: slots in each of a slice's four lanes
SLOT_NAMES = [
    name
    for lane, mux in zip(LANES, ("F7AMUX", "F8MUX", "F7BMUX", ""), strict=True)
    for name in (f"{lane}6LUT", f"{lane}5LUT", f"{lane}FF", f"{lane}5FF", mux, "CARRY4")
]
RAM_SLOT_NAMES = ["RAMB18_X0Y0.RAMB18E1", "RAMB18_X0Y1.RAMB18E1", "RAMB36_X0Y0.RAMB36E1"]
_RAMB36 = 2

Kind = IntEnum("Kind", "LOGIC SHIFT MEMORY FLIP_FLOP WIDE_MUX CARRY_BIT BLOCK_RAM", start=0)
Role = IntEnum("Role", "ROUTED LUT_PIN DATA WIRED", start=0)


@dataclass
class Item:
    """A cell, or one bit of a carry. The numbers are those of `Cell` in placement.h."""

    name: str
    kind: int
    site: int
    slot: int
    slots: int
    counted: int = 1
    clock: int = NONE
    controls: int = NONE
    address: int = NONE
    bypass: int = NONE
    output: int = NONE
    tie: int = NONE
    tie_slots: int = 0
    tie_rows: int = 0
    pins: list[int] = field(default_factory=list)


class Link(NamedTuple):
    net: int
    item: int
    role: int
    setup: float = NEVER
    through: tuple[tuple[int, float], ...] = ()


def _in_lanes(*slots: int) -> int:
    return sum(1 << lane * LANE + slot for lane in range(4) for slot in slots)


def connections(cell: dict[str, Any]) -> dict[str, int]:
    return {pin: bits[0] for pin, bits in cell["connections"].items() if bits}


def logical_inputs(cell: dict[str, Any]) -> dict[int, str]:
    """The input of a LUT's table, such as I0, that each of its nets is."""
    names = (
        (net, cell["attributes"].get(f"X_ORIG_PORT_{pin}", "")) for pin, net in connections(cell).items()
    )
    return {net: name.strip() for net, name in names if name.startswith("I")}


class Problem:
    """Pads and clock buffers stay where they are, and their nets have no say."""

    def __init__(self, die: Die, cells: dict[str, dict[str, Any]], spare_ns: Mapping[str, float]) -> None:
        """`spare_ns` is as in `placer.Aim`."""
        self.sites = list(regions.sites(die))
        self._spare_ns = {connections(cells[buffer])["O"]: ns for buffer, ns in spare_ns.items()}
        self.items: list[Item] = []
        self.links: list[Link] = []
        self._starts: dict[int, tuple[int, float]] = {}  # each net's driver, and its time from the clock
        self._classes: dict[Hashable, int] = {}
        by_prefix = {site.prefix: number for number, site in enumerate(self.sites)}
        for name, cell in cells.items():
            bel = cell["attributes"]["NEXTPNR_BEL"]
            prefix, local = re.findall(r"([^/]*/(?:SLICE_X\dY0\.)?)(.*)", bel)[0]
            if prefix in by_prefix:
                self._add(name, cell, by_prefix[prefix], local)
        self.links = [link for link in self.links if link.net in self._starts]
        self._tie_macros()

    def _class(self, *key: Hashable) -> int:
        return self._classes.setdefault(key, len(self._classes))

    def _add(self, name: str, cell: dict[str, Any], site: int, bel: str) -> None:
        pins = connections(cell)
        if bel == "CARRY4":
            self._add_carry(name, pins, site)
            return
        slot = (RAM_SLOT_NAMES if bel.startswith("RAMB") else SLOT_NAMES).index(bel)
        item = Item(name, Kind.LOGIC, site, slot, 1 << slot, int(not name.startswith(PORT_REGISTER)))
        item.output = next((pins[pin] for pin in ("O6", "O5", "Q", "OUT") if pin in pins), NONE)
        self.items.append(item)
        if bel.startswith("RAMB"):
            describe = self._block_ram
        elif bel.endswith("LUT"):
            describe = self._lut_memory if "CLK" in pins else self._lut
        else:
            describe = self._flip_flop if bel.endswith("FF") else self._mux
        first_link = len(self.links)
        start = describe(item, cell, pins)
        if spare_ns := max(self._spare_ns.get(net, 0) for net in (NONE, *pins.values())):
            own = self.links[first_link:]
            self.links[first_link:] = (link._replace(setup=link.setup - spare_ns) for link in own)
        if item.output != NONE:
            self._starts[item.output] = len(self.items) - 1, start

    def _link(
        self, net: int | None, role: int, setup: float = NEVER, through_ns: float | None = None
    ) -> None:
        """To the latest item."""
        output = self.items[-1].output
        passes = () if through_ns is None or output == NONE else ((output, through_ns),)
        if net is not None:
            self.links.append(Link(net, len(self.items) - 1, role, setup, passes))

    # Each of these completes an item and adds its links. It gives the time from the clock to the output.

    def _block_ram(self, item: Item, cell: dict[str, Any], pins: dict[str, int]) -> float:
        item.kind, item.slots = Kind.BLOCK_RAM, 1 << _RAMB36 if item.slot == _RAMB36 else (1 << _RAMB36) - 1
        for pin, net in pins.items():
            if pin.startswith("DO"):
                registered = "1" in cell["parameters"].get("DOB_REG" if "BDO" in pin else "DOA_REG", "")
                delay = delays.CLOCK_TO_BLOCK_RAM_REGISTER if registered else delays.CLOCK_TO_BLOCK_RAM
                self._starts[net] = len(self.items) - 1, delay.slow_late
            elif times := delays.block_ram_times(pin):
                self._link(net, Role.ROUTED, times[0])
        return NEVER

    def _flip_flop(self, item: Item, cell: dict[str, Any], pins: dict[str, int]) -> float:
        item.kind, item.slots, item.bypass = Kind.FLIP_FLOP, _in_lanes(2, 3), pins.get("D", NONE)
        item.clock = self._class(pins.get("CK"))
        item.controls = self._class(pins.get("CE"), pins.get("SR"), "X_FFSYNC" in cell["attributes"])
        self._link(pins.get("D"), Role.DATA, delays.SETUP_FLIP_FLOP["D"][0])
        for pin in ("CE", "SR"):
            self._link(pins.get(pin), Role.ROUTED, delays.SETUP_FLIP_FLOP[pin][0] + delays.SIDE_PIN)
        return delays.CLOCK_TO_Q[0].slow_late

    def _mux(self, item: Item, cell: dict[str, Any], pins: dict[str, int]) -> float:
        lane = LANES[item.slot // LANE]
        item.kind, item.bypass = Kind.WIDE_MUX, pins.get("S0", NONE)
        item.slots = 1 << item.slot if lane == "B" else 1 << 4 | 1 << 2 * LANE + 4
        self._link(
            pins.get("S0"), Role.ROUTED, through_ns=delays.MUX_SELECT[lane].slow_late + delays.SIDE_PIN
        )
        for pin in "01":
            self._link(pins.get(pin), Role.WIRED, through_ns=delays.MUX_DATA[lane].slow_late)
        return NEVER

    def _lut_memory(self, item: Item, cell: dict[str, Any], pins: dict[str, int]) -> float:
        shifts, lane = "X_LUT_AS_SRL" in cell["attributes"], LANES[item.slot // LANE]
        item.kind = Kind.SHIFT if shifts else Kind.MEMORY
        item.clock, item.bypass = self._class(pins["CLK"]), pins.get("DI2", NONE)
        item.controls = self._class(pins.get("WE"), None if shifts else item.site)
        if not shifts:
            item.address = 0
            item.bypass = pins.get({"B": "WA8", "C": "WA7"}.get(lane, ""), item.bypass)
        elif cell["attributes"]["X_ORIG_TYPE"] == "SRL16E":
            item.slots, item.address = _in_lanes(0, 1), self._class(*(pins.get(f"A{n}") for n in range(2, 6)))
        else:
            item.slots = _in_lanes(0)
        for n, ns in enumerate(delays.LUT_PINS):
            setup = ns + delays.SETUP_WRITE_ADDRESS[n] if not shifts and lane == "D" else NEVER
            self._link(pins.get(f"A{n + 1}"), Role.ROUTED, setup, ns + delays.LUT_O6.slow_late)
        for pin in ("DI1", "DI2"):
            setup = delays.SETUP_SRL_DATA if shifts else delays.SETUP_RAM_DATA
            self._link(pins.get(pin), Role.ROUTED, delays.SIDE_PIN + setup)
        for pin in ("WE", "WA7", "WA8"):
            self._link(pins.get(pin), Role.ROUTED, delays.SIDE_PIN + delays.SETUP_WRITE_ENABLE)
        return (delays.CLOCK_TO_SRL if shifts else delays.CLOCK_TO_LUT_RAM).slow_late

    def _lut(self, item: Item, cell: dict[str, Any], pins: dict[str, int]) -> float:
        item.pins = list(logical_inputs(cell))
        item.slots = _in_lanes(0) if len(item.pins) == 6 else _in_lanes(0, 1)
        for net in item.pins if item.output != NONE else ():
            self._link(net, Role.LUT_PIN, through_ns=delays.LUT_O6.slow_late)
        return NEVER

    def _add_carry(self, name: str, pins: dict[str, int], site: int) -> None:
        first = len(self.items)
        for n in range(4):
            slot = n * LANE + 5
            self.items.append(
                Item(name, Kind.CARRY_BIT, site, slot, 1 << slot, output=pins.get(f"O{n}", NONE))
            )
        self.items[first].bypass = pins.get("CYINIT", NONE)
        for pin, net in pins.items():
            item = first + (int(pin[-1]) if pin[-1].isdigit() else 0)
            if pin in delays.CARRY_OUTPUTS:
                self._starts[net] = item, NEVER
                continue
            paths = delays.CARRY[pin].items()
            through = tuple((pins[output], delay.slow_late) for output, delay in paths if output in pins)
            self.links.append(Link(net, item, Role.ROUTED if pin == "CYINIT" else Role.WIRED, NEVER, through))

    def _tie_macros(self) -> None:
        """Cells that are wired to each other, and the parts of one carry or LUT RAM, move as one."""
        joined: dict[int, set[int]] = defaultdict(set)
        pairs = [(self._starts[link.net][0], link.item) for link in self.links if link.role == Role.WIRED]
        first: dict[tuple[int, int], int] = {}
        for number, item in enumerate(self.items):
            if item.kind in (Kind.MEMORY, Kind.CARRY_BIT):
                pairs.append((first.setdefault((item.kind, item.site), number), number))
        for a, b in pairs:
            joined[a].add(b)
            joined[b].add(a)
        while joined:
            members = [next(iter(joined))]
            for member in members:  # grows as it goes
                members += sorted(joined.pop(member).difference(members))
            for here, there in zip(members, [*members[1:], members[0]], strict=True):
                item, following = self.items[here], self.items[there]
                item.tie, item.tie_slots = there, following.slot - item.slot
                item.tie_rows = self.sites[following.site].row - self.sites[item.site].row

    def needs(self) -> dict[SiteKind, float]:
        """About how many sites it takes, in the form that `regions.choices` reads."""
        kinds = Counter(item.kind for item in self.items)
        memories = kinds[Kind.SHIFT] + kinds[Kind.MEMORY]
        rams = (item for item in self.items if item.kind == Kind.BLOCK_RAM)
        return {
            SiteKind.SLICEL: max(kinds[Kind.LOGIC] + memories, kinds[Kind.FLIP_FLOP] / 2) / len(LANES),
            SiteKind.SLICEM: memories / len(LANES),
            SiteKind.RAM_TILE: sum(1 if item.slot == _RAMB36 else 0.5 for item in rams),
        }

    def _ordered_nets(self) -> list[int]:
        order: TopologicalSorter[int] = TopologicalSorter()
        used = (net for item in self.items for net in (item.bypass, item.output, *item.pins))
        for net in (*self._starts, *(net for net in used if net != NONE)):
            order.add(net)
        for link in self.links:
            for net, _ in link.through:
                order.add(net, link.net)
        return list(order.static_order())

    def rows(self, usable: Collection[Site]) -> Iterator[Row]:
        """As `Placement` in placement.h reads them."""
        yield *delays.Planning(), *sorted(delays.LUT_PINS)
        clock_regions = sorted({site.region for site in usable})
        yield (len(self.sites),)
        for site in self.sites:
            region = clock_regions.index(site.region) if site in usable else NONE
            yield site.kind, site.column, site.row, site.x, site.y, region

        nets = self._ordered_nets()
        number = {NONE: NONE} | {net: n for n, net in enumerate(nets)}
        yield (len(self.items),)
        for item in self.items:
            yield item.kind, item.site, item.slot, item.slots, item.counted
            yield item.clock, item.controls, item.address, number[item.bypass], number[item.output]
            yield item.tie, item.tie_slots, item.tie_rows, len(item.pins), *(number[net] for net in item.pins)
        yield (len(nets),)
        yield from (self._starts.get(net, (NONE, NEVER)) for net in nets)
        yield (len(self.links),)
        for link in self.links:
            yield number[link.net], link.item, link.role, link.setup, len(link.through)
            yield from ((number[output], ns) for output, ns in link.through)
