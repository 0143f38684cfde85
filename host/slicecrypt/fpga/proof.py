"""Shows that a board holds a build and that it works: by its hash, and by known answers through its UART."""

from collections.abc import Iterator
from itertools import product

from slicecrypt.device import modes
from slicecrypt.device.board import Board
from slicecrypt.device.identity import Identity
from slicecrypt.device.modes import Message, Mode
from slicecrypt.device.transfer import Transfer
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.support.errors import CheckError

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
        cases = list(_cases(core.identity))
        transfers = [mode.transfer(message) for mode, message in cases]
        core.carry_out(transfers)
        for (mode, message), done in zip(cases, transfers, strict=True):
            if not done.authentic or not _is_right(mode, message, done):
                what = f"{core.identity.core}'s AES-{mode.key_bits(message.key)} in {mode}"
                raise CheckError(f"{what} does not {'decrypt' if message.decrypt else 'encrypt'} correctly")
        count += len(cases)
    return count


def _is_right(mode: Mode, message: Message, done: Transfer) -> bool:
    text, tag = mode.reference(message)
    return (done.text == text or not mode.encrypts) and (done.tag == tag or message.decrypt)


def _cases(core: Identity) -> Iterator[tuple[Mode, Message]]:
    for bits, mode in product(core.key_bits, map(modes.find, core.modes)):
        if core.objection(mode.name, bits, decrypt=False):
            continue
        key, iv, aad = _KEY[: mode.keys * bits // 8], _IV[: mode.iv_bytes], _AAD * mode.has_aad
        plain = Message(key, False, iv, _TEXT, aad, bytes(max(mode.tag_lengths, default=0)))
        yield mode, plain
        if mode.encrypts and not core.objection(mode.name, bits, decrypt=True):
            text, tag = mode.reference(plain)
            yield mode, Message(key, True, iv, text, aad, tag)
