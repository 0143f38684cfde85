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
class _Turn:
    lock: threading.RLock = field(default_factory=threading.RLock)
    taken: bool = False


#: Every connection through one open port takes turns with the others.
_TURNS: weakref.WeakKeyDictionary[serial.SerialBase, _Turn] = weakref.WeakKeyDictionary()
_SESSIONS: weakref.WeakSet["Session"] = weakref.WeakSet()


class Session:
    """It wipes the board when it is closed, when it is garbage, or when Python exits."""

    used = False  #: since the last wipe

    def __init__(self, port: serial.SerialBase, baud: int | None) -> None:
        self._process = os.getpid()
        self._turn = _TURNS.setdefault(port, _Turn())
        self.lock = self._turn.lock
        with self._taking_turn():
            self.link = Link(port, baud)
        # A board wipes itself at the break that starts a link, but not every port passes one on.
        self.wipe()
        _SESSIONS.add(self)

    @contextmanager
    def _taking_turn(self) -> Iterator[None]:
        self._check_process()
        with self.lock:
            if self._turn.taken:
                raise InputError("the board is in the middle of a call: do not use it from `progress`")
            try:
                self._turn.taken = True
                yield
            finally:
                self._turn.taken = False

    def _check_process(self) -> None:
        if os.getpid() != self._process:  # two processes' frames would mix, and with them their keys
            raise LinkError("the board belongs to the process that connected: a forked child can't use it")

    def run(self, link: Link, job: Callable[[], T]) -> T:
        """Run a job with the board to itself, again after each fault until it is done."""
        with self._taking_turn():
            if not link.port.is_open:
                raise LinkError("the board is closed")
            self.used = True
            return link.retrying(job)

    def look(self, link: Link, job: Callable[[], T]) -> T:
        """`run` for a job that only reads. Inside another job it is one try, as that one is run again."""
        self._check_process()
        with self.lock:
            return job() if self._turn.taken else self.run(link, job)

    def wipe(self) -> None:
        """On a board, a WIPE of one core erases them all."""
        self._check_process()
        with self.lock:
            self.run(self.link, lambda: self.link.ask(write("COMMAND", wipe=1, clear=1)))
            self.used = False

    def _release(self) -> None:
        """Wipe the board if it was used, or warn that it could not be."""
        why = "the wipe was interrupted"
        try:
            if self.used and not self.link.alive:
                why = "it does not answer"
            elif self.used:
                self.wipe()
        except LinkError as error:
            why = str(error)
        finally:
            # A virtual board ends with its port.
            if self.used and (self.link.port.is_open or not self.link.simulated):
                log.warning(f"the board may still hold the key, until it wipes itself or is off: {why}")
            self.used = False

    def close(self) -> None:
        if os.getpid() == self._process:
            with self.lock:
                try:
                    self._release()
                finally:
                    self.link.port.close()

    def abandon(self) -> None:
        """For a session that nobody closed. Another's call on the port ends with a wipe of its own."""
        if self.used and os.getpid() == self._process and self.lock.acquire(timeout=_EXIT_SECONDS):
            try:
                if not self._turn.taken:
                    self._release()
            finally:
                self.lock.release()

    __del__ = abandon


@atexit.register
def _wipe_at_exit() -> None:
    for session in list(_SESSIONS):
        session.abandon()
