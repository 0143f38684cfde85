"""Opening a serial device, a pyserial URL or a virtual board."""

import errno
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import cast

import serial
from serial.urlhandler import protocol_socket

from slicecrypt.device.link.frames import LONGEST, START_BAUD
from slicecrypt.support.errors import InputError, LinkError

READ_SECONDS = 0.1
_WRITE_SECONDS = 3
_FT2232 = (0x0403, 0x6010)
_RECEIVE_BUFFER = 1 << 17  #: bytes: the replies to a whole window, with every byte escaped

#: Ports that pyserial lacks, by the start of their URL. The package adds `sim://`.
SCHEMES: dict[str, Callable[[str, Iterable[Path | str]], serial.SerialBase]] = {}


def open_port(name: str, core_files: Iterable[Path | str] = ()) -> serial.SerialBase:
    """The port at the start rate, locked against a second program."""
    if opener := SCHEMES.get("".join(name.lower().partition("://")[:2])):
        return opener(name, core_files)
    # pyserial refuses a write timeout over RFC 2217, whose socket has one of its own.
    write_timeout = None if name.lower().startswith("rfc2217://") else _WRITE_SECONDS
    try:
        port = serial.serial_for_url(
            name, START_BAUD, timeout=READ_SECONDS, write_timeout=write_timeout, exclusive=True
        )
    except ValueError as error:
        raise InputError(f"{name} is not a port that pyserial knows: {error}") from error
    except OSError as error:
        raise LinkError(f"can't open {name}: {_why(error)}") from error
    except Exception as error:  # termios, and pyserial's handlers of URLs, have errors of their own
        raise LinkError(f"can't open {name}: {error}") from error
    return _tuned(port)


def adopt(port: serial.SerialBase) -> serial.SerialBase:
    """A port that the caller has opened, set up as `open_port` would."""
    try:
        wanted = {"baudrate": START_BAUD, "timeout": READ_SECONDS, "exclusive": True}
        for name, value in wanted.items():
            if getattr(port, name, value) != value:
                setattr(port, name, value)
    except OSError as error:
        raise LinkError(f"can't use {port.port}: {_why(error)}") from error
    return _tuned(port)


def _tuned(port: serial.SerialBase) -> serial.SerialBase:
    if hasattr(port, "set_buffer_size"):  # Windows, where pyserial asks for less than a window
        port.set_buffer_size(rx_size=_RECEIVE_BUFFER)
    with suppress(AttributeError, NotImplementedError, ValueError):  # Linux, and not with every driver
        cast(serial.Serial, port).set_low_latency_mode(True)
    return port


def is_fast(port: serial.SerialBase, simulated: bool) -> bool:
    """Whether the adapter is known to take megabauds: an FT2232, or a virtual board's."""
    name = str(port.port)
    if "://" in name:
        return name.lower().startswith(tuple(SCHEMES))
    if simulated:
        return True
    with suppress(ImportError):  # pyserial has no list of ports on some systems
        from serial.tools.list_ports import comports

        device = os.path.normcase(os.path.realpath(name) if os.name == "posix" else name.rpartition("\\")[2])
        return any(os.path.normcase(p.device) == device and (p.vid, p.pid) == _FT2232 for p in comports())
    return False


def read_some(port: serial.Serial) -> bytes:
    """All the bytes that have come, or else the next one, or nothing after the port's timeout."""
    waiting = port.in_waiting
    if not (waiting and isinstance(port, protocol_socket.Serial)):
        return port.read(waiting or 1)
    # A socket's `in_waiting` is 1, however many there are.
    timeout, port.timeout = port.timeout, 0
    try:
        return port.read(LONGEST)
    finally:
        port.timeout = timeout


def _why(error: OSError) -> str:
    text = str(error)
    # On Windows pyserial gives no errno, and a port that is in use denies access.
    if error.errno in (errno.EAGAIN, errno.EBUSY) or (os.name == "nt" and "PermissionError" in text):
        return "it is busy; close the other program that has it open"
    if error.errno == errno.ENOENT or "FileNotFoundError" in text:
        return "there is no such port; `slicecrypt doctor` lists the ports, and sim://CORE needs no board"
    if error.errno == errno.EACCES:
        return "permission denied; join the group that owns it (often dialout), then log in again"
    if "Could not configure port" in text or error.errno == errno.EISDIR:
        return "it is not a serial port"
    return text
