"""A board, real or virtual: `connect`, then `new` for a cipher."""

import logging
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import TracebackType
from typing import Any, Literal, Self, TypeVar, overload

import serial

from slicecrypt.device.cipher import Cipher
from slicecrypt.device.gcm import GcmCipher
from slicecrypt.device.link import Link, Refusal, Request
from slicecrypt.device.link.ports import open_port
from slicecrypt.device.modes import BLOCK, Settings, mode_name
from slicecrypt.device.registers import ERRORS, PACKET_MODES, REGISTERS
from slicecrypt.device.requests import exchange, loading, read, write
from slicecrypt.device.xts import XtsCipher
from slicecrypt.support.errors import InputError, LinkError
from slicecrypt.support.paths import Paths, as_paths

log = logging.getLogger("slicecrypt")
T = TypeVar("T")
_Gcm = Literal["gcm", 11]
_Xts = Literal["xts", 16]


def connect(
    port: str | Path | serial.SerialBase, *, baud: int | None = None, core_files: Paths = ()
) -> "Board":
    """The board on a serial device, a pyserial URL, `sim://CORE`, or a port that is already open."""
    core_files = as_paths(core_files)
    if isinstance(port, str | os.PathLike):
        opened = open_port(os.fspath(port), core_files)
    elif hasattr(port, "baudrate"):
        opened = port
    else:
        raise InputError(f"the port must be a name, a path or a pyserial port, not {type(port).__name__}")
    try:
        link = Link(opened)
        if baud is not None:
            link.set_baud(baud)
    except BaseException:
        opened.close()
        raise
    return Board(link, core_files)


class Board:
    """Use it in a `with` block: closing it wipes the board. Threads take turns at it."""

    def __init__(self, link: Link, core_files: Paths = ()) -> None:
        self.core_files = tuple(path.absolute() for path in as_paths(core_files))
        self.lock = threading.RLock()  #: hold it to keep the board over several calls
        self._running = False
        self.link = link
        self.identity = link.identity
        self._holds: tuple[Settings, bytes] | None = None  #: the engine's settings and chaining value
        self._soiled = False

    @overload
    def new(self, key: bytes, mode: _Gcm, iv: bytes | None = None, **more: Any) -> GcmCipher: ...
    @overload
    def new(self, key: bytes, mode: _Xts, iv: bytes | None = None, **more: Any) -> XtsCipher: ...
    @overload
    def new(self, key: bytes, mode: str | int, iv: bytes | None = None, **more: Any) -> Cipher: ...
    def new(
        self,
        key: bytes,
        mode: str | int,
        iv: bytes | None = None,
        *,
        nonce: bytes | None = None,
        initial_value: int | bytes = 0,
        verify: bool = False,
        counter: Mapping[str, Any] | None = None,
        IV: bytes | None = None,
        use_aesni: bool = True,
        mac_len: int | None = None,
        tweak: bytes | None = None,
        sector_size: int | None = None,
        **unknown: object,
    ) -> Cipher | GcmCipher | XtsCipher:
        """A cipher that works like pycryptodome's `AES.new`. Any number of them can share the board.

        With `verify`, pycryptodome checks each answer, and a wrong one is a CheckError.
        """
        mode = mode_name(mode)
        others = {
            "mac_len": mode != "gcm" and mac_len is not None,
            "tweak": mode != "xts" and tweak is not None,
            "sector_size": mode != "xts" and sector_size is not None,
            "nonce": mode == "xts" and nonce is not None,
            "initial_value": mode in PACKET_MODES and bool(initial_value),
            "counter": mode in PACKET_MODES and counter is not None,
        }
        if refused := [*unknown, *filter(others.get, others)]:
            raise InputError(f"{mode.upper()} takes no argument {min(refused)!r}")
        spellings = {"iv": iv, "IV": IV, "tweak": tweak, "nonce": nonce if mode == "gcm" else None}
        given = {name: value for name, value in spellings.items() if value is not None}
        if len(given) > 1:
            raise InputError(f"give {' or '.join(list(given)[:2])}, not both")
        iv = next(iter(given.values()), None)
        cipher: Cipher | GcmCipher | XtsCipher
        if mode == "gcm":
            cipher = GcmCipher(self, key, iv, BLOCK if mac_len is None else mac_len, verify)
        elif mode == "xts":
            cipher = XtsCipher(self, key, iv, sector_size, verify, tweak is not None and not sector_size)
        else:
            cipher = Cipher(self.process, key, mode, iv, nonce, initial_value, verify, counter)
        self.identity.require(mode, Settings(key, mode, False).key_bits, decrypt=False)
        return cipher

    def process(
        self, settings: Settings, chain: bytes, data: bytes, progress: Callable[[int], object] | None = None
    ) -> bytes:
        """Whole blocks through the engine. After a fault it goes on from the last confirmed block."""
        self.identity.require(settings.mode, settings.key_bits, settings.decrypt)
        if settings.mode in PACKET_MODES:
            raise InputError(f"{settings.mode.upper()} has no chaining value to start from: use `new`")
        if len(data) % BLOCK:
            raise InputError(
                f"{settings.mode.upper()} takes whole blocks of {BLOCK} bytes, not {len(data)} bytes"
            )
        answer = bytearray()
        held = None

        def requests(reload: bool) -> Iterator[Request]:
            if reload:
                yield loading(settings, chain)
            start = len(answer)
            while start < len(data):
                blocks = data[start : start + self.link.payload]
                start += len(blocks)
                yield exchange(blocks)

        def attempt() -> None:
            nonlocal chain, held
            reload, held = held != (settings, chain), None
            for blocks in filter(None, self.link.stream(requests(reload))):
                chain = settings.chain_after(chain, data[len(answer) : len(answer) + len(blocks)], blocks)
                answer.extend(blocks)
                self.link.note_progress()
                if progress:
                    progress(len(blocks))

        if data:
            with self.lock:
                held = self._holds
                self.run(attempt)
                self._holds = (settings, chain)
        return bytes(answer)

    def run(self, job: Callable[[], T]) -> T:
        """Run a job that uses `link` and changes the engine, again after each fault until it is done."""
        with self.lock:
            if not self.link.port.is_open:
                raise LinkError("the board is closed")
            if self._running:
                raise InputError("the board is in the middle of a call: do not use it from `progress`")
            try:
                self._running, self._holds, self._soiled = True, None, True
                return self.link.retrying(job)
            except Refusal as refusal:
                code = self.link.retrying(self.status)["error"]
                cause = next((error.doc for error in ERRORS.values() if error.value == code), f"error {code}")
                raise LinkError(f"the board refused a request: {cause}") from refusal
            finally:
                self._running = False

    def status(self) -> dict[str, int]:
        """One try at the fields of STATUS."""
        with self.lock:
            return REGISTERS["STATUS"].unpack(int.from_bytes(self.link.ask(read("STATUS")), "little"))

    def wipe(self) -> None:
        """Erase the key, and all data, from the board. Ciphers go on working: they load theirs again."""
        with self.lock:
            self.run(lambda: self.link.ask(write("COMMAND", wipe=1, clear=1)))
            self._soiled = False

    def close(self) -> None:
        """Wipe the board, or warn that it could not be, and close the port."""
        why = "the wipe was interrupted"
        with self.lock:
            try:
                if self._soiled and not self.link.alive:
                    why = "it does not answer"
                elif self._soiled:
                    self.wipe()
            except LinkError as error:
                why = str(error)
            finally:
                # A virtual board ends with its port.
                if self._soiled and (self.link.port.is_open or not self.identity.simulated):
                    log.warning(f"the board may still hold the key, until it is wiped or switched off: {why}")
                self._soiled = False
                self.link.port.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if isinstance(error, LinkError) and not self.link.alive and self._soiled:
            error.args = (f"{error}; it may still hold the key",)  # one line says it all
            self._soiled = False
        self.close()
