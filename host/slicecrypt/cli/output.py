"""How commands print."""

import json
from collections.abc import Iterable, Sequence

import tabulate

from slicecrypt.present.text import alignment

tabulate.MIN_PADDING = 0  # a column is no wider than its heading needs


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=str))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns. A heading may have two lines, and None is a dash."""
    cells = [["-" if cell is None else str(cell) for cell in row] for row in rows]
    print(tabulate.tabulate(cells, header, "plain", disable_numparse=True, colalign=alignment(cells)))
