"""Area of a netlist of Xilinx primitives, and the limits of the method. See docs/estimates.md."""

import math
from collections.abc import Iterator
from functools import partial

from slicecrypt.synth import limits
from slicecrypt.synth import xilinx_cells as cells
from slicecrypt.synth.artix7 import clock_estimate
from slicecrypt.synth.figures import Figures
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Bit, Cell, Netlist, nets
from slicecrypt.synth.xilinx_cells import Kind, kind

SLICES_PER_BRAM36 = 104  #: an XC7A35T has 5,200 slices and 50 RAMB36

#: Pins that only a LUT can drive: any other signal spends one on the way.
_BEHIND_A_LUT = {"MUXF7": ("I0", "I1"), "CARRY4": ("S",)}
_BEHIND_A_LUT4 = {"MUXF5": ("I0", "I1"), "MUXCY": ("S",)}


def slices(luts: int, ffs: int, family: str = "xc7") -> int:
    return math.ceil(max(luts, ffs) / 2 if family == "xc3s" else luts / 4 + ffs / 8)


def measure(netlist: Netlist, names: Names, family: str) -> Figures:
    _refuse_other_cells(netlist, names)
    limits.one_rising_clock(names, _clock_pins(netlist))
    # Every family needs the check for loops, though the delays are those of Artix-7 alone.
    clock = clock_estimate(netlist, names)
    timed = family == "xc7"
    read = {net for pins in (netlist.outputs, *(c.inputs for c in netlist.cells)) for _, net in nets(pins)}
    modules = names.area_by_module(partial(_cost, netlist, family, read))
    luts, ffs = sum(row.luts for row in modules), sum(row.ffs for row in modules)
    bram36 = sum(row.bram36 for row in modules)
    count = slices(luts, ffs, family)
    return Figures(
        top=netlist.top,
        family=family,
        luts=luts,
        ffs=ffs,
        bram36=bram36,
        slices=count,
        fmax_mhz=clock.fmax_mhz if timed else None,
        source="estimate",
        period_ns=clock.period_ns if timed else None,
        slices_with_bram=count + round(SLICES_PER_BRAM36 * bram36) if timed else None,
        cells=netlist.census(),
        modules=modules,
        path=clock.path if timed else (),
    )


def _cost(netlist: Netlist, family: str, read: set[int], cell: Cell) -> dict[str, float]:
    lut_inputs, behind = (4, _BEHIND_A_LUT4) if family == "xc3s" else (6, _BEHIND_A_LUT)
    drivers = [netlist.drivers.get(bit) for pin in behind.get(cell.type, ()) for bit in cell.inputs[pin]]
    passing = sum(driver is None or kind(driver) not in cells.IN_A_LUT for driver in drivers)
    return {
        "luts": (cells.single_port_bits(cell, read) or cells.luts(cell, lut_inputs)) + passing,
        "ffs": kind(cell) is Kind.FLIP_FLOP,
        "bram36": cells.bram36(cell),
    }


def _refuse_other_cells(netlist: Netlist, names: Names) -> None:
    reasons = {Kind.LATCH: limits.LATCH, Kind.DSP: limits.DSP, Kind.UNKNOWN: limits.BLACK_BOX}
    for cell in netlist.cells:
        if reason := reasons.get(kind(cell)):
            raise limits.refusal(reason, cell, names)


def _clock_pins(netlist: Netlist) -> Iterator[limits.ClockPin]:
    for cell in (cell for cell in netlist.cells if kind(cell) in cells.CLOCKED):
        for pin, net in nets(cell.inputs):
            if not cells.is_clock_pin(pin):
                continue
            root: Bit = net
            falling = cell.type.endswith("_1") ^ cell.flag(f"IS_{pin}_INVERTED")
            while (driver := netlist.drivers.get(root)) and kind(driver) is Kind.WIRE:
                falling ^= driver.type == "INV"
                root = cells.passed_on(driver)
            from_logic = driver is not None and kind(driver) is not Kind.CLOCK_MANAGER
            if driver and not from_logic:  # one clock manager's outputs are timed as one clock
                root = min(net for _, net in nets(driver.outputs))
            yield limits.ClockPin(cell, root, falling, from_logic)
