"""Measures one core. Each tool's result is cached where it is made."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from slicecrypt import route
from slicecrypt.bench import simulated_cycles
from slicecrypt.check import check
from slicecrypt.compare.results import Area, Pace, Power, Row
from slicecrypt.energy import core_energy
from slicecrypt.route import saved
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design
from slicecrypt.rtl.shell import engine_design, peripheral_design
from slicecrypt.synth import Figures, libraries, synthesize, xilinx

ADAPTER = "slicecrypt_adapter"


@dataclass(frozen=True)
class Method:
    family: str = "xc7"
    library: str | Path = libraries.DEFAULT
    bare: bool = False  #: count cycles at the core's ports only, and build no virtual board
    engine: bool = False  #: also synthesize core plus engine
    energy: bool = False
    peripheral: bool = False  #: also synthesize the core in its smallest peripheral
    seeds: int = 0  #: route the core on Artix-7 this many times, unless as many routes of it are saved
    saved_figures: Path | None = None  #: take routes and the shell's areas from this file alone


def area_of(core: Core, method: Method) -> Figures:
    return synthesize(core.design, method.family, method.library)


def routed_area_of(core: Core, method: Method) -> tuple[Figures | None, str | None]:
    """The core's routed figures if the method asks for them, or else why it has none."""
    if not (method.seeds or method.saved_figures):
        return None, None
    entry = saved.find(core.design, method.saved_figures or saved.PATH)
    if entry and entry.routed and len(entry.routed.seeds) >= method.seeds:
        return entry.routed, None
    if not method.seeds:
        return None, (entry and entry.not_routed) or "no route of these sources is saved"
    try:
        return route.route(core.design, method.seeds), None
    except route.TooLarge as error:
        return None, str(error)


def measure(core: Core, method: Method) -> Row:
    """A core that fails the contract test gets no figure: that is a CheckError."""
    paces = [Pace(mode="core", **asdict(timing)) for timing in check(core).timings]
    figures = area_of(core, method)
    in_shell = core.cipher == "aes"
    if in_shell and not method.bare:
        paces += [Pace(**asdict(cycles)) for cycles in simulated_cycles(core)]

    def inside(shell: Callable[[Core], Design], wanted: bool) -> Area | None:
        if in_shell and method.saved_figures and (entry := saved.find(shell(core), method.saved_figures)):
            return _area(entry.estimate)
        return _area(synthesize(shell(core), method.family, method.library)) if in_shell and wanted else None

    routed, not_routed = routed_area_of(core, method)
    return Row(
        name=core.name,
        summary=core.summary,
        design_by=core.source,
        cipher=core.cipher,
        block_bits=core.block_bits,
        key_bits=core.key_bits,
        area=_area(routed or figures),
        paces=tuple(paces),
        with_engine=inside(engine_design, method.engine),
        with_peripheral=inside(peripheral_design, method.peripheral),
        estimate=_area(figures) if routed else None,
        seeds=len(routed.seeds) if routed else None,
        not_routed=not_routed,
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
