"""The on-chip benchmark's input and signature, as hw/rtl/bench/slicecrypt_benchmark.v makes them."""

import struct

from slicecrypt.device.modes import BLOCK

_SEED = 0x9E3779B9


def _times_x(value: int) -> int:
    return (value << 1 & 0xFFFFFFFF) ^ (0x00400007 if value >> 31 else 0)


def _rotated(value: int, lane: int) -> int:
    return (value << 8 * lane | value >> 32 - 8 * lane) & 0xFFFFFFFF


def generated(blocks: int, width: int) -> bytes:
    """What the generator feeds the engine, in beats of `width` bits."""
    words: list[int] = []
    value = _SEED
    for _ in range(blocks * BLOCK * 8 // width):
        words.extend(_rotated(value, lane) for lane in range(width // 32))
        value = _times_x(value)
    return struct.pack(f"<{len(words)}I", *words)


def signature(output: bytes, width: int) -> int:
    total = 0
    for beat in struct.iter_unpack(f"<{width // 32}I", output):
        total = _times_x(total)
        for lane, word in enumerate(beat):
            total ^= _rotated(word, lane)
    return total
