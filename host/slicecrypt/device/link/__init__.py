"""A link to a board that mends itself: it finds the board, and runs a job again after each fault."""

import copy
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Self, TypeVar

import serial

from slicecrypt.device import registers
from slicecrypt.device.link import commands, ports
from slicecrypt.device.link.channel import TAG_BYTES, Channel, Fault, Refusal
from slicecrypt.device.link.commands import Request
from slicecrypt.device.link.frames import CRC_BYTES
from slicecrypt.device.link.rate import Rate
from slicecrypt.device.link.words import IDENTITY_WORDS, Words
from slicecrypt.support.errors import LinkError

__all__ = ["IDENTITY_WORDS", "Fault", "Link", "Refusal", "Request", "Words", "commands", "ports"]

T = TypeVar("T")

_CONNECT_SECONDS = 2.2  #: opening the port may reset a board, which then loads its bitstream
_GIVE_UP_SECONDS = 5
_MOST_FAULTS = 200  #: in a row, with no progress
_ROUND_TRIP = 0.05  #: seconds of requests to keep in flight: an adapter holds bytes for up to 16 ms
_PAYLOADS = (64, 1024)
_STEADY_FRAMES = 16


@dataclass
class _Health:
    """Of the line, and so shared by the links to a board's cores."""

    payload: int
    alive: bool = True
    faults: int = 0
    good_frames: int = 0
    in_a_row: int = 0  #: faults since the last progress
    since: float = 0  #: the time of the first of those


class Link:
    """To a board's first core. `to_core` gives the others."""

    def __init__(self, port: serial.SerialBase, baud: int | None = None) -> None:
        """Without a `baud`, it takes the fastest rate that works, if the adapter is known to be fast."""
        self.port = port
        self._core = 0
        self._channel = Channel(port)
        first = self._connect()
        limits = first.fields("LINK")
        self.simulated = bool(first.fields("ABILITIES")["simulated"])
        self.room = limits["frame"] - TAG_BYTES - CRC_BYTES  #: for a request's commands
        self._window = limits["window"]
        self._most_payload = min(_PAYLOADS[1], (self.room - commands.HEADER_BYTES) // 16 * 16)
        self._health = _Health(self._most_payload)
        if self.simulated:
            self._channel.silence = 2
        self._rate = Rate(self._channel, first.number("CLOCK_HZ"), first.number("START_BAUD"))
        if baud is not None:
            self._rate.ask_for(baud)
        elif ports.is_fast(port, self.simulated):
            self._rate.go_fastest()
        self.retrying(lambda: None)
        others = range(1, min(first.number("BOARD_CORES"), commands.MOST_CORES))
        reads = (commands.read(0, IDENTITY_WORDS).to_core(index) for index in others)
        #: Each core's identity registers.
        self.identities = (first.data, *(self.retrying(partial(self._channel.ask, read)) for read in reads))

    def to_core(self, index: int) -> Self:
        other = copy.copy(self)
        other._core = index
        return other

    @property
    def baud(self) -> int:
        """The rate on the board's pins."""
        return self._rate.baud

    @property
    def payload(self) -> int:
        """Bytes of data to put in a frame; fewer on a noisy line."""
        return self._health.payload

    @property
    def faults(self) -> int:
        """Recovered from so far."""
        return self._health.faults

    @property
    def alive(self) -> bool:
        return self._health.alive

    def now(self) -> float:
        """Seconds, which are simulated on a virtual port."""
        return self._channel.now()

    def _connect(self) -> Words:
        name, deadline = self.port.port, self._channel.now() + _CONNECT_SECONDS
        for _ in range(_MOST_FAULTS):
            with suppress(Fault):
                self._channel.interrupt(send_break=True)
                words = Words(self._channel.ask(commands.read(0, IDENTITY_WORDS), skip_noise=True))
                if words.number("MAGIC") == registers.MAGIC:
                    if (version := words.number("VERSION")) > registers.VERSION:
                        raise LinkError(
                            f"the board speaks protocol {version}, and this host {registers.VERSION}: "
                            "upgrade slicecrypt"
                        )
                    return words
            if self._channel.now() > deadline:
                break
        if self._channel.heard:
            raise LinkError(
                f"{name} answers, but not as a slicecrypt board: check the port and the bitstream"
            )
        raise LinkError(
            f"{name} is silent: check that the board is on and flashed, and that this is its UART"
        )

    def note_progress(self) -> None:
        """Tell `retrying` that part of the job is safely done."""
        self._health.in_a_row = 0

    def retrying(self, job: Callable[[], T]) -> T:
        """Run `job` until it gets through. It is started again after each fault, so it must allow that."""
        health, channel, refusals = self._health, self._channel, 0
        self.note_progress()
        while True:
            began = False
            try:
                if not channel.in_step or self._rate.lapsed or not self._rate.reached:
                    self._rate.resynchronise()
                channel.in_step, began = False, True  # in case the job is interrupted
                result = job()
                channel.in_step = health.alive = True
                return result
            except Fault as fault:
                channel.in_step = False
                # A board that was reset or has wiped itself refuses data once. One that keeps on means it.
                refusals = (refusals if health.in_a_row else 0) + isinstance(fault, Refusal)
                if refusals == 3:
                    raise
                if began and not isinstance(fault, Refusal) and self._rate.note_fault():
                    self.note_progress()
                self._count(fault)
            except LinkError:
                health.alive = False
                raise

    def _count(self, fault: Fault) -> None:
        health, now = self._health, self._channel.now()
        if not health.in_a_row:  # not from the last progress: the caller may have paused since
            health.since = now
        health.faults, health.in_a_row, health.good_frames = health.faults + 1, health.in_a_row + 1, 0
        health.payload = max(_PAYLOADS[0], health.payload // 32 * 16)
        if now - health.since > _GIVE_UP_SECONDS - self._channel.silence or health.in_a_row > _MOST_FAULTS:
            health.alive = False
            raise LinkError(f"lost the board on {self.port.port}: {fault}") from fault

    def ask(self, request: Request) -> bytes:
        """One try at one request. Call it inside `retrying`."""
        return self._channel.ask(request.to_core(self._core))

    def stream(self, requests: Iterable[Request]) -> Iterator[bytes]:
        """One try at many requests, with enough of them in flight to keep the line full."""
        health, addressed = self._health, (request.to_core(self._core) for request in requests)
        wanted = int(self.port.baudrate / 10 * _ROUND_TRIP) + 3 * self.payload
        for reply in self._channel.stream(addressed, min(self._window, wanted)):
            health.good_frames += 1
            if health.good_frames % _STEADY_FRAMES == 0:
                health.payload = min(self._most_payload, 2 * health.payload)
                self._rate.note_steady()
            yield reply
