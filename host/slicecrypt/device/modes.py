"""What the engine is set to, how its chaining value moves on, and the reference that checks it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from Crypto.Cipher import AES

from slicecrypt.device import xts_reference
from slicecrypt.device.registers import KEY_BITS, MODES, PACKET_MODES
from slicecrypt.support.errors import InputError

BLOCK = 16
ALL_MODES = MODES | PACKET_MODES
TAG_BYTES = (4, 8, 12, 13, 14, 15, 16)  #: the lengths that SP 800-38D allows
SHORT_NONCE = 12  #: bytes; a nonce of any other length is hashed first
MOST_NONCE = 0xFFFF
MOST_GCM_TEXT = ((1 << 32) - 2) * BLOCK  #: SP 800-38D
MOST_AAD = (1 << 32) - 1  #: the engine's limit
MOST_SECTOR = BLOCK << 20  #: SP 800-38E
#: The same numbers as pycryptodome's, so that either may be given.
MODE_ECB, MODE_CBC, MODE_CTR, MODE_GCM = AES.MODE_ECB, AES.MODE_CBC, AES.MODE_CTR, AES.MODE_GCM
MODE_XTS = 16  # which its version 3 lacks
_NUMBERED = {number: name[5:].lower() for name, number in vars(AES).items() if name.startswith("MODE_")}
_NUMBERED[MODE_XTS] = "xts"


def mode_name(mode: str | int) -> str:
    """'ecb', 'cbc', 'ctr', 'gcm' or 'xts', from a name in any case or a MODE_ number."""
    name = _NUMBERED.get(mode, str(mode)) if type(mode) is int else str(mode).lower()
    if name not in ALL_MODES:  # the nearest name would be no advice: no mode stands in for another
        raise InputError(f"unknown mode {name!r}; the modes on offer are {', '.join(sorted(ALL_MODES))}")
    return name


def mode_mask(modes: Iterable[str]) -> int:
    """The parameter MODES that builds these."""
    return sum({1 << ALL_MODES[mode_name(mode)] for mode in modes})


def key_lengths(mode: str | None = None) -> tuple[int, ...]:
    return (32, 64) if mode == "xts" else tuple(bits // 8 for bits in KEY_BITS)


def key_rule(mode: str | None = None) -> str:
    return (
        "XTS takes 32 or 64, the data key and then the tweak key"
        if mode == "xts"
        else "AES takes 16, 24 or 32"
    )


def check_key(key: bytes, mode: str | None = None) -> None:
    if len(key) not in key_lengths(mode):
        digits = "64 or 128" if mode == "xts" else "32, 48 or 64"
        raise InputError(f"the key is {len(key)} bytes; {key_rule(mode)} ({digits} hex digits)")
    if mode == "xts" and key[: len(key) // 2] == key[len(key) // 2 :]:
        raise InputError("the two XTS keys are equal: the halves of the key must differ")


def check_iv(mode: str, iv: bytes | None) -> None:
    if mode == "ecb":
        if iv:
            raise InputError("ECB takes no IV")
    elif mode == "gcm":
        if not iv:
            raise InputError("GCM needs a nonce of at least one byte, and best of 12 (24 hex digits)")
        if len(iv) > MOST_NONCE:
            raise InputError(f"the nonce is {len(iv):,} bytes; the engine takes {MOST_NONCE:,} at most")
    elif iv is None:
        what = "the first sector's tweak as an IV" if mode == "xts" else "an IV"
        raise InputError(f"{mode.upper()} needs {what} of {BLOCK} bytes (32 hex digits)")
    elif len(iv) != BLOCK:
        raise InputError(f"the IV is {len(iv)} bytes; {mode.upper()} takes {BLOCK} (32 hex digits)")


def check_tag_length(size: object) -> None:
    if not isinstance(size, int) or size not in TAG_BYTES:
        raise InputError(f"NIST allows tags of 4, 8 and 12 to 16 bytes only, not {size!r}")


def check_gcm_lengths(aad: int, text: int) -> None:
    if text > MOST_GCM_TEXT:
        raise InputError(f"the message is past GCM's limit of {MOST_GCM_TEXT:,} bytes for one nonce")
    if aad > MOST_AAD:
        raise InputError("the AAD is past the engine's limit: it must be under 4 GiB")


def check_sector(size: object, what: str = "a sector") -> None:
    if not (isinstance(size, int) and BLOCK <= size <= MOST_SECTOR):
        raise InputError(
            f"{what} is {size!r} bytes, but an XTS unit has at least 16 bytes, and at most 16 MiB"
        )


def tweak_after(tweak: bytes, sectors: int) -> bytes:
    return ((int.from_bytes(tweak, "little") + sectors) % (1 << 128)).to_bytes(BLOCK, "little")


@dataclass(frozen=True)
class Settings:
    key: bytes = field(repr=False)
    mode: str
    decrypt: bool

    @property
    def key_bits(self) -> int:
        """Of AES: XTS has two such keys."""
        return (4 if self.mode == "xts" else 8) * len(self.key)

    def chain_after(self, chain: bytes, given: bytes, answer: bytes) -> bytes:
        """The chaining value once these whole blocks have gone in and come out."""
        if self.mode == "ctr":
            return ((int.from_bytes(chain) + len(given) // BLOCK) % (1 << 128)).to_bytes(BLOCK)
        if self.mode == "cbc" and given:
            return (given if self.decrypt else answer)[-BLOCK:]
        return chain

    def reference(self, chain: bytes, data: bytes, sector_size: int | None = None) -> bytes:
        """What pycryptodome makes of `data`. In GCM that is a whole message without its tag."""
        if self.mode == "xts":
            size = sector_size or len(data)
            return b"".join(
                xts_reference.unit(self.key, tweak_after(chain, sector), data[at : at + size], self.decrypt)
                for sector, at in enumerate(range(0, len(data), size))
            )
        if self.mode == "gcm":
            return AES.new(self.key, AES.MODE_GCM, nonce=chain).encrypt(data)
        if self.mode == "ctr":
            return AES.new(self.key, AES.MODE_CTR, nonce=b"", initial_value=chain).encrypt(data)
        cbc = self.mode == "cbc"
        cipher = AES.new(self.key, AES.MODE_CBC, iv=chain) if cbc else AES.new(self.key, AES.MODE_ECB)
        return cipher.decrypt(data) if self.decrypt else cipher.encrypt(data)
