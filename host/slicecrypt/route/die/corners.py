"""A delay at the four corners of Project X-Ray's data."""

from enum import IntEnum
from typing import NamedTuple


class Corner(IntEnum):
    """An index into a Delay."""

    FAST_EARLY = 0
    FAST_LATE = 1
    SLOW_EARLY = 2
    SLOW_LATE = 3


class Delay(NamedTuple):
    """In ns: the least and the most in a fast, cold chip, and the same in a slow, hot one."""

    fast_early: float = 0
    fast_late: float = 0
    slow_early: float = 0
    slow_late: float = 0

    def plus(self, other: "Delay", times: float = 1) -> "Delay":
        return Delay(
            self[0] + times * other[0],
            self[1] + times * other[1],
            self[2] + times * other[2],
            self[3] + times * other[3],
        )

    def minus(self, other: "Delay") -> "Delay":
        return self.plus(other, -1)

    def of_data(self) -> tuple[float, float, float]:
        """The three that bear on a signal that is not a clock."""
        return self.fast_early, self.slow_early, self.slow_late


NO_DELAY = Delay()
NS_PER_OHM_FF = 1e-6
OHM_FF = Delay(*[NS_PER_OHM_FF] * len(Corner))  #: a wire's RC is the same at every corner
