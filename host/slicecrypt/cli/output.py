"""How commands print."""

import json
from collections.abc import Iterable, Sequence

import tabulate

tabulate.MIN_PADDING = 0  # a column is no wider than its heading needs


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=str))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns. Numbers go right, text goes left, and None is a dash."""
    cells = [["-" if cell is None else str(cell) for cell in row] for row in rows]
    numeric = (
        all(not cell.strip("0123456789.,-*") for cell in column) for column in zip(*cells, strict=True)
    )
    sides = ["right" if right else "left" for right in numeric]
    print(tabulate.tabulate(cells, header, "plain", disable_numparse=True, colalign=sides))
