"""Measures a set of cores in one flow, and answers "which core do I take?"."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from tqdm import tqdm

from slicecrypt.bench.reported import VendorRun
from slicecrypt.compare import added, peers, ranking, report
from slicecrypt.compare.measure import Method, bare_row, with_areas, with_cycles
from slicecrypt.compare.needs import Needs
from slicecrypt.compare.results import Results, Row, job_title
from slicecrypt.rtl import shell
from slicecrypt.rtl.catalogue import Core, find
from slicecrypt.support import atomic
from slicecrypt.support.errors import InputError, SlicecryptError, ToolError, UnsupportedError
from slicecrypt.support.paths import Paths, as_path, as_paths
from slicecrypt.support.version import __version__
from slicecrypt.synth import ecp5, libraries, synthesize

__all__ = [
    "Failures",
    "Method",
    "Needs",
    "Results",
    "VendorRun",
    "compare",
    "make_folder",
    "with_routed_clocks",
    "write",
]

Failures = dict[str, SlicecryptError]  #: by core
_T = TypeVar("_T")


def compare(
    cores: Iterable[Core | str] | Core,
    method: Method | None = None,
    needs: Needs | None = None,
    jobs: int | None = None,
    *,
    add: Paths = (),
    reports: Iterable[VendorRun | Path | str] | VendorRun | Path = (),
    core_files: Paths = (),
) -> tuple[Results, Failures]:
    """The cores that meet `needs`, most throughput per area first. One core's failure stops no other.

    `add` are files of `bench --json`, and `reports` a vendor's runs. Each gives rows of its own.
    """
    listed = [find(core, core_files) for core in ([cores] if isinstance(cores, Core | str) else cores)]
    method, needs = method or Method(), needs or Needs()
    _check_request(method, needs)
    runs = [reports] if isinstance(reports, VendorRun | Path | str) else reports
    extra = [row for path in as_paths(add) for row in added.from_bench(path, method, core_files)]
    extra += [row for run in runs for row in added.from_vendor(VendorRun.given(run), method, core_files)]
    engine = not method.bare and (method.family == "xc7" or needs.has_limits)
    versions = {"slicecrypt": __version__}

    def measure(core: Core) -> Row | None:
        method.paces.at_ports(core)  # a wrong core is told so before any other tool objects to it
        row, tools = with_areas(core, method, engine)
        versions.update(tools)
        return with_cycles(row, core, method) if needs.fits(row.part(engine)) else None

    able = [core for core in listed if needs.able(bare_row(core), core.decrypt, method)]
    rows, failures = _for_each(able, measure, "measuring", jobs)
    not_judged = {name: str(error) for name, error in failures.items() if isinstance(error, ToolError)}
    kept = []
    for row in (*filter(None, rows.values()), *extra):
        if reason := _cannot_judge(row, method, needs):
            not_judged[f"{row.name} ({row.origin})" if row.origin else row.name] = reason
        elif needs.able(row, row.does("decrypt"), method) and needs.met_by(row, method):
            kept.append(row)
    with_peers = (
        method.peers and method.family == "xc7" and shell.engine_modes(method.mode) == shell.BLOCK_MODES
    )
    others = [
        row
        for row in (peers.load(routed=not method.estimate) if with_peers else ())
        if needs.able(row, row.does("decrypt"), method)
        and row.cycles(method.job, needs.key_bits)
        and needs.met_by(row, method)
    ]
    library = libraries.load(method.library).name if method.family == "asic" else None
    ours, theirs = (ranked(group, method, needs.key_bits) for group in (kept, others))
    results = Results(
        method.family,
        dict(sorted(versions.items())),
        ours,
        theirs,
        needs.key_bits,
        library,
        {},
        method.job,
        not_judged,
    )
    return results, failures


def _check_request(method: Method, needs: Needs) -> None:
    library = libraries.load(method.library) if method.family == "asic" else None
    if needs.max_slices is not None and library:
        raise InputError("--max-slices needs a family with slices, not asic")
    if needs.min_mbps is not None and not (
        library.timed if library else method.lookup.family in ("xc7", "ecp5")
    ):
        raise InputError("--min-mbps needs a clock figure: use xc7, ecp5, or asic with --liberty")
    if method.bare and method.mode not in (None, "ecb", "ctr") and method.job != "cbc_decrypt":
        raise InputError(
            f"a core alone has no rate in {method.mode.upper()}, which needs the engine: leave out --bare"
        )


def _cannot_judge(row: Row, method: Method, needs: Needs) -> str | None:
    area = row.part(not method.bare)
    if not row.cycles(method.job, needs.key_bits):
        bits = needs.key_bits or row.key_bits[0]
        return f"it has no count of cycles for {job_title(method.job)} with a {bits}-bit key"
    if not needs.has_limits:
        return None
    if area is None:
        return f"it has no figures {'of the core alone' if method.bare else 'with an engine: try --bare'}"
    if needs.max_slices is not None and row.family not in (None, method.family):
        return f"its slices are of {row.family}, and the limit is of {method.family}"
    return "it has no clock figure" if needs.min_mbps is not None and not area.fmax_mhz else None


def ranked(rows: Iterable[Row], method: Method, key_bits: int | None = None) -> tuple[Row, ...]:
    """Family by family. An estimate never wins against a route, nor a core alone against a whole design."""

    def order(row: Row) -> tuple[object, ...]:
        whole = row.with_engine is not None and not method.bare
        area = row.part(whole) or row.with_engine
        assert area
        merit = (row.bits_per_cycle(method.job, key_bits) or 0) * (area.fmax_mhz or 1) / max(area.size, 1)
        family = row.family or method.family
        return family != method.family, family, not whole, area.source == "estimate", -merit, row.name

    return tuple(sorted(rows, key=order))


def write(results: Results, folder: Path | str) -> None:
    """results.json, .csv, .md and .png, in a folder that is made if need be."""
    atomic.write_all(report.files(results, make_folder(folder), report.page(results)))


def make_folder(folder: Path | str) -> Path:
    try:
        as_path(folder).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"can't make the folder {folder}: {error.strerror}") from error
    return as_path(folder)


def with_routed_clocks(
    results: Results, cores: Iterable[Core], count: int, jobs: int | None = None
) -> Results:
    """The results, with `count` of the smaller cores also routed on ECP5 to check the estimate's ranking."""
    if results.family != "xc7":
        raise UnsupportedError("the rank check is of the xc7 estimate")
    versions = {**results.tools, "nextpnr": ecp5.router_version()}
    chosen = {row.name for row in ranking.choose(results.cores, count)}
    clocks, failures = _for_each(
        [core for core in cores if core.name in chosen],
        lambda core: synthesize(core.design, "ecp5").fmax_mhz,
        "routing",
        jobs,
    )
    rows = tuple(replace(row, routed_mhz=clocks.get(row.name)) for row in results.cores)
    return replace(results, cores=rows, tools=versions, not_routed={n: str(e) for n, e in failures.items()})


def _for_each(
    cores: Sequence[Core], work: Callable[[Core], _T], doing: str, jobs: int | None
) -> tuple[dict[str, _T], Failures]:
    """Threads are enough, as the work is in other programs. The bar shows only on a terminal."""
    done: dict[str, _T] = {}
    failures: Failures = {}
    pool = ThreadPoolExecutor(jobs or os.cpu_count())
    try:
        names = {pool.submit(work, core): core.name for core in cores}
        with tqdm(as_completed(names), doing, len(names), unit="core", disable=None, leave=False) as bar:
            for future in bar:
                bar.set_postfix_str(names[future])
                try:
                    done[names[future]] = future.result()
                except SlicecryptError as error:
                    failures[names[future]] = error
    finally:
        pool.shutdown(cancel_futures=True)
    return done, dict(sorted(failures.items()))
