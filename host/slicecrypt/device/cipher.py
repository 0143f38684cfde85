"""A message that goes through a board in pieces, with the manners of a pycryptodome cipher."""

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, overload

from Crypto.Util.strxor import strxor

from slicecrypt.device.counter import Layout
from slicecrypt.device.modes import BLOCK, Settings, check_iv, check_key, mode_name
from slicecrypt.support.errors import CheckError, InputError

Progress = Callable[[int], object]
Output = bytearray | memoryview
Engine = Callable[[Settings, bytes, bytes, Progress | None], bytes]
DIFFERS = "the board's answer differs from pycryptodome's: run `slicecrypt vectors` on it"


def as_bytes(name: str, value: object) -> bytes:
    if not isinstance(value, bytes | bytearray | memoryview):
        raise InputError(f"{name} must be bytes, not {type(value).__name__}")
    return bytes(value)


def room_in(output: object, size: int) -> memoryview:
    view = memoryview(output) if isinstance(output, bytearray | memoryview) else None
    if view is None or view.readonly or not view.c_contiguous:
        raise InputError("output must be a bytearray or a writable memoryview")
    if view.nbytes != size:
        raise InputError(f"output must be as long as the input, {size} bytes, not {view.nbytes}")
    return view.cast("B")


class BaseCipher(ABC):
    """What the ciphers of all modes share. A call that fails leaves one as it was, and can be made again."""

    block_size = BLOCK
    mode: str

    def __init__(self) -> None:
        self._decrypts: bool | None = None
        self._lock = threading.RLock()

    @overload
    def encrypt(self, plaintext: bytes, progress: Progress | None = None) -> bytes: ...
    @overload
    def encrypt(self, plaintext: bytes, progress: Output, /) -> None: ...
    @overload
    def encrypt(self, plaintext: bytes, progress: Progress | None = None, *, output: Output) -> None: ...
    def encrypt(
        self, plaintext: bytes, progress: Progress | Output | None = None, *, output: Output | None = None
    ) -> bytes | None:
        """The next piece. ECB and CBC take whole blocks. `progress` gets each count of bytes done.

        With `output`, which may also stand second as in pycryptodome, the answer is written there.
        """
        return self._call(plaintext, False, progress, output)

    @overload
    def decrypt(self, ciphertext: bytes, progress: Progress | None = None) -> bytes: ...
    @overload
    def decrypt(self, ciphertext: bytes, progress: Output, /) -> None: ...
    @overload
    def decrypt(self, ciphertext: bytes, progress: Progress | None = None, *, output: Output) -> None: ...
    def decrypt(
        self, ciphertext: bytes, progress: Progress | Output | None = None, *, output: Output | None = None
    ) -> bytes | None:
        """As `encrypt`."""
        return self._call(ciphertext, True, progress, output)

    def _call(
        self, given: bytes, decrypt: bool, progress: Progress | Output | None, output: object
    ) -> bytes | None:
        data = as_bytes("data", given)
        if progress is not None and not callable(progress):
            if output is not None:
                raise InputError("progress must be a function")
            progress, output = None, progress
        room = None if output is None else room_in(output, len(data))
        with self._lock:
            answer = self._process(data, decrypt, progress)
        if room is None:
            return answer
        room[:] = answer
        return None

    def _check_direction(self, decrypt: bool) -> None:
        if self.mode != "ecb" and self._decrypts not in (None, decrypt):
            raise InputError(f"a {self.mode.upper()} cipher can't both encrypt and decrypt: make a new one")

    @abstractmethod
    def _process(self, data: bytes, decrypt: bool, progress: Progress | None) -> bytes: ...


class Cipher(BaseCipher):
    """ECB, CBC or CTR. Made by `Board.new`."""

    def __init__(
        self,
        engine: Engine,
        key: bytes,
        mode: str | int,
        iv: bytes | None,
        nonce: bytes | None,
        initial_value: int | bytes,
        verify: bool,
        counter: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__()
        self.mode = mode_name(mode)
        self.nonce = None if nonce is None else as_bytes("the nonce", nonce)
        self._engine, self._key, self._verify = engine, as_bytes("the key", key), verify
        check_key(self._key)
        ways = (iv is not None, nonce is not None or bool(initial_value), counter is not None)
        if any(ways[1:]) and (self.mode != "ctr" or sum(ways) > 1):
            raise InputError("a counter, or else nonce and initial_value, are for CTR, in place of an IV")
        self._layout = Layout()
        if iv is None and self.mode == "ctr":
            self._layout, iv = (
                Layout.with_nonce(self.nonce, initial_value)
                if counter is None
                else Layout.of_counter(counter)
            )
            self.nonce = None if self._layout.suffix else self._layout.prefix
        elif iv is None and self.mode == "cbc":
            iv = os.urandom(BLOCK)
        #: The IV or the first counter block. It is random if none was given.
        self.iv = self.IV = b"" if iv is None else as_bytes("the IV", iv)
        check_iv(self.mode, self.iv)
        self._chain = self.iv
        self._count = self._layout.count_in(self.iv)  #: of CTR's next block
        self._keystream = b""  #: the unused end of CTR's last block

    def _process(self, data: bytes, decrypt: bool, progress: Progress | None) -> bytes:
        self._check_direction(decrypt)
        if self.mode == "ctr":
            answer = self._stream(data, progress)
        else:
            settings = Settings(self._key, self.mode, decrypt)
            answer = self._blocks(settings, self._chain, data, progress)
            self._chain = settings.chain_after(self._chain, data, answer)
        self._decrypts = decrypt
        return answer

    def _stream(self, data: bytes, progress: Progress | None) -> bytes:
        head, rest = data[: len(self._keystream)], data[len(self._keystream) :]
        padded = rest + bytes(-len(rest) % BLOCK)  # zeros come back as the keystream itself
        layout, counts = self._layout, range(self._count, self._count + len(padded) // BLOCK)
        if counts and layout.size < BLOCK and not layout.holds(counts[-1]):
            raise InputError("the counter would run into the nonce: use a shorter nonce")
        if layout.suits_engine:
            answer = self._blocks(
                Settings(self._key, "ctr", False), layout.block(self._count), padded, progress
            )
        else:  # the host counts, and the board encrypts each count
            blocks = b"".join(map(layout.block, counts))
            answer = strxor(padded, self._blocks(Settings(self._key, "ecb", False), b"", blocks, progress))
        self._count = counts.stop
        start = strxor(head, self._keystream[: len(head)])
        self._keystream = self._keystream[len(head) :] + answer[len(rest) :]
        return start + answer[: len(rest)]

    def _blocks(self, settings: Settings, chain: bytes, data: bytes, progress: Progress | None) -> bytes:
        answer = self._engine(settings, chain, data, progress)
        if self._verify and answer != settings.reference(chain, data):
            raise CheckError(DIFFERS)
        return answer
