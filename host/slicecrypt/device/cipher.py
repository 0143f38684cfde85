"""The manners of a pycryptodome cipher, which all modes share."""

import threading
from abc import ABC, abstractmethod
from typing import overload

from slicecrypt.device.packets import BLOCK
from slicecrypt.device.transfer import Progress
from slicecrypt.support.errors import InputError

Output = bytearray | memoryview
DIFFERS = "the board's answer differs from pycryptodome's: run `slicecrypt vectors` on it"


def as_bytes(name: str, value: object) -> bytes:
    if not isinstance(value, bytes | bytearray | memoryview):
        raise InputError(f"{name} must be bytes, not {type(value).__name__}")
    return bytes(value)


def one_of(**spellings: bytes | None) -> bytes | None:
    """The argument that has several names."""
    given = {name: as_bytes(name, value) for name, value in spellings.items() if value is not None}
    if len(given) > 1:
        raise InputError(f"give {' or '.join(list(given)[:2])}, not both")
    return next(iter(given.values()), None)


def room_in(output: object, size: int) -> memoryview | None:
    if output is None:
        return None
    view = memoryview(output) if isinstance(output, bytearray | memoryview) else None
    if view is None or view.readonly or not view.c_contiguous:
        raise InputError(f"output must be a bytearray or a writable memoryview, not {type(output).__name__}")
    if view.nbytes != size:
        raise InputError(f"output must be as long as the input, {size} bytes, not {view.nbytes}")
    return view.cast("B")


def delivered(answer: bytes, room: memoryview | None) -> bytes | None:
    """The answer, or None once it is in the caller's buffer."""
    if room is None:
        return answer
    room[:] = answer
    return None


class BaseCipher(ABC):
    """A call that fails leaves a cipher as it was, and can be made again."""

    block_size = BLOCK

    def __init__(self, mode: str, *, made_up_iv: bool = False) -> None:
        self.mode = mode
        self._made_up_iv = made_up_iv
        self._decrypts: bool | None = None
        self._lock = threading.RLock()

    @overload
    def encrypt(
        self, plaintext: bytes, output: None = None, *, progress: Progress | None = None
    ) -> bytes: ...
    @overload
    def encrypt(self, plaintext: bytes, output: Output, *, progress: Progress | None = None) -> None: ...
    def encrypt(
        self, plaintext: bytes, output: Output | None = None, *, progress: Progress | None = None
    ) -> bytes | None:
        """The next piece, or None if it went to `output`. `progress` gets each count of bytes done."""
        return self._call(plaintext, False, output, progress)

    @overload
    def decrypt(
        self, ciphertext: bytes, output: None = None, *, progress: Progress | None = None
    ) -> bytes: ...
    @overload
    def decrypt(self, ciphertext: bytes, output: Output, *, progress: Progress | None = None) -> None: ...
    def decrypt(
        self, ciphertext: bytes, output: Output | None = None, *, progress: Progress | None = None
    ) -> bytes | None:
        """As `encrypt`."""
        return self._call(ciphertext, True, output, progress)

    def _call(self, given: bytes, decrypt: bool, output: object, progress: Progress | None) -> bytes | None:
        data = as_bytes("data", given)
        room = room_in(output, len(data))
        with self._lock:
            self._check_direction(decrypt)
            return delivered(self._process(data, decrypt, progress), room)

    def _check_direction(self, decrypt: bool) -> None:
        if self._decrypts not in (None, decrypt):
            raise InputError(f"a {self.mode.upper()} cipher can't both encrypt and decrypt: make a new one")
        if decrypt and self._made_up_iv:
            raise InputError(
                f"{self.mode.upper()} can't decrypt without the IV or nonce that encrypted: give it to `new`"
            )

    @abstractmethod
    def _process(self, data: bytes, decrypt: bool, progress: Progress | None) -> bytes: ...
