"""The settings of the MMCM or DCM that makes a board's clock from its oscillator."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from slicecrypt.fpga.boards import BoardType
from slicecrypt.support.errors import InputError

#: MHz. 7-series: the MMCM's least output, and a BUFG's most at speed grade -1. Spartan-3E: what every
#: stepping's DCM can make. Spartan-6: below the DCM's and the block RAM's limits at grades -2 and -3.
RANGES = {"xc7": (5, 464), "xc6s": (5, 250), "xc3s": (5, 90)}

#: Grade -1 allows 600 to 1,200 MHz. Vivado works from a rounded period, so stay off both ends.
_VCO_HZ = (606e6, 1188e6)
_DETECTOR_HZ = (10e6, 450e6)


@dataclass(frozen=True)
class Clocking:
    """The parameters of slicecrypt_top. An MMCM's `multiply` and `divide` are in eighths."""

    oscillator_hz: int
    predivide: int
    multiply: int
    divide: int

    @property
    def hz(self) -> int:
        return round(self.oscillator_hz * self.multiply / (self.predivide * self.divide))


def _mmcm(oscillator: int, target: int) -> Iterator[Clocking]:
    for predivide in range(1, 107):
        if not _DETECTOR_HZ[0] <= oscillator / predivide <= _DETECTOR_HZ[1]:
            continue
        for multiply in range(2 * 8, 64 * 8 + 1):
            vco = oscillator * multiply / (8 * predivide)
            divide = max(2 * 8, math.ceil(8 * vco / (target + 0.5)))
            if _VCO_HZ[0] <= vco <= _VCO_HZ[1] and divide <= 128 * 8:
                yield Clocking(oscillator, predivide, multiply, divide)


def _dcm(oscillator: int) -> Iterator[Clocking]:
    return (Clocking(oscillator, 1, multiply, divide) for multiply in range(2, 33) for divide in range(1, 33))


def solve(board: BoardType, mhz: float) -> Clocking:
    """The fastest clock that the board can make and that is not above `mhz`."""
    lowest, highest = RANGES[board.family]
    if not lowest <= mhz <= highest:
        raise InputError(f"the clock of {board.name} is {lowest} to {highest} MHz, not {mhz:g}")
    target, mmcm = round(mhz * 1e6), board.family == "xc7"

    def merit(c: Clocking) -> tuple[int, ...]:
        if mmcm:  # whole dividers, a fast phase detector and a fast VCO each lower the jitter
            return c.hz, (c.multiply % 8 == 0) + (c.divide % 8 == 0), -c.predivide, c.multiply
        return c.hz, -c.divide  # a ratio in its lowest terms locks soonest

    options = _mmcm(board.oscillator_hz, target) if mmcm else _dcm(board.oscillator_hz)
    floor = 4.69e6 if mmcm else 5e6
    best = max((c for c in options if floor <= c.hz <= target), key=merit, default=None)
    if best is None:
        raise InputError(f"{board.name} can't make {mhz:g} MHz from {board.oscillator_hz / 1e6:g} MHz")
    return best
