"""Requests by the names of the registers."""

from slicecrypt.device.link import Request, commands
from slicecrypt.device.modes import ALL_MODES, Settings
from slicecrypt.device.registers import REGISTERS, key_size_code


def write(register: str, data: bytes | None = None, **fields: int) -> Request:
    """A request that writes a register by name: its bytes, or its fields."""
    entry = REGISTERS[register]
    return commands.write(entry.offset, entry.pack(**fields) if data is None else data)


def read(register: str) -> Request:
    return commands.read(REGISTERS[register].offset, REGISTERS[register].words)


def exchange(blocks: bytes) -> Request:
    """Each block goes into DATA_IN, and one comes from DATA_OUT."""
    return commands.exchange(REGISTERS["DATA_IN"].offset, blocks)


def loading(settings: Settings, chain: bytes) -> Request:
    """A request that sets the engine up, whatever it was doing."""
    key, tweak_key = settings.key[: settings.key_bits // 8], settings.key[settings.key_bits // 8 :]
    request = write("COMMAND", abort=1, clear=1) + write("KEY", key)
    if tweak_key:
        request += write("TWEAK_KEY", tweak_key)
    size = key_size_code(settings.key_bits)
    request += write("CONFIG", mode=ALL_MODES[settings.mode], decrypt=settings.decrypt, key_size=size)
    return request + write("IV", chain) if chain else request
