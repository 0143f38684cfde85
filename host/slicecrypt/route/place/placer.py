"""Places a design by the part's true delays and for few slices, between nextpnr's packer and its router.

nextpnr times a LUT's six pins alike and a LUT RAM's or SRL's output not at all, and it spreads a design
thinly. Its router takes any legal placement, so anneal.cpp makes one of its own.
"""

import itertools
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from slicecrypt.route.decode.fabric import LANES
from slicecrypt.route.die import delays
from slicecrypt.route.die.xray import Die
from slicecrypt.route.place import native, regions
from slicecrypt.route.place.native import NONE
from slicecrypt.route.place.problem import (
    LANE,
    RAM_SLOT_NAMES,
    SLOT_NAMES,
    Item,
    Kind,
    Problem,
    connections,
    logical_inputs,
)
from slicecrypt.support.errors import ToolError

_DENSE, _LOOSE, _CARES_FOR_AREA = 0.9, 0.65, 0.5
_LOCKED = 5  # nextpnr's STRENGTH_LOCKED
_MARGIN = 6  # switch boxes around the design that the router may stray into

JsonCell = dict[str, Any]


@dataclass(frozen=True)
class Aim:
    """What the placer and the router strive for."""

    floor_ns: float  #: the shortest period that is of any use
    area_share: float = 1.0  #: at 1, a per cent of slices is worth about a per cent of the period
    effort: float = 4  #: about the moves for each cell at each temperature
    uncertainty_ns: float = delays.CLOCK_UNCERTAINTY
    #: For each clock but the fastest, by the name of its buffer: how much longer its period is.
    spare_ns: Mapping[str, float] = field(default_factory=dict)

    @property
    def density(self) -> float:
        """How full the slices are at the start."""
        return _DENSE if self.area_share >= _CARES_FOR_AREA else _LOOSE


def _anneal(problem: Problem, seed: int, aim: Aim) -> list[list[int]]:
    floor_ns = aim.floor_ns - aim.uncertainty_ns - delays.SKEW_IN_REGION
    settings = (seed, floor_ns, aim.area_share, aim.density, aim.effort)
    for usable in regions.choices(problem.sites, problem.needs(), aim.density):
        if answer := native.solve("anneal", [settings, *problem.rows(usable)]):
            return answer
    raise ToolError("the design's cells do not fit the die")


def improve(module: dict[str, Any], die: Die, seed: int, aim: Aim) -> None:
    """Moves the cells of a module that nextpnr has placed."""
    cells = module["cells"]
    problem = Problem(die, cells, aim.spare_ns)
    if not problem.items:
        return
    answer = _anneal(problem, seed, aim)
    lanes: dict[tuple[int, int], dict[int, Item]] = defaultdict(dict)  # what is in each lane's two LUTs
    for item, place in zip(problem.items, answer, strict=True):
        item.site, item.slot = place
        names = RAM_SLOT_NAMES if item.kind == Kind.BLOCK_RAM else SLOT_NAMES
        cells[item.name]["attributes"]["NEXTPNR_BEL"] = problem.sites[item.site].prefix + names[item.slot]
        if item.kind in (Kind.LOGIC, Kind.SHIFT, Kind.MEMORY):
            lanes[item.site, item.slot // LANE][item.slot % LANE] = item

    (high,) = module["netnames"]["$PACKER_VCC_NET"]["bits"]
    for members in lanes.values():
        luts = {slot: cells[item.name] for slot, item in members.items()}
        kind = next(iter(members.values())).kind
        if kind == Kind.LOGIC:
            _assign_pins(luts, high)
        elif kind == Kind.SHIFT:
            for slot, cell in luts.items():
                _seat_shift_register(cell, slot, high)
    _close_idle_luts(module, problem, die, {*lanes, *_feed_through(module, problem, set(lanes))})


def _feed_through(
    module: dict[str, Any], problem: Problem, used: set[tuple[int, int]]
) -> list[tuple[int, int]]:
    """A lane has one bypass pin for its two flip-flops. Where both need it, an idle LUT feeds the first."""
    at = {(item.site, item.slot): item for item in problem.items if item.kind == Kind.FLIP_FLOP}
    fresh = itertools.count(1 + max(bit for net in module["netnames"].values() for bit in net["bits"]))
    lanes = []
    for (site, slot), item in at.items():
        second = at.get((site, slot + 1))
        if second is None or (site, slot // LANE) in used or NONE in (item.bypass, second.bypass):
            continue
        if item.bypass == second.bypass:
            continue
        flip_flop, name, net = module["cells"][item.name], f"{item.name}/through", next(fresh)
        bel = problem.sites[site].prefix + SLOT_NAMES[slot // LANE * LANE]
        strength = flip_flop["attributes"]["BEL_STRENGTH"]
        lut: JsonCell = {
            "type": "SLICE_LUTX",
            "parameters": {"INIT": "10"},
            "attributes": {"BEL_STRENGTH": strength, "NEXTPNR_BEL": bel, "X_ORIG_TYPE": "LUT1"},
            "port_directions": {},
            "connections": {},
        }
        _connect(lut, "A1", connections(flip_flop)["D"], "I0")
        _connect(lut, "O6", net, "O")
        _connect(flip_flop, "D", net)
        module["cells"][name] = lut
        module["netnames"][name] = {"bits": [net], "attributes": {}}
        lanes.append((site, slot // LANE))
    return lanes


def _connect(cell: JsonCell, pin: str, net: int, logical: str | None = None) -> None:
    cell["connections"][pin] = [net]
    cell["port_directions"][pin] = "output" if pin[0] == "O" else "input"
    if logical:
        cell["attributes"][f"X_ORIG_PORT_{pin}"] = logical


def _disconnect(cell: JsonCell, *pins: str) -> int | None:
    """The net that was on one of the pins."""
    before = connections(cell)
    for pin in pins:
        cell["connections"].pop(pin, None)
        cell["port_directions"].pop(pin, None)
        cell["attributes"].pop(f"X_ORIG_PORT_{pin}", None)
    return next((before[pin] for pin in pins if pin in before), None)


def _assign_pins(luts: dict[int, JsonCell], high: int) -> None:
    """The LUTs of a lane share their pins. Slot 1 holds the LUT whose output is O5."""
    inputs = {slot: logical_inputs(cell) for slot, cell in luts.items()}
    nets = dict.fromkeys(net for nets in inputs.values() for net in nets)
    pins = {net: f"A{number}" for number, net in enumerate(nets, 1)}
    for slot, cell in luts.items():
        _disconnect(cell, *(f"A{n}" for n in range(1, 7)))
        for net, logical in inputs[slot].items():
            _connect(cell, pins[net], net, logical)
        if (output := _disconnect(cell, "O5", "O6")) is not None:
            _connect(cell, "O5" if slot else "O6", output, "O")
        if len(luts) == 2 and not slot:
            _connect(cell, "A6", high)


def _seat_shift_register(cell: JsonCell, slot: int, high: int) -> None:
    if cell["attributes"]["X_ORIG_TYPE"] != "SRL16E":
        return
    for pins, logical in ((("O6", "O5"), "Q"), (("DI2", "DI1"), "D")):
        if (net := _disconnect(cell, *pins)) is not None:
            _connect(cell, pins[slot], net, logical)
    _disconnect(cell, "A6")
    if not slot:
        _connect(cell, "A6", high)


def _close_idle_luts(module: dict[str, Any], problem: Problem, die: Die, used: set[tuple[int, int]]) -> None:
    """Gives the output of each idle LUT nearby to a net with no driver: the router takes them for wires."""
    places = [(problem.sites[item.site].x, problem.sites[item.site].y) for item in problem.items]
    (left, right), (low, top) = (
        (min(axis) - _MARGIN, max(axis) + _MARGIN) for axis in zip(*places, strict=True)
    )
    wires = []
    for number, site in enumerate(problem.sites):
        if site.key[0] and left <= site.x <= right and low <= site.y <= top:
            pins, tile = die.type_of(site.tile).pins[site.key], site.prefix.partition("/")[0]
            wires += [
                f"{tile}/{pins[lane][0]};;{_LOCKED}"
                for n, lane in enumerate(LANES)
                if (number, n) not in used
            ]
    # So would it an idle clock buffer, and put a signal on the clock tree.
    taken = {cell["attributes"]["NEXTPNR_BEL"] for cell in module["cells"].values()}
    for name, place in die.tiles.items():
        for key in die.sites(name) if place.type.startswith("CLK_BUFG") else ():
            tile = f"X{place.grid_x}Y{place.grid_y}"
            if not any(bel.startswith(f"{tile}/BUFGCTRL_{key[1]}.") for bel in taken):
                wires.append(f"{tile}/{die.type_of(name).pins[key]['O'][0]};;{_LOCKED}")
    unused = 1 + max(bit for net in module["netnames"].values() for bit in net["bits"])
    module["netnames"]["slicecrypt_closed"] = {"bits": [unused], "attributes": {"ROUTING": ";".join(wires)}}
    _connect(module["cells"]["$PACKER_GND_DRV"], "CLOSED", unused)  # a net on no cell would be dropped
