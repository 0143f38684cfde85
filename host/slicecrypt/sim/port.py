"""The virtual board as a pyserial port: `sim://CORE`, or `sim://A,B` with several.

Its adapter runs in simulated time, which passes only inside `read`. Options follow a `?`:

    clock=HZ        the board's clock, 100 MHz by default
    engine_clock=HZ the cores' clock, if they are to have one of their own
    start_baud=N    the board's first rate, by default the highest that works, so that it is quick;
                    the port's 115200 stands for this rate, and any other rate is itself
    delay=SECONDS   for which the adapter holds back what it receives
    skew=FRACTION   by which the adapter's rate is too high, or too low if negative
    modes=A,B       the modes that are built, by default all
"""

import math
import struct
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self
from urllib.parse import parse_qsl

from serial import PortNotOpenError, SerialBase, SerialException

from slicecrypt.device.link.frames import START_BAUD
from slicecrypt.device.modes import ALL_MODES, mode_mask
from slicecrypt.device.registers import MODES
from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design
from slicecrypt.sim import verilator
from slicecrypt.support.errors import InputError, unknown_name
from slicecrypt.support.paths import HW

SCHEME = "sim://"
BOARD_NAME = "virtual"
_PATIENCE = 100_000  #: cycles; a working board is never silent for so long inside a request
_CHUNK = 512
_CYCLE = 1 << 16  #: in the adapter's units of time
_SCRUB_CYCLES = (1 << 14) + 256  #: for which a board is deaf after a reset, as it erases its frame buffer


@dataclass(frozen=True)
class Options:
    clock: float = 100e6
    start_baud: float = 0
    delay: float = 0
    skew: float = 0
    modes: int = mode_mask(ALL_MODES)  #: as the parameter MODES
    engine_clock: float = 0

    @classmethod
    def parse(cls, query: str) -> Self:
        known = [field.name for field in fields(cls)]
        given: dict[str, Any] = {}
        for name, text in parse_qsl(query, keep_blank_values=True):
            if name not in known:
                raise unknown_name("sim:// option", name, known)
            if name == "modes":
                given[name] = mode_mask(text.split(","))
                continue
            try:
                given[name] = float(text)
            except ValueError:
                raise InputError(f"the sim:// option {name} must be a number, not {text!r}") from None
        options = cls(**given)
        if not (
            1e6 <= options.clock <= 1e9
            and START_BAUD <= given.get("start_baud", START_BAUD) <= options.clock / 4
        ):
            raise InputError(
                "sim:// takes a clock of 1e6 to 1e9, and a start_baud from 115200 to a quarter of it"
            )
        if options.engine_clock and not 1 / 8 <= options.engine_clock / options.clock <= 8:
            raise InputError("sim:// takes an engine_clock from an eighth of the clock to eight times it")
        if not (0 <= options.delay <= 1 and abs(options.skew) <= 0.5):
            raise InputError("sim:// takes a delay of 0 to 1 second, and a skew of -0.5 to 0.5")
        return replace(options, start_baud=options.start_baud or options.highest_baud)

    @property
    def highest_baud(self) -> float:
        """Two cycles a bit need an adapter that is in step with the clock, and holds nothing back."""
        in_step = not (self.skew or self.delay or self.clock % 2)
        return self.clock // (2 if in_step else 4)


#: The board of `simulated_cycles`. It has the default MODES, and runs two to three times as fast.
BLOCK_MODES = Options.parse(f"modes={','.join(MODES)}")


def serving(url: str, modes: Iterable[str]) -> str:
    """The URL of a board with only ECB, CBC and CTR if those will do, unless the URL names its modes."""
    if set(modes) <= MODES.keys() and "modes" not in dict(parse_qsl(url.partition("?")[2], True)):
        return f"{url}{'&' if '?' in url else '?'}modes={','.join(MODES)}"
    return url


def virtual_design(cores: Core | Sequence[Core], options: Options | None = None) -> Design:
    options = options or Options.parse("")
    return shell.board_design(
        cores,
        BOARD_NAME,
        int(options.clock),
        START_BAUD=int(options.start_baud),
        ENGINE_HZ=int(options.engine_clock),
        SIMULATED=1,
        MODES=options.modes,
    )


class VirtualPort(SerialBase):
    """One virtual board, which is built on first use and lives as long as the port is open."""

    def __init__(
        self,
        cores: Core | Sequence[Core],
        options: Options | None = None,
        *,
        design: Design | None = None,
        **settings: Any,
    ) -> None:
        """`design` stands in for the virtual board, and has its ports, with or without `engine_clk`."""
        self.cores = (cores,) if isinstance(cores, Core) else tuple(cores)
        self._design = design
        self.options = options or Options.parse("")
        self.cycles = 0  #: simulated so far
        self._received = bytearray()
        self._still = False  #: the last read found nothing, and nothing has happened since
        self._process: subprocess.Popen[bytes] | None = None
        super().__init__(
            SCHEME + ",".join(core.name for core in self.cores), **{"baudrate": START_BAUD, **settings}
        )

    @classmethod
    def from_url(cls, url: str, core_files: Iterable[Path | str] = ()) -> Self:
        names, _, query = url[len(SCHEME) :].partition("?")
        cores = [catalogue.find(name.strip(), core_files) for name in names.rstrip("/").split(",")]
        return cls(cores, Options.parse(query))

    @property
    def seconds(self) -> float:
        """Simulated time."""
        return self.cycles / self.options.clock

    def open(self) -> None:
        design = self._design or virtual_design(self.cores, self.options)
        program = verilator.program(design, [HW / "sim" / "virtual_board.cpp"])
        # In its own process group it does not see Ctrl-C, and ends when the port closes.
        self._process = subprocess.Popen(
            [program],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            process_group=0,
        )
        self.is_open = True
        self._send("D", self.options.delay * self.options.clock)
        self._send("P", _PATIENCE)
        if self.options.engine_clock:
            self._send("E", _CYCLE / 2 * self.options.clock / self.options.engine_clock)
        self._reconfigure_port()

    def close(self) -> None:
        self.is_open = False
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError):
                process.__exit__(None, None, None)

    @contextmanager
    def _whole_or_closed(self) -> Iterator[None]:
        """Ctrl-C may leave half a message in a pipe. Ending the board then also erases it."""
        try:
            yield
        except KeyboardInterrupt:
            self.close()
            raise

    def _send(self, letter: str, number: float, payload: bytes = b"") -> None:
        if not (self._process and self._process.stdin):
            raise PortNotOpenError
        self._still = False
        try:
            with self._whole_or_closed():
                self._process.stdin.write(letter.encode() + struct.pack("=Q", round(number)) + payload)
                self._process.stdin.flush()
        except OSError as error:
            raise SerialException("the virtual board has stopped") from error

    def _ask(self, letter: str, number: int) -> bytes:
        with self._whole_or_closed():
            self._send(letter, number)
            count, self.cycles = struct.unpack("=QQ", self._answer(16))
            return self._answer(count)

    def _answer(self, size: int) -> bytes:
        assert self._process and self._process.stderr
        data = self._process.stderr.read(size)
        if len(data) < size:
            raise SerialException("the virtual board has stopped")
        return data

    def _bit_cycles(self, baud: float) -> float:
        rate = self.options.start_baud if baud == START_BAUD else baud
        return self.options.clock / (rate * (1 + self.options.skew))

    def _reconfigure_port(self) -> None:
        self._send("T", self._bit_cycles(self.baudrate) * _CYCLE)

    @property
    def in_waiting(self) -> int:
        return len(self._received)

    def read(self, size: int = 1, /) -> bytes:
        """Fewer bytes than `size` mean that the line has gone still."""
        while len(self._received) < size and not self._still:
            chunk = self._ask("R", _CHUNK)
            self._received += chunk
            self._still = not chunk
        data = bytes(self._received[:size])
        del self._received[:size]
        return data

    def write(self, data: Any, /) -> int:
        self._send("W", len(data), bytes(data))
        return len(data)

    def flush(self) -> None:
        """Nothing to wait for: bytes go out as time passes."""

    def reset_input_buffer(self) -> None:
        self._received.clear()

    def reset_output_buffer(self) -> None:
        self._send("O", 0)

    def _update_break_state(self) -> None:
        if self.break_condition:  # a character at the slowest rate, and the wipe that it sets off
            self._send("B", math.ceil(11 * self.options.clock / START_BAUD) + _SCRUB_CYCLES)

    def _update_rts_state(self) -> None:
        """The boards have no such pin."""

    _update_dtr_state = _update_rts_state

    def snapshot(self) -> bytes:
        """Every register and memory of the board, in no stated order."""
        return self._ask("S", 0)

    def press_reset(self) -> None:
        self._send("X", 8)

    def wait(self, seconds: float) -> None:
        """Let simulated time pass."""
        self._send("I", seconds * self.options.clock)
        self._ask("R", 0)
