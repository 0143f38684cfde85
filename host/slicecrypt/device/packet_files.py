"""Whole files through GCM and XTS, in constant memory."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO

from Crypto.Cipher import AES

from slicecrypt.device import modes
from slicecrypt.device.board import Board
from slicecrypt.device.cipher import Progress
from slicecrypt.device.files import CHUNK, read_from, size_of
from slicecrypt.device.modes import BLOCK, Settings
from slicecrypt.support.errors import InputError, TagError
from slicecrypt.support.streams import write_whole

SECTOR_SIZE = 512


def _chunks(source: BinaryIO, size: int) -> Iterator[tuple[bytes, bool]]:
    """Each chunk, and whether it is the last. That one also has what follows it, if that is not whole."""
    held = read_from(source, size)
    while len(held) == size and len(following := read_from(source, size)) > 0:
        if len(following) < size:
            held += following
        else:
            yield held, False
            held = following
    yield held, True


def check_gcm(size: int | None, aad_size: int | None, decrypt: bool, tag_bytes: int) -> None:
    """Refuse a message by its lengths, where they are known."""
    modes.check_tag_length(tag_bytes)
    if decrypt and size is not None and size < tag_bytes:
        raise TagError(f"the message is cut: its {size} bytes are fewer than the {tag_bytes} of its tag")
    modes.check_gcm_lengths(aad_size or 0, (size or 0) - tag_bytes * decrypt)


def check_xts(size: int | None, sector_size: int) -> None:
    modes.check_sector(sector_size)
    modes.check_sector((size or 0) % sector_size or sector_size, "the last sector")


def gcm(
    board: Board,
    settings: Settings,
    nonce: bytes | None,
    source: BinaryIO,
    target: BinaryIO,
    *,
    aad: bytes | BinaryIO = b"",
    tag_bytes: int = BLOCK,
    progress: Progress | None = None,
) -> None:
    """The ciphertext is followed by the tag. Decryption writes nothing until the tag has been found right."""
    modes.check_iv("gcm", nonce)
    cipher = board.new(settings.key, "gcm", nonce, mac_len=tag_bytes, verify=True)
    check_gcm(size_of(source), None, settings.decrypt, tag_bytes)
    if isinstance(aad, bytes | bytearray | memoryview):
        cipher.update(bytes(aad))
    else:
        for chunk, _ in _chunks(aad, CHUNK):
            cipher.update(chunk)

    if not settings.decrypt:
        for chunk, last in _chunks(source, CHUNK):
            if last:
                write_whole(target, b"".join(cipher.encrypt_and_digest(chunk, progress=progress)))
            else:
                write_whole(target, cipher.encrypt(chunk, progress))
        return
    with _held_back(target) as hold:
        for chunk, last in _chunks(source, CHUNK):
            if last:
                check_gcm(len(chunk), None, True, tag_bytes)
                hold(cipher.decrypt_and_verify(chunk[:-tag_bytes], chunk[-tag_bytes:], progress=progress))
            else:
                hold(cipher.decrypt(chunk, progress))


@contextmanager
def _held_back(target: BinaryIO) -> Iterator[Callable[[bytes], None]]:
    """What is given to the function reaches `target` once the block has ended without an error.

    Until then it is in a temporary file, under a key that is only in memory: not even SIGKILL leaves any.
    """
    one_time = partial(AES.new, os.urandom(32), AES.MODE_CTR, nonce=b"")
    with tempfile.SpooledTemporaryFile(2 * CHUNK, buffering=0) as spool:
        seal, unseal = one_time().encrypt, one_time().decrypt

        def hold(data: bytes) -> None:
            try:
                write_whole(spool, seal(data))  # type: ignore[arg-type]
            except OSError as error:
                raise InputError(
                    f"can't hold the message in a temporary file until its tag is checked: {error.strerror}; "
                    "set TMPDIR to a folder with room for it"
                ) from error

        yield hold
        spool.seek(0)
        while data := spool.read(CHUNK):
            write_whole(target, unseal(data))


def xts(
    board: Board,
    settings: Settings,
    tweak: bytes | None,
    source: BinaryIO,
    target: BinaryIO,
    *,
    sector_size: int = SECTOR_SIZE,
    progress: Progress | None = None,
) -> None:
    """`tweak` is the first sector's. The last sector may be shorter."""
    cipher = board.new(settings.key, "xts", tweak, sector_size=sector_size, verify=True)
    check_xts(size_of(source), sector_size)
    process = cipher.decrypt if settings.decrypt else cipher.encrypt
    for chunk, _ in _chunks(source, max(1, CHUNK // sector_size) * sector_size):
        write_whole(target, process(chunk, progress))
