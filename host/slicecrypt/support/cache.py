"""Folders of results that are built once, named by a hash of all that went into them."""

import hashlib
import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock

from slicecrypt.support.errors import ToolError
from slicecrypt.support.paths import cache_dir


def digest(*parts: str | bytes) -> str:
    """A SHA-256 over the parts, in hex."""
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part.encode() if isinstance(part, str) else part).digest())
    return total.hexdigest()


def cached(kind: str, key: str, build: Callable[[Path], None]) -> Path:
    """The cache folder for `key`. If it is absent or damaged, `build` fills a scratch folder to become it.

    A folder appears whole or not at all, so interrupted and concurrent runs are safe.
    """
    final = cache_dir() / kind / key[:24]
    if _is_whole(final):
        return final
    with ExitStack() as held:
        try:
            final.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(final.with_suffix(".lock")))
            scratch = Path(tempfile.mkdtemp(prefix="partial-", dir=final.parent))
        except OSError as error:
            raise ToolError(
                f"can't write the cache {final.parent}: {error.strerror}; "
                "set SLICECRYPT_CACHE to another folder"
            ) from error
        held.callback(shutil.rmtree, scratch, ignore_errors=True)
        if not _is_whole(final):  # or the lock's last holder made it
            build(scratch)
            shutil.rmtree(final, ignore_errors=True)
            final.unlink(missing_ok=True)
            final.with_suffix(".sums").write_text(json.dumps(_sums(scratch)), encoding="utf-8")
            scratch.rename(final)
    return final


def _sums(folder: Path) -> dict[str, list[int]]:
    """Each file's CRC, and whether it is a program."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): [zlib.crc32(path.read_bytes()), os.access(path, os.X_OK)]
        for path in files
    }


def _is_whole(folder: Path) -> bool:
    """Whether every file is still as it was built."""
    try:
        built = dict(json.loads(folder.with_suffix(".sums").read_bytes()))
        found = _sums(folder)
    except (OSError, ValueError, TypeError):
        return False
    return folder.is_dir() and all(found.get(name) == sums for name, sums in built.items())
