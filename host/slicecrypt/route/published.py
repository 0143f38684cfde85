"""Which figures a command gives for a design: the saved route if there is one, and else an estimate."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from slicecrypt import route
from slicecrypt.route import saved
from slicecrypt.rtl import catalogue, selector, shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design
from slicecrypt.support.errors import InputError
from slicecrypt.synth import Figures, libraries, synthesize
from slicecrypt.synth.xilinx import SLICES_PER_BRAM36


class _Model(NamedTuple):
    """A core that is saved both alone and with its engine."""

    core: Core
    alone: Figures
    whole: Figures


def engine_name(core: Core, mode: str | None = None) -> str:
    """In hw/figures.json."""
    return f"{core.name} {'engine' if shell.engine_modes(mode) == shell.BLOCK_MODES else mode}"


@dataclass(frozen=True)
class Lookup:
    family: str = "xc7"
    library: str | Path = libraries.DEFAULT
    seeds: int = 0  #: route a design this many times, unless as many routes of it are saved
    estimate: bool = False  #: pass over saved routes
    path: Path = field(default_factory=lambda: saved.PATH)

    def __post_init__(self) -> None:
        if self.seeds and self.family != "xc7":
            raise InputError("only the family xc7 is routed with the open Xilinx tools")
        if self.seeds and self.estimate:
            raise InputError("ask for a route or for the estimate, not for both")

    def entry(self, design: Design) -> saved.Entry | None:
        return self._by_hash.get(saved.design_hash(design)) if self.family == "xc7" else None

    def design(self, design: Design) -> Figures:
        """It runs a tool only for what is not saved."""
        entry = self.entry(design)
        if self.seeds > len(entry.routed.seeds if entry and entry.routed else ()):
            return route.route(design, self.seeds)
        return self._lead(entry) if entry else synthesize(design, self.family, self.library)

    def core(self, core: Core) -> Figures:
        return self.design(core.design)

    def engine(self, core: Core, mode: str | None = None) -> Figures:
        """The core in the engine that is built for ECB, CBC and CTR, or for `mode` where that is another."""
        known = None if self.seeds else self.known_engine(core, mode)
        return known or self.design(shell.engine_design(core, shell.engine_modes(mode)))

    def known_engine(self, core: Core, mode: str | None = None) -> Figures | None:
        """The same with no tool run: saved, or derived from the saved engine of a similar core."""
        if core.cipher != "aes" or not core.builtin or not (alone := self.entry(core.design)):
            return None
        if whole := self._saved_engine(core, mode):
            return whole
        width = shell.usual_stream_width(core)
        models = [model for model in self._models(mode) if shell.usual_stream_width(model.core) == width]
        models = [model for model in models if model.whole.source == route.SOURCE] or models
        return _derived(core, self._lead(alone), models) if models else None

    def _lead(self, entry: saved.Entry) -> Figures:
        return entry.routed if entry.routed and not self.estimate else entry.estimate

    def _saved_engine(self, core: Core, mode: str | None) -> Figures | None:
        listed = engine_name(core, mode) in self._entries
        entry = self.entry(shell.engine_design(core, shell.engine_modes(mode))) if listed else None
        return self._lead(entry) if entry else None

    def _models(self, mode: str | None) -> list[_Model]:
        if (build := shell.engine_modes(mode)) not in self._models_by_build:
            models = []
            for core in catalogue.load().values():
                if (whole := self._saved_engine(core, mode)) and (entry := self.entry(core.design)):
                    # What the engine adds is the difference of two routes, or of two estimates.
                    alone = self._lead(entry) if whole.source == route.SOURCE else entry.estimate
                    models += [_Model(core, alone, whole)] * (alone.source == whole.source)
            self._models_by_build[build] = models
        return self._models_by_build[build]

    @cached_property
    def _entries(self) -> dict[str, saved.Entry]:
        return saved.read(self.path)

    @cached_property
    def _by_hash(self) -> dict[str, saved.Entry]:
        return {entry.design_hash: entry for entry in self._entries.values()}

    @cached_property
    def _models_by_build(self) -> dict[tuple[str, ...], list[_Model]]:
        return {}


def _derived(core: Core, alone: Figures, models: list[_Model]) -> Figures:
    """docs/estimates.md has the method."""

    def distance(model: _Model) -> tuple[bool, float]:
        cycles = selector.block_cycles(model.core) / selector.block_cycles(core)
        shape = abs(math.log(cycles)) + abs(math.log(model.core.in_flight / core.in_flight))
        return (model.core.width == 128) != (core.width == 128), shape

    def mhz(figures: Figures) -> float:
        return figures.fmax_mhz or 0

    like = min(models, key=distance)
    # Round a slower core than this one, an engine's clock may be that core's and not its own.
    clocks = [mhz(model.whole) for model in models if mhz(model.alone) >= mhz(alone)]
    slices = alone.slices + like.whole.slices - like.alone.slices
    bram36 = alone.bram36 + like.whole.bram36 - like.alone.bram36
    return Figures(
        like.whole.top,
        alone.family,
        luts=alone.luts + like.whole.luts - like.alone.luts,
        ffs=alone.ffs + like.whole.ffs - like.alone.ffs,
        bram36=bram36,
        slices=slices,
        fmax_mhz=min(mhz(alone), min(clocks, default=max(mhz(model.whole) for model in models))),
        source="estimate",
        tools=alone.tools,
        slices_with_bram=slices + round(SLICES_PER_BRAM36 * bram36),
        derived_from=like.core.name,
    )
