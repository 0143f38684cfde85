"""A link to a board that mends itself: it finds the board, sets the rate, and recovers from faults."""

import logging
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import TypeVar

import serial

from slicecrypt.device import registers
from slicecrypt.device.identity import IDENTITY_WORDS, Identity
from slicecrypt.device.link import commands
from slicecrypt.device.link.channel import TAG_BYTES, Channel, Fault, Refusal
from slicecrypt.device.link.commands import Request
from slicecrypt.device.link.frames import CRC_BYTES, START_BAUD
from slicecrypt.support.errors import InputError, LinkError

__all__ = ["Fault", "Link", "Refusal", "Request", "commands"]

log = logging.getLogger("slicecrypt")
T = TypeVar("T")

_CONNECT_SECONDS = 2.2  #: opening the port may reset a board, which then loads its bitstream
_GIVE_UP_SECONDS = 5
_MOST_FAULTS = 200  #: in a row, with no progress
_RATE_LAPSES = 0.7  #: the board goes back to the start rate after a second of silence
_ROUND_TRIP = 0.05  #: seconds of requests to keep in flight: an adapter holds bytes for up to 16 ms
_PAYLOADS = (64, 1024)


class Link:
    def __init__(self, port: serial.SerialBase) -> None:
        self.port = port
        self.faults = 0  #: recovered from so far
        self.alive = False
        self._channel = Channel(port)
        self._wanted_baud = START_BAUD
        self._in_step = True
        self._progress = (self._channel.now(), 0)  #: when something last got through, and the faults by then
        self._good_frames = self._rate_failures = 0
        self.identity = self._connect()
        self.alive = True
        self.room = self.identity.frame_bytes - TAG_BYTES - CRC_BYTES  #: for a request's commands
        self._most_payload = min(_PAYLOADS[1], (self.room - commands.HEADER_BYTES) // 16 * 16)
        self.payload = self._most_payload  #: bytes of data to put in a frame; fewer on a noisy line
        if self.identity.simulated:
            self._channel.silence = 2

    @property
    def baud(self) -> int:
        """The rate on the board's pins."""
        return self.identity.start_baud if self.port.baudrate == START_BAUD else self.port.baudrate

    def _connect(self) -> Identity:
        name, deadline = self.port.port, self._channel.now() + _CONNECT_SECONDS
        for _ in range(_MOST_FAULTS):
            with suppress(Fault):
                self._channel.interrupt(send_break=True)
                words = self._channel.ask(commands.read(0, IDENTITY_WORDS), skip_noise=True)
                if int.from_bytes(words[:4], "little") == registers.MAGIC:
                    return Identity.parse(words)
            if self._channel.now() > deadline:
                break
        if self._channel.heard:
            raise LinkError(
                f"{name} answers, but not as a slicecrypt board: check the port and the bitstream"
            )
        raise LinkError(
            f"{name} is silent: check that the board is on and flashed, and that this is its UART"
        )

    def set_baud(self, baud: int) -> None:
        """Move to this rate. If the board or the adapter can't, warn and stay at the start rate."""
        if not (isinstance(baud, int | float) and START_BAUD <= baud < math.inf):
            raise InputError(f"the rate is {START_BAUD} baud or more, not {baud!r}")
        baud = int(baud)
        self._wanted_baud, self._rate_failures = baud, 0
        if baud * 8 > self.identity.clock_hz:
            self._fall_back(f"the board's clock allows {self.identity.clock_hz // 8} baud at most")
        else:
            self._try_port_rate(baud)
        self._in_step = False
        self.retrying(lambda: None)

    def _try_port_rate(self, baud: int) -> None:
        """Before the board is moved to a rate at which the adapter could not call it back."""
        before = self.port.baudrate
        try:
            self._set_port_rate(baud)
            self._set_port_rate(before)
        except Fault as fault:
            self._fall_back(str(fault))

    def _fall_back(self, why: str) -> None:
        log.warning(f"can't run at {self._wanted_baud} baud, as {why}; going on at the start rate")
        self._wanted_baud = START_BAUD

    def _ping(self, *, send_break: bool = False, words: int = 1) -> None:
        self._channel.interrupt(send_break=send_break)
        self._channel.ask(commands.read(0, words), skip_noise=True)

    def _resynchronise(self) -> None:
        """Get past all old frames, at the wanted rate. A reset or a pause may have changed the board's."""
        if self.port.baudrate == self._wanted_baud and not self._rate_lapsed():
            with suppress(Fault):
                return self._ping()
        self._set_port_rate(START_BAUD)
        self._ping(send_break=True)
        if self._wanted_baud == START_BAUD:
            return None
        self._channel.ask(commands.set_rate(self._wanted_baud, self.identity.clock_hz))
        try:
            self._set_port_rate(self._wanted_baud)
            self._ping(words=IDENTITY_WORDS)
            self._rate_failures = 0
        except Fault as fault:
            self._rate_failures += 1
            if self._rate_failures == 2:
                self._fall_back(str(fault))
                self.note_progress()
            raise

    def _set_port_rate(self, baud: int) -> None:
        before = self.port.baudrate
        try:
            self.port.baudrate = baud
        except Exception as error:  # each kind of port has its own, and termios.error is no OSError
            with suppress(Exception):
                self.port.baudrate = before  # pyserial keeps a rate that it could not set
            raise Fault("the adapter does not take that rate") from error

    def _rate_lapsed(self) -> bool:
        return (
            self.port.baudrate != START_BAUD and self._channel.now() - self._channel.last_reply > _RATE_LAPSES
        )

    def note_progress(self) -> None:
        """Tell `retrying` that part of the job is safely done."""
        self._progress = (self._channel.now(), self.faults)

    def retrying(self, job: Callable[[], T]) -> T:
        """Run `job` until it gets through. It is started again after each fault, so it must allow that."""
        self.note_progress()
        refusals = 0
        while True:
            try:
                if not self._in_step or self._rate_lapsed():
                    self._resynchronise()
                self._in_step = False  # in case the job is interrupted
                result = job()
                self._in_step = self.alive = True
                return result
            except Fault as fault:
                self._in_step = False
                since, faults = self._progress
                # A reset board refuses data once. One that keeps on refusing means it.
                refusals = (refusals if self.faults > faults else 0) + isinstance(fault, Refusal)
                if refusals == 3:
                    raise
                self.faults += 1
                self._good_frames = 0
                self.payload = max(_PAYLOADS[0], self.payload // 32 * 16)
                if self._channel.now() - since > _GIVE_UP_SECONDS or self.faults - faults > _MOST_FAULTS:
                    self.alive = False
                    raise LinkError(f"lost the board on {self.port.port}: {fault}") from fault
            except LinkError:
                self.alive = False
                raise

    def ask(self, request: Request) -> bytes:
        """One try at one request. Call it inside `retrying`."""
        return self._channel.ask(request)

    def stream(self, requests: Iterable[Request]) -> Iterator[bytes]:
        """One try at many requests, with enough of them in flight to keep the line full."""
        wanted = int(self.port.baudrate / 10 * _ROUND_TRIP) + 3 * self.payload
        for reply in self._channel.stream(requests, min(self.identity.window_bytes, wanted)):
            self._good_frames += 1
            if self._good_frames % 16 == 0:
                self.payload = min(self._most_payload, 2 * self.payload)
            yield reply
