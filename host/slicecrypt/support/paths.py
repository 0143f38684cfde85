"""Where the hardware sources and the cache are, in a checkout and in a wheel, and paths that users give."""

import os
from collections.abc import Iterable
from pathlib import Path

import platformdirs

from slicecrypt.support.errors import InputError

#: One path or several, each a string or a Path.
Paths = Iterable[Path | str] | Path | str

_PACKAGE = Path(__file__).resolve().parents[1]
IN_CHECKOUT = not (_PACKAGE / "data" / "hw").is_dir()

#: The folder that holds hw/, constraints/ and ip/.
ROOT = _PACKAGE.parents[1] if IN_CHECKOUT else _PACKAGE / "data"
HW = ROOT / "hw"
RTL = HW / "rtl"


def cache_dir() -> Path:
    """$SLICECRYPT_CACHE, else build/cache in a checkout, else the user's cache folder."""
    if chosen := os.environ.get("SLICECRYPT_CACHE"):
        return Path(chosen).resolve()
    if IN_CHECKOUT:
        return ROOT / "build" / "cache"
    return platformdirs.user_cache_path("slicecrypt", appauthor=False)


def as_path(given: Path | str) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"a path must be a string or a Path, not {type(given).__name__}")
    if "\0" in str(given):
        raise InputError("a path can't hold a zero byte")
    return Path(given)


def as_paths(given: Paths) -> tuple[Path, ...]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return tuple(map(as_path, given if several else [given]))  # type: ignore[arg-type]
