"""How far the xc7 estimate is from the routes."""

from collections.abc import Iterable
from statistics import median

from slicecrypt.compare.results import Results, Row
from slicecrypt.present.text import markdown

_FAST_MHZ = 200


def _errors(rows: Iterable[Row], figure: str) -> str:
    errors = [getattr(row.estimate, figure) / getattr(row.area, figure) - 1 for row in rows]
    return f"{median(errors):+.0%} ({min(errors):+.0%} to {max(errors):+.0%})"


def table(results: Results) -> str:
    """The estimate's error, as its median and range. Above 0 the estimate is the larger."""
    routed = [row for row in (*results.cores, *results.peers) if row.estimate]
    fast = [row for row in routed if row.estimate and (row.estimate.fmax_mhz or 0) >= _FAST_MHZ]
    groups = {
        "all routed cores and peers": routed,
        f"estimated at {_FAST_MHZ} MHz or more": fast,
        "the slower ones": [row for row in routed if row not in fast],
    }
    return markdown(
        ("designs", "count", "error in slices", "error in MHz"),
        [
            (name, str(len(rows)), _errors(rows, "slices"), _errors(rows, "fmax_mhz"))
            for name, rows in groups.items()
            if rows
        ],
    )
