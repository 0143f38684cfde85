"""The figures that come with slicecrypt, in hw/figures.json, so that they show with no tool installed.

Each is filed under a hash of its design, and so is never given for sources that have changed since.
"""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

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


def design_hash(design: Design) -> str:
    """Of the sources and settings, without comments and white space."""
    words = (" ".join(filter(None, _WORD.findall(text))) for text in stage(design).texts.values())
    settings = json.dumps([design.top, dict(design.parameters), design.keep], sort_keys=True)
    return digest(settings, *words)[:16]


def read(path: Path = PATH) -> dict[str, Entry]:
    """By name. A core's own entry has the core's name."""
    if not path.exists():
        return {}
    try:
        return {
            name: Entry(
                entry["design_hash"],
                Figures.from_json(entry["estimate"]),
                entry["routed"] and Figures.from_json(entry["routed"]),
                entry["not_routed"],
            )
            for name, entry in json.loads(read_text(path, 16 * MIB, "file of figures"))["designs"].items()
        }
    except (json.JSONDecodeError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is damaged: restore it, or delete it and run `make compare`") from error


def find(design: Design, path: Path = PATH) -> Entry | None:
    wanted = design_hash(design)
    return next((entry for entry in read(path).values() if entry.design_hash == wanted), None)


def write(entries: Mapping[str, Entry], path: Path = PATH) -> None:
    """One design a line, without the worst path and the area by module."""

    def brief(figures: Figures | None) -> dict[str, object] | None:
        if figures is None:
            return None
        fields = replace(figures, path=(), modules=()).as_json()
        return {name: value for name, value in fields.items() if value not in (None, [])}

    lines = (
        f"{json.dumps(name)}: "
        + json.dumps(vars(entry) | {"estimate": brief(entry.estimate), "routed": brief(entry.routed)})
        for name, entry in sorted(entries.items())
    )
    designs = ",\n".join(lines)
    atomic.write_all(
        {path: f'{{"format_version": {FORMAT_VERSION}, "designs": {{\n{designs}\n}}}}\n'.encode()}
    )
