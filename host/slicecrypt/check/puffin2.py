"""PUFFIN2, from chapter 8 of Wang's thesis: the model that the `puffin2` core is checked against.

It has a 64-bit block and a known attack. Do not protect data with it. No test vectors are published,
so this is one reading of the thesis: bit 1 is the most significant.
"""

from slicecrypt.support.errors import InputError

KEY_BITS, BLOCK_BITS, ROUNDS = 80, 64, 34

#: Table 8.1.
SBOX = (0xD, 0x7, 0x3, 0x2, 0x9, 0xA, 0xC, 0x1, 0xF, 0x4, 0x5, 0xE, 0x6, 0x0, 0xB, 0x8)

#: Table 8.2: where each bit goes, counting from 1.
PERMUTATION = (
    *(13, 2, 60, 50, 51, 27, 10, 36),
    *(25, 7, 32, 61, 1, 49, 47, 19),
    *(34, 53, 16, 22, 57, 20, 48, 41),
    *(9, 52, 6, 31, 62, 30, 28, 11),
    *(37, 17, 58, 8, 33, 44, 46, 59),
    *(24, 55, 63, 38, 56, 39, 15, 23),
    *(14, 4, 5, 26, 18, 54, 42, 45),
    *(21, 35, 40, 3, 12, 29, 43, 64),
)

#: Table 8.4: the rounds that work on the key's right 64 bits. The others work on its left.
RIGHT_ROUNDS = frozenset({3, 4, 31, 32, *range(5, 30, 4), *range(6, 31, 4)})


def encrypt(key: bytes, block: bytes) -> bytes:
    state = _number(block, BLOCK_BITS, "block")
    for round_key in _schedule(key)[0]:
        state = _permute(_substitute(state, BLOCK_BITS)) ^ round_key
    return _substitute(state, BLOCK_BITS).to_bytes(BLOCK_BITS // 8)


def decrypt(key: bytes, block: bytes) -> bytes:
    """The inverse of `encrypt` under the same `key`."""
    return encrypt(decryption_key(key), block)


def decryption_key(key: bytes) -> bytes:
    """The key under which encryption undoes encryption under `key`."""
    return _schedule(key)[1].to_bytes(KEY_BITS // 8)


def _schedule(key: bytes) -> tuple[list[int], int]:
    """The round keys, and the key that is left at the end."""
    register = _substitute(_number(key, KEY_BITS, "key"), KEY_BITS)
    round_keys = []
    for number in range(1, ROUNDS + 1):
        shift = 0 if number in RIGHT_ROUNDS else KEY_BITS - BLOCK_BITS
        chosen = (register >> shift) % (1 << BLOCK_BITS)
        round_keys.append(chosen)
        register = _substitute(register ^ (chosen ^ _permute(chosen)) << shift, KEY_BITS)
    return round_keys, register


def _number(data: bytes, bits: int, what: str) -> int:
    if 8 * len(data) != bits:
        raise InputError(f"a PUFFIN2 {what} is {bits // 8} bytes, not {len(data)}")
    return int.from_bytes(data)


def _substitute(value: int, bits: int) -> int:
    return sum(SBOX[value >> shift & 15] << shift for shift in range(0, bits, 4))


def _permute(value: int) -> int:
    return sum((value >> 64 - old & 1) << 64 - new for old, new in enumerate(PERMUTATION, 1))
