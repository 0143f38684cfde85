"""Requests by the names of the registers."""

from typing import Protocol

from slicecrypt.device.link import Request, commands
from slicecrypt.device.registers import MODES, PACKET_MODES, REGISTERS, key_size_code


class Keyed(Protocol):
    """What the engine is set to."""

    @property
    def key(self) -> bytes: ...
    @property
    def key_bits(self) -> int: ...
    @property
    def mode(self) -> str: ...
    @property
    def decrypt(self) -> bool: ...


def write(register: str, data: bytes | int | None = None, **fields: int) -> Request:
    """A request that writes a register by name: its bytes, its word, or its fields."""
    entry = REGISTERS[register]
    return commands.write(entry.offset, entry.pack(**fields) if data is None else data)


def read(register: str) -> Request:
    return commands.read(REGISTERS[register].offset, REGISTERS[register].words)


def exchange(blocks: bytes) -> Request:
    """Each block goes into DATA_IN, and one comes from DATA_OUT."""
    return commands.exchange(REGISTERS["DATA_IN"].offset, blocks)


def loading(settings: Keyed, chain: bytes) -> Request:
    """A request that sets the engine up, whatever it was doing."""
    key, tweak_key = settings.key[: settings.key_bits // 8], settings.key[settings.key_bits // 8 :]
    request = write("COMMAND", abort=1, clear=1) + write("KEY", key)
    if tweak_key:
        request += write("TWEAK_KEY", tweak_key)
    mode, size = (MODES | PACKET_MODES)[settings.mode], key_size_code(settings.key_bits)
    request += write("CONFIG", mode=mode, decrypt=settings.decrypt, key_size=size)
    return request + write("IV", chain) if chain else request
