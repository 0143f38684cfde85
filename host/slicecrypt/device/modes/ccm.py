"""CCM (SP 800-38C). Its first block holds the lengths of the AAD and the text, so both are needed first."""

import os
from dataclasses import replace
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

NONCE_LENGTHS = range(7, 14)
_MOST_TEXT = (1 << 32) - 1  #: bytes; the engine's limit
_RANDOM_NONCE = 11  #: bytes, as in pycryptodome
_LONG_AAD = 0xFF00  #: from here on the AAD's length takes six bytes, not two


class CcmCipher(AeadCipher):
    """Made by `Board.new`. Without `msg_len`, the first piece of text is all of it."""

    def __init__(
        self,
        engine: Engine,
        key: bytes,
        iv: bytes | None,
        verify: bool,
        *,
        nonce: bytes | None = None,
        mac_len: int = BLOCK,
        msg_len: int | None = None,
        assoc_len: int | None = None,
    ) -> None:
        for name, size in (("msg_len", msg_len), ("assoc_len", assoc_len)):
            if size is not None and not (isinstance(size, int) and size >= 0):
                raise InputError(f"{name} must be a count of bytes, not {size!r}")
        given = one_of(iv=iv, nonce=nonce)
        chosen = os.urandom(_RANDOM_NONCE) if given is None else given
        start = Position(chosen, mac_len, aad_total=assoc_len, text_total=msg_len)
        super().__init__(CCM, engine, key, start, verify, given is None)

    def _can_begin(self) -> bool:
        return None not in (self._position.aad_total, self._position.text_total)

    def _check_aad(self, total: int) -> None:
        super()._check_aad(total)
        if (stated := self._position.aad_total) is not None and total > stated:
            raise InputError(f"the AAD is longer than assoc_len, {stated:,} bytes")

    def _before(self, text_bytes: int, last: bool) -> Position:
        at = super()._before(text_bytes, last)
        aad_bytes = at.aad_bytes + len(self._aad)
        if at.aad_total not in (None, aad_bytes):
            raise InputError(f"the AAD is {aad_bytes:,} bytes, but assoc_len is {at.aad_total:,}")
        total = text_bytes if at.text_total is None else at.text_total
        if text_bytes > total or (last and text_bytes < total):
            raise InputError(
                f"the text is {text_bytes:,} bytes, but CCM was told of {total:,}: "
                "for a message in pieces, give its length as msg_len"
            )
        return replace(at, aad_total=aad_bytes, text_total=total)


class Ccm(AeadMode):
    name, constant = "ccm", AES.MODE_CCM
    iv_bytes, needs_lengths = 12, True
    tag_lengths, tag_rule = tuple(range(4, 17, 2)), "4, 6, 8, 10, 12, 14 and 16"
    new = CcmCipher

    def check_iv(self, iv: bytes | None) -> None:
        if len(iv or b"") not in NONCE_LENGTHS:
            given = "" if iv is None else f", not {len(iv)}"
            raise InputError(f"CCM needs a nonce of 7 to 13 bytes (14 to 26 hex digits){given}")

    def most_text(self, nonce: bytes) -> int:
        return min((1 << 8 * (BLOCK - 1 - len(nonce))) - 1, _MOST_TEXT)

    def software(self, key: bytes, start: Position) -> Any:
        lengths: dict[str, Any] = {"msg_len": start.text_total, "assoc_len": start.aad_total}
        return AES.new(key, AES.MODE_CCM, nonce=start.nonce, mac_len=start.tag_bytes, **lengths)

    def opening(self, at: Position) -> tuple[Request, bytes]:
        assert at.aad_total is not None and at.text_total is not None
        setup = (
            write("LONG_AAD", int(at.aad_total >= _LONG_AAD)) if at.saved else write("IV", padded(at.nonce))
        )
        setup += write("AAD_LEFT", at.aad_total - at.aad_bytes)
        return setup + write("TEXT_LEFT", at.text_total - at.text_bytes), b""


CCM = Ccm()
