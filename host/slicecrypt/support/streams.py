"""Streams that lose no bytes, though a write may be short and a pipe may be non-blocking."""

import io
import os
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, BinaryIO, TextIO, cast


def read_whole(source: BinaryIO, size: int) -> bytes:
    """`size` bytes, or fewer only at the end of the input."""
    data = b""
    while len(data) < size:
        piece: bytes | None = source.read(size - len(data))
        if piece is None:
            select.select([source], [], [])
        elif piece:
            data += piece
        else:
            break
    return data


def write_whole(target: BinaryIO, data: bytes) -> None:
    while data:
        count: int | None = target.write(data)
        if count is None and not isinstance(target, io.RawIOBase):  # a writer that gives no count
            return
        if count is None:
            select.select([], [target], [])
        data = data[count or 0 :]


class _Whole(io.RawIOBase):
    """Holds nothing back, so that nothing is left to fail when Python exits."""

    def __init__(self, raw: BinaryIO, harmless: tuple[type[OSError], ...]) -> None:
        self._raw, self._harmless = raw, harmless

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._raw.fileno()

    def isatty(self) -> bool:
        return self._raw.isatty()

    def write(self, data: Any, /) -> int:
        with suppress(*self._harmless):
            write_whole(self._raw, bytes(data))
        return len(data)


def unbuffered(stream: BinaryIO, *harmless: type[OSError]) -> BinaryIO:
    """A writer below the stream's buffer. Each write is whole, or raises an error that is not `harmless`."""
    return cast(BinaryIO, _Whole(getattr(stream, "raw", stream), harmless))


def descriptor(name: str) -> int | None:
    """The open file that a name such as /dev/stdout or /dev/fd/3 stands for, or None."""
    folders = {os.path.realpath(folder) for folder in ("/dev/fd", "/proc/self/fd", "/proc/thread-self/fd")}
    for _ in range(40):  # the most links that Linux follows
        folder, last = os.path.split(name)
        if last.isdecimal() and len(last) < 10 and os.path.realpath(folder) in folders:
            return int(last)
        if not os.path.islink(name):
            break
        name = os.path.join(folder, os.readlink(name))
    return None


def _text(stream: TextIO | None, number: int, *harmless: type[OSError]) -> TextIO:
    if stream:
        stream.flush()
    binary = stream.buffer if stream else open(number, "wb", buffering=0, closefd=False)  # noqa: SIM115
    encoding = stream.encoding if stream else "utf-8"
    return io.TextIOWrapper(unbuffered(binary, *harmless), encoding, "backslashreplace", write_through=True)


@contextmanager
def standard_streams() -> Iterator[None]:
    """Stdout takes all that is printed or raises, stderr never raises, and neither chokes on a character."""
    # The next file to be opened would take a closed stream's number. This stand-in fails as that does.
    for number, flags in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_WRONLY)):
        try:
            os.fstat(number)
        except OSError:
            os.set_inheritable(os.open(os.devnull, flags), True)
    before = sys.stdout, sys.stderr
    if sys.stdout is sys.__stdout__:
        sys.stdout = _text(sys.stdout, 1)
    if sys.stderr is sys.__stderr__:
        sys.stderr = _text(sys.stderr, 2, OSError)
    try:
        yield
    finally:
        sys.stdout, sys.stderr = before
