"""XTS as in SP 800-38E, on pycryptodome's ECB, as its version 3 has no XTS."""

from Crypto.Cipher import AES
from Crypto.Util.strxor import strxor

_BLOCK = AES.block_size


def unit(key: bytes, tweak: bytes, data: bytes, decrypt: bool) -> bytes:
    """One data unit, of 16 bytes or more."""
    cipher, tweaker = (AES.new(half, AES.MODE_ECB) for half in (key[: len(key) // 2], key[len(key) // 2 :]))
    masks, mask = bytearray(), int.from_bytes(tweaker.encrypt(tweak), "little")
    for _ in range(0, len(data), _BLOCK):
        masks += mask.to_bytes(_BLOCK, "little")
        mask = mask << 1 ^ (1 << 128 | 0x87 if mask >> 127 else 0)

    def masked(blocks: bytes, masks: bytearray) -> bytes:
        return strxor((cipher.decrypt if decrypt else cipher.encrypt)(strxor(blocks, masks)), masks)

    tail = len(data) % _BLOCK
    if not tail:
        return masked(data, masks)
    # Ciphertext stealing. Decryption uses the last two masks the other way round.
    first, second = masks[-2 * _BLOCK : -_BLOCK], masks[-_BLOCK:]
    if decrypt:
        first, second = second, first
    whole = masked(data[:-tail], masks[: -2 * _BLOCK] + first)
    stolen = whole[-_BLOCK:]
    return whole[:-_BLOCK] + masked(data[-tail:] + stolen[tail:], second) + stolen[:tail]


def tweak_of(key: bytes, mask: bytes) -> bytes:
    """The tweak of a unit whose first block has this mask: the rest of a unit is such a unit."""
    return AES.new(key[len(key) // 2 :], AES.MODE_ECB).decrypt(mask)
