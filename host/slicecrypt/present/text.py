"""Numbers, and tables of them in Markdown and CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from tabulate import tabulate

Cell = str | float | None


def shown(value: Cell) -> str:
    """Three significant digits, but every digit before the point."""
    if value is None or isinstance(value, str):
        return "-" if value is None else value
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.3g}"


def marked(value: Cell, source: str | None) -> str:
    """With a star if it rests on an estimate."""
    return shown(value) + "*" * (value is not None and source == "estimate")


def alignment(rows: Sequence[Sequence[str]]) -> list[str]:
    """Of each column: numbers go right, and text goes left."""
    numeric = (
        all(re.fullmatch(r"[\d.,*-]*|[\d.]+e-?\d+\*?", c) for c in cs) for cs in zip(*rows, strict=True)
    )
    return ["right" if right else "left" for right in numeric]


def markdown_text(text: str) -> str:
    """One line that Markdown shows as it is. An underscore inside a word needs no escape."""
    return re.sub(r"[\\`*\[\]<>|&]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    titles, *cells = ([markdown_text(cell) for cell in row] for row in (header, *rows))
    sides = alignment(rows) or ["left"] * len(titles)
    rule = ["---:" if side == "right" else "---" for side in sides]
    # Without padding, one changed figure changes one line of the page.
    return (
        re.sub("  +", " ", tabulate([titles, rule, *cells], tablefmt="orgtbl", disable_numparse=True)) + "\n"
    )


def as_csv(header: Iterable[str], rows: Iterable[Iterable[Cell]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([header, *(map(_csv_cell, row) for row in rows)])
    return text.getvalue()


def _csv_cell(value: Cell) -> Cell:
    """A spreadsheet would take text that starts with one of these signs as a formula."""
    if isinstance(value, str):
        return f"'{value}" if re.match(r"[\t\r]|\s*[=+\-@]", value) else value
    return round(value, 6) if value else value
