"""The identity registers of one core, as they are read in one go."""

from dataclasses import dataclass

from slicecrypt.device.registers import REGISTERS

IDENTITY_WORDS = REGISTERS["KEY"].offset // 4


@dataclass(frozen=True)
class Words:
    data: bytes

    def _raw(self, name: str) -> bytes:
        return self.data[REGISTERS[name].offset :][: 4 * REGISTERS[name].words]

    def number(self, name: str) -> int:
        return int.from_bytes(self._raw(name), "little")

    def fields(self, name: str) -> dict[str, int]:
        return REGISTERS[name].unpack(self.number(name))

    def text(self, name: str) -> str:
        return "".join(chr(c) if 32 <= c < 127 else "?" for c in self._raw(name).strip(b"\0"))
