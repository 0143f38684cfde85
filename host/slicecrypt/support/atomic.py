"""Output files that appear whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from slicecrypt.support.errors import InputError


@contextmanager
def writing(name: str | Path) -> Iterator[BinaryIO]:
    """A draft beside the file, which takes its place once the block ends without an error.

    `-` is stdout. That, a device or a pipe can't be taken back, and is written directly.
    """
    to_stdout = name in ("-", "/dev/stdout")
    try:
        with _stdout() if to_stdout else _file(os.fspath(name)) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"can't write {'to stdout' if to_stdout else name}: {error.strerror}") from error


def write_all(contents: Mapping[Path, bytes]) -> None:
    """No file is replaced until all are written, so that a full disk leaves the old set as it was."""
    with ExitStack() as drafts:
        for path, data in contents.items():
            file = drafts.enter_context(writing(path))
            file.write(data)
            file.flush()


@contextmanager
def _stdout() -> Iterator[BinaryIO]:
    if sys.stdout is None:
        raise InputError("can't write to stdout: it is closed")
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except OSError:
        # What is still buffered would fail again, with a traceback, when Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


@contextmanager
def _file(name: str) -> Iterator[BinaryIO]:
    if not os.path.basename(name):
        raise InputError(f"can't write {name!r}: it is not the name of a file")
    try:
        old = os.stat(name)
    except FileNotFoundError:
        old = None
    if old and (not stat.S_ISREG(old.st_mode) or name.startswith("/dev/fd/")):
        with open(name, "wb") as file:
            yield file
        return
    path = Path(os.path.realpath(name))
    if old and not os.access(path, os.W_OK):
        raise InputError(f"can't write {name}: it is read-only")
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.partial")
    # A private file's draft is private from the start.
    permissions = 0o600 if old else 0o666
    try:
        with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, permissions)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old:
            _inherit(draft, old)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _inherit(draft: Path, old: os.stat_result) -> None:
    """The old file's owner and permissions, as far as the user and the file system allow."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
    with suppress(OSError):
        draft.chmod(old.st_mode & 0o777)
