"""CTR (SP 800-38A), with every kind of counter that pycryptodome takes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from Crypto.Cipher import AES
from Crypto.Util.strxor import strxor

from slicecrypt.device.cipher import as_bytes
from slicecrypt.device.modes.chained import ChainedMode, Cipher
from slicecrypt.device.modes.ecb import ECB
from slicecrypt.device.modes.mode import Message
from slicecrypt.device.packets import BLOCK, padded
from slicecrypt.device.transfer import Engine, Progress
from slicecrypt.support.errors import InputError


@dataclass(frozen=True)
class Layout:
    """Which bytes of the block count. By default all do, as in the engine."""

    prefix: bytes = b""
    suffix: bytes = b""
    order: Literal["big", "little"] = "big"

    @classmethod
    def with_nonce(cls, nonce: bytes | None, initial_value: int | bytes) -> tuple[Self, bytes]:
        """The layout and the first block. Without a nonce, a random one is made."""
        layout = cls(os.urandom(BLOCK // 2) if nonce is None else as_bytes("the nonce", nonce))
        if isinstance(initial_value, bytes | bytearray | memoryview) and len(initial_value) == layout.size:
            initial_value = int.from_bytes(initial_value)
        if not (isinstance(initial_value, int) and layout.holds(initial_value)):
            raise InputError(f"the nonce and initial_value must make {BLOCK} bytes together")
        return layout, layout.block(initial_value)

    @classmethod
    def of_counter(cls, counter: Mapping[str, Any]) -> tuple[Self, bytes]:
        """The layout and the first block, from `Crypto.Util.Counter.new`."""
        try:
            order: Literal["big", "little"] = "little" if counter["little_endian"] else "big"
            layout = cls(bytes(counter["prefix"]), bytes(counter["suffix"]), order)
            if counter["counter_len"] == layout.size and layout.holds(counter["initial_value"]):
                return layout, layout.block(counter["initial_value"])
        except (TypeError, KeyError, AttributeError):
            raise InputError("counter must be what Crypto.Util.Counter.new gives") from None
        raise InputError(f"the counter, with its prefix and suffix, must make {BLOCK} bytes")

    @property
    def size(self) -> int:
        return BLOCK - len(self.prefix) - len(self.suffix)

    @property
    def suits_engine(self) -> bool:
        return not self.suffix and self.order == "big"

    def holds(self, count: int) -> bool:
        return self.size > 0 and 0 <= count < 1 << 8 * self.size

    def count_in(self, block: bytes) -> int:
        return int.from_bytes(block[len(self.prefix) :][: self.size], self.order)

    def block(self, count: int) -> bytes:
        return self.prefix + (count % (1 << 8 * self.size)).to_bytes(self.size, self.order) + self.suffix


class CtrCipher(Cipher):
    def __init__(
        self, engine: Engine, key: bytes, first: bytes, verify: bool, layout: Layout, made_up_iv: bool
    ) -> None:
        super().__init__(CTR, engine, key, first, verify, made_up_iv)
        self._layout = layout
        self._count = layout.count_in(first)  #: of the next block
        self._keystream = b""  #: the unused end of the last block

    def _process(self, data: bytes, decrypt: bool, progress: Progress | None) -> bytes:
        head, rest = data[: len(self._keystream)], data[len(self._keystream) :]
        blocks = padded(rest)  # zeros come back as the keystream itself
        layout, counts = self._layout, range(self._count, self._count + len(blocks) // BLOCK)
        if counts and layout.size < BLOCK and not layout.holds(counts[-1]):
            raise InputError("the counter would run into the nonce: use a shorter nonce")
        if layout.suits_engine:
            answer = self._run(CTR, Message(self._key, False, layout.block(self._count), blocks), progress)
        else:  # the host counts, and the board encrypts each count
            counters = Message(self._key, False, b"", b"".join(map(layout.block, counts)))
            answer = strxor(blocks, self._run(ECB, counters, progress))
        self._count, self._decrypts = counts.stop, decrypt
        start = strxor(head, self._keystream[: len(head)])
        self._keystream = self._keystream[len(head) :] + answer[len(rest) :]
        return start + answer[: len(rest)]


class Ctr(ChainedMode):
    name, constant = "ctr", AES.MODE_CTR
    least_text = 1

    def new(
        self,
        engine: Engine,
        key: bytes,
        iv: bytes | None,
        verify: bool,
        *,
        nonce: bytes | None = None,
        initial_value: int | bytes = 0,
        counter: Mapping[str, Any] | None = None,
    ) -> Cipher:
        if (iv is not None) + (nonce is not None or bool(initial_value)) + (counter is not None) > 1:
            raise InputError("give a counter, or else nonce and initial_value, in place of an IV")
        if iv is not None:
            return CtrCipher(engine, key, iv, verify, Layout(), False)
        layout, iv = (
            Layout.with_nonce(nonce, initial_value) if counter is None else Layout.of_counter(counter)
        )
        cipher = CtrCipher(engine, key, iv, verify, layout, nonce is None and counter is None)
        cipher.nonce = None if layout.suffix else layout.prefix
        return cipher

    def reference(self, message: Message) -> tuple[bytes, bytes]:
        cipher = AES.new(message.key, AES.MODE_CTR, nonce=b"", initial_value=message.iv)
        return cipher.encrypt(message.text), b""

    def chain_after(self, chain: bytes, given: bytes, answer: bytes, decrypt: bool) -> bytes:
        return Layout().block(int.from_bytes(chain) + len(given) // BLOCK)


CTR = Ctr()
