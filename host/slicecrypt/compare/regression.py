"""Has a core become worse than its committed figures?"""

from collections.abc import Iterator

from slicecrypt.compare.results import Results, Row
from slicecrypt.rtl.catalogue import Core

TOLERANCE = 0.05


def watched(core: Core) -> bool:
    """The cores that are tuned for throughput per slice."""
    return core.source.startswith("slicecrypt") or core.name in ("ttable32", "tower128")


def regressions(now: Row, committed: Results) -> Iterator[str]:
    """A line for each LUT or cycle count that is more than TOLERANCE above its committed value."""
    before = next((row for row in committed.cores if row.name == now.name), None)
    if before is None:
        yield f"{now.name} has no committed figures"
        return
    old = _counts(before)
    for name, count in _counts(now).items():
        if name not in old:
            yield f"{now.name} has no committed figure for {name}"
        elif count > old[name] * (1 + TOLERANCE):
            yield f"{now.name}: {name} went from {old[name]:g} to {count:g}"


def _counts(row: Row) -> dict[str, float]:
    counts: dict[str, float] = {"LUTs": row.area.luts if row.area else 0}
    for pace in row.paces:
        case = f"({pace.mode}, {pace.direction}, {pace.key_bits}-bit key)"
        counts[f"cycles per block {case}"] = pace.cycles_per_block
        counts[f"latency {case}"] = pace.latency or 0
    return counts
