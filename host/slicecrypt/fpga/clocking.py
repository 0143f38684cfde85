"""The settings of the MMCM or DCM that makes a board's clocks from its oscillator."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from slicecrypt.fpga.boards import BoardType
from slicecrypt.support.errors import InputError

#: MHz. 7-series: the MMCM's least output, and a BUFG's most at speed grade -1. Spartan-3E: what every
#: stepping's DCM can make. Spartan-6: below the DCM's and the block RAM's limits at grades -2 and -3.
RANGES = {"xc7": (5, 464), "xc6s": (5, 250), "xc3s": (5, 90)}

#: An MMCM's limits at grade -1.
_VCO_HZ, _DETECTOR_HZ = (600e6, 1200e6), (10e6, 450e6)
_VCO_MARGIN = 0.01  # Vivado works from a rounded period, so stay off both ends
_MOST_MULTIPLY = 64 * 8 - 1  # nextpnr takes no multiplier of 64
LINK_HZ = 96e6  #: the least at which 12 Mbaud works
#: As Vivado gives it behind an MMCM whose phase detector runs at 100 MHz.
_UNCERTAINTY_NS, _AT_DETECTOR_HZ = 0.074, 100e6


@dataclass(frozen=True)
class Clocking:
    """The parameters of slicecrypt_top. An MMCM's `multiply` and `divide` are in eighths."""

    oscillator_hz: int
    predivide: int
    multiply: int
    divide: int
    link_divide: int = 0  #: 0 where the link has no clock of its own

    @property
    def hz(self) -> int:
        """Of the engines."""
        return round(self.oscillator_hz * self.multiply / (self.predivide * self.divide))

    @property
    def link_hz(self) -> int:
        return round(self.vco_hz / self.link_divide) if self.link_divide else self.hz

    @property
    def detector_hz(self) -> float:
        return self.oscillator_hz / self.predivide

    @property
    def vco_hz(self) -> float:
        return self.detector_hz * self.multiply / 8

    @property
    def uncertainty_ns(self) -> float:
        """Jitter gathers between two corrections, so it is taken to grow with the root of that time."""
        return round(_UNCERTAINTY_NS * math.sqrt(max(1, _AT_DETECTOR_HZ / self.detector_hz)), 3)

    def beyond_mmcm(self) -> str | None:
        """Which of an MMCM's limits it breaks, if any."""
        rates = ("phase detector", self.detector_hz, _DETECTOR_HZ), ("VCO", self.vco_hz, _VCO_HZ)
        for name, hz, (low, high) in rates:
            if not low <= hz <= high:
                return f"the MMCM's {name} runs at {hz / 1e6:g} MHz, outside {low / 1e6:g} to {high / 1e6:g}"
        return None if self.divide else "the MMCM's first output is off"


def _mmcm(oscillator: int, target: int) -> Iterator[Clocking]:
    for predivide in range(1, 107):
        if not _DETECTOR_HZ[0] <= oscillator / predivide <= _DETECTOR_HZ[1]:
            continue
        for multiply in range(2 * 8, _MOST_MULTIPLY + 1):
            vco = oscillator * multiply / (8 * predivide)
            divide = max(2 * 8, math.ceil(8 * vco / (target + 0.5)))
            if _VCO_HZ[0] * (1 + _VCO_MARGIN) <= vco <= _VCO_HZ[1] * (1 - _VCO_MARGIN) and divide <= 128 * 8:
                yield Clocking(oscillator, predivide, multiply, divide, int(vco // LINK_HZ))


def _dcm(oscillator: int) -> Iterator[Clocking]:
    return (Clocking(oscillator, 1, multiply, divide) for multiply in range(2, 33) for divide in range(1, 33))


def solve(board: BoardType, mhz: float) -> Clocking:
    """The fastest clock for the engines that the board can make and that is not above `mhz`."""
    lowest, highest = RANGES[board.family]
    if not lowest <= mhz <= highest:
        raise InputError(f"the clock of {board.name} is {lowest} to {highest} MHz, not {mhz:g}")
    target, mmcm = round(mhz * 1e6), board.family == "xc7"

    def merit(c: Clocking) -> tuple[int, ...]:
        if mmcm:  # a fast phase detector, whole dividers and a fast VCO each lower the jitter
            return c.hz, -c.predivide, (c.multiply % 8 == 0) + (c.divide % 8 == 0), c.multiply
        return c.hz, -c.divide  # a ratio in its lowest terms locks soonest

    options = _mmcm(board.oscillator_hz, target) if mmcm else _dcm(board.oscillator_hz)
    floor = 4.69e6 if mmcm else 5e6
    best = max((c for c in options if floor <= c.hz <= target), key=merit, default=None)
    if best is None:
        raise InputError(f"{board.name} can't make {mhz:g} MHz from {board.oscillator_hz / 1e6:g} MHz")
    return best
