"""Whole files through GCM, CCM, CMAC and XTS, in constant memory."""

import io
from contextlib import ExitStack
from functools import partial
from typing import Any, BinaryIO, cast

from slicecrypt.device.board import Board
from slicecrypt.device.files import CHUNK
from slicecrypt.device.modes import BLOCK, Settings
from slicecrypt.device.modes.aead import AeadMode
from slicecrypt.device.modes.ccm import CCM
from slicecrypt.device.modes.gcm import GCM
from slicecrypt.device.modes.xts import SECTOR_SIZE, check_sectors
from slicecrypt.device.transfer import Progress
from slicecrypt.support.errors import TagError
from slicecrypt.support.inputs import chunks, size_of
from slicecrypt.support.spool import Spool
from slicecrypt.support.streams import write_whole


def check_sealed(
    mode: AeadMode, nonce: bytes | None, size: int | None, aad_size: int | None, decrypt: bool, tag_bytes: int
) -> None:
    """Refuse a message by its lengths, where they are known."""
    mode.check_iv(nonce)
    mode.check_tag_length(tag_bytes)
    if decrypt and size is not None and size < tag_bytes:
        raise TagError(f"the message is cut: its {size} bytes are fewer than the {tag_bytes} of its tag")
    mode.check_lengths(nonce or b"", aad_size or 0, (size or 0) - tag_bytes * decrypt)


def _measured(source: BinaryIO, spools: ExitStack, most: int) -> tuple[BinaryIO, int]:
    """The source and its length. A pipe is read to its end, or until it is past `most` bytes."""
    if (size := size_of(source)) is not None:
        return source, size
    spool = spools.enter_context(Spool("to count its bytes"))
    for chunk, _ in chunks(source, CHUNK):
        spool.write(chunk)
        if spool.size > most:
            break
    spool.rewind()
    return cast(BinaryIO, spool), spool.size


def sealed(
    mode: AeadMode,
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
    check_sealed(mode, nonce, size_of(source), None, settings.decrypt, tag_bytes)
    header = io.BytesIO(aad) if isinstance(aad, bytes | bytearray | memoryview) else aad
    with ExitStack() as spools:
        lengths = {}
        if mode.needs_lengths:
            header, aad_size = _measured(header, spools, mode.most_aad)
            source, size = _measured(source, spools, mode.most_text(nonce or b"") + tag_bytes)
            check_sealed(mode, nonce, size, aad_size, settings.decrypt, tag_bytes)
            lengths = {"assoc_len": aad_size, "msg_len": size - tag_bytes * settings.decrypt}
        cipher: Any = board.new(settings.key, mode.name, nonce, mac_len=tag_bytes, verify=True, **lengths)
        for chunk, _ in chunks(header, CHUNK):
            cipher.update(chunk)
        if not settings.decrypt:
            for chunk, last in chunks(source, CHUNK):
                if last:
                    write_whole(target, b"".join(cipher.encrypt_and_digest(chunk, progress=progress)))
                else:
                    write_whole(target, cipher.encrypt(chunk, progress=progress))
            return
        held = spools.enter_context(Spool("until its tag is checked"))
        for chunk, last in chunks(source, CHUNK):
            if last:
                check_sealed(mode, nonce, len(chunk), None, True, tag_bytes)
                held.write(
                    cipher.decrypt_and_verify(chunk[:-tag_bytes], chunk[-tag_bytes:], progress=progress)
                )
            else:
                held.write(cipher.decrypt(chunk, progress=progress))
        held.rewind()
        while data := held.read(CHUNK):
            write_whole(target, data)


gcm, ccm = partial(sealed, GCM), partial(sealed, CCM)


def cmac(
    board: Board,
    key: bytes,
    source: BinaryIO,
    *,
    tag_bytes: int = BLOCK,
    expected: bytes | None = None,
    progress: Progress | None = None,
) -> bytes:
    """The tag of `source`. If one is `expected`, the board compares them, and a wrong one is a TagError."""
    mac = board.new(key, "cmac", mac_len=tag_bytes, verify=True)
    for chunk, _ in chunks(source, CHUNK):
        mac.update(chunk, progress=progress)
    if expected is None:
        return mac.digest()
    mac.verify(expected)
    return expected


def xts(
    board: Board,
    settings: Settings,
    tweak: bytes | None,
    source: BinaryIO,
    target: BinaryIO,
    *,
    sector_size: int = SECTOR_SIZE,
    tweak_unit: int | None = None,
    progress: Progress | None = None,
) -> None:
    """`tweak` is the first sector's, and counts `tweak_unit` bytes or else sectors."""
    cipher = board.new(
        settings.key, "xts", tweak, sector_size=sector_size, tweak_unit=tweak_unit, verify=True
    )
    check_sectors(size_of(source) or 0, sector_size)
    process = cipher.decrypt if settings.decrypt else cipher.encrypt
    for chunk, _ in chunks(source, max(1, CHUNK // sector_size) * sector_size):
        write_whole(target, process(chunk, progress=progress))
