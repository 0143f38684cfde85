"""Makes a mapped netlist fit for the router, and refuses one that the router would get wrong."""

import itertools
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from slicecrypt.route.place.problem import PORT_REGISTER
from slicecrypt.support.errors import UnsupportedError
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Bit, Cell, Netlist, nets
from slicecrypt.synth.xilinx_cells import Kind, kind

_CLOCK_BUFFERS = ("BUFG", "BUFGCE", "BUFGCTRL")
_LANES = "DCBA"  # of a slice; a LUT RAM always has the first
_OUTER = (*_CLOCK_BUFFERS, "IBUF", "IBUFG")


def for_router(source: Path, names: Names, *, pins: bool) -> tuple[dict[str, Any], dict[str, str]]:
    """The netlist in `source` as the router's JSON, and the name to show for each of its cells.

    A core has more ports than the part has pins. So without `pins`, each port but the clock ends at a
    flip-flop, and is timed there.
    """
    netlist = Netlist.read(source)
    everything = [*(cell.inputs | cell.outputs for cell in netlist.cells), netlist.inputs, netlist.outputs]
    fresh = itertools.count(max((net for group in everything for _, net in nets(group)), default=1) + 1)
    cells = [part for cell in netlist.cells for part in _as_routable(cell)]
    cells = _pack_single_port_rams(cells)
    if not pins:
        cells += _port_registers(netlist, fresh)
    cells = _tidy_luts(cells, {net for _, net in nets(netlist.outputs)})
    check(cells, names)
    labels = {
        cell.name: "port" if cell.name.startswith(PORT_REGISTER) else names.cell(cell) for cell in cells
    }
    ports: dict[str, Any] = {}
    if pins:
        cells += _pad_buffers(netlist, fresh, ports)
    module = {
        "attributes": {"top": 1},
        "ports": ports,
        "cells": {cell.name: _as_json(cell) for cell in cells},
        "netnames": {name: {"bits": port["bits"]} for name, port in ports.items()},
    }
    return {"modules": {"top": module}}, labels


def _as_json(cell: Cell) -> dict[str, Any]:
    directions = dict.fromkeys(cell.inputs, "input") | dict.fromkeys(cell.outputs, "output")
    connections = {pin: ["0" if bit == "x" else bit for bit in bits] for pin, bits in cell.inputs.items()}
    return {
        "type": cell.type,
        "parameters": cell.parameters,
        "port_directions": directions,
        "connections": connections | cell.outputs,
    }


def _lut(name: str, inputs: list[Bit], output: list[Bit], table: str) -> Cell:
    pins = {f"I{n}": [bit] for n, bit in enumerate(inputs)}
    return Cell(name, f"LUT{len(inputs)}", pins, {"O": output}, {"INIT": table})


def _lut_inputs(cell: Cell) -> list[Bit]:
    return [cell.inputs.get(f"I{n}", ["0"])[0] for n in range(int(cell.type[3]))]


def _as_routable(cell: Cell) -> Iterator[Cell]:
    """The router takes no LUT6_2. The placer may put the halves together again."""
    if cell.type == "INV":
        yield _lut(cell.name, cell.inputs["I"], cell.outputs["O"], "01")
    elif cell.type == "LUT6_2":
        table, inputs = cell.parameters["INIT"].zfill(64), _lut_inputs(cell)
        if output := cell.outputs.get("O6"):
            yield _lut(cell.name, inputs, output, table)
        if output := cell.outputs.get("O5"):
            yield _lut(f"{cell.name}.5", inputs[:5], output, table[32:])
    elif cell.type == "BUFGCTRL" and cell.inputs.get("I1") in (["0"], ["1"]):  # no constant reaches that pin
        yield replace(cell, inputs={pin: bits for pin, bits in cell.inputs.items() if pin != "I1"})
    else:
        yield cell


def _pack_single_port_rams(cells: list[Cell]) -> list[Cell]:
    """The router takes no single-port RAM of one LUT. Up to four with the same address become a RAM64M."""
    kept, groups = [], defaultdict(list)
    for cell in cells:
        if re.fullmatch(r"RAM(16|32|64)X1S", cell.type):
            address = (cell.inputs.get(f"A{n}", ["1"])[0] for n in range(6))
            inverted = cell.flag("IS_WCLK_INVERTED")
            groups[inverted, *cell.inputs["WCLK"], *cell.inputs["WE"], *address].append(cell)
        else:
            kept.append(cell)
    for (edge, clock, write, *address_bits), rams in groups.items():
        for first in range(0, len(rams), len(_LANES)):
            lanes = dict(zip(_LANES, rams[first:], strict=False))
            inputs = {f"ADDR{lane}": address_bits for lane in _LANES} | {"WCLK": [clock], "WE": [write]}
            inputs |= {f"DI{lane}": ram.inputs["D"] for lane, ram in lanes.items()}
            outputs = {f"DO{lane}": ram.outputs["O"] for lane, ram in lanes.items()}
            settings = {f"INIT_{lane}": ram.parameters.get("INIT", "0") for lane, ram in lanes.items()}
            settings["IS_WCLK_INVERTED"] = str(int(edge))
            kept.append(Cell(rams[first].name, "RAM64M", inputs, outputs, settings))
    return kept


def _tidy_luts(cells: list[Cell], outputs: set[int]) -> list[Cell]:
    """Folds constants, inverters and repeated inputs into each LUT's table, and drops the LUTs left idle."""
    single = {cell.outputs["O"][0]: cell for cell in cells if cell.type == "LUT1"}

    def level(lut: Cell, of: Callable[[Bit], int]) -> int:
        row = sum(of(bit) << n for n, bit in enumerate(_lut_inputs(lut)))
        return int(lut.parameters["INIT"].zfill(64)[-1 - row] == "1")

    def root(bit: Bit) -> Bit:
        return root(single[bit].inputs["I0"][0]) if bit in single else bit

    def tidy(lut: Cell) -> Cell:
        inputs = list(dict.fromkeys(net for bit in _lut_inputs(lut) if isinstance(net := root(bit), int)))
        if inputs == _lut_inputs(lut):
            return lut

        def value(row: int, bit: Bit) -> int:
            if bit in single:
                return level(single[bit], lambda inner: value(row, inner))
            return row >> inputs.index(bit) & 1 if isinstance(bit, int) else int(bit == "1")

        rows = range(1 << max(1, len(inputs)))
        table = [level(lut, lambda bit, row=row: value(row, bit)) for row in rows]  # type: ignore[misc]
        return _lut(lut.name, [*inputs] or ["1"], lut.outputs["O"], "".join(map(str, reversed(table))))

    cells = [tidy(cell) if kind(cell) is Kind.LUT else cell for cell in cells]
    read = outputs | {net for cell in cells for _, net in nets(cell.inputs)}
    return [cell for cell in cells if kind(cell) is not Kind.LUT or cell.outputs["O"][0] in read]


def _port_registers(netlist: Netlist, fresh: Iterator[int]) -> Iterator[Cell]:
    buffers = [cell for cell in netlist.cells if cell.type in _CLOCK_BUFFERS]
    if not buffers:
        buffers = [Cell(f"{PORT_REGISTER}clock", "BUFG", {"I": [next(fresh)]}, {"O": [next(fresh)]})]
        yield buffers[0]
    loads = (
        cell for cell in netlist.cells if cell.type not in _OUTER and kind(cell) is not Kind.CLOCK_MANAGER
    )
    outputs = dict.fromkeys(net for _, net in nets(netlist.outputs))
    read = {net for cell in loads for _, net in nets(cell.inputs)} | set(outputs)
    ends = [(next(fresh), net) for _, net in nets(netlist.inputs) if net in read]
    for d, q in (*ends, *((net, next(fresh)) for net in outputs)):
        inputs: dict[str, list[Bit]] = {"C": buffers[0].outputs["O"], "D": [d], "CE": ["1"], "R": ["0"]}
        yield Cell(f"{PORT_REGISTER}{q}", "FDRE", inputs, {"Q": [q]}, {"INIT": "0"})


def _pad_buffers(netlist: Netlist, fresh: Iterator[int], ports: dict[str, Any]) -> Iterator[Cell]:
    """A buffer for each port bit. It enters the pads' own nets in `ports`."""
    for direction, group in (("input", netlist.inputs), ("output", netlist.outputs)):
        for name, bits in group.items():
            ports[name] = {"direction": direction, "bits": [next(fresh) for _ in bits]}
            for inner, pad in zip(bits, ports[name]["bits"], strict=True):
                if direction == "input":
                    yield Cell(f"slicecrypt_pad_{pad}", "IBUF", {"I": [pad]}, {"O": [inner]})
                else:
                    yield Cell(f"slicecrypt_pad_{pad}", "OBUF", {"I": [inner]}, {"O": [pad]})


def check(cells: list[Cell], names: Names) -> None:
    """Refuses what nextpnr would route without a word and then configure wrongly, or can't route."""
    read = {net for cell in cells for _, net in nets(cell.inputs)}
    for cell in cells:
        if fault := _fault(cell, read):
            raise UnsupportedError(f"{names.cell(cell) or 'an unnamed cell'} {fault}")


def _fault(cell: Cell, read: set[int]) -> str | None:
    def is_read(*pins: str) -> bool:
        return any(bit in read for pin in pins for bit in cell.outputs.get(pin, ()))

    if cell.type == "RAMB36E1":
        widths = [int(value, 2) for name, value in cell.parameters.items() if "_WIDTH_" in name]
        if 9 in widths and is_read("DOPADOP", "DOPBDOP"):
            return (
                "is a RAMB36 used 9 bits wide, and nextpnr loses the ninth bit: "
                "split it into memories of 8 bits and 1 bit"
            )
    if kind(cell) is Kind.BLOCK_RAM and any(map(cell.flag, ("SRVAL_A", "SRVAL_B"))):
        return "is a block RAM whose output resets to a value other than 0, which nextpnr ignores"
    if kind(cell) is Kind.LUT and len(inputs := [net for _, net in nets(cell.inputs)]) > len(set(inputs)):
        return "is a LUT with one net on two pins, for which nextpnr writes a wrong table"
    if kind(cell) is Kind.SRL and is_read("Q31", "Q15"):
        return "is a shift register of more than 32 stages, and nextpnr does not route the cascade"
    if cell.type in ("RAM32M", "RAM64M") and any(cell.flag(f"INIT_{lane}") for lane in _LANES):
        return "is a LUT RAM with initial contents, which nextpnr leaves out"
    return None
