"""The clock estimate for Artix-7 at speed grade -1. docs/estimates.md says how far to trust it.

The delays are in ns. Change one only on evidence from routed reports, and then measure the peers again.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from slicecrypt.support.errors import UnsupportedError
from slicecrypt.synth.figures import Step
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Bit, Cell, Netlist, nets
from slicecrypt.synth.timing import Arc, Graph
from slicecrypt.synth.xilinx_cells import Kind, is_clock_pin, is_inferred, kind, passed_on

NET, NET_PER_DOUBLING = 0.55, 0.13
LUT, MUXF7, MUXF8 = 0.124, 0.24, 0.10
CARRY_FROM_CI, CARRY_FROM_OTHERS = 0.114, 0.55
CLOCK_TO_OUTPUT = {Kind.FLIP_FLOP: 0.46, Kind.LUT_RAM: 1.3, Kind.SRL: 1.6, Kind.BLOCK_RAM: 2.46}
REGISTERED_BLOCK_RAM = 0.89
SETUP_D, SETUP_CE, SETUP_RESET = 0.0, 0.2, 0.43
SETUP_MEMORY = {Kind.SRL: 0.3, Kind.LUT_RAM: 0.3, Kind.BLOCK_RAM: 0.6}
CLOCK_UNCERTAINTY = 0.06
CAP_MHZ, CAP_WITH_BLOCK_RAM_MHZ = 464.0, 388.0
CAP_WITH_LUT_RAM_MHZ = 400.0  #: its clock must be high for 1.25 ns and low for as long
CAP_WITH_READ_FIRST_MHZ = 339.6  #: 2.944 ns, which Vivado may ask of any block RAM that it infers


@dataclass(frozen=True)
class Clock:
    period_ns: float
    fmax_mhz: float
    path: tuple[Step, ...]


def clock_estimate(netlist: Netlist, names: Names) -> Clock:
    worst = _graph(netlist, names).worst_path()
    period = worst.delay_ns + CLOCK_UNCERTAINTY
    return Clock(round(period, 3), round(min(1000 / period, limit_mhz(netlist)), 1), worst.steps)


def limit_mhz(netlist: Netlist) -> float:
    """The fastest clock that the part allows these cells, however short the paths between them are."""
    return min(map(_limit_mhz, netlist.cells), default=CAP_MHZ)


def _limit_mhz(cell: Cell) -> float:
    if kind(cell) is Kind.BLOCK_RAM:
        read_first = any(cell.parameters.get(f"WRITE_MODE_{port}") == "READ_FIRST" for port in "AB")
        return CAP_WITH_READ_FIRST_MHZ if read_first or is_inferred(cell) else CAP_WITH_BLOCK_RAM_MHZ
    return CAP_WITH_LUT_RAM_MHZ if kind(cell) is Kind.LUT_RAM else CAP_MHZ


class _Routing:
    """Net delays. An inverter or buffer is part of the net that passes through it."""

    def __init__(self, netlist: Netlist) -> None:
        self._netlist = netlist
        loads = [cell.inputs for cell in netlist.cells if kind(cell) is not Kind.WIRE]
        self._fanout = Counter(self._root(net) for pins in (*loads, netlist.outputs) for _, net in nets(pins))

    def _root(self, net: int) -> int:
        passed = set()
        while (driver := self._netlist.drivers.get(net)) and kind(driver) is Kind.WIRE:
            if net in passed:
                raise UnsupportedError("the design has a combinational loop of inverters")
            passed.add(net)
            if not isinstance(source := passed_on(driver), int):
                break
            net = source
        return net

    def arc(self, load: Cell | None, pin: str, net: int, cell_ns: float) -> Arc:
        root = self._root(net)
        fanout = self._fanout[root]
        local = load is not None and _inside_slice(self._netlist.drivers.get(root), load, pin, fanout)
        return Arc(
            load, root, cell_ns, 0 if local else NET + NET_PER_DOUBLING * math.log2(fanout), fanout, pin
        )


def _inside_slice(driver: Cell | None, load: Cell, pin: str, fanout: int) -> bool:
    if kind(load) is Kind.MUXF:
        return pin != "S"
    if kind(load) is Kind.CARRY:
        return pin in ("S", "CI")
    packs = driver is not None and kind(driver) in (Kind.LUT, Kind.MUXF, Kind.CARRY, Kind.SRL)
    return packs and fanout == 1 and kind(load) is Kind.FLIP_FLOP and pin == "D"


def _graph(netlist: Netlist, names: Names) -> Graph:
    graph, routing = Graph(names), _Routing(netlist)
    outside = CLOCK_TO_OUTPUT[Kind.FLIP_FLOP]  # ports count as registered just outside
    for port, net in nets(netlist.inputs):
        graph.into[net].append(Arc(None, None, outside, pin=port))
    graph.ends += [routing.arc(None, port, net, SETUP_D) for port, net in nets(netlist.outputs)]

    for cell in netlist.cells:
        if kind(cell) is Kind.WIRE:
            continue
        for output, bits in cell.outputs.items():
            for index, bit in enumerate(bits):
                if not isinstance(bit, int):
                    continue
                if kind(cell) in CLOCK_TO_OUTPUT:
                    graph.into[bit].append(Arc(cell, None, _clock_to_output(cell, output)))
                for pin, source, delay in _logic_inputs(cell, output, index):
                    if isinstance(source, int):
                        graph.into[bit].append(routing.arc(cell, pin, source, delay))
        if kind(cell) in CLOCK_TO_OUTPUT:
            for pin, net in nets(cell.inputs):
                if (setup := _setup(cell, pin)) is not None:
                    graph.ends.append(routing.arc(cell, pin, net, setup))
    return graph


def _clock_to_output(cell: Cell, output: str) -> float:
    if kind(cell) is Kind.BLOCK_RAM and cell.flag("DOB_REG" if "BDO" in output else "DOA_REG"):
        return REGISTERED_BLOCK_RAM
    return CLOCK_TO_OUTPUT[kind(cell)]


def _logic_inputs(cell: Cell, output: str, index: int) -> Iterator[tuple[str, Bit, float]]:
    """The pins that reach one output bit with no clock between, each with its net and delay."""
    for pin, bits in cell.inputs.items():
        match kind(cell):
            case Kind.LUT if (output, pin) != ("O5", "I5"):
                delay = LUT
            case Kind.MUXF:
                delay = MUXF8 if cell.type == "MUXF8" else MUXF7
            case Kind.CARRY:
                delay = CARRY_FROM_CI if pin == "CI" else CARRY_FROM_OTHERS
                bits = bits[: index if (output, pin) == ("O", "DI") else index + 1]
            case Kind.SRL | Kind.LUT_RAM if pin.rstrip("0123456789") == _read_address(output):
                delay = LUT
            case _:
                continue
        yield from ((pin, bit, delay) for bit in bits)


def _read_address(output: str) -> str | None:
    """The address that selects an output of an SRL or a LUT RAM. An SRL's cascade output has none."""
    if output.startswith("DO"):
        return f"ADDR{output[2]}"
    return {"Q": "A", "O": "A", "SPO": "A", "DPO": "DPRA"}.get(output)


def _setup(cell: Cell, pin: str) -> float | None:
    """The setup time, or None where the clock does not sample the pin."""
    if is_clock_pin(pin):
        return None
    if kind(cell) is Kind.FLIP_FLOP:
        return {"D": SETUP_D, "CE": SETUP_CE}.get(pin, SETUP_RESET)
    only_reads = {Kind.SRL: ("A",), Kind.LUT_RAM: ("ADDRA", "ADDRB", "ADDRC", "DPRA")}.get(kind(cell), ())
    return None if pin.rstrip("0123456789") in only_reads else SETUP_MEMORY[kind(cell)]
