"""Where the hardware sources and the cache are, in a checkout and in an installed wheel."""

import os
from pathlib import Path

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
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(base) / "slicecrypt"
