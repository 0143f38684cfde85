"""Output files that appear whole or not at all."""

import errno
import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from slicecrypt.support.errors import InputError
from slicecrypt.support.streams import descriptor, unbuffered

_ACL = "system.posix_acl_access"


@contextmanager
def writing(name: str | Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A draft beside the file, which takes its place once the block ends without an error.

    `-` is stdout. That, an open file such as /dev/fd/3, a device or a pipe can't be taken back, and is
    written directly. A `private` new file is its owner's alone. A replaced one is open to no one new.
    """
    to_stdout = name in ("-", "/dev/stdout")
    try:
        with _stdout() if to_stdout else _named(os.fspath(name), private) as file:
            yield file
    except BrokenPipeError:
        raise
    except OSError as error:
        why = "it is closed" if error.errno == errno.EBADF else error.strerror
        raise InputError(f"can't write {'to stdout' if to_stdout else name}: {why}") from error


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
    sys.stdout.flush()
    yield unbuffered(sys.stdout.buffer)


@contextmanager
def _named(name: str, private: bool) -> Iterator[BinaryIO]:
    if (number := descriptor(name)) is None:
        with _file(name, private) as file:
            yield file
    else:  # to open it again by its name would empty the file behind it
        with open(number, "wb", buffering=0, closefd=False) as file:
            yield unbuffered(file)


@contextmanager
def _file(name: str, private: bool) -> Iterator[BinaryIO]:
    if not os.path.basename(name):
        raise InputError(f"can't write {name!r}: it is not the name of a file")
    try:
        old = os.stat(name)
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        with open(name, "wb") as file:
            yield file
        return
    path = Path(os.path.realpath(name))
    if old and not os.access(path, os.W_OK):
        raise InputError(f"can't write {name}: it is read-only")
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.partial")
    permissions = 0o600 if old or private else 0o666
    try:
        with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, permissions)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old:
            _inherit(draft, path, old)
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _inherit(draft: Path, path: Path, old: os.stat_result) -> None:
    """The old file's owner, group, ACL and permissions. Without them all, the draft stays private."""
    with suppress(OSError):
        if sys.platform != "win32":
            os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
        if sys.platform == "linux":
            if _has_acl(path):
                os.setxattr(draft, _ACL, os.getxattr(path, _ACL))
            elif _has_acl(draft):  # from the folder's default
                os.removexattr(draft, _ACL)
        draft.chmod(old.st_mode & 0o777)


def _has_acl(path: Path) -> bool:
    try:
        return _ACL in os.listxattr(path)
    except OSError as error:
        if error.errno == errno.ENOTSUP:
            return False
        raise
