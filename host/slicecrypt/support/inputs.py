"""Reading a file or a pipe that may be larger than memory."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from slicecrypt.support.errors import InputError
from slicecrypt.support.streams import descriptor, read_whole


@contextmanager
def reading(name: str) -> Iterator[BinaryIO]:
    """A file, or stdin for `-`. Close it before its replacement lands: Windows needs that."""
    if name == "-" or descriptor(os.fspath(name)) == 0:
        if sys.stdin is None:
            raise InputError("can't read stdin: it is closed")
        yield sys.stdin.buffer
        return
    try:
        file = open(name, "rb")  # noqa: SIM115
    except OSError as error:
        raise InputError(f"can't read {name}: {error.strerror}") from error
    with file:
        yield file


def size_of(source: BinaryIO) -> int | None:
    """The bytes left in a regular file, or None for a pipe."""
    try:
        status = os.fstat(source.fileno())
        # Files in /proc claim to be empty.
        return status.st_size - source.tell() if stat.S_ISREG(status.st_mode) and status.st_size else None
    except OSError:
        return None


def is_same(source: BinaryIO, target: BinaryIO) -> bool:
    """Whether what is written would be read again, without end, as with `encrypt F - >> F`."""
    try:
        return stat.S_ISREG(os.fstat(source.fileno()).st_mode) and os.path.sameopenfile(
            source.fileno(), target.fileno()
        )
    except OSError:
        return False


def read_from(source: BinaryIO, size: int) -> bytes:
    try:
        return read_whole(source, size)
    except OSError as error:
        raise InputError(f"can't read {getattr(source, 'name', 'the input')}: {error.strerror}") from error


def chunks(source: BinaryIO, size: int) -> Iterator[tuple[bytes, bool]]:
    """Each chunk, and whether it is the last. That one also has what follows it, if that is not whole."""
    held = read_from(source, size)
    while len(held) == size and (following := read_from(source, size)):
        if len(following) < size:
            held += following
        else:
            yield held, False
            held = following
    yield held, True
