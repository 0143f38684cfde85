"""The worst path of a finished route."""

from collections import Counter
from collections.abc import Iterator, Mapping

from slicecrypt.route.decode.fabric import LANES, Element, Fabric, Signal
from slicecrypt.route.die import delays
from slicecrypt.support.errors import ToolError
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Cell, Netlist
from slicecrypt.synth.timing import Arc, Graph, WorstPath

#: The name to show for what is placed at a site and a bel, such as ("SLICE_X4Y60", "A5FF").
Labels = Mapping[tuple[str, str], str]


def worst_path(fabric: Fabric, labels: Labels) -> WorstPath:
    """From clock to setup, with an ideal clock. Paths from and to the package's pins are not timed."""
    ways = (way for element in fabric.elements.values() for way in element.inputs.values())
    fanout = Counter(way.source for way in ways if isinstance(way.source, Signal))
    numbers = {signal: number for number, signal in enumerate(fanout)}
    graph = Graph(Names(Netlist("", [], {}, {})))
    cells = {
        place: Cell(labels.get(place) or "$", _shown_type(element), {}, {})
        for place, element in fabric.elements.items()
    }

    def arc(place: tuple[str, str], pin: str, cell_ns: float | None) -> Iterator[Arc]:
        way = fabric.elements[place].inputs[pin]
        if cell_ns is not None and isinstance(way.source, Signal):
            if way.source.site.startswith("BUFG"):
                raise ToolError(
                    f"the route takes a signal through {way.source.site}, where it can't be timed"
                )
            yield Arc(
                cells[place], numbers[way.source], cell_ns, fabric.delay_ns(way), fanout[way.source], pin
            )

    for signal, number in numbers.items():
        place = signal.site, signal.element
        if element := fabric.elements.get(place):
            if (start := clock_to_output(element, signal.output)) is not None:
                graph.into[number].append(Arc(cells[place], None, start))
            for pin in element.inputs:
                graph.into[number] += arc(place, pin, through(element, pin, signal.output))
    for place, element in fabric.elements.items():
        for pin in element.inputs:
            graph.ends += arc(place, pin, setup(element, pin))
    return graph.worst_path()


def _shown_type(element: Element) -> str:
    if element.kind == "LUT":
        return f"LUT{len(element.inputs)}"
    return f"MUX{element.bel[:2]}" if element.kind == "MUX" else element.kind


def clock_to_output(element: Element, output: str) -> float | None:
    if element.kind == "FF":
        table = delays.CLOCK_TO_SECOND_Q if "5" in element.bel else delays.CLOCK_TO_Q
        return table[element.settings["SLICEM"]]
    if element.kind == "RAMB18":
        registered = element.settings["DOB_REG" if "BDO" in output else "DOA_REG"]
        return delays.CLOCK_TO_BLOCK_RAM_REGISTER if registered else delays.CLOCK_TO_BLOCK_RAM
    return {"RAM": delays.CLOCK_TO_LUT_RAM, "SRL": delays.CLOCK_TO_SRL}.get(element.kind)


def through(element: Element, pin: str, output: str) -> float | None:
    if element.kind in ("LUT", "RAM", "SRL") and pin[0] == "A":
        return delays.LUT_O5 if element.bel[1] == "5" else delays.LUT_O6
    if element.kind == "MUX":
        return (delays.MUX_SELECT if pin == "S" else delays.MUX_DATA)[LANES[element.settings["LANE"]]]
    return delays.CARRY[pin][delays.CARRY_OUTPUTS.index(output)] if element.kind == "CARRY4" else None


def setup(element: Element, pin: str) -> float | None:
    match element.kind, pin:
        case "FF", "D" | "CE" | "SR":
            table = {"D": delays.SETUP_D, "CE": delays.SETUP_CE, "SR": delays.SETUP_RESET}[pin]
            return table[element.settings["SLICEM"]]
        case "RAM" | "SRL", "WE":
            return delays.SETUP_WRITE_ENABLE
        case "RAM" | "SRL", "DI":
            return delays.SETUP_RAM_DATA if element.kind == "RAM" else delays.SETUP_SRL_DATA
        case "RAM", _ if pin.startswith("WA"):
            return delays.SETUP_WRITE_ADDRESS[int(pin[2]) - 1]
        case "RAMB18", _:
            read_first = all(element.settings[f"WRITE_MODE_{port}_READ_FIRST"] for port in "AB")
            return (
                delays.SETUP_READ_FIRST_DATA
                if read_first and pin[:2] == "DI"
                else delays.block_ram_setup(pin)
            )
    return None
