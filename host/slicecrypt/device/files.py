"""Whole files through a cipher, in constant memory, with the bytes that `openssl enc` gives."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from Crypto.Util.Padding import pad, unpad

from slicecrypt.device.board import Board
from slicecrypt.device.cipher import Progress
from slicecrypt.device.modes import BLOCK, Settings
from slicecrypt.device.registers import PACKET_MODES
from slicecrypt.support.errors import InputError
from slicecrypt.support.streams import descriptor, read_whole, write_whole

CHUNK = 1 << 16
#: How `openssl enc` starts a file that it encrypts with a password, in binary and with -a.
_SALTED, _SALTED_BASE64 = b"Salted__", b"U2FsdGVkX1"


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


def check_length(size: int, settings: Settings, padding: bool) -> None:
    if settings.mode == "ctr":
        return
    if settings.decrypt and padding and not size:
        raise InputError(f"the input is empty, but padded {settings.mode.upper()} ciphertext never is")
    if settings.decrypt and size % BLOCK:
        raise InputError(
            f"the input is {size} bytes, but {settings.mode.upper()} ciphertext is whole 16-byte blocks"
        )
    if not padding and size % BLOCK:
        raise InputError(f"the input is {size} bytes; with --no-pad it must be whole 16-byte blocks")


def _unpadded(data: bytes) -> bytes:
    try:
        return unpad(data, BLOCK)
    except ValueError:
        raise InputError(
            "bad padding: the key, IV or mode is wrong, the input is damaged, or it needs --no-pad"
        ) from None


def skip_salt(source: BinaryIO) -> None:
    """Read past the `Salted__` header and the salt that `openssl enc` writes when it is given a password."""
    header = read_from(source, BLOCK)
    if not header.startswith(_SALTED):
        _refuse_header(header)
        raise InputError("the input has no `Salted__` header: leave out --salted")
    if len(header) < BLOCK:
        raise InputError("the input ends inside its `Salted__` header")


def _refuse_header(start: bytes) -> None:
    if start.startswith(_SALTED):
        raise InputError(
            "the input starts with the `Salted__` header of `openssl enc`, which is not ciphertext: "
            "give --salted to skip it, with the key and IV that `openssl enc -d -P` prints"
        )
    if start.startswith(_SALTED_BASE64):
        raise InputError(
            "the input is base64 with a `Salted__` header, from `openssl enc -a`: "
            "decode it with `openssl base64 -d`, then give --salted"
        )


def check_ahead(source: BinaryIO, settings: Settings, iv: bytes | None, padding: bool) -> None:
    """Find a regular file's bad length or padding before a long transfer rather than after it."""
    if (size := size_of(source)) is None:
        return
    start = source.tell()
    if settings.decrypt:
        _refuse_header(read_from(source, BLOCK))
        source.seek(start)
    check_length(size, settings, padding)
    if padding and settings.decrypt and settings.mode != "ctr":
        source.seek(start + max(0, size - 2 * BLOCK))
        end = (iv or b"") + read_from(source, 2 * BLOCK)
        source.seek(start)
        _unpadded(settings.reference(end[-2 * BLOCK : -BLOCK], end[-BLOCK:]))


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


def transform(
    board: Board,
    settings: Settings,
    iv: bytes | None,
    source: BinaryIO,
    target: BinaryIO,
    *,
    padding: bool = True,
    progress: Progress | None = None,
) -> None:
    """Encrypt or decrypt `source` into `target`. ECB and CBC use PKCS #7 padding.

    Every block is checked against pycryptodome, which costs nothing beside a UART.
    """
    board.identity.require(settings.mode, settings.key_bits, settings.decrypt)
    if settings.mode in PACKET_MODES:  # here a GCM message would get no tag
        raise InputError(f"for {settings.mode.upper()}, call slicecrypt.device.packet_files.{settings.mode}")
    cipher = board.new(settings.key, settings.mode, iv, verify=True)
    process = cipher.decrypt if settings.decrypt else cipher.encrypt
    padding = padding and settings.mode != "ctr"
    check_ahead(source, settings, iv, padding)

    # One chunk is held back, as its last block may be padding or need it. So a short pipe gives all of
    # its output or none.
    done, held = 0, read_from(source, CHUNK)
    if settings.decrypt:
        _refuse_header(held)
    ended = len(held) < CHUNK
    while not ended and (following := read_from(source, CHUNK)):
        ended = len(following) < CHUNK
        whole = len(held) // BLOCK * BLOCK
        write_whole(target, process(held[:whole], progress))
        done, held = done + whole, held[whole:] + following
    check_length(done + len(held), settings, padding)
    if padding and settings.decrypt:
        write_whole(target, _unpadded(process(held, progress)))
    else:
        write_whole(target, process(pad(held, BLOCK) if padding else held, progress))
