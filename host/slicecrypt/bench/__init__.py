"""Throughput per slice: cycles counted on the chip, set beside the design's area and clock."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from slicecrypt.bench.area import Areas, areas
from slicecrypt.bench.cycles import DIRECTIONS, Cycles, cases, measure, several, simulated_cycles
from slicecrypt.bench.line import check_clock, link_speed
from slicecrypt.bench.packets import Shape, cycles_per_packet
from slicecrypt.bench.reported import VendorRun
from slicecrypt.bench.results import Benchmark, Result
from slicecrypt.device.board import Board
from slicecrypt.device.modes import Settings
from slicecrypt.route.published import Lookup
from slicecrypt.rtl import catalogue
from slicecrypt.support.errors import InputError, UnsupportedError
from slicecrypt.support.paths import Paths, as_paths

__all__ = ["DIRECTIONS", "Benchmark", "Cycles", "Result", "VendorRun", "bench", "simulated_cycles"]

#: For one core, each case with the packets to time in it. None stands for one long message.
_Plan = dict[Settings, list[Shape | None]]


def bench(
    board: Board,
    *,
    modes: Iterable[str | int] | int = (),
    directions: Iterable[str] = (),
    key_bits: Iterable[int] | int = (),
    core_files: Paths = (),
    reports: VendorRun | Path | str | None = None,
    packet_bytes: Iterable[int] | int | None = None,
    aad_bytes: int = 0,
    seeds: int = 0,
    estimate: bool = False,
    cores: Iterable[str] = (),
) -> Benchmark:
    """Measure the cases that are named, or else the usual ones, on each core. Wrong output is a CheckError.

    With `seeds`, a design is routed that many times with the open tools, unless as many routes are saved.
    """
    sizes = () if packet_bytes is None else several(packet_bytes)
    if aad_bytes and not sizes:
        raise InputError("AAD is part of a packet: give --packet-bytes too")
    shapes: list[Shape | None] = [Shape(size, aad_bytes) for size in sizes] or [None]
    chosen = [board.core(name) for name in several(cores)] or board.cores
    plans = _plans(chosen, several(modes), several(directions), several(key_bits), shapes)
    core_files = as_paths(core_files) or board.core_files
    run = None if reports is None else VendorRun.given(reports)
    found = _areas(plans, core_files, run, Lookup(seeds=seeds, estimate=estimate))
    first = next(iter(plans))
    with board.lock:
        results = [
            it for core, plan in plans.items() for it in _results(core, plan, found[core.identity.core])
        ]
        clock = None if first.identity.simulated else check_clock(first)
        link = link_speed(first)
    known = catalogue.load(core_files)
    styles = {name: known[name].style if name in known else "" for name in found}
    return Benchmark(first.identity, found, tuple(results), link, clock, styles)


def _plans(
    cores: Sequence[Board],
    modes: Sequence[str | int],
    directions: Sequence[str],
    key_bits: Sequence[int],
    shapes: Sequence[Shape | None],
) -> dict[Board, _Plan]:
    """A core that can serve none of the cases is passed over, unless all are."""
    plans: dict[Board, _Plan] = {}
    refusals = []
    for core in cores:
        try:
            for shape in shapes:
                for settings in cases(core.identity, modes, directions, key_bits, shape):
                    plans.setdefault(core, {}).setdefault(settings, []).append(shape)
        except UnsupportedError as refusal:
            refusals.append(refusal)
    if not plans:
        raise refusals[0]
    return plans


def _areas(
    plans: dict[Board, _Plan], core_files: Paths, run: VendorRun | None, lookup: Lookup
) -> dict[str, Areas]:
    """A user's own run is of one core, and the others then have their usual figures."""
    found, refusals = {}, []
    for core, plan in plans.items():
        modes, held = [settings.mode for settings in plan], [each.identity.core for each in core.cores]
        try:
            found[core.identity.core] = areas(core.identity, core_files, run, lookup, modes, held)
        except InputError as refusal:
            refusals.append(refusal)
            if run is None or len(refusals) == len(plans):
                raise refusals[0] from None
            found[core.identity.core] = areas(core.identity, core_files, None, lookup, modes, held)
    return found


def _results(core: Board, plan: _Plan, found: Areas) -> Iterator[Result]:
    for settings, shapes in plan.items():
        cycles = measure(core, settings)
        for shape in shapes:
            packets = (shape, cycles_per_packet(core, settings, shape)) if shape else None
            yield Result.of(cycles, core.identity, found, packets)
