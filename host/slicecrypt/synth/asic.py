"""Gate equivalents on a standard-cell library, and the clock where the library has delays."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from slicecrypt.rtl import yosys
from slicecrypt.support.errors import UnsupportedError
from slicecrypt.synth import limits
from slicecrypt.synth.figures import Figures
from slicecrypt.synth.liberty import Library, Table
from slicecrypt.synth.mapping import Flow
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Cell, Netlist, nets
from slicecrypt.synth.timing import Arc, Graph

#: ABC's recipes. With no delays only area counts. With them, speed comes first and loads are buffered.
_SMALLEST = "strash\n&get -n\n&dch\n&nf -R 10000\n&put\n"
_FOR_AREA = f"{_SMALLEST}mfs2 -a\n{_SMALLEST}"
_FOR_DELAY = "strash\n&get -n\n&dch\n&nf\n&put\ntopo\nbuffer -p -N 10\ntopo\nupsize\ndnsize\n"


def flow(top: str, library: Library) -> Flow:
    # The papers' tables have no flip-flop with a reset, so there an asynchronous one is paid for in gates.
    resets = () if library.timed else ("async2sync t:$adff* t:$aldff* t:$dffsr*",)
    files = {"cells.lib": library.text, "recipe.abc": _FOR_AREA}
    if library.timed:  # ABC buffers a register's loads only if it is told that the register is weak
        driver = f"set_driving_cell {library.inverter}\nset_load 1\n"
        files |= {"recipe.abc": _FOR_DELAY, "loads.txt": driver}
    return Flow(
        begin=("read_liberty -lib -ignore_miss_func cells.lib", f"hierarchy -check -top {top}"),
        mapping=(
            yosys.REFUSE_LATCHES,
            f"synth -top {top} -flatten -nofsm -nordff -noshare -run coarse:fine",
            *resets,
            "opt -fast -full",
            "memory_map",
            "opt -full",
            "techmap",
            "opt -fast",
            "dfflibmap -liberty cells.lib",
            "opt_merge",  # each flip-flop got its own inverter for an active-low enable
            "abc -liberty cells.lib -script recipe.abc" + " -constr loads.txt" * library.timed,
        ),
        defines={"SLICECRYPT_ASIC": 1},
        files=files,
    )


def measure(netlist: Netlist, names: Names, library: Library) -> Figures:
    _refuse_other_cells(netlist, names, library)
    limits.one_rising_clock(names, _clock_pins(netlist, library))
    shared = Counter(cell.inputs["E"][0] for cell in netlist.cells if library.gated and "E" in cell.inputs)

    def cost(cell: Cell) -> dict[str, float]:
        kind = library.cells[cell.type]
        area = kind.area
        if library.gated and "E" in cell.inputs:  # its share of a clock gate, unless a multiplexer is less
            gate = library.cells["DFF"].area + library.cells["AND"].area
            area = min(area, library.cells["DFF"].area + gate / shared[cell.inputs["E"][0]])
        return {"gate_equivalents": area / library.nand_area, "ffs": kind.clock is not None}

    modules = names.area_by_module(cost)
    graph = gate_graph(netlist, names, library)
    levels = round(graph.worst_path().delay_ns)
    worst = _timed_graph(graph, netlist, names, library).worst_path() if library.timed else None
    period = round(worst.delay_ns, 3) if worst and worst.delay_ns > 0 else None
    return Figures(
        top=netlist.top,
        family="asic",
        luts=0,
        ffs=sum(row.ffs for row in modules),
        bram36=0,
        slices=0,
        fmax_mhz=round(1000 / period, 1) if period else None,
        source="estimate",
        period_ns=period,
        gate_equivalents=round(sum(cost(cell)["gate_equivalents"] for cell in netlist.cells), 2),
        gate_levels=levels,
        library=library.name,
        cells=netlist.census(),
        modules=modules,
        path=worst.steps if worst and period else (),
    )


def gate_graph(netlist: Netlist, names: Names, library: Library) -> Graph:
    """The netlist with a delay of one through each gate, and none elsewhere."""
    graph = Graph(names)
    for port, net in nets(netlist.inputs):
        graph.into[net].append(Arc(None, None, 0, pin=port))
    graph.ends += [Arc(None, net, 0, pin=port) for port, net in nets(netlist.outputs)]
    for cell in netlist.cells:
        clocked = library.cells[cell.type].clock is not None
        arcs = [Arc(cell, net, 0 if clocked else 1, pin=pin) for pin, net in nets(cell.inputs)]
        for _, net in nets(cell.outputs):
            graph.into[net] += arcs if arcs and not clocked else [Arc(cell, None, 0)]
        if clocked:
            graph.ends += arcs
    return graph


def _timed_graph(gates: Graph, netlist: Netlist, names: Names, library: Library) -> Graph:
    """Each arc at its pins' load and its worst input slew, rising or falling. Wires have no load."""
    loads: dict[int | None, list[float]] = defaultdict(list)
    for cell in netlist.cells:
        for pin, net in nets(cell.inputs):
            loads[net].append(library.cells[cell.type].capacitance.get(pin, 0))
    slews: dict[int | None, float] = defaultdict(float)

    def worst(tables: Iterable[Table], source: int | None, load: float = 0) -> float:
        return max([0, *(table.at(slews[source], load) for table in tables)])

    graph = Graph(names)
    for net in gates.ordered_nets():
        load = sum(loads[net])
        for arc in gates.into[net]:
            if arc.cell:
                output = next(pin for pin, bit in nets(arc.cell.outputs) if bit == net)
                timings = [
                    timing
                    for timing in library.cells[arc.cell.type].timings
                    if timing.pin == output and (timing.related == arc.pin or timing.kind == "rising_edge")
                ]
                delay = worst((table for t in timings for table in t.delays), arc.source, load)
                slew = worst((table for t in timings for table in t.slews), arc.source, load)
                slews[net] = max(slews[net], slew)
                arc = arc._replace(cell_ns=delay, fanout=len(loads[arc.source]))
            graph.into[net].append(arc)
    for arc in gates.ends:
        checks = library.cells[arc.cell.type].timings if arc.cell else ()
        setups = (table for t in checks if (t.pin, t.kind) == (arc.pin, "setup_rising") for table in t.delays)
        graph.ends.append(arc._replace(cell_ns=worst(setups, arc.source), fanout=len(loads[arc.source])))
    return graph


def _refuse_other_cells(netlist: Netlist, names: Names, library: Library) -> None:
    for cell in netlist.cells:
        if cell.type not in library.cells:
            raise limits.refusal(limits.BLACK_BOX, cell, names)
        if library.cells[cell.type].is_latch:
            raise limits.refusal(limits.LATCH, cell, names)


def _clock_pins(netlist: Netlist, library: Library) -> Iterable[limits.ClockPin]:
    for cell in netlist.cells:
        if (clock := library.cells[cell.type].clock) is None:
            continue
        pins = re.findall(r"\w+", clock)
        if len(pins) != 1:
            raise UnsupportedError(f"the library's {cell.type} has several clocks; only one is modelled")
        net, falling = cell.inputs[pins[0]][0], "!" in clock or "'" in clock
        while (driver := netlist.drivers.get(net)) and len(driver.inputs) == 1:  # a buffer or an inverter
            falling ^= bool(re.search("[!']", library.cells[driver.type].functions[0]))
            (net,) = next(iter(driver.inputs.values()))
        yield limits.ClockPin(cell, net, falling, from_logic=driver is not None)
