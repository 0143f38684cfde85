"""What synthesis reports."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

import msgspec

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Step:
    """One cell on the worst path, with the net that leads to it."""

    cell: str
    name: str  #: the signal that it drives, where the source has a name for it
    fanout: int  #: of the net before it
    net_ns: float
    cell_ns: float
    arrival_ns: float


@dataclass(frozen=True)
class ModuleArea:
    """All instances of one module, without the modules inside them."""

    module: str
    instances: int
    luts: int = 0
    ffs: int = 0
    bram36: float = 0
    gate_equivalents: float = 0


@dataclass(frozen=True)
class Figures:
    """A design's area and clock on one family. For `asic`, `luts`, `bram36` and `slices` are 0."""

    top: str
    family: str
    luts: int
    ffs: int
    bram36: float
    slices: int
    fmax_mhz: float | None  #: None where there is no clock model
    source: str  #: of `slices` and `fmax_mhz`: `estimate`, `routed` on Artix-7, `nextpnr` on ECP5
    tools: dict[str, str] = field(default_factory=dict)  #: versions by name
    period_ns: float | None = None  #: before the cap on Fmax
    slices_with_bram: int | None = None  #: xc7 only: each RAMB36 counted as its share of the part
    gate_equivalents: float | None = None
    gate_levels: int | None = None  #: asic only: the most gates between two registers
    library: str | None = None  #: the cells behind `gate_equivalents`
    cells: dict[str, int] = field(default_factory=dict)
    modules: tuple[ModuleArea, ...] = ()
    path: tuple[Step, ...] = ()
    #: The mapped, flattened netlist in the cache, as Yosys JSON.
    netlist: Path | None = field(default=None, compare=False)
    seeds: tuple[tuple[int, float], ...] = ()  #: `routed` only: the slices and Fmax of each seed's route
    derived_from: str | None = None  #: the core whose saved engine this estimate takes its own from

    def as_json(self) -> dict[str, Any]:
        fields = asdict(self)
        del fields["netlist"]
        lists = {name: list(fields[name]) for name in ("modules", "path")}
        lists["seeds"] = [list(seed) for seed in self.seeds]
        return {"format_version": FORMAT_VERSION, **fields, **lists}

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        """A field of the wrong type is a `msgspec.ValidationError`."""
        return msgspec.convert(saved, cls)
