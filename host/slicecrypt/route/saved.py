"""The figures that come with slicecrypt, in hw/figures.json, so that they show with no tool installed.

Each is filed under a hash of its design, and so is never given for sources that have changed since.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec

from slicecrypt.rtl.design import Design
from slicecrypt.rtl.staging import stage
from slicecrypt.support import atomic
from slicecrypt.support.cache import digest
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import HW
from slicecrypt.support.textfile import MIB, read_text
from slicecrypt.synth import Figures

FORMAT_VERSION = 1
PATH = HW / "figures.json"
_WORD = re.compile(r'//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\])*"|\w+|\S)', re.DOTALL)


@dataclass(frozen=True)
class Entry:
    design_hash: str
    estimate: Figures
    routed: Figures | None = None
    not_routed: str | None = None  #: why, for a design that does not fit the part


@dataclass(frozen=True)
class _File:
    format_version: Literal[1]
    designs: dict[str, Entry]


@cache
def _words(source: str) -> str:
    return " ".join(filter(None, _WORD.findall(source)))


def design_hash(design: Design) -> str:
    """Of the sources and settings, without comments and white space."""
    staged = stage(design)
    settings = json.dumps([design.top, dict(design.parameters), design.keep], sort_keys=True)
    return digest(settings, *map(_words, staged.texts.values()), *staged.in_place)[:16]


def read(path: Path = PATH) -> dict[str, Entry]:
    """By name. A core's own entry has the core's name."""
    if not path.exists():
        return {}
    try:
        designs = msgspec.json.decode(read_text(path, 16 * MIB, "file of figures"), type=_File).designs
    except msgspec.DecodeError as error:
        raise InputError(f"{path} is damaged: restore it, or delete it and run `make compare`") from error
    return {name: _with_netlist_counts(entry) for name, entry in designs.items()}


def _with_netlist_counts(entry: Entry) -> Entry:
    if entry.routed is None:
        return entry
    return replace(
        entry, routed=replace(entry.routed, cells=entry.estimate.cells, modules=entry.estimate.modules)
    )


def find(design: Design, path: Path = PATH) -> Entry | None:
    wanted = design_hash(design)
    return next((entry for entry in read(path).values() if entry.design_hash == wanted), None)


def write(entries: Mapping[str, Entry], path: Path = PATH) -> None:
    """One design a line. A route has the cells and modules of its estimate, so they stand once."""

    def brief(figures: Figures | None) -> dict[str, object] | None:
        if figures is None:
            return None
        fields = (replace(figures, cells={}, modules=()) if figures.seeds else figures).as_json()
        return {name: value for name, value in fields.items() if value not in (None, [], {})}

    lines = (
        f"{json.dumps(name)}: "
        + json.dumps(
            vars(entry) | {"estimate": brief(entry.estimate), "routed": brief(entry.routed)},
            separators=(",", ":"),
        )
        for name, entry in sorted(entries.items())
    )
    designs = ",\n".join(lines)
    atomic.write_all(
        {path: f'{{"format_version": {FORMAT_VERSION}, "designs": {{\n{designs}\n}}}}\n'.encode()}
    )
