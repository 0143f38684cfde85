"""A program's hold on a board: whose turn it is, and the wipe at its end."""

import atexit
import logging
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

import serial

from slicecrypt.device.link import Link
from slicecrypt.device.requests import write
from slicecrypt.support.errors import InputError, LinkError

log = logging.getLogger("slicecrypt")
T = TypeVar("T")
_EXIT_SECONDS = 5  #: to wait for a daemon thread's call


@dataclass
class _Shared:
    """By every connection through one open port."""

    lock: threading.RLock = field(default_factory=threading.RLock)
    taken: bool = False  #: a call is running
    used: bool = False  #: since the last wipe


_PORTS: weakref.WeakKeyDictionary[serial.SerialBase, _Shared] = weakref.WeakKeyDictionary()
_SESSIONS: weakref.WeakSet["Session"] = weakref.WeakSet()


class Session:
    """It wipes the board when it is closed, when it is garbage, or when Python exits."""

    _connected = False

    def __init__(self, port: serial.SerialBase, baud: int | None) -> None:
        self._process = os.getpid()
        self._port = _PORTS.setdefault(port, _Shared())
        self.lock = self._port.lock
        with self._taking_turn():
            self.link = Link(port, baud)
            # A board wipes itself at the break that starts a link, but not every port passes one on.
            self.link.retrying(self._send_wipe)
        self._connected = True
        _SESSIONS.add(self)

    @contextmanager
    def _taking_turn(self) -> Iterator[None]:
        self._check_process()
        with self.lock:
            if self._port.taken:
                raise InputError("the board is in the middle of a call: do not use it from `progress`")
            try:
                self._port.taken = True
                yield
            finally:
                self._port.taken = False

    def _check_process(self) -> None:
        if os.getpid() != self._process:  # two processes' frames would mix, and with them their keys
            raise LinkError("the board belongs to the process that connected: a forked child can't use it")

    def run(self, link: Link, job: Callable[[], T]) -> T:
        """Run a job with the board to itself, again after each fault until it is done."""
        with self._taking_turn():
            if not link.port.is_open:
                raise LinkError("the board is closed")
            self._port.used = True
            return link.retrying(job)

    def look(self, link: Link, job: Callable[[], T]) -> T:
        """`run` for a job that only reads. Inside another job it is one try, as that one is run again."""
        self._check_process()
        with self.lock:
            return job() if self._port.taken else self.run(link, job)

    def _send_wipe(self) -> None:
        """On a board, a WIPE of one core erases them all."""
        self.link.ask(write("COMMAND", wipe=1, clear=1))

    def wipe(self) -> None:
        self._check_process()
        with self.lock:
            self.run(self.link, self._send_wipe)
            self._port.used = False

    def _release(self) -> None:
        """Wipe the board if it was used, or warn that it could not be."""
        why = "the wipe was interrupted"
        try:
            if self._port.used and not self.link.alive:
                why = "it does not answer"
            elif self._port.used:
                self.wipe()
        except LinkError as error:
            why = str(error)
        finally:
            # A virtual board ends with its port.
            if self._port.used and (self.link.port.is_open or not self.link.simulated):
                log.warning(f"the board may still hold the key, until it wipes itself or is off: {why}")
            self._port.used = False

    def close(self, error: BaseException | None = None) -> None:
        """If `error` is the loss of the board, it takes the warning, so that one line says it all."""
        if os.getpid() == self._process:
            with self.lock:
                if isinstance(error, LinkError) and not self.link.alive and self._port.used:
                    error.args, self._port.used = (f"{error}; it may still hold the key",), False
                try:
                    self._release()
                finally:
                    self.link.port.close()

    def abandon(self) -> None:
        """For a session that nobody closed. Another's call on the port ends with a wipe of its own."""
        ours = self._connected and os.getpid() == self._process
        if ours and self._port.used and self.lock.acquire(timeout=_EXIT_SECONDS):
            try:
                if not self._port.taken:
                    self._release()
            finally:
                self.lock.release()

    __del__ = abandon


@atexit.register
def _wipe_at_exit() -> None:
    for session in list(_SESSIONS):
        session.abandon()
