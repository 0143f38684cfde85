"""Measures a set of cores in one flow, and answers "which core do I take?"."""

import os
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, replace
from typing import TypeVar

from tqdm import tqdm

from slicecrypt.compare import peers, ranking
from slicecrypt.compare.measure import Method, area_of, measure
from slicecrypt.compare.results import Results, Row
from slicecrypt.route.flow import toolchain
from slicecrypt.rtl.catalogue import Core, find
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, SlicecryptError, UnsupportedError
from slicecrypt.support.version import __version__
from slicecrypt.synth import ecp5, libraries, synthesize

__all__ = ["Failures", "Method", "Needs", "Results", "compare", "with_routed_clocks"]

Failures = dict[str, SlicecryptError]  #: by core
_T = TypeVar("_T")


@dataclass(frozen=True)
class Needs:
    max_slices: int | None = None
    min_mbps: float | None = None
    decrypt: bool = False
    key_bits: int | None = None

    def able(self, cipher: str, decrypts: bool, key_bits: Sequence[int]) -> bool:
        """Anyone with a need wants AES: the other cipher is there for comparison only."""
        return self == Needs() or (
            cipher == "aes" and decrypts >= self.decrypt and self.key_bits in (None, *key_bits)
        )

    def met_by(self, row: Row) -> bool:
        mbps = row.mbps(key_bits=self.key_bits)
        return (
            self.able(row.cipher, row.does("decrypt"), row.key_bits)
            and (self.max_slices is None or row.area.slices <= self.max_slices)
            and mbps is not None
            and mbps >= (self.min_mbps or 0)
        )


def compare(
    cores: Iterable[Core | str] | Core,
    method: Method | None = None,
    needs: Needs | None = None,
    jobs: int | None = None,
) -> tuple[Results, Failures]:
    """The cores that meet `needs`, most throughput per area first. One core's failure stops no other."""
    cores = [find(core) for core in ([cores] if isinstance(cores, Core | str) else cores)]
    method, needs = method or Method(), needs or Needs()
    library = libraries.load(method.library) if method.family == "asic" else None
    if needs.max_slices is not None and library:
        raise InputError("--max-slices needs a family with slices, not asic")
    if needs.min_mbps is not None and not (library.timed if library else method.family in ("xc7", "ecp5")):
        raise InputError("--min-mbps needs a clock figure: use xc7, ecp5, or asic with --liberty")
    versions = {"slicecrypt": __version__}
    versions |= {
        name: tools.version(name) for name in ("yosys", "iverilog", *["verilator"] * (not method.bare))
    }
    if method.family == "ecp5":
        versions["nextpnr"] = ecp5.router_version()
    routes = bool(method.seeds or method.saved_figures)
    if routes and method.family != "xc7":
        raise InputError("only the family xc7 is routed with the open Xilinx tools")
    if method.seeds:
        found = toolchain.find().versions()
        versions |= {"nextpnr-xilinx": found["nextpnr"], "prjxray-db": found["prjxray-db"]}

    def measure_if_small_enough(core: Core) -> Row | None:
        # A route can come to well under the estimate.
        limit = needs.max_slices and needs.max_slices * (2 if routes else 1)
        too_large = limit is not None and area_of(core, method).slices > limit
        return None if too_large else measure(core, method)

    able = [core for core in cores if needs.able(core.cipher, core.decrypt, core.key_bits)]
    rows, failures = _for_each(able, measure_if_small_enough, "measuring", jobs)

    def ranked(rows: Iterable[Row | None]) -> tuple[Row, ...]:
        kept = (row for row in rows if row and needs.met_by(row))
        return tuple(
            sorted(
                kept,
                key=lambda row: (
                    not row.estimate,
                    -(row.mbps_per_area("stream", needs.key_bits) or 0),
                    row.name,
                ),
            )
        )

    others = ranked(peers.load(routes)) if method.family == "xc7" else ()
    name = library.name if library else None
    return Results(method.family, versions, ranked(rows.values()), others, needs.key_bits, name), failures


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
