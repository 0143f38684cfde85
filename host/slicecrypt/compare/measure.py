"""Gathers one core's figures. What is not saved is measured, and each tool's result is cached."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from slicecrypt import route
from slicecrypt.compare import paces
from slicecrypt.compare.results import STREAM, Area, Power, Row
from slicecrypt.device import modes
from slicecrypt.energy import core_energy
from slicecrypt.route import saved
from slicecrypt.route.published import Lookup
from slicecrypt.rtl import shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design
from slicecrypt.support.errors import InputError
from slicecrypt.synth import Figures, libraries, synthesize, xilinx

ADAPTER = "slicecrypt_adapter"


@dataclass(frozen=True)
class Method:
    family: str = "xc7"
    library: str | Path = libraries.DEFAULT
    bare: bool = False  #: the cores alone, with cycles counted at their ports
    engine: bool = False  #: synthesize each core with its engine, unless that is saved
    energy: bool = False
    peripheral: bool = False  #: also the core in its smallest peripheral
    seeds: int = 0  #: route each design on Artix-7 this many times, unless as many routes of it are saved
    estimate: bool = False  #: pass over saved routes
    mode: str | None = None  #: that rates and engines are for; None is CTR and CBC decryption
    direction: str | None = None  #: of `mode`; None is the slower one
    peers: bool = True
    saved_figures: Path = field(default_factory=lambda: saved.PATH)
    saved_cycles: Path = field(default_factory=lambda: paces.PATH)

    def __post_init__(self) -> None:
        if self.mode is not None:
            object.__setattr__(self, "mode", modes.mode_name(self.mode))
        if self.direction not in (None, "encrypt", "decrypt") or (self.direction and not self.mode):
            raise InputError("a direction is encrypt or decrypt, and needs a mode")

    @property
    def job(self) -> str:
        return "_".join(filter(None, (self.mode, self.direction))) or STREAM

    @cached_property
    def lookup(self) -> Lookup:
        return Lookup(self.family, self.library, self.seeds, self.estimate, self.saved_figures)

    @cached_property
    def paces(self) -> paces.Paces:
        return paces.Paces(self.saved_cycles)


def bare_row(core: Core) -> Row:
    """With no figure yet."""
    names = core.name, core.summary, core.source, core.cipher
    return Row(*names, core.block_bits, core.key_bits, None, (), style=core.style)


def with_areas(core: Core, method: Method, engine: bool) -> tuple[Row, dict[str, str]]:
    """The core alone, and with `engine` in its engine too, with no cycles yet; and the tools' versions."""
    lookup, in_shell = method.lookup, core.cipher == "aes"

    def figures(design: Design) -> tuple[Figures, str | None]:
        try:
            return lookup.design(design), None
        except route.TooLarge as error:
            return replace(lookup, seeds=0).design(design), str(error)

    alone, not_routed = figures(core.design)
    estimate = replace(lookup, seeds=0, estimate=True).core(core) if alone.seeds else None
    whole = peripheral = None
    if in_shell and (method.engine or (engine and method.seeds)):
        whole, _ = figures(shell.engine_design(core, shell.engine_modes(method.mode)))
    elif in_shell and engine:
        whole = lookup.engine(core, method.mode)
    if in_shell and method.peripheral:
        peripheral, _ = figures(shell.peripheral_design(core, shell.engine_modes(method.mode)))
    row = replace(
        bare_row(core),
        area=Area.of(alone),
        with_engine=Area.of(whole) if whole else None,
        with_peripheral=Area.of(peripheral) if peripheral else None,
        estimate=Area.of(estimate) if estimate else None,
        seeds=len(alone.seeds) or None,
        not_routed=not_routed,
        adapter=_adapter(alone),
    )
    return row, alone.tools | (whole.tools if whole else {})


def with_cycles(row: Row, core: Core, method: Method) -> Row:
    """A core that fails the contract test gets no figure: that is a CheckError."""
    counts = method.paces.at_ports(core)
    if core.cipher == "aes" and not method.bare:
        wanted = shell.engine_modes(method.mode)
        counts += [pace for pace in method.paces.through_engine(core, method.mode) if pace.mode in wanted]
    return replace(row, paces=tuple(counts), power=_power(core, method.library) if method.energy else None)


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
