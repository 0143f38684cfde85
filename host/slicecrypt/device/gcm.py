"""A GCM message on a board, with the manners of pycryptodome's GCM cipher."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, Self

from Crypto.Cipher import AES

from slicecrypt.device import modes
from slicecrypt.device.cipher import DIFFERS, BaseCipher, Output, Progress, as_bytes, room_in
from slicecrypt.device.keys import parse_hex
from slicecrypt.device.link import Request
from slicecrypt.device.modes import BLOCK, SHORT_NONCE, Settings
from slicecrypt.device.packets import Packet, padded, served
from slicecrypt.device.registers import RESULTS
from slicecrypt.device.requests import write
from slicecrypt.support.errors import CheckError, InputError, TagError

if TYPE_CHECKING:
    from slicecrypt.device.board import Board

_AAD_HELD = 1 << 16  #: bytes of AAD that wait for the text, to save trips


@dataclass(frozen=True)
class Position:
    """How far a message has got. With the key, it is all that the engine needs to take it up again."""

    nonce: bytes
    saved: bytes = field(default=b"", repr=False)  #: J0 and the hash so far; empty before the first packet
    aad_bytes: int = 0
    text_bytes: int = 0


@dataclass
class Transfer:
    """More AAD and text of a message, and what has come back. Only a `tag`, or filler, ends the message."""

    position: Position
    aad: bytes = field(repr=False)
    text: bytes = field(repr=False)
    tag: bytes = field(default=b"", repr=False)
    answer: bytearray = field(default_factory=bytearray, repr=False)
    authentic: bool = False

    def run(self, board: "Board", settings: Settings, progress: Progress | None = None) -> Self:
        aad_before = self.position.aad_bytes

        def attempt() -> None:
            aad = memoryview(self.aad)[self.position.aad_bytes - aad_before :]
            packets = self._packets(board, aad, memoryview(self.text)[len(self.answer) :])
            for got in served(board.link, settings, packets):
                self.position = replace(
                    self.position,
                    saved=got.saved,
                    aad_bytes=self.position.aad_bytes + len(got.packet.header[-1]),
                    text_bytes=self.position.text_bytes + len(got.text),
                )
                self.answer += got.text
                if not got.packet.more:
                    self.tag, self.authentic = got.tag, got.authentic
                if progress and got.text:
                    progress(len(got.text))

        if self.aad or self.text or self.tag:
            board.run(attempt)
        return self

    def _opening(self) -> tuple[Request, bytes, dict[str, int]]:
        """The first packet's registers, the section that leads it, and its flags."""
        at = self.position
        if at.saved:
            setup = write("IV", at.saved[:BLOCK]) + write("AAD_BEFORE", at.aad_bytes.to_bytes(4, "little"))
            setup += write("TEXT_BEFORE", (at.text_bytes // BLOCK).to_bytes(4, "little"))
            return setup, at.saved[BLOCK:], {"resume": 1}
        if len(at.nonce) == SHORT_NONCE:
            return write("IV", padded(at.nonce)), b"", {}
        return write("IV", bytes(BLOCK)), at.nonce, {}

    def _packets(self, board: "Board", aad: memoryview, text: memoryview) -> Iterator[Packet]:
        setup, lead, flags = self._opening()
        while True:
            size = board.link.payload
            own_aad, aad = bytes(aad[:size]), aad[size:]
            size -= len(padded(own_aad))
            own_text, text = bytes(text[:size]), text[size:]
            tag = b"" if aad or text else self.tag
            yield Packet(
                setup + write("HEADER", aad_bytes=len(own_aad), nonce_bytes=len(self.position.nonce)),
                own_text,
                more=not tag,
                flags=flags | {"tag_bytes": len(tag)},
                header=(lead, own_aad),
                tag=tag,
                saves=() if tag else ("IV", "HASH"),
            )
            if not (aad or text):
                return
            setup, lead, flags = Request(), b"", {"carry_on": 1}


class GcmCipher(BaseCipher):
    """Made by `Board.new`: `update` with the AAD, `encrypt` or `decrypt`, and then `digest` or `verify`."""

    mode = "gcm"

    def __init__(self, board: "Board", key: bytes, nonce: bytes | None, mac_len: int, verify: bool) -> None:
        super().__init__()
        self._board, self._key, self._mac_len = board, as_bytes("the key", key), mac_len
        #: It is random if none was given, and then as long as pycryptodome's.
        self.nonce = os.urandom(BLOCK) if nonce is None else as_bytes("the nonce", nonce)
        modes.check_key(self._key)
        modes.check_iv("gcm", self.nonce)
        modes.check_tag_length(mac_len)
        self._position = Position(self.nonce)
        self._aad = b""  #: not yet sent
        self._tail = b""  #: the text of a block that is not whole yet; it is sent again with the rest
        self._tag: bytes | None = None
        self._ended = False
        self._shadow: Any = verify and AES.new(self._key, AES.MODE_GCM, nonce=self.nonce, mac_len=mac_len)

    def update(self, assoc_data: bytes) -> Self:
        """More data to authenticate but not encrypt. All of it comes before the text."""
        data = as_bytes("the AAD", assoc_data)
        with self._lock:
            if self._decrypts is not None:
                raise InputError("update() must come before encrypt(), decrypt(), digest() and verify()")
            aad = self._aad + data
            modes.check_gcm_lengths(self._position.aad_bytes + len(aad), 0)
            whole = len(aad) // BLOCK * BLOCK if len(aad) > _AAD_HELD else 0
            self._position = self._run(Transfer(self._position, aad[:whole], b""), False).position
            self._aad = aad[whole:]
            if self._shadow:
                self._shadow.update(data)
        return self

    def digest(self) -> bytes:
        """The tag. It ends the message."""
        with self._lock:
            return self._tag or self.encrypt_and_digest(b"")[1]

    def hexdigest(self) -> str:
        return self.digest().hex()

    def verify(self, received_mac_tag: bytes) -> None:
        """Ends the message. The board compares the tags, and a wrong one is a TagError."""
        with self._lock:
            if self._ended and self._decrypts:  # to ask again is allowed
                self._finish(b"", True, as_bytes("the tag", received_mac_tag), None)
            else:
                self.decrypt_and_verify(b"", received_mac_tag)

    def hexverify(self, hex_mac_tag: str) -> None:
        self.verify(parse_hex(hex_mac_tag, "the tag"))

    def encrypt_and_digest(
        self, plaintext: bytes, output: Output | None = None, *, progress: Progress | None = None
    ) -> tuple[Any, bytes]:
        """The last piece's ciphertext, or None if it went to `output`, and the tag."""
        return self._last(plaintext, False, bytes(self._mac_len), output, progress)

    def decrypt_and_verify(
        self,
        ciphertext: bytes,
        received_mac_tag: bytes,
        output: Output | None = None,
        *,
        progress: Progress | None = None,
    ) -> Any:
        """The last piece's plaintext, or None if it went to `output`. A wrong tag gives none of it."""
        return self._last(ciphertext, True, as_bytes("the tag", received_mac_tag), output, progress)[0]

    def _last(
        self, given: bytes, decrypt: bool, tag: bytes, output: object, progress: Progress | None
    ) -> tuple[bytes | None, bytes]:
        data = as_bytes("data", given)
        room = None if output is None else room_in(output, len(data))
        with self._lock:
            self._check(data, decrypt)
            answer, tag = self._finish(data, decrypt, tag, progress)
        if room is None:
            return answer, tag
        room[:] = answer
        return None, tag

    def _check(self, data: bytes, decrypt: bool) -> None:
        self._check_direction(decrypt)
        if self._ended:
            raise InputError("the message has ended with its tag: make a new cipher, with a new nonce")
        modes.check_gcm_lengths(0, self._position.text_bytes + len(self._tail) + len(data))

    def _run(self, transfer: Transfer, decrypt: bool, progress: Progress | None = None) -> Transfer:
        sent_before = len(self._tail)

        def report(count: int) -> None:
            nonlocal sent_before
            count, sent_before = count - sent_before, 0
            if progress and count:
                progress(count)

        return transfer.run(self._board, Settings(self._key, "gcm", decrypt), report)

    def _process(self, data: bytes, decrypt: bool, progress: Progress | None) -> bytes:
        self._check(data, decrypt)
        text = self._tail + data
        whole = len(text) // BLOCK * BLOCK
        done = self._run(Transfer(self._position, self._aad, text[:whole]), decrypt, progress)
        tail = text[whole:]
        # The state after this block is dropped.
        ahead = self._run(Transfer(done.position, b"", padded(tail)), decrypt)
        answer = bytes(done.answer + ahead.answer)[len(self._tail) : len(text)]
        if progress and data and tail:
            progress(min(len(tail), len(data)))
        self._compare(data, decrypt, answer)
        self._position, self._aad, self._tail, self._decrypts = done.position, b"", tail, decrypt
        return answer

    def _finish(
        self, data: bytes, decrypt: bool, tag: bytes, progress: Progress | None
    ) -> tuple[bytes, bytes]:
        if len(tag) != self._mac_len:
            raise TagError(f"MAC check failed: the tag is {len(tag)} bytes, but mac_len is {self._mac_len}")
        done = self._run(Transfer(self._position, self._aad, self._tail + data, tag), decrypt, progress)
        answer = bytes(done.answer[len(self._tail) :])
        if not self._ended:
            self._compare(data, decrypt, answer)
        if self._shadow and not self._agrees(decrypt, tag, done):
            raise CheckError(DIFFERS)
        self._tail, self._decrypts, self._ended = self._tail + data, decrypt, True
        self._tag = None if decrypt else done.tag
        if not done.authentic:
            raise TagError(f"MAC check failed: {RESULTS['bad_tag'].doc}")
        return answer, done.tag

    def _compare(self, data: bytes, decrypt: bool, answer: bytes) -> None:
        if self._shadow and answer != (self._shadow.decrypt if decrypt else self._shadow.encrypt)(data):
            raise CheckError(DIFFERS)

    def _agrees(self, decrypt: bool, received: bytes, done: Transfer) -> bool:
        if not decrypt:
            return bool(done.tag == self._shadow.digest())
        with suppress(ValueError):
            self._shadow.verify(received)
            return done.authentic
        return not done.authentic
