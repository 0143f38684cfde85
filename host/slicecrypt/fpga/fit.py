"""Whether a board's part has room for a design."""

from collections.abc import Iterable
from typing import NamedTuple

from slicecrypt.fpga.boards import BoardType
from slicecrypt.support.errors import UnsupportedError
from slicecrypt.synth import Figures

YOSYS_LUTS_PER_VENDOR_LUT = 1.2
_CROWDED = 0.8  # of the LUTs


class DoesNotFit(UnsupportedError):
    """The part is too small."""


class Counts(NamedTuple):
    luts: int
    ffs: int
    bram36: float


def at_least(board: BoardType, parts: Iterable[Figures]) -> Counts:
    """A floor from Artix-7 figures, as Yosys takes many minutes over a large core on Spartan-3E."""
    luts = ffs = 0
    bram36 = 0.0
    for part in parts:
        wide = part.cells.get("LUT5", 0) + part.cells.get("LUT6", 0)  # each is two LUT4s or more
        luts += part.luts + wide * (board.family == "xc3s")
        ffs += part.ffs
        bram36 += part.bram36
    return Counts(luts, ffs, bram36)


def check(board: BoardType, what: str, area: Counts | Figures) -> list[str]:
    """Refuses what can't fit, and gives a note on what may not."""
    for name, count, room, allowance in (
        ("LUTs", area.luts, board.luts, YOSYS_LUTS_PER_VENDOR_LUT),
        ("flip-flops", area.ffs, board.ffs, 1),
        ("RAMB36", area.bram36, board.bram36, 1),
    ):
        if count > room * allowance:
            raise DoesNotFit(
                f"{what} does not fit {board.name}: by Yosys it needs {count:,g} {name} or more, and "
                f"{board.part} has {room:,g}; choose a smaller core or a larger board, or try --no-fit-check"
            )
    if is_crowded(board, area):
        return [f"{what} may not fit: by Yosys it takes {area.luts:,} of the {board.luts:,} LUTs"]
    return []


def is_crowded(board: BoardType, area: Counts | Figures) -> bool:
    return area.luts > _CROWDED * board.luts or area.ffs > board.ffs or area.bram36 > board.bram36
