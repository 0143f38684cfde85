"""One test vector, whichever kind of file it came from."""

import logging
from dataclasses import dataclass, field
from pathlib import Path

from slicecrypt.device.modes import BLOCK, Settings, check_iv, check_key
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


@dataclass(frozen=True)
class Skipped:
    """A record that no slicecrypt board can run."""

    reason: str
    path: Path | None = field(default=None, compare=False)


Record = Vector | Skipped


def checked(vector: Vector) -> Vector:
    """The vector, if its parts fit together."""
    mode, size = vector.settings.mode, len(vector.given)
    check_key(vector.settings.key)
    check_iv(mode, vector.iv or None)
    if size != len(vector.expected):
        raise InputError(
            f"the plaintext and the ciphertext differ in length ({size} and {len(vector.expected)})"
        )
    if not size:
        raise InputError("the plaintext is empty")
    if mode != "ctr" and size % BLOCK:
        raise InputError(f"the text is {size} bytes, but {mode.upper()} takes whole 16-byte blocks")
    if vector.monte_carlo and (size != BLOCK or mode == "ctr"):
        raise InputError("a Monte Carlo record is one block of ECB or CBC")
    return vector


def warn_of_loss(path: Path, line: int, sign: str) -> None:
    """Say that whole records seem to be missing. People trim files on purpose, so it is no error."""
    logging.getLogger("slicecrypt").warning(
        printable(f"warning: {path}:{line}: {sign}; the file is trimmed or damaged")
    )
