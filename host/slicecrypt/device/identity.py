"""What a board says of itself, in its identity registers."""

from dataclasses import dataclass
from typing import Self

from slicecrypt.device.modes import ALL_MODES
from slicecrypt.device.registers import KEY_BITS, REGISTERS, VERSION
from slicecrypt.support.errors import LinkError, UnsupportedError

IDENTITY_WORDS = REGISTERS["KEY"].offset // 4


@dataclass(frozen=True)
class Identity:
    core: str
    board: str
    simulated: bool
    clock_hz: int
    source_hash: str  #: 16 hex digits
    protocol_version: int
    modes: tuple[str, ...]
    key_bits: tuple[int, ...]
    decrypt: bool
    core_width: int
    in_flight: int
    benchmark: bool
    bench_width: int
    frame_bytes: int
    window_bytes: int
    start_baud: int
    bench_packets: bool = False

    @classmethod
    def parse(cls, words: bytes) -> Self:
        def raw(name: str) -> bytes:
            return words[REGISTERS[name].offset :][: 4 * REGISTERS[name].words]

        def number(name: str) -> int:
            return int.from_bytes(raw(name), "little")

        def text(name: str) -> str:
            return "".join(chr(c) if 32 <= c < 127 else "?" for c in raw(name).strip(b"\0"))

        if number("VERSION") > VERSION:
            raise LinkError(
                f"the board speaks protocol {number('VERSION')}, and this host {VERSION}: upgrade slicecrypt"
            )
        can, shape, link = (REGISTERS[name].unpack(number(name)) for name in ("ABILITIES", "SHAPE", "LINK"))
        return cls(
            core=text("CORE_NAME"),
            board=text("BOARD_NAME"),
            simulated=bool(can["simulated"]),
            clock_hz=number("CLOCK_HZ"),
            source_hash=f"{number('SOURCE_HASH'):016x}",
            protocol_version=number("VERSION"),
            modes=tuple(name for name, bit in ALL_MODES.items() if can["modes"] >> bit & 1),
            key_bits=tuple(bits for bit, bits in enumerate(KEY_BITS) if can["key_sizes"] >> bit & 1),
            decrypt=bool(can["decrypt"]),
            benchmark=bool(can["benchmark"]),
            frame_bytes=link["frame"],
            window_bytes=link["window"],
            start_baud=number("START_BAUD"),
            bench_packets=bool(can["bench_packets"]),
            **shape,
        )

    def objection(self, mode: str, key_bits: int, decrypt: bool) -> str | None:
        """Why the board can't serve this, or None if it can."""
        if mode not in self.modes:
            built = ", ".join(self.modes).upper()
            return f"{self.core} has no {mode.upper()} mode on this board, which was built with {built}"
        if mode == "xts" and key_bits == 192:
            return "XTS has no 192-bit keys"
        if key_bits not in self.key_bits:
            return f"{self.core} takes {' or '.join(map(str, self.key_bits))}-bit keys, not {key_bits}-bit"
        if decrypt and mode not in ("ctr", "gcm") and not self.decrypt:
            return f"{self.core} only encrypts, so it can decrypt CTR but not {mode.upper()}"
        return None

    def require(self, mode: str, key_bits: int, decrypt: bool) -> None:
        if reason := self.objection(mode, key_bits, decrypt):
            raise UnsupportedError(reason)
