"""Whole files through ECB, CBC and CTR, in constant memory, with the bytes that `openssl enc` gives."""

from typing import BinaryIO

from Crypto.Util.Padding import pad, unpad

from slicecrypt.device import modes
from slicecrypt.device.board import Board
from slicecrypt.device.modes import BLOCK, Settings
from slicecrypt.device.modes.chained import ChainedMode
from slicecrypt.device.transfer import Progress
from slicecrypt.support.errors import InputError
from slicecrypt.support.inputs import chunks, read_from, size_of
from slicecrypt.support.streams import write_whole

CHUNK = 1 << 16  #: whole blocks
#: How `openssl enc` starts a file that it encrypts with a password, in binary and with -a.
_SALTED, _SALTED_BASE64 = b"Salted__", b"U2FsdGVkX1"


def check_length(size: int, settings: Settings, padding: bool) -> None:
    if not modes.find(settings.mode).whole_blocks:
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
    if padding and settings.decrypt and modes.find(settings.mode).whole_blocks:
        source.seek(start + max(0, size - 2 * BLOCK))
        end = (iv or b"") + read_from(source, 2 * BLOCK)
        source.seek(start)
        _unpadded(settings.reference(end[-2 * BLOCK : -BLOCK], end[-BLOCK:]))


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
    mode = modes.find(settings.mode)
    board.identity.require(mode.name, settings.key_bits, settings.decrypt)
    if not isinstance(mode, ChainedMode):  # here a message would get no tag
        raise InputError(f"for {mode}, call slicecrypt.device.packet_files.{mode.name}")
    mode.check_iv(iv)  # a random one would be lost
    cipher = board.new(settings.key, mode.name, iv, verify=True)
    process = cipher.decrypt if settings.decrypt else cipher.encrypt
    padding = padding and mode.whole_blocks
    check_ahead(source, settings, iv, padding)

    # A chunk is held back until the next is read. So a short pipe gives all of its output or none.
    done = 0
    for chunk, last in chunks(source, CHUNK):
        if settings.decrypt and not done:
            _refuse_header(chunk)
        done += len(chunk)
        if last:
            check_length(done, settings, padding)
        if last and padding and settings.decrypt:
            write_whole(target, _unpadded(process(chunk, progress=progress)))
        else:
            write_whole(target, process(pad(chunk, BLOCK) if last and padding else chunk, progress=progress))
