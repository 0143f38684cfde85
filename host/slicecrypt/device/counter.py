"""CTR's counter block, from the arguments that pycryptodome takes."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

from slicecrypt.device.modes import BLOCK
from slicecrypt.support.errors import InputError


@dataclass(frozen=True)
class Layout:
    """Which bytes of the block count. By default all do, as in the engine."""

    prefix: bytes = b""
    suffix: bytes = b""
    order: Literal["big", "little"] = "big"

    @classmethod
    def with_nonce(cls, nonce: bytes | None, initial_value: int | bytes) -> tuple[Self, bytes]:
        """The layout and the first block. Without a nonce, a random one is made."""
        layout = cls(os.urandom(BLOCK // 2) if nonce is None else nonce)
        if isinstance(initial_value, bytes | bytearray | memoryview) and len(initial_value) == layout.size:
            initial_value = int.from_bytes(initial_value)
        if not (isinstance(initial_value, int) and layout.holds(initial_value)):
            raise InputError(f"the nonce and initial_value must make {BLOCK} bytes together")
        return layout, layout.block(initial_value)

    @classmethod
    def of_counter(cls, counter: Mapping[str, Any]) -> tuple[Self, bytes]:
        """The layout and the first block, from `Crypto.Util.Counter.new`."""
        try:
            order: Literal["big", "little"] = "little" if counter["little_endian"] else "big"
            layout = cls(bytes(counter["prefix"]), bytes(counter["suffix"]), order)
            if counter["counter_len"] == layout.size and layout.holds(counter["initial_value"]):
                return layout, layout.block(counter["initial_value"])
        except (TypeError, KeyError, AttributeError):
            raise InputError("counter must be what Crypto.Util.Counter.new gives") from None
        raise InputError(f"the counter, with its prefix and suffix, must make {BLOCK} bytes")

    @property
    def size(self) -> int:
        return BLOCK - len(self.prefix) - len(self.suffix)

    @property
    def suits_engine(self) -> bool:
        return not self.suffix and self.order == "big"

    def holds(self, count: int) -> bool:
        return self.size > 0 and 0 <= count < 1 << 8 * self.size

    def count_in(self, block: bytes) -> int:
        return int.from_bytes(block[len(self.prefix) :][: self.size], self.order)

    def block(self, count: int) -> bytes:
        return self.prefix + (count % (1 << 8 * self.size)).to_bytes(self.size, self.order) + self.suffix
