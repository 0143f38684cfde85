"""A virtual board on a pseudo-terminal, for any program that opens a serial device. POSIX only."""

import array
import fcntl
import os
import select
import sys
import termios
import tty
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from slicecrypt.device.link.frames import START_BAUD
from slicecrypt.sim.port import VirtualPort

_TCGETS2 = 0x802C542A
_SILENCE_SECONDS = 1


def _baud(terminal: int) -> int:
    """The rate that the other program has set."""
    if sys.platform != "linux":
        return int(termios.tcgetattr(terminal)[5])
    settings = array.array("i", [0] * 64)
    fcntl.ioctl(terminal, _TCGETS2, settings)
    return settings[10]


def serve(port: VirtualPort, announce: Callable[[str], None]) -> NoReturn:
    """Pass bytes both ways until interrupted.

    The board sleeps while the line is still, so a second of real silence is passed on as a break.
    """
    near, far = os.openpty()  # `far` stays open here, so that the terminal outlives its users
    try:
        tty.setraw(far)
        os.set_blocking(near, False)
        announce(os.ttyname(far))
        awake = used = False
        while True:
            if select.select([near], [], [], 0 if awake else _SILENCE_SECONDS if used else None)[0]:
                data, used = os.read(near, 1 << 16), True
                baud = max(_baud(far), START_BAUD)
                if baud != port.baudrate:
                    port.baudrate = baud
                    if baud == START_BAUD:  # a host that goes back sends a break, which a terminal loses
                        port.send_break(0)
                port.write(data)
            elif not awake:
                port.send_break(0)
                used = False
            answer = port.read(1)
            answer += port.read(port.in_waiting)
            awake = bool(answer)
            with suppress(BlockingIOError):  # nobody is reading: an adapter loses bytes too
                os.write(near, answer)
    finally:
        os.close(near)
        os.close(far)
