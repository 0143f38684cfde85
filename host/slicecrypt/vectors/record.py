"""One test vector, whichever kind of file it came from."""

import logging
from dataclasses import dataclass, field
from pathlib import Path

from slicecrypt.device.modes import BLOCK, TAG_BYTES, Settings, check_iv, check_key, check_sector, key_lengths
from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import MIB, printable

FILE_LIMIT = 64 * MIB
MONTE_CARLO_RECORDS = 100  #: in a whole test, for each direction and key size


@dataclass(frozen=True)
class Vector:
    path: Path
    line: int
    settings: Settings
    iv: bytes
    given: bytes = field(repr=False)
    expected: bytes = field(repr=False)
    monte_carlo: bool = False  #: `expected` is the last of 1,000 chained blocks
    bits: int | None = None  #: the length, where it is not whole bytes
    name: str = ""  #: what the file calls it, such as 'COUNT = 3'
    aad: bytes = field(default=b"", repr=False)
    tag: bytes = b""  #: GCM: expected when encrypting, and given when decrypting
    forged: bool = False  #: GCM: the decryption must fail
    sector_size: int | None = None  #: XTS, where the text is several sectors

    @property
    def answer(self) -> bytes | None:
        """All that must come out, with the tag after the ciphertext, or None if the tag must be rejected."""
        return None if self.forged else self.expected + (b"" if self.settings.decrypt else self.tag)


@dataclass(frozen=True)
class Skipped:
    """A record that no slicecrypt board can run."""

    reason: str
    path: Path | None = field(default=None, compare=False)


Record = Vector | Skipped
NOT_WHOLE_BYTES = Skipped("the length is not a whole number of bytes")


def checked(vector: Vector) -> Vector:
    """The vector, if its parts fit together."""
    mode, size = vector.settings.mode, len(vector.given)
    check_key(vector.settings.key, mode)
    check_iv(mode, vector.iv or None)
    if size != len(vector.expected) and not vector.forged:
        raise InputError(
            f"the plaintext and the ciphertext differ in length ({size} and {len(vector.expected)})"
        )
    if not size and mode != "gcm":
        raise InputError("the plaintext is empty")
    if mode == "xts":
        check_sector(vector.sector_size or size)
        check_sector(size % (vector.sector_size or size) or BLOCK, "the last sector")
    if mode == "gcm" and not vector.tag:
        raise InputError("the tag is empty")
    if vector.forged and not vector.settings.decrypt:
        raise InputError("only a decryption can be meant to fail")
    if mode in ("ecb", "cbc") and size % BLOCK:
        raise InputError(f"the text is {size} bytes, but {mode.upper()} takes whole 16-byte blocks")
    if vector.monte_carlo and (size != BLOCK or mode not in ("ecb", "cbc")):
        raise InputError("a Monte Carlo record is one block of ECB or CBC")
    return vector


def checked_or_skipped(vector: Vector) -> Record:
    """As `checked`, but other implementations take some GCM and XTS vectors that NIST's rules forbid."""
    key, mode = vector.settings.key, vector.settings.mode
    if mode == "xts" and len(key) == 48:
        return Skipped("XTS has no 192-bit keys")
    if mode == "xts" and len(key) in key_lengths(mode) and key[: len(key) // 2] == key[len(key) // 2 :]:
        return Skipped("the two XTS keys are equal")
    if mode == "gcm" and len(checked(vector).tag) not in TAG_BYTES:
        return Skipped(f"NIST allows no tag of {len(vector.tag)} bytes")
    return checked(vector)


def warn_of_loss(path: Path, line: int, sign: str) -> None:
    """Say that whole records seem to be missing. People trim files on purpose, so it is no error."""
    logging.getLogger("slicecrypt").warning(
        printable(f"warning: {path}:{line}: {sign}; the file is trimmed or damaged")
    )
