"""The link's own speed, and a check of the board's clock by the on-chip timer."""

import time
from dataclasses import dataclass
from typing import Any

from slicecrypt.bench.cycles import cases
from slicecrypt.bench.pattern import generated
from slicecrypt.bench.timer import first_iv, timing
from slicecrypt.device.board import Board
from slicecrypt.device.link import Fault
from slicecrypt.device.modes import BLOCK, find
from slicecrypt.device.requests import read
from slicecrypt.support.errors import CheckError

_CLOCK_TOLERANCE = 0.02


@dataclass(frozen=True)
class LinkSpeed:
    baud: int
    bytes_per_second: float  #: of payload, each way at once
    time: str  #: `simulated` or `real`


def link_speed(board: Board, size: int | None = None) -> LinkSpeed:
    """Time one transfer, in CTR if it is there: of `size` bytes, or a second's worth on a real board."""
    identity = board.identity
    size = size or (16384 if identity.simulated else min(board.link.baud // 10, 1 << 20))
    data = generated(size // BLOCK, 32)
    mode = "ctr" if "ctr" in identity.modes else identity.modes[0]
    rules, settings = find(mode), cases(identity, mode, "encrypt")[0]
    cipher: Any = board.new(settings.key, mode, first_iv(settings)[: rules.iv_bytes] or None)
    board.status()  # a board that has reset itself meanwhile is found again before the clock starts
    started = board.link.now()
    if rules.encrypts:
        cipher.encrypt(data)
    else:
        cipher.update(data).digest()
    seconds = board.link.now() - started
    return LinkSpeed(board.link.baud, len(data) / seconds, "simulated" if identity.simulated else "real")


def check_clock(board: Board, seconds: float = 0.5) -> float:
    """The board's clock in Hz by the host's time. It is a CheckError if the board states another."""

    def attempt() -> tuple[float, float]:
        sent = time.perf_counter()
        board.link.ask(timing("clock"))
        started = time.perf_counter()
        time.sleep(seconds)
        asked = time.perf_counter()
        cycles = int.from_bytes(board.link.ask(read("TIMER")), "little")
        if not cycles:
            raise Fault("the board was reset")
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
