"""What no family's figures cover: anything but flip-flops and gates on the rising edge of one clock."""

from collections.abc import Iterable
from typing import NamedTuple

from slicecrypt.support.errors import UnsupportedError
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Bit, Cell

LATCH = "a latch at {name}: assign it in every branch, or make it a flip-flop"
DSP = "a DSP block ({type}) at {name}, and the estimate has no model of one"
BLACK_BOX = "a black box ({type}) at {name}, and the estimate has no model of it"


class ClockPin(NamedTuple):
    cell: Cell
    source: Bit  #: the net, traced back through buffers and inverters
    falling: bool
    from_logic: bool


def refusal(reason: str, cell: Cell, names: Names) -> UnsupportedError:
    name = names.cell(cell) or "an unnamed net"
    return UnsupportedError("the design has " + reason.format(name=name, type=cell.type))


def one_rising_clock(names: Names, pins: Iterable[ClockPin]) -> Bit | None:
    """The clock's net, or None in a design with no registers."""
    clocks = set()
    for pin in pins:
        if pin.falling or pin.from_logic:
            fault = (
                "takes a falling clock edge; only rising edges are modelled"
                if pin.falling
                else "has a clock made by logic; use one clock and an enable"
            )
            raise UnsupportedError(f"{names.cell(pin.cell) or pin.cell.type} {fault}")
        clocks.add(pin.source)
    if len(clocks) > 1:
        listed = ", ".join(sorted(names.net(net) or "unnamed" for net in clocks))
        raise UnsupportedError(f"the design has several clocks ({listed}); only one is modelled")
    return next(iter(clocks), None)
