"""A top module with all that a simulator or a synthesizer needs to read it."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from slicecrypt.support.cache import digest
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import RTL, as_paths

Value = int | str

_HEADER_SUFFIXES = (".vh", ".svh", ".h", ".v", ".sv", ".inc")
IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


@dataclass(frozen=True)
class Design:
    top: str
    files: tuple[Path, ...]
    parameters: Mapping[str, Value] = field(default_factory=dict)
    include_dirs: tuple[Path, ...] = ()
    defines: Mapping[str, Value] = field(default_factory=dict)
    keep: tuple[str, ...] = ()  #: modules that synthesis maps on their own

    def __post_init__(self) -> None:
        for name in ("files", "include_dirs"):
            object.__setattr__(self, name, as_paths(getattr(self, name)))

    def fingerprint(self) -> str:
        """A hash of the sources and settings. It ignores where the files are, and their line ends."""
        folders = dict.fromkeys(self.include_dirs)
        headers = [p for folder in folders for p in sorted(folder.rglob("*")) if p.suffix in _HEADER_SUFFIXES]
        sources = [read_source(path).replace("\r\n", "\n") for path in (*self.files, *headers)]
        settings = json.dumps(
            [self.top, dict(self.parameters), dict(self.defines), self.keep], sort_keys=True
        )
        return digest(settings, *sources)


def read_source(path: Path) -> str:
    """The text of an HDL file. Latin-1 keeps every byte, whatever its comments were saved in."""
    try:
        return path.read_bytes().decode("latin-1")
    except OSError as error:
        raise InputError(f"can't read {path}: {error.strerror}") from error


def verilog_literal(value: Value) -> str:
    """A parameter value as Verilog spells it."""
    return json.dumps(value) if isinstance(value, str) else str(int(value))


def with_library(top: str, files: Iterable[Path] = (), skip: Iterable[str] = ()) -> tuple[Path, ...]:
    """`files`, then each of slicecrypt's own modules that `top` or they use, directly or not.

    Every module under hw/rtl has a file of its own name. Modules in `skip` are not followed.
    """
    found = list(files)
    library = {path.stem: path for path in RTL.rglob("*.v")}
    for name in (*skip, *(path.stem for path in found)):
        library.pop(name, None)
    if top in library:
        found.append(library.pop(top))
    for path in found:  # grows as it goes
        used = re.findall(r"\bslicecrypt_\w+", COMMENT.sub("", read_source(path)))
        found.extend(library.pop(name) for name in dict.fromkeys(used) if name in library)
    return tuple(found)
