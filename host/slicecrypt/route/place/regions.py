"""Chooses the part of the die that a design may use: as few clock regions as hold it.

The clock's skew is about 0.02 ns within a region, and up to 0.27 between two. Within a region, it also comes
later to the columns beyond the outermost block RAM.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from slicecrypt.route.die.xray import Die, coordinates

SiteKind = IntEnum("SiteKind", "SLICEL SLICEM RAM_TILE", start=0)
#: The share of the slices that a design may cover, and of the SLICEMs. It needs room to take its own shape.
_MOST_COVER, _MOST_MEMORY = 0.55, 0.7


class Site(NamedTuple):
    tile: str
    key: tuple[str, str]  #: as in `TileType.pins`
    prefix: str  #: of the router's names for its bels
    kind: SiteKind
    column: int  #: this and `row` count slices
    row: int
    x: int  #: this and `y` count switch boxes
    y: int
    region: tuple[int, int]


def sites(die: Die) -> Iterator[Site]:
    for name, tile in die.tiles.items():
        prefix = f"X{tile.grid_x}Y{tile.grid_y}/"
        if tile.type in ("BRAM_L", "BRAM_R"):
            x, y = coordinates(name)
            yield Site(name, ("", ""), prefix, SiteKind.RAM_TILE, 0, 0, x, y + 2, die.clock_region(name))
        elif tile.type.startswith("CLB"):
            for key, site in die.sites(name).items():
                where = *coordinates(site), *coordinates(name), die.clock_region(name)
                yield Site(name, key, f"{prefix}SLICE_{key[1]}.", SiteKind[key[0]], *where)


def choices(every: Sequence[Site], needs: Mapping[SiteKind, float], density: float) -> Iterator[set[Site]]:
    """The rectangles of regions that should hold a design, best first, and last the whole die.

    `needs` has all its slices under SLICEL, and under SLICEM those that hold memories.
    """
    rams = [site.x for site in every if site.kind == SiteKind.RAM_TILE]
    inner = range(min(rams) + 1, max(rams)) if rams else range(0)
    sides, rows = (sorted({site.region[axis] for site in every}) for axis in (0, 1))
    middle = (len(rows) // 2 * 2 - 1) / 2  # where the clock buffers are

    ranked = []
    for (left, right), (low, high) in product(*(combinations_with_replacement(n, 2) for n in (sides, rows))):
        whole = [site for site in every if left <= site.region[0] <= right and low <= site.region[1] <= high]
        count = (right - left + 1) * (high - low + 1)
        farthest = max(abs(low - middle), abs(high - middle))
        for outer, part in enumerate(([site for site in whole if site.x in inner], whole)):
            has = Counter(site.kind for site in part)
            slices = has[SiteKind.SLICEL] + has[SiteKind.SLICEM]
            if (
                needs[SiteKind.SLICEL] <= _MOST_COVER * density * slices
                and needs[SiteKind.SLICEM] <= _MOST_MEMORY * has[SiteKind.SLICEM]
                and needs[SiteKind.RAM_TILE] <= has[SiteKind.RAM_TILE]
            ):
                ranked.append(((farthest, count, high - low, outer, -slices), part))
    yield from (set(part) for _, part in sorted(ranked, key=lambda choice: choice[0]))
    yield set(every)
