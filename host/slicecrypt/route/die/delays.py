"""The delays inside a slice, a block RAM and a clock buffer at speed grade -1, in ns.

They are from `timings/` in Project X-Ray's database: the late ones for the slowest of a slice's four lanes,
and the early ones for the fastest. As in Vivado's reports, the clock's way into the slice is part of each
clock-to-output, setup and hold time. A pair is for SLICEL and SLICEM.

The database has hold times for the slow corner only, and no setup time for a flip-flop's reset. Those are
from Vivado's reports.
"""

from typing import NamedTuple

from slicecrypt.route.die.corners import Delay


class Hold(NamedTuple):
    fast: float
    slow: float


def _delay(fast_early: float, slow_early: float, slow_late: float) -> Delay:
    """Only a clock is ever timed late at the fast corner."""
    return Delay(fast_early, fast_early, slow_early, slow_late)


def _at_most(slow_late: float) -> Delay:
    """For carries and wide multiplexers. No early delay in the database is a smaller share than this."""
    return _delay(0.18 * slow_late, 0.6 * slow_late, slow_late)


def _memory_hold(slow: float) -> Hold:
    """In reports, a LUT RAM's, an SRL's or block RAM data's fast hold time is at most 0.444 of the slow."""
    return Hold(0.45 * slow, slow)


#: For jitter, as Vivado allows it for a clock from a pin.
CLOCK_UNCERTAINTY = 0.035
#: The hold slack that the router aims for. Our skew differs from Vivado's by up to 0.02.
HOLD_MARGIN = 0.03
REGION_BUFFER = Delay(0.020, 0.043, 0.081, 0.127)
#: The database has no RC for the clock tree's long wires. These three are a fit to Vivado's reports: the way
#: to a region, the step to the columns beyond its outermost block RAM, and the way along half a column.
CLOCK_TRUNK = Delay(0.298, 0.326, 0.678, 0.711)
CLOCK_TO_OUTER_COLUMNS = Delay(0.030, 0.030, 0.070, 0.070)
CLOCK_TO_END_OF_COLUMN = Delay(0.016, 0.016, 0.016, 0.016)

LUT_O6, LUT_O5 = _delay(0.045, 0.100, 0.124), _delay(0.042, 0.093, 0.157)
#: F7A, F7B and F8, by the LUT whose outputs they share.
MUX_DATA = {"A": _at_most(0.217), "C": _at_most(0.247), "B": _at_most(0.104)}
MUX_SELECT = {"A": _at_most(0.292), "C": _at_most(0.314), "B": _at_most(0.283)}

CARRY_OUTPUTS = ("O0", "O1", "O2", "O3", "CO0", "CO1", "CO2", "CO3")
_CARRY: dict[str, tuple[float | None, ...]] = {
    "CIN": (0.232, 0.337, 0.256, 0.331, 0.281, 0.179, 0.252, 0.117),
    "CYINIT": (0.520, 0.644, 0.614, 0.678, 0.591, 0.546, 0.632, 0.595),
    "S0": (0.252, 0.427, 0.544, 0.608, 0.364, 0.458, 0.538, 0.513),
    "S1": (None, 0.230, 0.578, 0.643, None, 0.492, 0.574, 0.533),
    "S2": (None, None, 0.250, 0.352, None, None, 0.318, 0.380),
    "S3": (None, None, None, 0.255, None, None, None, 0.376),
    "DI0": (None, 0.436, 0.596, 0.659, 0.438, 0.511, 0.590, 0.550),
    "DI1": (None, None, 0.566, 0.629, None, 0.480, 0.559, 0.520),
    "DI2": (None, None, None, 0.463, None, None, 0.391, 0.404),
    "DI3": (None, None, None, None, None, None, None, 0.396),
}
#: By input, then by output.
CARRY = {
    pin: {output: _at_most(ns) for output, ns in zip(CARRY_OUTPUTS, row, strict=True) if ns}
    for pin, row in _CARRY.items()
}

#: Through the multiplexers before AMUX ... DMUX and before a flip-flop, by the input taken.
TO_MUX_PIN = {
    "O6": _delay(0.068, 0.160, 0.214),
    "O5": _delay(0.059, 0.141, 0.204),
    "5Q": _delay(0.053, 0.138, 0.177),
    "F7": _at_most(0.175),
    "F8": _at_most(0.195),
    "XOR": _at_most(0.183),
    "CY": _at_most(0.300),
}
TO_FLIP_FLOP = {
    "O6": _delay(0.038, 0.085, 0.109),
    "O5": _delay(0.025, 0.073, 0.101),
    "F7": _delay(0.025, 0.059, 0.074),
    "F8": _delay(0.025, 0.059, 0.074),
    "XOR": _delay(0.025, 0.062, 0.077),
    "CY": _delay(0.030, 0.074, 0.336),
}
O5_TO_SECOND_FLIP_FLOP = _delay(0.022, 0.052, 0.068)
BYPASS_TO_FLIP_FLOP = _delay(0.058, 0.158, 0.217), _delay(0.096, 0.172, 0.217)
BYPASS_TO_SECOND_FLIP_FLOP = _delay(0.051, 0.144, 0.202), _delay(0.090, 0.161, 0.202)
SHARED_DATA_IN = _delay(0.080, 0.199, 0.398)  #: LUT RAM data that comes by way of another LUT's pin

CLOCK_TO_Q = _delay(0.141, 0.367, 0.456), _delay(0.164, 0.418, 0.518)
CLOCK_TO_SECOND_Q = _delay(0.128, 0.337, 0.419), _delay(0.148, 0.385, 0.478)
#: By a flip-flop's pin.
SETUP_FLIP_FLOP = {"D": (-0.138, -0.186), "CE": (0.205, 0.169), "SR": (0.429, 0.524)}
HOLD_D = Hold(0.130, 0.357), Hold(0.160, 0.418)
HOLD_CONTROL = Hold(0.010, 0.100)  #: a bound for a flip-flop's enable and reset

CLOCK_TO_LUT_RAM, CLOCK_TO_SRL = _delay(0.386, 1.056, 1.346), _delay(0.482, 1.295, 1.637)
SETUP_WRITE_ENABLE, SETUP_RAM_DATA, SETUP_SRL_DATA = 0.533, 0.327, 0.047
SETUP_WRITE_ADDRESS = (0.058, 0.055, 0.088, 0.122, 0.119, 0.236, 0.490, 0.507)
HOLD_WRITE_ENABLE, HOLD_RAM_DATA = _memory_hold(0.170), _memory_hold(0.348)
HOLD_SRL_DATA, HOLD_SRL_DATA_IN_LANE_D = _memory_hold(0.268), _memory_hold(0.425)
HOLD_WRITE_ADDRESS = tuple(map(_memory_hold, (0.694, 0.728, 0.616, 0.567, 0.470, 0.400, 0.384, 0.403)))

CLOCK_TO_BLOCK_RAM, CLOCK_TO_BLOCK_RAM_REGISTER = _delay(0.585, 1.353, 2.454), _delay(0.204, 0.468, 0.882)
#: Setup and hold, by how the pin's name starts. A control pin's fast hold time is taken as half of its slow
#: one, as the address's is.
_BLOCK_RAM = {
    "ADDR": (0.566, Hold(0.183, 0.360)),
    "WE": (0.532, Hold(0.100, 0.197)),
    "EN": (0.443, Hold(0.115, 0.227)),
    "RSTRAM": (0.359, Hold(0.230, 0.453)),
    "RST": (0.359, Hold(0.034, 0.067)),
    "REGCE": (0.360, Hold(0.079, 0.155)),
    "DI": (0.737, Hold(0.296, 0.667)),
}
READ_FIRST_DATA = 0.241, _memory_hold(0.405)

#: From the switch box to A1 ... A6. The placer plans with these and the next; timing has the exact ones.
LUT_PINS = (0.53, 0.51, 0.37, 0.30, 0.13, 0.015)
SIDE_PIN = 0.1  #: by which a slice's other pins are slower to reach than a LUT's
SKEW_IN_REGION = 0.025


class Planning(NamedTuple):
    """What the placer expects of a net before it is routed. It is a fit to routed nets."""

    least: float = 0.28
    per_root_of_distance: float = 0.12
    per_distance: float = 0.018  #: the distance is in rows of switch boxes
    rows_per_column: float = 1.5
    within_lane: float = 0.1  #: to a flip-flop from the cell before it
    to_bypass_pin: float = 0.3
    from_mux_pin: float = 0.2
    from_block_ram: float = 0.25
    to_halved_lut: float = 0.14  #: it loses its fastest pin
    between_regions: float = 0.12  #: the skew of two clock regions


class Guesses(NamedTuple):
    """What the router's search expects of a way that it has not yet found."""

    connection: float = 0.3  #: of a whole one, before the first pass
    last_hop: float = 0.13  #: this and the next three are about the least, to the sink's switch box
    leaving_box: float = 0.08
    per_column: float = 0.045
    per_row: float = 0.028
    load_ff: float = 8  #: of the switches that a wire will feed
    fast_share: float = 0.4  #: of a late delay, the early one at each corner
    slow_share: float = 0.84


def block_ram_times(pin: str) -> tuple[float, Hold] | None:
    return next((times for start, times in _BLOCK_RAM.items() if pin.startswith(start)), None)
