"""One paper's part of the page, and the tables that set its figures beside ours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from slicecrypt.dev.papers.claims import Claim
from slicecrypt.present.text import markdown

Reported = Mapping[str, Any]  #: one paper's table in hw/papers.toml
Column = Mapping[str, float]  #: by core


@dataclass(frozen=True)
class Section:
    text: str
    claims: Sequence[Claim] = ()


def column(rows: Reported, key: str) -> Column:
    return {name: row[key] for name, row in rows.items() if key in row}


def relative(values: Column, base: str) -> Column:
    return {name: value / values[base] for name, value in values.items()}


def beside(
    pairs: Mapping[str, tuple[Column, Column]], extra: Mapping[str, Column] | None = None, first: str = "core"
) -> str:
    """For each title, the paper's column, ours, and ours over the paper's. Then the `extra` columns."""
    columns: list[tuple[str, list[str]]] = []
    names = list(next(iter(pairs.values()))[1])

    def shown(values: Column) -> list[str]:
        digits = 0 if all(value >= 100 or value == round(value) for value in values.values()) else 2
        return [f"{values[name]:,.{digits}f}" if name in values else "-" for name in names]

    for title, (theirs, ours) in pairs.items():
        ratios = [f"{ours[name] / theirs[name]:.2f}" if name in theirs else "-" for name in names]
        columns += [(f"{title}: paper", shown(theirs)), ("ours", shown(ours)), ("ratio", ratios)]
    columns += [(title, shown(values)) for title, values in (extra or {}).items()]
    rows = list(zip(names, *(cells for _, cells in columns), strict=True))
    return markdown([first, *(title for title, _ in columns)], rows)
