"""Folders of results that are built once, named by a hash of all that went into them."""

import hashlib
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from slicecrypt.support.errors import ToolError
from slicecrypt.support.paths import cache_dir


def digest(*parts: str | bytes) -> str:
    """A SHA-256 over the parts, in hex."""
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()


def cached(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """The cache folder for `key`. If it is absent, `build` fills a scratch folder, which then becomes it.

    A folder appears whole or not at all, so interrupted and concurrent runs are safe.
    """
    final = cache_dir() / kind / key[:24]
    if final.is_dir():
        return final
    try:
        final.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix="partial-", dir=final.parent))
    except OSError as error:
        raise ToolError(
            f"can't write the cache {final.parent}: {error.strerror}; set SLICECRYPT_CACHE to another folder"
        ) from error
    try:
        with _turn(final):
            if not final.is_dir():
                build(scratch)
                _publish(scratch, final)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return final


def _publish(scratch: Path, final: Path) -> None:
    try:
        scratch.rename(final)
    except OSError:
        if not final.is_dir():  # otherwise another process finished first
            raise


@contextmanager
def _turn(final: Path) -> Iterator[None]:
    """Wait for whoever is building the same folder. It only saves work, so it may do nothing."""
    with open(final.with_suffix(".lock"), "w") as lock:
        if sys.platform != "win32":
            with suppress(ImportError, OSError):
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)
        yield
