"""CMAC (SP 800-38B). The message is the packets' text, and there is no ciphertext."""

import copy
import hmac
import threading
from typing import Any, Self

from Crypto.Cipher import AES
from Crypto.Hash import CMAC as SoftwareCmac

from slicecrypt.device.cipher import DIFFERS, as_bytes
from slicecrypt.device.link import Request
from slicecrypt.device.modes import tagged
from slicecrypt.device.modes.mode import Message
from slicecrypt.device.modes.tagged import Packets, Position, TaggedMode
from slicecrypt.device.packets import BLOCK
from slicecrypt.device.transfer import Engine, Progress
from slicecrypt.support.errors import CheckError, InputError


class Mac:
    """Made by `Board.new`, with the manners of `Crypto.Hash.CMAC`."""

    def __init__(
        self,
        engine: Engine,
        key: bytes,
        iv: bytes | None,
        verify: bool,
        *,
        msg: bytes | None = None,
        ciphermod: object = AES,
        mac_len: int = BLOCK,
        update_after_digest: bool = False,
    ) -> None:
        CMAC.check_iv(iv)
        CMAC.check_tag_length(mac_len)
        if ciphermod is not AES:
            raise InputError("a board has no ciphermod but AES")
        self.mode, self.digest_size = CMAC.name, mac_len
        self._engine, self._key, self._may_go_on = engine, key, update_after_digest
        self._position = Position(b"", mac_len)
        self._held = b""  #: not yet sent. It has the last block, which takes a subkey
        self._ended = False
        self._shadow: Any = verify and SoftwareCmac.new(
            key, ciphermod=AES, mac_len=mac_len, update_after_digest=True
        )
        self._lock = threading.RLock()
        if msg is not None:
            self.update(msg)

    def update(self, msg: bytes, *, progress: Progress | None = None) -> Self:
        """More of the message. `progress` gets each count of bytes that has gone through the board."""
        data = as_bytes("the message", msg)
        with self._lock:
            if self._ended and not self._may_go_on:
                raise InputError("update() must come before digest() and verify()")
            held = self._held + data
            if len(held) > tagged.HELD_BYTES:
                whole = (len(held) - 1) // BLOCK * BLOCK
                self._position, held = self._run(False, held[:whole], b"", progress).position, held[whole:]
            self._held = held
            if self._shadow:
                self._shadow.update(data)
        return self

    def copy(self) -> Self:
        with self._lock:
            twin = copy.copy(self)
            twin._shadow, twin._lock = self._shadow and self._shadow.copy(), threading.RLock()
        return twin

    def digest(self) -> bytes:
        with self._lock:
            tag = self._run(False, self._held, bytes(self.digest_size)).tag
            if self._shadow and not hmac.compare_digest(tag, self._shadow.digest()):
                raise CheckError(DIFFERS)
            self._ended = True
        return tag

    def hexdigest(self) -> str:
        return self.digest().hex()

    def verify(self, mac_tag: bytes) -> None:
        """The board compares the tags, and a wrong one is a TagError."""
        tag = as_bytes("the tag", mac_tag)
        tagged.check_received(tag, self.digest_size)
        with self._lock:
            done = self._run(True, self._held, tag)
            if self._shadow and done.authentic != hmac.compare_digest(tag, self._shadow.digest()):
                raise CheckError(DIFFERS)
            self._ended = True
        tagged.check_authentic(done)

    def hexverify(self, hex_mac_tag: str | bytes) -> None:
        self.verify(tagged.tag_in_hex(hex_mac_tag))

    def _run(self, verify: bool, text: bytes, tag: bytes, progress: Progress | None = None) -> Packets:
        transfer = Packets(CMAC, self._key, verify, self._position, b"", text, tag)
        self._engine([transfer], progress)
        return transfer


class Cmac(TaggedMode):
    name, constant = "cmac", 1000  # pycryptodome has no number for it
    iv_bytes, encrypts = 0, False
    tag_lengths, tag_rule = tuple(range(4, 17)), "4 to 16"
    new = Mac

    def reference(self, message: Message) -> tuple[bytes, bytes]:
        tag = SoftwareCmac.new(message.key, message.text, AES).digest()
        return message.text, tag[: len(message.tag) or BLOCK]

    def opening(self, at: Position) -> tuple[Request, bytes]:
        return Request(), b""


CMAC = Cmac()
