"""The cipher of GCM and CCM, with the manners of pycryptodome's."""

import hmac
from abc import abstractmethod
from contextlib import suppress
from typing import Any, Self

from slicecrypt.device.cipher import DIFFERS, BaseCipher, Output, as_bytes, delivered, room_in
from slicecrypt.device.modes import tagged
from slicecrypt.device.modes.mode import Message
from slicecrypt.device.modes.tagged import Packets, Position, TaggedMode
from slicecrypt.device.packets import BLOCK, padded
from slicecrypt.device.transfer import Engine, Progress
from slicecrypt.support.errors import CheckError, InputError


class AeadMode(TaggedMode):
    has_aad = True
    needs_lengths = False  #: of the AAD and the text, before its first block
    most_aad = (1 << 32) - 1  #: bytes; the engine's limit

    @abstractmethod
    def most_text(self, nonce: bytes) -> int:
        """Bytes."""

    def check_lengths(self, nonce: bytes, aad_bytes: int, text_bytes: int) -> None:
        if text_bytes > (most := self.most_text(nonce)):
            raise InputError(
                f"the message is too long: it is past {self}'s limit of {most:,} bytes "
                f"for one nonce of {len(nonce)} bytes"
            )
        if aad_bytes > self.most_aad:
            raise InputError("the AAD is too long: the engine takes under 4 GiB")

    @abstractmethod
    def software(self, key: bytes, start: Position) -> Any:
        """pycryptodome's cipher for a message."""

    def reference(self, message: Message) -> tuple[bytes, bytes]:
        def cipher() -> Any:
            start = Position(message.iv, len(message.tag) or BLOCK)
            return self.software(message.key, start).update(message.aad)

        plaintext = cipher().decrypt(message.text) if message.decrypt else message.text
        ciphertext, tag = cipher().encrypt_and_digest(plaintext)
        return plaintext if message.decrypt else ciphertext, tag


class AeadCipher(BaseCipher):
    """`update` with the AAD, `encrypt` or `decrypt`, and then `digest` or `verify`."""

    def __init__(
        self,
        mode: AeadMode,
        engine: Engine,
        key: bytes,
        start: Position,
        verify: bool,
        made_up_nonce: bool,
    ) -> None:
        super().__init__(mode.name, made_up_iv=made_up_nonce)
        mode.check_iv(start.nonce)
        mode.check_tag_length(start.tag_bytes)
        mode.check_lengths(start.nonce, start.aad_total or 0, start.text_total or 0)
        self._mode, self._engine, self._key, self._mac_len = mode, engine, key, start.tag_bytes
        #: It is random if none was given, and then as long as pycryptodome's.
        self.nonce = start.nonce
        self._position = start
        self._aad = b""  #: not yet sent
        self._tail = b""  #: text that is sent again with the next piece, as the engine's state is before it
        self._tag: bytes | None = None
        self._ended = False
        self._shadow: Any = verify and mode.software(key, start)

    def update(self, assoc_data: bytes) -> Self:
        """More data to authenticate but not encrypt. All of it comes before the text."""
        data = as_bytes("the AAD", assoc_data)
        with self._lock:
            if self._decrypts is not None:
                raise InputError("update() must come before encrypt(), decrypt(), digest() and verify()")
            aad = self._aad + data
            self._check_aad(self._position.aad_bytes + len(aad))
            if len(aad) > tagged.HELD_BYTES and self._can_begin():
                whole = (len(aad) - 1) // BLOCK * BLOCK
                self._position = self._run(self._position, False, aad[:whole], b"").position
                aad = aad[whole:]
            self._aad = aad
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
                self._finish(self._position, b"", True, as_bytes("the tag", received_mac_tag), None)
            else:
                self.decrypt_and_verify(b"", received_mac_tag)

    def hexverify(self, hex_mac_tag: str | bytes) -> None:
        self.verify(tagged.tag_in_hex(hex_mac_tag))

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

    def _can_begin(self) -> bool:
        """Whether AAD can be sent before the text is there."""
        return True

    def _check_aad(self, total: int) -> None:
        self._mode.check_lengths(self.nonce, total, 0)

    def _before(self, text_bytes: int, last: bool) -> Position:
        """The position for a piece that brings the text to this length, if the message may have it."""
        if self._ended:
            raise InputError("the message has ended with its tag: make a new cipher, with a new nonce")
        self._mode.check_lengths(self.nonce, 0, text_bytes)
        return self._position

    def _start_of(self, data: bytes, last: bool) -> Position:
        return self._before(self._position.text_bytes + len(self._tail) + len(data), last)

    def _run(
        self,
        at: Position,
        decrypt: bool,
        aad: bytes,
        text: bytes,
        tag: bytes = b"",
        progress: Progress | None = None,
    ) -> Packets:
        transfer, sent_before = Packets(self._mode, self._key, decrypt, at, aad, text, tag), len(self._tail)

        def report(count: int) -> None:
            nonlocal sent_before
            count, sent_before = count - sent_before, 0
            if progress and count:
                progress(count)

        if aad or text or tag:
            self._engine([transfer], report)
        return transfer

    def _process(self, data: bytes, decrypt: bool, progress: Progress | None) -> bytes:
        at, text = self._start_of(data, last=False), self._tail + data
        left = None if at.text_total is None else at.text_total - at.text_bytes
        # A last block is kept for the packet with the tag.
        whole = (len(text) - (len(text) == left)) // BLOCK * BLOCK if text else 0
        done = self._run(at, decrypt, self._aad if whole else b"", text[:whole], progress=progress)
        answer, aad, tail = bytes(done.text), b"" if whole else self._aad, text[whole:]
        if tail:  # filled up, and sent only to see its output: the state after it is dropped
            ends = left is not None and left - whole <= BLOCK
            block = padded(tail)[: None if left is None else left - whole]
            answer += self._run(done.position, decrypt, aad, block, bytes(self._mac_len * ends)).text
            if progress and data:
                progress(min(len(tail), len(data)))
        answer = answer[len(self._tail) : len(text)]
        self._compare(data, decrypt, answer)
        self._position, self._aad, self._tail, self._decrypts = done.position, aad, tail, decrypt
        return answer

    def _last(
        self, given: bytes, decrypt: bool, tag: bytes, output: object, progress: Progress | None
    ) -> tuple[bytes | None, bytes]:
        data = as_bytes("data", given)
        room = room_in(output, len(data))
        with self._lock:
            self._check_direction(decrypt)
            answer, tag = self._finish(self._start_of(data, last=True), data, decrypt, tag, progress)
        return delivered(answer, room), tag

    def _finish(
        self, at: Position, data: bytes, decrypt: bool, tag: bytes, progress: Progress | None
    ) -> tuple[bytes, bytes]:
        tagged.check_received(tag, self._mac_len)
        done = self._run(at, decrypt, self._aad, self._tail + data, tag, progress)
        answer = bytes(done.text[len(self._tail) :])
        self._compare(data, decrypt, answer)
        if self._shadow and not self._agrees(decrypt, tag, done):
            raise CheckError(DIFFERS)
        self._position, self._tail, self._decrypts, self._ended = at, self._tail + data, decrypt, True
        self._tag = None if decrypt else done.tag
        tagged.check_authentic(done)
        return answer, done.tag

    def _compare(self, data: bytes, decrypt: bool, answer: bytes) -> None:
        shadow = self._shadow
        if shadow and data and answer != (shadow.decrypt if decrypt else shadow.encrypt)(data):
            raise CheckError(DIFFERS)

    def _agrees(self, decrypt: bool, received: bytes, done: Packets) -> bool:
        if not decrypt:
            return hmac.compare_digest(done.tag, self._shadow.digest())
        with suppress(ValueError):
            self._shadow.verify(received)
            return done.authentic
        return not done.authentic
