"""Does the xc7 estimate put cores in the same order of clock rate as a real router does on ECP5?"""

from collections.abc import Iterable, Sequence
from itertools import combinations

from slicecrypt.compare.results import Row

MAX_LUTS = 2000  #: larger cores take too long to route
TIE = 1.05  #: two clocks within this ratio are not ranked


def _estimate(row: Row) -> float:
    area = row.as_estimated().area
    return (area and area.fmax_mhz) or 0


def choose(rows: Iterable[Row], count: int) -> list[Row]:
    """Smaller cores, spread evenly from the slowest estimate to the fastest."""
    small = sorted(
        (row for row in rows if row.area and not row.origin and row.area.luts <= MAX_LUTS), key=_estimate
    )
    if len(small) <= count:
        return small
    return [small[round(n * (len(small) - 1) / max(count - 1, 1))] for n in range(count)]


def judge(rows: Sequence[Row]) -> tuple[int, list[tuple[Row, Row]]]:
    """How many pairs both rank, and those that they rank differently, with the estimate's winner first."""
    routed = sorted(((row, row.routed_mhz) for row in rows if row.routed_mhz), key=lambda r: -_estimate(r[0]))
    ranked, reversed_pairs = 0, []
    for (faster, its_mhz), (slower, other_mhz) in combinations(routed, 2):
        if _estimate(faster) > TIE * _estimate(slower) and not 1 / TIE <= its_mhz / other_mhz <= TIE:
            ranked += 1
            if its_mhz < other_mhz:
                reversed_pairs.append((faster, slower))
    return ranked, reversed_pairs


def verdict(rows: Sequence[Row]) -> list[str]:
    """A sentence, then one for each pair on which the two disagree."""
    ranked, pairs = judge(rows)
    return [
        f"Of the {ranked} pairs of cores that differ by more than {TIE - 1:.0%} in both the xc7 estimate and "
        f"the routed ECP5 clock, the two agree on {ranked - len(pairs)}.",
        *(
            f"The estimate puts {a.name} ahead of {b.name} "
            f"({_estimate(a):.0f} and {_estimate(b):.0f} MHz); "
            f"routed, it is behind ({a.routed_mhz:.0f} and {b.routed_mhz:.0f} MHz)."
            for a, b in pairs
        ),
    ]
