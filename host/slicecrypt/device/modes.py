"""What the engine is set to, how its chaining value moves on, and the reference that checks it."""

from dataclasses import dataclass, field

from Crypto.Cipher import AES

from slicecrypt.device.registers import KEY_BITS, MODES
from slicecrypt.support.errors import InputError

BLOCK = 16
#: The same numbers as pycryptodome's, so that either may be given.
MODE_ECB, MODE_CBC, MODE_CTR = AES.MODE_ECB, AES.MODE_CBC, AES.MODE_CTR
_NUMBERED = {number: name[5:].lower() for name, number in vars(AES).items() if name.startswith("MODE_")}


def mode_name(mode: str | int) -> str:
    """'ecb', 'cbc' or 'ctr', from a name in any case or a MODE_ number."""
    name = _NUMBERED.get(mode, str(mode)) if type(mode) is int else str(mode).lower()
    if name not in MODES:  # the nearest name would be no advice: no mode stands in for another
        raise InputError(f"unknown mode {name!r}; the modes on offer are {', '.join(sorted(MODES))}")
    return name


def check_key(key: bytes) -> None:
    if 8 * len(key) not in KEY_BITS:
        raise InputError(f"the key is {len(key)} bytes; AES takes 16, 24 or 32 (32, 48 or 64 hex digits)")


def check_iv(mode: str, iv: bytes | None) -> None:
    if mode == "ecb" and iv:
        raise InputError("ECB takes no IV")
    if mode != "ecb" and iv is None:
        raise InputError(f"{mode.upper()} needs an IV of {BLOCK} bytes (32 hex digits)")
    if mode != "ecb" and iv is not None and len(iv) != BLOCK:
        raise InputError(f"the IV is {len(iv)} bytes; {mode.upper()} takes {BLOCK} (32 hex digits)")


@dataclass(frozen=True)
class Settings:
    key: bytes = field(repr=False)
    mode: str
    decrypt: bool

    @property
    def key_bits(self) -> int:
        return 8 * len(self.key)

    def chain_after(self, chain: bytes, given: bytes, answer: bytes) -> bytes:
        """The chaining value once these whole blocks have gone in and come out."""
        if self.mode == "ctr":
            return ((int.from_bytes(chain) + len(given) // BLOCK) % (1 << 128)).to_bytes(BLOCK)
        if self.mode == "cbc" and given:
            return (given if self.decrypt else answer)[-BLOCK:]
        return chain

    def reference(self, chain: bytes, data: bytes) -> bytes:
        """What pycryptodome makes of `data`."""
        if self.mode == "ctr":
            return AES.new(self.key, AES.MODE_CTR, nonce=b"", initial_value=chain).encrypt(data)
        cbc = self.mode == "cbc"
        cipher = AES.new(self.key, AES.MODE_CBC, iv=chain) if cbc else AES.new(self.key, AES.MODE_ECB)
        return cipher.decrypt(data) if self.decrypt else cipher.encrypt(data)
