"""A message that goes through a board in pieces, with the manners of a pycryptodome cipher."""

import os
from collections.abc import Callable

from Crypto.Util.strxor import strxor

from slicecrypt.device.modes import BLOCK, Settings, check_iv, check_key, mode_name
from slicecrypt.support.errors import CheckError, InputError

Progress = Callable[[int], object]
Engine = Callable[[Settings, bytes, bytes, Progress | None], bytes]


def _as_bytes(name: str, value: object) -> bytes:
    if not isinstance(value, bytes | bytearray | memoryview):
        raise InputError(f"{name} must be bytes, not {type(value).__name__}")
    return bytes(value)


class Cipher:
    """Made by `Board.new`. A call that fails leaves it as it was, so the call can be made again."""

    block_size = BLOCK

    def __init__(
        self,
        engine: Engine,
        key: bytes,
        mode: str | int,
        iv: bytes | None,
        nonce: bytes | None,
        initial_value: int | bytes,
        verify: bool,
    ) -> None:
        self.mode = mode_name(mode)
        self.nonce = None if nonce is None else _as_bytes("the nonce", nonce)
        self._engine, self._key, self._verify = engine, _as_bytes("the key", key), verify
        check_key(self._key)
        if (nonce is not None or initial_value) and (self.mode != "ctr" or iv is not None):
            raise InputError("nonce and initial_value are for CTR, in place of an IV")
        if iv is None and self.mode != "ecb":
            iv = os.urandom(BLOCK) if self.mode == "cbc" else self._counter_block(initial_value)
        #: The IV or the first counter block. It is random if none was given.
        self.iv = b"" if iv is None else _as_bytes("the IV", iv)
        check_iv(self.mode, self.iv)
        self._chain = self.iv
        self._keystream = b""  #: the unused end of CTR's last block
        self._decrypts: bool | None = None

    def _counter_block(self, initial_value: int | bytes) -> bytes:
        if self.nonce is None:
            self.nonce = os.urandom(BLOCK // 2)
        room = BLOCK - len(self.nonce)
        if isinstance(initial_value, int) and room > 0 and 0 <= initial_value < 1 << 8 * room:
            return self.nonce + initial_value.to_bytes(room)
        if isinstance(initial_value, int) or room <= 0 or len(initial_value) != room:
            raise InputError(f"the nonce and initial_value must make {BLOCK} bytes together")
        return self.nonce + bytes(initial_value)

    def encrypt(self, plaintext: bytes, progress: Progress | None = None) -> bytes:
        """The next piece. ECB and CBC take whole blocks. `progress` gets each count of bytes done."""
        return self._process(_as_bytes("data", plaintext), False, progress)

    def decrypt(self, ciphertext: bytes, progress: Progress | None = None) -> bytes:
        return self._process(_as_bytes("data", ciphertext), True, progress)

    def _process(self, data: bytes, decrypt: bool, progress: Progress | None) -> bytes:
        if self.mode != "ecb" and self._decrypts not in (None, decrypt):
            raise InputError(f"a {self.mode.upper()} cipher can't both encrypt and decrypt: make a new one")
        if self.mode == "ctr":
            answer = self._stream(data, progress)
        else:
            answer = self._blocks(Settings(self._key, self.mode, decrypt), data, progress)
        self._decrypts = decrypt
        return answer

    def _stream(self, data: bytes, progress: Progress | None) -> bytes:
        head, rest = data[: len(self._keystream)], data[len(self._keystream) :]
        padded = rest + bytes(-len(rest) % BLOCK)  # zeros come back as the keystream itself
        last_counter = int.from_bytes(self._chain) + len(padded) // BLOCK - 1
        if (
            padded
            and self.nonce
            and last_counter >> 8 * (BLOCK - len(self.nonce)) != int.from_bytes(self.nonce)
        ):
            raise InputError("the counter would run into the nonce: use a shorter nonce")
        answer = self._blocks(Settings(self._key, "ctr", False), padded, progress)
        start = strxor(head, self._keystream[: len(head)])
        self._keystream = self._keystream[len(head) :] + answer[len(rest) :]
        return start + answer[: len(rest)]

    def _blocks(self, settings: Settings, data: bytes, progress: Progress | None) -> bytes:
        answer = self._engine(settings, self._chain, data, progress)
        if self._verify and answer != settings.reference(self._chain, data):
            raise CheckError("the board's answer differs from pycryptodome's: run `slicecrypt vectors` on it")
        self._chain = settings.chain_after(self._chain, data, answer)
        return answer
