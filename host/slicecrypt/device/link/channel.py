"""Numbered requests and their replies over a port, several at a time. It finds faults; it mends none."""

import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import cast

import serial

from slicecrypt.device.link import frames
from slicecrypt.device.link.commands import Request
from slicecrypt.device.link.ports import READ_SECONDS, read_some
from slicecrypt.support.errors import LinkError

TAG_BYTES = 4
_BREAK_SECONDS = 0.005  #: longer than a board at 5 MHz takes to erase its frame buffer, when it hears nothing
_SILENCES_PER_REPLY = 4  #: the longest wait for one reply, however much else comes


class Fault(LinkError):
    """A request or its reply was lost or damaged. What the board has done of it is unknown."""


class Refusal(Fault):
    """The board carried out a request as far as an access that it refused."""


class Channel:
    def __init__(self, port: serial.SerialBase) -> None:
        self.port = cast(serial.Serial, port)  # every kind of port has its methods
        self.silence = 0.4  #: seconds without a byte, after which a reply is lost
        self.heard = 0  #: bytes of any kind
        self.in_step = True  #: no reply is outstanding, and no frame is half sent
        self.last_reply = self.now()
        # A random start keeps an earlier host's replies from passing for ours.
        self._tag = int.from_bytes(os.urandom(TAG_BYTES))
        self._decoder = frames.Decoder()
        self._bodies: deque[bytes | None] = deque()

    def now(self) -> float:
        """Seconds: a virtual port's own, so that a slow machine is not taken for a faulty line."""
        simulated: float | None = getattr(self.port, "seconds", None)
        return time.monotonic() if simulated is None else simulated

    @contextmanager
    def _port_errors(self) -> Iterator[None]:
        try:
            yield
        except serial.SerialTimeoutException as error:
            raise Fault("the port takes no bytes") from error
        except OSError as error:
            raise LinkError(f"lost the port {self.port.port}: {error}") from error

    def interrupt(self, *, send_break: bool) -> None:
        """Drop what has not been sent, and end whatever frame the board is in the middle of."""
        with suppress(Exception):  # not every port can do these, and termios has an error class of its own
            self.port.reset_output_buffer()
            if send_break:
                self.port.break_condition = True
                time.sleep(_BREAK_SECONDS)
                self.port.break_condition = False
        # To a board at a higher rate, a zero byte is a break too.
        with self._port_errors():
            self.port.write(b"\0" * send_break + frames.END)

    def ask(self, request: Request, *, skip_noise: bool = False) -> bytes:
        return next(self.stream([request], 0, skip_noise=skip_noise))

    def stream(
        self, requests: Iterable[Request], window: int, *, skip_noise: bool = False
    ) -> Iterator[bytes]:
        """Each request's reply, in order, with up to `window` bytes of requests unanswered."""
        waiting: deque[tuple[bytes, int, int]] = deque()
        unanswered = 0
        for request in requests:
            self._tag = (self._tag + 1) % (1 << 8 * TAG_BYTES)
            tag = self._tag.to_bytes(TAG_BYTES, "little")
            size = TAG_BYTES + len(request.commands) + frames.CRC_BYTES
            while waiting and size + unanswered > window:
                unanswered -= waiting[0][2]
                yield self._reply(waiting, skip_noise)
            unanswered += size
            waiting.append((tag, request.reply_bytes, size))
            with self._port_errors():
                self.port.write(frames.encode(tag + request.commands))
        while waiting:
            yield self._reply(waiting, skip_noise)

    def _reply(self, waiting: deque[tuple[bytes, int, int]], skip_noise: bool) -> bytes:
        tag, reply_bytes, _ = waiting.popleft()
        deadline = self.now() + _SILENCES_PER_REPLY * self.silence
        while True:
            body = self._next_body(deadline)
            if body is None and not skip_noise:
                raise Fault("a reply was damaged")
            if body is None:
                continue
            if body[:TAG_BYTES] == tag:
                break
            if any(body[:TAG_BYTES] == later for later, _, _ in waiting):
                raise Fault("a request or its reply was lost")
        self.last_reply = self.now()
        data, status = body[TAG_BYTES:-1], body[-1]
        if status or len(data) != reply_bytes:
            raise Refusal("the board refused a request")
        return data

    def _next_body(self, deadline: float) -> bytes | None:
        empty_reads = 0
        while not self._bodies:
            with self._port_errors():
                data = read_some(self.port)
            self.heard += len(data)
            self._bodies.extend(self._decoder.feed(data))
            # Counted in reads, which is simulated time on a virtual board.
            empty_reads = 0 if data else empty_reads + 1
            if empty_reads * READ_SECONDS >= self.silence:
                raise Fault("the board did not answer")
            if not self._bodies and self.now() > deadline:
                raise Fault("the board's answer made no sense")
        return self._bodies.popleft()
