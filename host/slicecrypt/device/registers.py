"""The register map, read from hw/registers.toml, and the modes' numbers from hw/modes.toml."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from slicecrypt.support.paths import HW

KEY_BITS = (128, 192, 256)  #: in the order of the `key_size` port's values


class Field(NamedTuple):
    low: int
    width: int
    doc: str


class Code(NamedTuple):
    value: int
    doc: str


@dataclass(frozen=True)
class Register:
    name: str
    offset: int  #: in bytes
    access: str
    doc: str
    fields: Mapping[str, Field]
    words: int = 1

    def pack(self, **values: int) -> int:
        """A word with these fields, named in lower case."""
        return sum(value << self.fields[name.upper()].low for name, value in values.items())

    def unpack(self, word: int) -> dict[str, int]:
        return {name.lower(): word >> f.low & (1 << f.width) - 1 for name, f in self.fields.items()}


def key_size_code(key_bits: int) -> int:
    """The value on the `key_size` port. A cipher with one key size has 0."""
    return KEY_BITS.index(key_bits) if key_bits in KEY_BITS else 0


_MAP = tomllib.loads((HW / "registers.toml").read_text(encoding="utf-8"))
_MODES = tomllib.loads((HW / "modes.toml").read_text(encoding="utf-8"))["modes"]

MAGIC: int = _MAP["magic"]
VERSION: int = _MAP["version"]
MODES: dict[str, int] = {name: m["number"] for name, m in _MODES.items() if "endless" in m["limits"]}
#: These need a length for each packet.
PACKET_MODES: dict[str, int] = {name: m["number"] for name, m in _MODES.items() if name not in MODES}
RESULTS = {name: Code(*entry) for name, entry in _MAP["results"].items()}
DESCRIPTOR = Register(
    "DESCRIPTOR", 0, "w", "", {name: Field(*entry) for name, entry in _MAP["descriptor"].items()}, words=9
)
ERRORS = {name: Code(*entry) for name, entry in _MAP["errors"].items()}
TIMER_SOURCES = {name: Code(*entry) for name, entry in _MAP["timer_sources"].items()}
REGISTERS = {
    name: Register(name, **table | {"fields": {n: Field(*f) for n, f in table.get("fields", {}).items()}})
    for name, table in _MAP["registers"].items()
}
