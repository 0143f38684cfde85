"""The link's own speed, and a check of the board's clock, both by the on-chip timer."""

import time
from dataclasses import dataclass

from slicecrypt.bench.pattern import generated
from slicecrypt.device.board import Board, read, write
from slicecrypt.device.modes import BLOCK, Settings
from slicecrypt.device.registers import TIMER_SOURCES
from slicecrypt.support.errors import CheckError

_CLOCK_TOLERANCE = 0.02


@dataclass(frozen=True)
class LinkSpeed:
    baud: int
    bytes_per_second: float  #: of payload, each way at once
    time: str  #: `simulated` or `real`


def _start_timer(board: Board) -> None:
    board.link.ask(write("TIMER_SOURCE", source=TIMER_SOURCES["clock"].value))


def _timer(board: Board) -> int:
    return int.from_bytes(board.link.ask(read("TIMER")), "little")


def link_speed(board: Board, size: int | None = None) -> LinkSpeed:
    """Time one CTR transfer: of `size` bytes, or of as many as take about a second on a real board."""
    identity = board.identity
    size = size or (16384 if identity.simulated else min(board.link.baud // 10, 1 << 20))
    data = generated(size // BLOCK, 32)
    board.run(lambda: _start_timer(board))
    started = time.perf_counter()
    board.process(Settings(bytes(identity.key_bits[0] // 8), "ctr", False), bytes(BLOCK), data)
    if identity.simulated:
        seconds = board.run(lambda: _timer(board)) / identity.clock_hz
        return LinkSpeed(board.link.baud, len(data) / seconds, "simulated")
    return LinkSpeed(board.link.baud, len(data) / (time.perf_counter() - started), "real")


def check_clock(board: Board, seconds: float = 0.5) -> float:
    """The board's clock in Hz by the host's time. It is a CheckError if the board states another."""

    def attempt() -> tuple[float, float]:
        sent = time.perf_counter()
        _start_timer(board)
        started = time.perf_counter()
        time.sleep(seconds)
        asked = time.perf_counter()
        cycles = _timer(board)
        # The timer started and stopped somewhere inside the two round trips.
        return cycles / (time.perf_counter() - sent), cycles / (asked - started)

    lowest, highest = board.run(attempt)
    stated, measured = board.identity.clock_hz, (lowest + highest) / 2
    if not lowest * (1 - _CLOCK_TOLERANCE) <= stated <= highest * (1 + _CLOCK_TOLERANCE):
        raise CheckError(
            f"the board states a clock of {stated / 1e6:g} MHz, but runs at about {measured / 1e6:.3g} MHz, "
            "so there is no figure: check that the bitstream is for this board"
        )
    return measured
