"""Bytes that must wait, in memory if they are few and otherwise in a temporary file."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Self

from Crypto.Cipher import AES

from slicecrypt.support.errors import InputError

IN_MEMORY = 1 << 17  #: bytes


class Spool:
    """Write it all, `rewind`, and read it. Its key is only in memory, so not even SIGKILL leaves any text."""

    def __init__(self, purpose: str) -> None:
        """`purpose` ends the sentence "can't hold the message in a temporary file"."""
        self.size = 0
        self._purpose = purpose
        self._new_cipher = partial(AES.new, os.urandom(32), AES.MODE_CTR, nonce=b"")
        self._cipher = self._new_cipher()
        self._file = tempfile.SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115

    @contextmanager
    def _with_room(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(
                f"can't hold the message in a temporary file {self._purpose}: {error.strerror}; "
                "set TMPDIR to a folder with room for it"
            ) from error

    def write(self, data: bytes) -> None:
        with self._with_room():
            self._file.write(self._cipher.encrypt(data))
        self.size += len(data)

    def rewind(self) -> None:
        with self._with_room():
            self._file.seek(0)  # which also writes what is buffered
        self._cipher = self._new_cipher()

    def read(self, size: int) -> bytes:
        with self._with_room():
            return self._cipher.decrypt(self._file.read(size))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(OSError):  # what could not be written is no longer wanted
            self._file.close()
