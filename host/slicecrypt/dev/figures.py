"""The designs whose figures are published, and bringing each one's saved figures up to date."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Protocol

from filelock import FileLock

from slicecrypt import route
from slicecrypt.compare.paces import Paces
from slicecrypt.device.registers import PACKET_MODES
from slicecrypt.route import saved
from slicecrypt.route.published import engine_name
from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design
from slicecrypt.support import tools
from slicecrypt.support.errors import ToolError
from slicecrypt.support.paths import cache_dir
from slicecrypt.synth import synthesize

PAPERS_TWO = ("ttable32", "tower128")
#: Engines that are built for one mode alone, and routed.
ONE_MODE = (
    ("ring128_enc", "ctr"),
    ("ttable128_enc", "ctr"),
    ("ring128_enc", "gcm"),
    ("duo32_fast", "gcm"),
    ("ring128_long", "xts"),
    ("stream128_fast", "gcm"),
)
#: These are only estimated, so that an estimate for any other core can be derived in each mode.
MODELS = tuple(pair for pair in product(("duo32_fast", "ring128_enc"), PACKET_MODES) if pair not in ONE_MODE)
PERIPHERALS = ("duo32", "tap8")
ROUTER = {"slicecrypt-route": route.revision()}  #: among the tools of a route that is up to date
SEEDS = 3  #: for the recommended cores, alone and with their engine. Everything else gets one route
_LARGE_LUTS = 5000  #: a design of more is routed once, and last


class Target(Protocol):
    @property
    def name(self) -> str: ...

    def state(self, routing: bool) -> str | None:
        """What it lacks, or None if it is up to date."""

    def refresh(self, routing: bool) -> str:
        """Measure what it lacks and save it. It gives a summary."""


@dataclass(frozen=True)
class AreaTarget:
    name: str
    design: Callable[[], Design]
    seeds: int
    path: Path

    def state(self, routing: bool) -> str | None:
        entry = saved.read(self.path).get(self.name)
        if entry is None or entry.design_hash != saved.design_hash(self.design()):
            return "not saved" if entry is None else "its sources have changed"
        if not (routing and self.seeds) or entry.not_routed:
            return None
        if entry.routed is None or len(entry.routed.seeds) < self.seeds:
            return f"needs {self.seeds} route{'s' * (self.seeds > 1)}"
        return None if ROUTER.items() <= entry.routed.tools.items() else "the router has changed"

    def refresh(self, routing: bool) -> str:
        if (found := tools.version("yosys")) != tools.YOSYS_VERSION:
            raise ToolError(
                f"the published figures are from Yosys {tools.YOSYS_VERSION}, and this is {found}"
            )
        design = self.design()
        entry = saved.Entry(saved.design_hash(design), synthesize(design))
        if self.state(routing=False):
            self._save(entry)  # a route may take long, or fail
        if routing and self.seeds:
            try:
                entry = replace(entry, routed=route.route(design, self.seeds))
            except route.TooLarge as error:
                entry = replace(entry, not_routed=str(error))
            self._save(entry)
        lead = entry.routed or entry.estimate
        return f"{lead.slices} slices, {lead.fmax_mhz} MHz ({lead.source})"

    def _save(self, entry: saved.Entry) -> None:
        with FileLock(cache_dir() / "saved-figures.lock"):  # several runs may share the work
            saved.write(saved.read(self.path) | {self.name: entry}, self.path)


@dataclass(frozen=True)
class CyclesTarget:
    core: Core
    through_engine: bool
    path: Path

    @property
    def name(self) -> str:
        return f"{self.core.name} {'engine cycles' if self.through_engine else 'cycles'}"

    def state(self, routing: bool) -> str | None:
        return None if Paces(self.path).saved(self.core, self.through_engine) else "not counted"

    def refresh(self, routing: bool) -> str:
        return f"{len(Paces(self.path).measure_and_save(self.core, self.through_engine))} cases"


def one_mode_design(name: str, mode: str) -> Design:
    return shell.engine_design(catalogue.find(name), (mode,))


def targets(figures: Path, cycles: Path, seeds: int = SEEDS) -> Iterator[Target]:
    """Those that the README needs come first, and then the rest from small to large."""
    cores = catalogue.load()
    known = saved.read(figures)

    def luts(core: Core) -> int:
        return known[core.name].estimate.luts if core.name in known else 0

    def routes(core: Core) -> int:
        return seeds if core.recommended and luts(core) < _LARGE_LUTS else 1

    def alone(core: Core) -> Iterator[Target]:
        yield AreaTarget(core.name, lambda: core.design, routes(core), figures)
        yield CyclesTarget(core, False, cycles)

    by_size = sorted(cores.values(), key=luts)
    leading = [core for core in by_size if core.recommended or core.name in PAPERS_TWO]
    for core in leading:
        yield from alone(core)
        yield CyclesTarget(core, True, cycles)
        yield AreaTarget(engine_name(core), partial(shell.engine_design, core), routes(core), figures)
    for name, mode in (*ONE_MODE, *MODELS):
        design = partial(one_mode_design, name, mode)
        yield AreaTarget(f"{name} {mode}", design, int((name, mode) in ONE_MODE), figures)
    for name in PERIPHERALS:
        yield AreaTarget(f"{name} peripheral", partial(shell.peripheral_design, cores[name]), 1, figures)
    for core in by_size:
        if core not in leading:
            yield from alone(core)
            yield from [CyclesTarget(core, True, cycles)] * (core.cipher == "aes")
