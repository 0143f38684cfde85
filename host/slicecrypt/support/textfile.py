"""Reading the text files that people bring, however their editor saved them."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import charset_normalizer

from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import as_path

MIB = 1 << 20
#: tomllib's time and memory grow with the square of the number of parts in a dotted key.
_DEEP_KEY = r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}"""


def read_bytes(path: Path, limit: int, kind: str) -> bytes:
    """The file's bytes. `kind` names it in messages, such as 'key file'."""
    try:
        with open(as_path(path), "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"can't read the {kind} {path}: {error.strerror}") from error
    if len(data) > limit:
        size = f"{limit // MIB} MiB" if limit >= MIB else f"{limit} bytes"
        raise InputError(f"{path} is larger than {size}, the limit for a {kind}")
    return data


def decode(data: bytes, name: object = "it") -> str:
    """The text, in whichever encoding it was saved, with each line end a line feed."""
    reading = charset_normalizer.from_bytes(data).best()
    if reading is None:
        raise InputError(
            f"{name} is not text in any one encoding: save it as UTF-8, or if it is an archive, unpack it"
        )
    return re.sub(r"\r\r\n|\r\n?", "\n", str(reading))


def read_text(path: Path, limit: int, kind: str) -> str:
    """`read_bytes`, then `decode`."""
    return decode(read_bytes(path, limit, kind), path)


@contextmanager
def within_memory(path: Path, kind: str) -> Iterator[None]:
    """For reading and parsing a file that is under its limit, on a machine that has less to give."""
    try:
        yield
    except MemoryError:
        raise InputError(f"there is not enough memory to read the {kind} {path}") from None


def read_toml(path: Path, limit: int, kind: str) -> dict[str, Any]:
    """A TOML file's tables. No-break spaces, which come with text pasted from a page, count as spaces."""
    text = read_text(path, limit, kind).strip("\ufeff\x1a")
    if re.search(_DEEP_KEY, text):
        raise InputError(f"{path} has a name of more than 16 dotted parts, too many for a {kind}")
    try:
        try:
            return tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            return tomllib.loads(text.replace("\xa0", " "))
    except tomllib.TOMLDecodeError as error:
        hint = "; write paths with / in place of \\" if "\\" in text else ""
        raise InputError(f"{path} is not valid TOML: {error}{hint}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path} is not valid TOML: it is too deep, or has too long a number") from None


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, stripped, with its number. Stray BOMs and DOS's end mark are dropped."""
    text, number, position = text.replace("\ufeff", "").replace("\x1a", ""), 1, 0
    for found in re.finditer(r"\S[^\n]*", text):
        number, position = number + text.count("\n", position, found.start()), found.end()
        yield number, found[0].rstrip()


def printable(text: str) -> str:
    """Text for a one-line message: line ends, control codes and a path's undecodable bytes are escaped."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
