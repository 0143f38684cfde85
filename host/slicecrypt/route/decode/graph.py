"""A configured fabric as a timing graph: where paths start, what they pass through, and where they end."""

from collections import defaultdict
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from slicecrypt.route.decode.clocks import Branch, ClockTree, Tap, is_clock_pin
from slicecrypt.route.decode.fabric import LANES, Element, Fabric, Input, Signal
from slicecrypt.route.die import delays
from slicecrypt.route.die.corners import Delay
from slicecrypt.route.die.delays import Hold
from slicecrypt.route.die.xray import Die
from slicecrypt.support.errors import UnsupportedError


class Start(NamedTuple):
    tap: Tap
    delay: Delay  #: from the clock to the output


class Check(NamedTuple):
    tap: Tap
    setup: float
    hold: Hold


@dataclass
class Link:
    """From a signal to one input of an element."""

    source: Signal
    element: Element
    pin: str
    check: Check | None
    through: list[tuple[Signal, Delay]] = field(default_factory=list)  #: to the element's outputs

    @property
    def way(self) -> Input:
        return self.element.inputs[self.pin]


class Graph:
    def __init__(self, die: Die, fabric: Fabric) -> None:
        self.fabric = fabric
        tree = ClockTree(die, fabric)
        #: From each signal. A signal comes after all that it depends on.
        self.links: dict[Signal, list[Link]] = defaultdict(list)
        self.starts: dict[Signal, Start] = {}
        into: dict[tuple[str, str], list[Link]] = defaultdict(list)
        for place, element in fabric.elements.items():
            for pin, way in element.inputs.items():
                if isinstance(way.source, Signal) and not is_clock_pin(pin):
                    times = _setup_and_hold(element, pin)
                    tap = tree.tap(element, pin) if times else None
                    link = Link(way.source, element, pin, Check(tap, *times) if tap and times else None)
                    self.links[way.source].append(link)
                    into[place].append(link)

        order: TopologicalSorter[Signal] = TopologicalSorter()
        for signal in self.links:
            order.add(signal)
            if driver := fabric.elements.get((signal.site, signal.element)):
                if tap := tree.tap(driver, signal.output):
                    self.starts[signal] = Start(tap, _clock_to_output(driver, signal.output))
                for link in into[signal.site, signal.element]:
                    if delay := _through(driver, link.pin, signal.output):
                        link.through.append((signal, delay))
                        order.add(signal, link.source)
        try:
            self.links = {signal: self.links[signal] for signal in order.static_order()}
        except CycleError as error:
            raise UnsupportedError(
                f"the route has a loop of logic through {error.args[1][0].site}"
            ) from error

    def branches(self) -> list[Branch]:
        taps = [start.tap for start in self.starts.values()]
        taps += [link.check.tap for links in self.links.values() for link in links if link.check]
        return list(dict.fromkeys(tap.branch for tap in taps))


def _clock_to_output(element: Element, output: str) -> Delay:
    if element.kind == "FF":
        pair = delays.CLOCK_TO_SECOND_Q if "5" in element.bel else delays.CLOCK_TO_Q
        return pair[element.settings["SLICEM"]]
    if element.kind == "RAMB18":
        registered = element.settings["DOB_REG" if "BDO" in output else "DOA_REG"]
        return delays.CLOCK_TO_BLOCK_RAM_REGISTER if registered else delays.CLOCK_TO_BLOCK_RAM
    return delays.CLOCK_TO_SRL if element.kind == "SRL" else delays.CLOCK_TO_LUT_RAM


def _through(element: Element, pin: str, output: str) -> Delay | None:
    if element.kind in ("LUT", "RAM", "SRL") and pin[0] == "A":
        return delays.LUT_O5 if element.bel[1] == "5" else delays.LUT_O6
    if element.kind == "MUX":
        return (delays.MUX_SELECT if pin == "S" else delays.MUX_DATA)[LANES[element.settings["LANE"]]]
    return delays.CARRY[pin].get(output) if element.kind == "CARRY4" else None


def _setup_and_hold(element: Element, pin: str) -> tuple[float, Hold] | None:
    match element.kind, pin:
        case "FF", _:
            slicem = element.settings["SLICEM"]
            hold = delays.HOLD_D[slicem] if pin == "D" else delays.HOLD_CONTROL
            return delays.SETUP_FLIP_FLOP[pin][slicem], hold
        case "RAM" | "SRL", "WE":
            return delays.SETUP_WRITE_ENABLE, delays.HOLD_WRITE_ENABLE
        case "RAM", "DI":
            return delays.SETUP_RAM_DATA, delays.HOLD_RAM_DATA
        case "SRL", "DI":
            way = element.inputs[pin]
            slow_pin = way.pin is not None and way.pin.name == "DI"
            return delays.SETUP_SRL_DATA, delays.HOLD_SRL_DATA_IN_LANE_D if slow_pin else delays.HOLD_SRL_DATA
        case "RAM", _ if pin.startswith("WA"):
            bit = int(pin[2]) - 1
            return delays.SETUP_WRITE_ADDRESS[bit], delays.HOLD_WRITE_ADDRESS[bit]
        case "RAMB18", _:
            read_first = all(element.settings[f"WRITE_MODE_{port}_READ_FIRST"] for port in "AB")
            return delays.READ_FIRST_DATA if read_first and pin[:2] == "DI" else delays.block_ram_times(pin)
    return None
