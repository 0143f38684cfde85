"""One test vector, whichever kind of file it came from."""

import logging
from dataclasses import dataclass, field
from pathlib import Path

from slicecrypt.device import modes
from slicecrypt.device.modes import BLOCK, Mode, Settings
from slicecrypt.device.modes.aead import AeadMode
from slicecrypt.device.modes.xts import check_sectors
from slicecrypt.device.registers import KEY_BITS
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
    tag: bytes = b""  #: expected when encrypting, and given when decrypting
    forged: bool = False  #: the tag must be rejected
    sector_size: int | None = None  #: XTS, where the text is several sectors

    @property
    def mode(self) -> Mode:
        return modes.find(self.settings.mode)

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
    mode, size = vector.mode, len(vector.given)
    mode.check_key(vector.settings.key)
    mode.check_iv(vector.iv or None)
    if mode.encrypts and size != len(vector.expected) and not vector.forged:
        raise InputError(
            f"the plaintext and the ciphertext differ in length ({size} and {len(vector.expected)})"
        )
    if mode.least_text and not size:
        raise InputError("the plaintext is empty")
    if mode.has_sectors:
        check_sectors(size, vector.sector_size or size)
    if isinstance(mode, AeadMode):
        mode.check_lengths(vector.iv, len(vector.aad), size)
    if mode.tag_lengths and not vector.tag:
        raise InputError("the tag is empty")
    if vector.forged and not vector.settings.decrypt:
        raise InputError("only a decryption can be meant to fail")
    if mode.whole_blocks and size % BLOCK:
        raise InputError(f"the text is {size} bytes, but {mode} takes whole 16-byte blocks")
    if vector.monte_carlo and (size != BLOCK or not mode.whole_blocks):
        raise InputError("a Monte Carlo record is one block of ECB or CBC")
    return vector


def checked_or_skipped(vector: Vector) -> Record:
    """As `checked`, but other implementations take some keys and tags that NIST's rules forbid."""
    key, mode = vector.settings.key, vector.mode
    if len(key) * 8 / mode.keys in {*KEY_BITS} - {*mode.key_sizes}:
        return Skipped(f"{mode} has no {mode.key_bits(key)}-bit keys")
    if mode.keys == 2 and len(key) in mode.key_lengths and key == key[: len(key) // 2] * 2:
        return Skipped(f"the two {mode} keys are equal")
    if checked(vector).tag and len(vector.tag) not in mode.tag_lengths:
        return Skipped(f"NIST allows no tag of {len(vector.tag)} bytes")
    return vector


def warn_of_loss(path: Path, line: int, sign: str) -> None:
    """Say that whole records seem to be missing. People trim files on purpose, so it is no error."""
    logging.getLogger("slicecrypt").warning(
        printable(f"warning: {path}:{line}: {sign}; the file is trimmed or damaged")
    )
