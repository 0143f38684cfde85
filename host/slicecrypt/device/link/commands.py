"""The commands inside a request. They add up: `write(...) + read(...)` is one request."""

from dataclasses import dataclass, field
from typing import Self

_WRITE, _READ, _EXCHANGE, _RATE = range(4)
_OPERATION, _CORE_SHIFT = 0b11, 2  #: in a command's first byte
MOST_CORES = 4
HEADER_BYTES = 3
RATE_BITS = 20


@dataclass(frozen=True)
class Request:
    """It is for a board's first core, until `to_core` says otherwise."""

    commands: bytes = field(default=b"", repr=False)  #: may hold a key
    reply_bytes: int = 0
    starts: tuple[int, ...] = ()  #: where each command begins

    def __add__(self, other: Self) -> "Request":
        starts = (*self.starts, *(len(self.commands) + start for start in other.starts))
        return Request(self.commands + other.commands, self.reply_bytes + other.reply_bytes, starts)

    def to_core(self, index: int) -> "Request":
        """Every command names its core, so no lost frame can send a key to another."""
        commands = bytearray(self.commands)
        for start in self.starts:
            commands[start] = commands[start] & _OPERATION | index << _CORE_SHIFT
        return Request(bytes(commands), self.reply_bytes, self.starts)


def _command(operation: int, offset: int, count: int, data: bytes = b"", reply_bytes: int = 0) -> Request:
    return Request(bytes([operation, offset // 4, count - 1]) + data, reply_bytes, (0,))


def write(offset: int, data: bytes | int) -> Request:
    """Write one word, or bytes to as many registers as they fill."""
    data = data.to_bytes(4, "little") if isinstance(data, int) else data
    return _command(_WRITE, offset, len(data) // 4, data)


def read(offset: int, words: int = 1) -> Request:
    return _command(_READ, offset, words, reply_bytes=4 * words)


def exchange(offset: int, blocks: bytes) -> Request:
    """For each 16 bytes: write them to one register, then read 16 from the next."""
    return _command(_EXCHANGE, offset, len(blocks) // 16, blocks, len(blocks))


def set_rate(baud: int, clock_hz: int) -> Request:
    step = round((baud << RATE_BITS) / clock_hz)
    return _command(_RATE, 0, 1, (step << 32 - RATE_BITS).to_bytes(4, "little"))
