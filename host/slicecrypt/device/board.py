"""A board, real or virtual: `connect`, then `new` for a cipher."""

import logging
import os
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from types import TracebackType
from typing import Any, Self, TypeVar

import serial

from slicecrypt.device.cipher import Cipher
from slicecrypt.device.link import Link, Refusal, Request, commands
from slicecrypt.device.link.ports import open_port
from slicecrypt.device.modes import BLOCK, Settings, mode_name
from slicecrypt.device.registers import ERRORS, MODES, REGISTERS, key_size_code
from slicecrypt.support.errors import InputError, LinkError
from slicecrypt.support.paths import Paths, as_paths

log = logging.getLogger("slicecrypt")
T = TypeVar("T")


def write(register: str, data: bytes | None = None, **fields: int) -> Request:
    """A request that writes a register by name: its bytes, or its fields."""
    entry = REGISTERS[register]
    return commands.write(entry.offset, entry.pack(**fields) if data is None else data)


def read(register: str) -> Request:
    return commands.read(REGISTERS[register].offset, REGISTERS[register].words)


def loading(settings: Settings, chain: bytes) -> Request:
    """A request that sets the engine up, whatever it was doing."""
    size = key_size_code(settings.key_bits)
    request = write("COMMAND", abort=1, clear=1) + write("KEY", settings.key)
    request += write("CONFIG", mode=MODES[settings.mode], decrypt=settings.decrypt, key_size=size)
    return request + write("IV", chain) if chain else request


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
        **unknown: object,
    ) -> Cipher:
        """A cipher that works like pycryptodome's `AES.new`. Any number of them can share the board.

        With `verify`, pycryptodome checks each answer, and a wrong one is a CheckError.
        """
        mode = mode_name(mode)
        if unknown:
            raise InputError(f"{mode.upper()} takes no argument {min(unknown)!r}")
        if iv is not None and IV is not None:
            raise InputError("give iv or IV, not both")
        cipher = Cipher(
            self.process, key, mode, IV if iv is None else iv, nonce, initial_value, verify, counter
        )
        self.identity.require(cipher.mode, 8 * len(key), decrypt=False)
        return cipher

    def process(
        self, settings: Settings, chain: bytes, data: bytes, progress: Callable[[int], object] | None = None
    ) -> bytes:
        """Whole blocks through the engine. After a fault it goes on from the last confirmed block."""
        self.identity.require(settings.mode, settings.key_bits, settings.decrypt)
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
                yield commands.exchange(REGISTERS["DATA_IN"].offset, blocks)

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
