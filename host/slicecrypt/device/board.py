"""A board, real or virtual: `connect`, then `new` for a cipher."""

import inspect
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import Any, Literal, Self, TypeVar, overload

import serial

from slicecrypt.device import modes
from slicecrypt.device.cipher import as_bytes, one_of
from slicecrypt.device.identity import Identity
from slicecrypt.device.link import Refusal, ports
from slicecrypt.device.modes.ccm import CcmCipher
from slicecrypt.device.modes.chained import Cipher
from slicecrypt.device.modes.cmac import Mac
from slicecrypt.device.modes.gcm import GcmCipher
from slicecrypt.device.modes.xts import XtsCipher
from slicecrypt.device.registers import ERRORS, REGISTERS
from slicecrypt.device.requests import read
from slicecrypt.device.session import Session
from slicecrypt.device.transfer import Pipeline, Progress, Transfer
from slicecrypt.support.errors import InputError, LinkError
from slicecrypt.support.paths import Paths, as_paths

T = TypeVar("T")
_Iv = bytes | None


def connect(
    port: str | Path | serial.SerialBase,
    *,
    baud: int | None = None,
    core_files: Paths = (),
    core: str | None = None,
) -> "Board":
    """The board on a serial device, a pyserial URL, `sim://CORE`, or a port that is already open.

    `core` picks one of the board's cores, by default the first.
    """
    core_files = as_paths(core_files)
    if isinstance(port, str | os.PathLike):
        opened = ports.open_port(os.fspath(port), core_files)
    elif hasattr(port, "baudrate"):
        opened = ports.adopt(port)
    else:
        raise InputError(f"the port must be a name, a path or a pyserial port, not {type(port).__name__}")
    try:
        board = Board(Session(opened, baud), 0, core_files)
        return board if core is None else board.core(core)
    except BaseException:
        opened.close()
        raise


class Board:
    """One core of a board. Use it in a `with` block: closing it wipes the board. Threads take turns at it."""

    def __init__(self, session: Session, index: int, core_files: Paths = ()) -> None:
        self._session = session
        self.core_files = tuple(path.absolute() for path in as_paths(core_files))
        self.lock = session.lock  #: hold it to keep the board over several calls
        self.link = session.link.to_core(index)
        self.identity = Identity.parse(self.link.identities[index])

    @property
    def cores(self) -> tuple["Board", ...]:
        """Each of the board's cores. They share the port, so closing one closes all."""
        count = len(self.link.identities)
        return tuple(Board(self._session, index, self.core_files) for index in range(count))

    def core(self, name: str) -> "Board":
        cores = {core.identity.core: core for core in self.cores}
        wanted = getattr(name, "name", name)  # the catalogue's Core will do
        if not (isinstance(wanted, str) and wanted in cores):
            raise InputError(f"this board has no core {wanted!r}: it has {', '.join(cores)}")
        return cores[wanted]

    @overload
    def new(self, key: bytes, mode: Literal["gcm", 11], iv: _Iv = None, **options: Any) -> GcmCipher: ...
    @overload
    def new(self, key: bytes, mode: Literal["xts", 16], iv: _Iv = None, **options: Any) -> XtsCipher: ...
    @overload
    def new(self, key: bytes, mode: Literal["ccm", 8], iv: _Iv = None, **options: Any) -> CcmCipher: ...
    @overload
    def new(self, key: bytes, mode: Literal["cmac"], iv: _Iv = None, **options: Any) -> Mac: ...
    @overload
    def new(self, key: bytes, mode: str | int, iv: _Iv = None, **options: Any) -> Cipher: ...
    def new(
        self, key: bytes, mode: str | int, iv: _Iv = None, *, verify: bool = False, **options: Any
    ) -> Any:
        """A cipher that works like pycryptodome's `AES.new`. Any number of them can share the board.

        With `verify`, pycryptodome checks each answer, and a wrong one is a CheckError.
        """
        rules, key = modes.find(mode), as_bytes("the key", key)
        iv = one_of(iv=iv, IV=options.pop("IV", None))
        # An argument at pycryptodome's default is as good as none, and a board has no AES-NI to turn off.
        given = {name: value for name, value in options.items() if value is not None and name != "use_aesni"}
        if given.get("initial_value") == 0:
            del given["initial_value"]
        known = inspect.signature(rules.new).parameters
        if refused := [n for n in given if n not in known or known[n].kind != known[n].KEYWORD_ONLY]:
            raise InputError(f"{rules} takes no argument {min(refused)!r}")
        rules.check_key(key)
        self.identity.require(rules.name, rules.key_bits(key), decrypt=False)
        return rules.new(self.carry_out, key, iv, verify, **given)

    def carry_out(self, transfers: Sequence[Transfer], progress: Progress | None = None) -> None:
        """Fill in each transfer's answer, with the line kept full."""
        if progress is not None and not callable(progress):
            raise InputError("progress must be a function")
        for settings in (transfer.settings for transfer in transfers):
            self.identity.require(settings.mode, settings.key_bits, settings.decrypt)
        self.run(Pipeline(self.link, transfers, progress).attempt)

    def run(self, job: Callable[[], T]) -> T:
        """Run a job that uses `link` and loads its own key, again after each fault until it is done."""
        try:
            return self._session.run(self.link, job)
        except Refusal as refusal:
            code = self.status()["error"]
            cause = next((error.doc for error in ERRORS.values() if error.value == code), f"error {code}")
            raise LinkError(f"the board refused a request: {cause}") from refusal

    def status(self) -> dict[str, int]:
        """The fields of STATUS."""
        word = self._session.look(self.link, partial(self.link.ask, read("STATUS")))
        return REGISTERS["STATUS"].unpack(int.from_bytes(word, "little"))

    def wipe(self) -> None:
        """Erase every core's key, and all data. Ciphers go on working: they load theirs again."""
        self._session.wipe()

    def close(self) -> None:
        """Wipe the board, or warn that it could not be, and close the port."""
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._session.close(error)
