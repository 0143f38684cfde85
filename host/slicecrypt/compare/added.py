"""Rows from outside the catalogue's figures: saved runs of `bench`, and a vendor's reports."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

import msgspec

from slicecrypt.bench import reported
from slicecrypt.bench.reported import Reported, VendorRun
from slicecrypt.compare import hls
from slicecrypt.compare.measure import Method, bare_row, with_cycles
from slicecrypt.compare.results import Area, Pace, Positive, Row
from slicecrypt.fpga import manifest, outcome
from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import Paths
from slicecrypt.support.textfile import MIB, printable, read_text


@dataclass(frozen=True)
class _SavedArea(Area):
    source: Literal["routed", "estimate", "vivado", "ise"]
    family: Literal["xc7", "xc6s", "xc3s"] = "xc7"


@dataclass(frozen=True)
class _SavedResult(Pace):
    """Version 0.1 has the core and its areas only once, for all results."""

    core: str | None = None
    area: dict[str, object] | None = None
    area_with_engine: dict[str, object] | None = None
    area_on_board: dict[str, object] | None = None


@dataclass(frozen=True)
class _SavedBench:
    format_version: Literal[1]
    core: str
    board: str
    simulated: bool
    clock_mhz: Positive
    area: dict[str, object]
    area_with_engine: dict[str, object]
    results: list[_SavedResult]


def from_bench(path: Path, method: Method, core_files: Paths = ()) -> list[Row]:
    """One row for each core in what `bench --json` printed."""
    try:
        saved = msgspec.json.decode(read_text(path, 16 * MIB, "saved benchmark"), type=_SavedBench)
        names = dict.fromkeys(result.core or saved.core for result in saved.results)
        rows = [_bench_row(saved, name, method, catalogue.load(core_files).get(name)) for name in names]
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path} is not what `slicecrypt bench --json` prints: {error}") from error
    if not rows or not all(row.area or row.with_engine for row in rows):
        raise InputError(
            f"{path} has no results with an area: run `bench` again, with the core's --core-file"
        )
    return rows


def _bench_row(saved: _SavedBench, name: str, method: Method, core: Core | None) -> Row:
    results = [result for result in saved.results if (result.core or saved.core) == name]
    wanted = [result for result in results if result.mode in shell.engine_modes(method.mode)] or results
    first = wanted[0]
    family = "xc7"

    def area(fields: dict[str, object] | None) -> Area | None:
        nonlocal family
        if not (fields and fields.get("slices")):
            return None
        family = msgspec.convert(fields, _SavedArea).family
        return msgspec.convert(fields, Area)

    alone = area(first.area or saved.area)
    whole = area(first.area_with_engine or saved.area_with_engine)
    origin = "bench, virtual board"
    if not saved.simulated:
        on_board = area(first.area_on_board)
        origin = f"bench on {printable(saved.board)}"
        if counted := on_board or whole:  # the rate is the one that the board counted, at its own clock
            origin += f"; slices: {counted.source}"
            source = "estimate" if counted.source == "estimate" else "board"
            whole = replace(counted, fmax_mhz=saved.clock_mhz, source=source)
    paces = dict.fromkeys(Pace(*(getattr(r, field) for field in Pace.__dataclass_fields__)) for r in wanted)
    known = bare_row(core) if core else Row(printable(name), "", "", "aes", 128, (), None, ())
    return replace(
        known,
        key_bits=tuple(sorted({pace.key_bits for pace in paces})),
        area=alone,
        with_engine=whole,
        paces=tuple(paces),
        family=family,
        origin=origin,
    )


def from_vendor(run: VendorRun, method: Method, core_files: Paths = ()) -> list[Row]:
    """A project of `slicecrypt build`, a folder of them, an HLS project, or the user's own run."""
    if hls.is_project(run.folder):
        return [hls.row(run.folder)]
    cores = catalogue.load(core_files)
    found = list(_builds(run, cores)) if run.design is None else []
    return [_vendor_row(core, it, method) for core, it in found or [reported.loose(run, cores)]]


def _builds(run: VendorRun, cores: dict[str, Core]) -> Iterator[tuple[Core, Reported]]:
    for build in manifest.under([run.folder]):
        found = {
            n: it
            for n, it in reported.of_build(build, cores, on_board=True).items()
            if it.core or it.on_board
        }
        if not found:
            raise InputError(
                f"{build.folder} has no report of a core whose sources are those here: build it again"
            )
        for name, it in found.items():
            if it.on_board:  # its clock is the board's, and so counts only if that was met
                outcome.board_timing(build)
                it = replace(
                    it, with_engine=it.on_board, origin=f"{it.origin}; the engine at the board's clock"
                )
            yield cores[name], it


def _vendor_row(core: Core, found: Reported, method: Method) -> Row:
    figures = found.core or found.with_engine
    assert figures
    return replace(
        with_cycles(bare_row(core), core, replace(method, energy=False)),
        area=Area.of(found.core) if found.core else None,
        with_engine=Area.of(found.with_engine) if found.with_engine else None,
        family=figures.family,
        origin=printable(found.origin),
    )
