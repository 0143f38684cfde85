"""The line's rate: raising it, getting back in step at it, and falling back from one that fails."""

import logging
import math
from contextlib import suppress

from slicecrypt.device.link import commands
from slicecrypt.device.link.channel import Channel, Fault
from slicecrypt.device.link.frames import START_BAUD
from slicecrypt.device.link.words import IDENTITY_WORDS
from slicecrypt.support.errors import InputError

log = logging.getLogger("slicecrypt")

#: An FT2232H divides 12 MHz down to these exactly. The older FT2232D stops at 3 Mbaud.
_FAST_RATES = (12_000_000, 6_000_000, 4_000_000, 3_000_000, 1_000_000)
_CLOCKS_A_BIT = 8  #: the fewest that the board's receiver is steady with
_LAPSE_SECONDS = 0.7  #: the board goes back to the start rate after a second of silence
_TRIES = 2  #: at reaching a rate
_MOST_FAULTS = 6  #: with no steady run between them, at a rate that the host chose itself


class Rate:
    def __init__(self, channel: Channel, clock_hz: int, start_baud: int) -> None:
        self._channel, self._port = channel, channel.port
        self._clock_hz, self._start_baud = clock_hz, start_baud
        self._candidates: list[int] = []  #: the first is the one in use
        self._asked_for = False
        self._failed_tries = self._faults = 0

    @property
    def baud(self) -> int:
        """On the board's pins."""
        return self._start_baud if self._port.baudrate == START_BAUD else self._port.baudrate

    @property
    def lapsed(self) -> bool:
        silent = self._channel.now() - self._channel.last_reply
        return self._port.baudrate != START_BAUD and silent > _LAPSE_SECONDS

    @property
    def _wanted(self) -> int:
        return self._candidates[0] if self._candidates else START_BAUD

    def ask_for(self, baud: int) -> None:
        """If the board or the adapter can't take it, there is a warning, and the start rate stays."""
        if not (isinstance(baud, int | float) and START_BAUD <= baud < math.inf):
            raise InputError(f"the rate is {START_BAUD} baud or more, not {baud!r}")
        self._candidates, self._asked_for = [int(baud)], True
        if baud * _CLOCKS_A_BIT > self._clock_hz:
            self._fall_back(f"the board's clock allows {self._clock_hz // _CLOCKS_A_BIT} baud at most")

    def go_fastest(self) -> None:
        self._candidates = [b for b in _FAST_RATES if self._start_baud < b <= self._clock_hz / _CLOCKS_A_BIT]

    @property
    def reached(self) -> bool:
        return self._port.baudrate == self._wanted

    def note_steady(self) -> None:
        self._faults = 0

    def note_fault(self) -> bool:
        """A fault after the rate was reached. It gives whether that was one too many for the rate."""
        self._faults += 1
        if self._asked_for or not self._candidates or self._faults < _MOST_FAULTS:
            return False
        self._fall_back("the line is too noisy")
        return True

    def resynchronise(self) -> None:
        """Get past all old frames, at the wanted rate. A reset or a pause may have changed the board's."""
        if self.reached and not self.lapsed:
            with suppress(Fault):
                return self._ping()
        while True:
            self._set_port_rate(START_BAUD)
            self._ping(send_break=True)
            if self.reached:
                return None
            try:
                return self._raise()
            except Fault as fault:
                self._failed_tries += 1
                if self._failed_tries == _TRIES:
                    self._fall_back(str(fault))

    def _raise(self) -> None:
        # First see that the adapter takes the rate, or it could not call the board back.
        self._set_port_rate(self._wanted)
        self._set_port_rate(START_BAUD)
        self._channel.ask(commands.set_rate(self._wanted, self._clock_hz))
        self._set_port_rate(self._wanted)
        self._ping(words=IDENTITY_WORDS)
        self._failed_tries = 0

    def _fall_back(self, why: str) -> None:
        failed = self._candidates.pop(0)
        self._failed_tries = self._faults = 0
        next_rate = f"{self._wanted} baud" if self._candidates else "the start rate"
        level = logging.WARNING if self._asked_for else logging.INFO
        log.log(level, f"can't run at {failed} baud, as {why}; going on at {next_rate}")

    def _ping(self, *, send_break: bool = False, words: int = 1) -> None:
        self._channel.interrupt(send_break=send_break)
        self._channel.ask(commands.read(0, words), skip_noise=True)

    def _set_port_rate(self, baud: int) -> None:
        before = self._port.baudrate
        try:
            self._port.baudrate = baud
        except Exception as error:  # each kind of port has its own, and termios.error is no OSError
            with suppress(Exception):
                self._port.baudrate = before  # pyserial keeps a rate that it could not set
            raise Fault("the adapter does not take that rate") from error
