"""GCM (SP 800-38D)."""

import os
from typing import Any

from Crypto.Cipher import AES

from slicecrypt.device.cipher import one_of
from slicecrypt.device.link import Request
from slicecrypt.device.modes.aead import AeadCipher, AeadMode
from slicecrypt.device.modes.tagged import Position
from slicecrypt.device.packets import BLOCK, padded
from slicecrypt.device.requests import write
from slicecrypt.device.transfer import Engine
from slicecrypt.support.errors import InputError

SHORT_NONCE = 12  #: bytes; a nonce of any other length is hashed first
MOST_NONCE = 0xFFFF
MOST_TEXT = ((1 << 32) - 2) * BLOCK


class GcmCipher(AeadCipher):
    """Made by `Board.new`."""

    def __init__(
        self,
        engine: Engine,
        key: bytes,
        iv: bytes | None,
        verify: bool,
        *,
        nonce: bytes | None = None,
        mac_len: int = BLOCK,
        use_clmul: bool = True,
    ) -> None:
        given = one_of(iv=iv, nonce=nonce)
        start = Position(os.urandom(BLOCK) if given is None else given, mac_len)
        super().__init__(GCM, engine, key, start, verify, given is None)


class Gcm(AeadMode):
    name, constant = "gcm", AES.MODE_GCM
    iv_bytes = SHORT_NONCE
    tag_lengths, tag_rule = (4, 8, 12, 13, 14, 15, 16), "4, 8 and 12 to 16"
    new = GcmCipher

    def check_iv(self, iv: bytes | None) -> None:
        if not iv:
            raise InputError("GCM needs a nonce of at least one byte, and best of 12 (24 hex digits)")
        if len(iv) > MOST_NONCE:
            raise InputError(f"the nonce is {len(iv):,} bytes; the engine takes {MOST_NONCE:,} at most")

    def most_text(self, nonce: bytes) -> int:
        return MOST_TEXT

    def software(self, key: bytes, start: Position) -> Any:
        return AES.new(key, AES.MODE_GCM, nonce=start.nonce, mac_len=start.tag_bytes)

    def opening(self, at: Position) -> tuple[Request, bytes]:
        if at.saved:
            return write("AAD_BEFORE", at.aad_bytes) + write("TEXT_BEFORE", at.text_bytes // BLOCK), b""
        if len(at.nonce) == SHORT_NONCE:
            return write("IV", padded(at.nonce)), b""
        return write("IV", bytes(BLOCK)), at.nonce


GCM = Gcm()
