"""A top module with all that a simulator or a synthesizer needs to read it."""

import json
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from slicecrypt.support.cache import digest
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import RTL, as_paths

Value = int | str

_HEADER_SUFFIXES = (".vh", ".svh", ".h", ".v", ".sv", ".inc")
_STRING = re.compile(r'"([^"\n]+)"')
_FILE_NAME = re.compile(r"[./\\]")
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

    def locate(self, name: str, source: Path) -> Path | None:
        """The file that `source` means by this name."""
        places = (folder / name for folder in (source.parent, *self.include_dirs, RTL / "include"))
        return next((place.resolve() for place in places if os.path.isfile(place)), None)

    def named_files(self) -> dict[Path, str]:
        """Each file that a string in the design names, with that string: all that a tool may read too.

        Any string counts, as a header's or a memory image's name may come through a parameter or a macro.
        """
        settings = [str(value).strip('"') for value in (*self.parameters.values(), *self.defines.values())]
        found: dict[Path, str] = {}
        sources = [path.resolve() for path in self.files]
        one_in_each_folder = {path.parent: path for path in sources}.values()
        for source in sources:  # grows as it goes
            for name in (*_STRING.findall(read_source(source)), *settings):
                # A name may be handed down to a module in another folder.
                beside = (source, *one_in_each_folder) if _FILE_NAME.search(name) else (source,)
                path = next(filter(None, (self.locate(name, other) for other in beside)), None)
                if path and path not in sources:
                    found[path] = name
                    sources.append(path)
            settings = []
        return found

    def fingerprint(self) -> str:
        """A hash of the settings and of every file that is read. It ignores their folders and line ends."""
        folders = dict.fromkeys(self.include_dirs)
        headers = [p for folder in folders for p in sorted(folder.rglob("*")) if p.suffix in _HEADER_SUFFIXES]
        files = (*self.files, *headers, *self.named_files())
        sources = [read_source(path).replace("\r\n", "\n") for path in files]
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


@cache
def _library() -> dict[str, Path]:
    return {path.stem: path for path in RTL.rglob("*.v")}


@cache
def _modules_used(source: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(re.findall(r"\bslicecrypt_\w+", COMMENT.sub("", source))))


def with_library(top: str, files: Iterable[Path] = (), skip: Iterable[str] = ()) -> tuple[Path, ...]:
    """`files`, then each of slicecrypt's own modules that `top` or they use, directly or not.

    Every module under hw/rtl has a file of its own name. Modules in `skip` are not followed.
    """
    found = list(files)
    library = dict(_library())
    for name in (*skip, *(path.stem for path in found)):
        library.pop(name, None)
    if top in library:
        found.append(library.pop(top))
    for path in found:  # grows as it goes
        found.extend(library.pop(name) for name in _modules_used(read_source(path)) if name in library)
    return tuple(found)
