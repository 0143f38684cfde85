"""Measures one core. Each tool's result is cached where it is made."""

from dataclasses import asdict, dataclass
from pathlib import Path

from slicecrypt.bench import simulated_cycles
from slicecrypt.check import check
from slicecrypt.compare.results import Area, Pace, Power, Row
from slicecrypt.energy import core_energy
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.shell import engine_design
from slicecrypt.synth import Figures, libraries, synthesize, xilinx

ADAPTER = "slicecrypt_adapter"


@dataclass(frozen=True)
class Method:
    family: str = "xc7"
    library: str | Path = libraries.DEFAULT
    bare: bool = False  #: count cycles at the core's ports only, and build no virtual board
    engine: bool = False  #: also synthesize core plus engine
    energy: bool = False


def area_of(core: Core, method: Method) -> Figures:
    return synthesize(core.design, method.family, method.library)


def measure(core: Core, method: Method) -> Row:
    """A core that fails the contract test gets no figure: that is a CheckError."""
    paces = [Pace(mode="core", **asdict(timing)) for timing in check(core).timings]
    figures = area_of(core, method)
    in_shell = core.cipher == "aes"
    if in_shell and not method.bare:
        paces += [Pace(**asdict(cycles)) for cycles in simulated_cycles(core)]
    with_engine = None
    if in_shell and method.engine:
        with_engine = _area(synthesize(engine_design(core), method.family, method.library))
    return Row(
        name=core.name,
        summary=core.summary,
        design_by=core.source,
        cipher=core.cipher,
        block_bits=core.block_bits,
        key_bits=core.key_bits,
        area=_area(figures),
        paces=tuple(paces),
        with_engine=with_engine,
        adapter=_adapter(figures),
        power=_power(core, method.library) if method.energy else None,
    )


def _area(figures: Figures) -> Area:
    return Area(**{name: getattr(figures, name) for name in Area.__dataclass_fields__})


def _adapter(figures: Figures) -> Area | None:
    for part in figures.modules:
        if part.module == ADAPTER:
            slices = (
                0
                if figures.family in ("asic", "ecp5")
                else xilinx.slices(part.luts, part.ffs, figures.family)
            )
            return Area(part.luts, part.ffs, 0, slices, None, "estimate", None, part.gate_equivalents or None)
    return None


def _power(core: Core, library: str | Path) -> Power:
    cells = library if isinstance(library, str) else libraries.DEFAULT
    energy = core_energy(core, cells)
    area = synthesize(core.design, "asic", cells).gate_equivalents or 0
    return Power(energy.per_block, energy.peak, area, energy.cycles / energy.blocks)
