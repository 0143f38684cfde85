"""Signals that would end the program unwind it instead, so that it wipes the board and removes drafts."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from slicecrypt.support import tools

#: Longer than a wipe, or than the link takes to give up on one.
_CLEAN_UP_SECONDS = 10
#: Not SEGV, BUS, FPE or ILL: Python can't go on after a real one.
_FATAL = "INT TERM HUP QUIT BREAK ABRT ALRM VTALRM PROF USR1 USR2 XCPU POLL PWR STKFLT SYS TRAP"


def _fatal_signals() -> list[int]:
    named = [getattr(signal, f"SIG{name}", None) for name in _FATAL.split()]
    real_time = range(getattr(signal, "SIGRTMIN", 1), getattr(signal, "SIGRTMAX", 0) + 1)
    return [*filter(None, named), *real_time]


@contextmanager
def as_interrupts() -> Iterator[None]:
    """The first signal raises KeyboardInterrupt, and those that follow let the clean-up finish.

    One that is ignored, as under `nohup`, or that has a handler of the caller's, is left alone.
    """
    deaf_until = 0.0

    def interrupt(number: int, frame: object) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + _CLEAN_UP_SECONDS
            tools.stop_all()
            raise KeyboardInterrupt

    numbers = _fatal_signals() if threading.current_thread() is threading.main_thread() else []
    unclaimed = [n for n in numbers if signal.getsignal(n) in (signal.SIG_DFL, signal.default_int_handler)]
    before = {number: signal.signal(number, interrupt) for number in unclaimed}
    try:
        yield
    finally:
        if not deaf_until:  # otherwise the program is on its way out
            for number, handler in before.items():
                signal.signal(number, handler)
