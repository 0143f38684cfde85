"""What a board says of one of its cores, in its identity registers."""

from dataclasses import dataclass
from typing import Self

from slicecrypt.device import modes
from slicecrypt.device.link import IDENTITY_WORDS, Words
from slicecrypt.device.registers import KEY_BITS
from slicecrypt.support.errors import UnsupportedError

__all__ = ["IDENTITY_WORDS", "Identity"]


@dataclass(frozen=True)
class Identity:
    core: str
    board: str
    simulated: bool
    clock_hz: int  #: the engine's and the core's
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
    link_hz: int = 0  #: the UART's clock

    @classmethod
    def parse(cls, data: bytes) -> Self:
        words = Words(data)
        can, link = words.fields("ABILITIES"), words.fields("LINK")
        return cls(
            core=words.text("CORE_NAME"),
            board=words.text("BOARD_NAME"),
            simulated=bool(can["simulated"]),
            clock_hz=words.number("ENGINE_HZ") or words.number("CLOCK_HZ"),
            source_hash=f"{words.number('SOURCE_HASH'):016x}",
            protocol_version=words.number("VERSION"),
            modes=tuple(name for name, bit in modes.ALL_MODES.items() if can["modes"] >> bit & 1),
            key_bits=tuple(bits for bit, bits in enumerate(KEY_BITS) if can["key_sizes"] >> bit & 1),
            decrypt=bool(can["decrypt"]),
            benchmark=bool(can["benchmark"]),
            frame_bytes=link["frame"],
            window_bytes=link["window"],
            start_baud=words.number("START_BAUD"),
            bench_packets=bool(can["bench_packets"]),
            link_hz=words.number("CLOCK_HZ"),
            **words.fields("SHAPE"),
        )

    def objection(self, mode: str, key_bits: int, decrypt: bool) -> str | None:
        """Why the board can't serve this, or None if it can."""
        if mode not in self.modes:
            built = ", ".join(self.modes).upper()
            return f"{self.core} has no {mode.upper()} mode on this board, which was built with {built}"
        rules = modes.find(mode)
        if key_bits in KEY_BITS and key_bits not in rules.key_sizes:
            return f"{rules} has no {key_bits}-bit keys"
        if key_bits not in self.key_bits:
            return f"{self.core} takes {' or '.join(map(str, self.key_bits))}-bit keys, not {key_bits}-bit"
        if decrypt and rules.inverse and not self.decrypt:
            return f"{self.core} only encrypts, so it can decrypt CTR but not {rules}"
        return None

    def require(self, mode: str, key_bits: int, decrypt: bool) -> None:
        if reason := self.objection(mode, key_bits, decrypt):
            raise UnsupportedError(reason)
