"""The measurements behind the page. Each is cached where it is made, so a second run resumes."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from slicecrypt.check import Timing, check
from slicecrypt.energy import Energy, core_energy, module_energy
from slicecrypt.rtl import catalogue
from slicecrypt.rtl.design import Design, Value, with_library
from slicecrypt.support.errors import UnsupportedError
from slicecrypt.synth import Figures, synthesize

#: The modules that the thesis would call control.
CONTROL = ("slicecrypt_serial_control", "slicecrypt_rcon")


@dataclass(frozen=True)
class Point:
    """A design's cost and speed on one target."""

    area: float
    period: float
    cycles: float  #: a block

    @property
    def throughput(self) -> float:
        return 1 / (self.period * self.cycles)


def module(top: str, **parameters: Value) -> Design:
    return Design(top, with_library(top), parameters)


def whole(name: str, **changes: Value) -> Design:
    """A core of the catalogue, with some parameters changed."""
    design = catalogue.find(name).design
    return replace(design, parameters={**design.parameters, **changes})


def datapath(name: str) -> Design:
    """The part of one of Wang's cores that the thesis counts."""
    core = catalogue.find(name)
    return module(f"{core.top}_datapath", **core.parameters)


@dataclass(frozen=True)
class Lab:
    liberty: Path | None = None  #: gives gates their delays; without it, every gate takes the same time
    progress: Callable[[str], None] = lambda what: None

    @property
    def period_unit(self) -> str:
        return "ns" if self.liberty else "gates"

    def timing(self, name: str) -> Timing:
        """The worst of each count over the core's directions."""
        self.progress(f"{name}: cycles")
        timings = check(catalogue.find(name)).timings
        counts = ("cycles_per_block", "latency", "key_setup_cycles")
        return replace(timings[0], **{count: max(getattr(t, count) for t in timings) for count in counts})

    def figures(self, design: Design, family: str, library: str | Path = "st65") -> Figures:
        self.progress(f"{design.top}: {family}")
        return synthesize(design, family, library)

    def gates(self, design: Design, library: str) -> float:
        return self.figures(design, "asic", library).gate_equivalents or 0

    def gates_without_control(self, name: str, library: str) -> float:
        parts = self.figures(replace(whole(name), keep=CONTROL), "asic", library).modules
        return sum(part.gate_equivalents for part in parts if part.module not in CONTROL)

    def in_gates(self, design: Design, cycles: float) -> Point:
        """Area and period from one netlist, mapped for speed if there is a Liberty file."""
        figures = self.figures(design, "asic", self.liberty or "st65")
        period = figures.period_ns if self.liberty else figures.gate_levels
        if not period:
            raise UnsupportedError(f"{self.liberty} has no delays; give a Liberty file with timing tables")
        return Point(figures.gate_equivalents or 0, period, cycles)

    def on_fpga(self, design: Design, cycles: float) -> Point:
        figures = self.figures(design, "xc7")
        assert figures.fmax_mhz
        return Point(figures.slices, 1000 / figures.fmax_mhz, cycles)

    def energy(self, name: str, library: str) -> Energy:
        self.progress(f"{name}: energy")
        return core_energy(catalogue.find(name), library)

    def energy_per_input(self, design: Design, library: str) -> Energy:
        self.progress(f"{design.top}: energy")
        return module_energy(design, library)
