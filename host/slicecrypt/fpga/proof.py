"""Shows that a board holds a build and that it works: by its hash, and by known answers through its UART."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from slicecrypt.device import modes
from slicecrypt.device.board import Board
from slicecrypt.device.modes import Message, Mode
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.support.errors import CheckError, TagError

_KEY = bytes(range(64))  #: its first 16, 24 and 32 bytes are the keys of FIPS 197, appendix C
_IV = bytes(range(240, 256))
_TEXT = bytes.fromhex("00112233445566778899aabbccddeeff") + bytes(range(100, 132))
_AAD = bytes(range(200, 220))


def known_answers(board: Board, manifest: Manifest) -> int:
    """How many messages were checked: one for each core, key size, mode and direction."""
    held = tuple(core.identity.core for core in board.cores)
    if board.identity.source_hash != manifest.source_hash or held != manifest.cores:
        raise CheckError(
            f"the board holds {','.join(held)} ({board.identity.source_hash}), "
            f"and not this build ({manifest.source_hash})"
        )
    count = 0
    for core in board.cores:
        for mode, message, wanted in _cases(core):
            if _answer(core, mode, message) != wanted:
                what = f"{core.identity.core}'s AES-{mode.key_bits(message.key)} in {mode}"
                raise CheckError(f"{what} does not {'decrypt' if message.decrypt else 'encrypt'} correctly")
            count += 1
    return count


def _cases(core: Board) -> Iterator[tuple[Mode, Message, bytes]]:
    it = core.identity
    for bits, mode in product(it.key_bits, map(modes.find, it.modes)):
        if it.objection(mode.name, bits, decrypt=False):
            continue
        key, iv, aad = _KEY[: mode.keys * bits // 8], _IV[: mode.iv_bytes], _AAD * mode.has_aad
        plain = Message(key, False, iv, _TEXT, aad, bytes(max(mode.tag_lengths, default=0)))
        text, tag = mode.reference(plain)
        yield mode, plain, text * mode.encrypts + tag
        if mode.encrypts and not it.objection(mode.name, bits, decrypt=True):
            yield mode, Message(key, True, iv, text, aad, tag), _TEXT


def _answer(core: Board, mode: Mode, message: Message) -> bytes | None:
    """The text and then the tag. None for a tag that the board refuses."""
    cipher: Any = core.new(message.key, mode.name, message.iv or None)
    if not mode.encrypts:
        return bytes(cipher.update(message.text).digest())
    if not mode.tag_lengths:
        return bytes(cipher.decrypt(message.text) if message.decrypt else cipher.encrypt(message.text))
    cipher.update(message.aad)
    if not message.decrypt:
        return b"".join(cipher.encrypt_and_digest(message.text))
    try:
        return bytes(cipher.decrypt_and_verify(message.text, message.tag))
    except TagError:
        return None
