"""`make compare`: saves what is out of date in hw/, then writes docs/results.* and the README's table.

Each design is saved as soon as it is measured, so a run that was stopped carries on where it was.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from slicecrypt.compare import Method, peers, ranked, report
from slicecrypt.compare.measure import bare_row, with_areas
from slicecrypt.compare.results import Area, Results, Row
from slicecrypt.dev import figures, gen, which_core
from slicecrypt.present.text import markdown, marked, shown
from slicecrypt.rtl import catalogue, shell
from slicecrypt.support import atomic
from slicecrypt.support.errors import CheckError, InputError, SlicecryptError, unknown_name
from slicecrypt.support.paths import ROOT
from slicecrypt.support.program import exit_status
from slicecrypt.support.version import __version__

_SECTION = "which-core"
_PREFACE = (
    "`make compare` writes this page, with [results.json](results.json) and [results.csv](results.csv).\n"
    "[Routing](routing.md) and [Estimates](estimates.md) have the methods, and how far to trust them.\n"
    "Wang's and Yu and Aagaard's cores are listed alone; those two files have them with the engine too.\n"
)
_STUDIES = ("wang", "yu_aagaard")  #: the families of cores that are there to be set beside their papers


def _method(root: Path) -> Method:
    return Method(saved_figures=root / "hw" / "figures.json", saved_cycles=root / "hw" / "cycles.json")


def saved_results(method: Method) -> Results:
    """Every core whose sources are those that were saved. No tool is run."""
    rows, absent = [], {}
    used = {("slicecrypt", __version__)}
    for core in catalogue.load().values():
        at_ports, through_engine = (method.paces.saved(core, engine) for engine in (False, True))
        if not (at_ports and method.lookup.entry(core.design)):
            absent[core.name] = "no figures of these sources are saved"
            continue
        row, tools = with_areas(core, method, bool(through_engine and method.lookup.known_engine(core)))
        in_block_modes = [pace for pace in through_engine if pace.mode in shell.BLOCK_MODES]
        rows.append(replace(row, paces=(*at_ports, *in_block_modes)))
        used |= tools.items()
    versions = {name: " and ".join(sorted(v for n, v in used if n == name)) for name, _ in sorted(used)}
    return Results("xc7", versions, ranked(rows, method), ranked(peers.load(True), method), not_judged=absent)


def _other_builds(method: Method) -> Iterator[list[str]]:
    for name, mode in figures.ONE_MODE:
        core = catalogue.find(name)
        entry, paces = (
            method.lookup.entry(figures.one_mode_design(name, mode)),
            method.paces.saved(core, True),
        )
        if entry and paces:
            area = Area.of(entry.routed or entry.estimate)
            row = replace(bare_row(core), with_engine=area, paces=tuple(paces))
            rates = [row.mbps(mode, None, True), row.mbps_per_area(mode, None, True)]
            rates.append(row.mbps_per_area(mode, None, True, with_ram=True) if area.bram36 else None)
            cells = [marked(rate, area.source) for rate in rates]
            yield [name, f"engine, {mode.upper()} only", *_size(area), shown(row.cycles(mode)), *cells]
    for name in figures.PERIPHERALS:
        if entry := method.lookup.entry(shell.peripheral_design(catalogue.find(name))):
            yield [name, "smallest peripheral", *_size(Area.of(entry.routed or entry.estimate)), *"----"]


def _size(area: Area) -> list[str]:
    return [shown(area.bram36), marked(area.slices, area.source), marked(area.fmax_mhz, area.source)]


def _cost_of_ram(results: Results) -> str:
    """How the full-width T-table core stands to the core that it is built from."""
    rows: dict[str, Row] = {row.name: row for row in results.cores}
    if not {"ttable128_enc", "ring128_enc"} <= rows.keys():
        return ""
    tables, luts = (rows[name].mbps_per_area(with_ram=True) or 0 for name in ("ttable128_enc", "ring128_enc"))
    verdict = "loses to" if tables < luts else "still beats"
    use = "it is for designs with block RAM to spare"
    return f"With its RAM counted, `ttable128_enc` {verdict} `ring128_enc`: {use}.\n\n"


def _with_studies_alone(results: Results) -> Results:
    studies = {core.name for core in catalogue.load().values() if core.family in _STUDIES}
    rows = (replace(row, with_engine=None) if row.name in studies else row for row in results.cores)
    return replace(results, cores=tuple(rows))


def write_pages(root: Path) -> None:
    method = _method(root)
    results = saved_results(method)
    if not results.cores:
        raise InputError("no figures of these sources are saved, so nothing was written")
    header = (
        "core",
        "build",
        "RAMB36",
        "slices",
        "MHz",
        "cycles a block",
        "Mbps",
        "Mbps/slice",
        "RAM counted",
    )
    builds = list(_other_builds(method))
    more = _cost_of_ram(results) + (f"## Engines\n\n{markdown(header, builds)}" if builds else "")
    page = report.page(_with_studies_alone(results), _PREFACE, more)
    contents = report.files(results, root / "docs", page)
    try:
        readme = gen.with_section(root / "README.md", _SECTION, which_core.section(results))
    except (ValueError, OSError) as error:
        raise InputError(str(error)) from error
    atomic.write_all(contents | {root / "README.md": readme.encode()})


def chosen_targets(root: Path, patterns: Sequence[str], seeds: int) -> list[figures.Target]:
    """In the order of the patterns."""
    method = _method(root)
    known = {
        target.name: target for target in figures.targets(method.saved_figures, method.saved_cycles, seeds)
    }
    names = []
    for pattern in patterns or ["*"]:
        if not (matches := [name for name in known if fnmatchcase(name, pattern)]):
            raise unknown_name("design", pattern, known)
        names += matches
    return [known[name] for name in dict.fromkeys(names)]


def refresh(targets: Sequence[figures.Target], routing: bool) -> list[str]:
    """One design's failure stops no other. It gives the names of those that failed."""
    failed = []
    for target in targets:
        if target.state(routing):
            try:
                print(f"{target.name}: {target.refresh(routing)}", file=sys.stderr)
            except SlicecryptError as error:
                print(f"{target.name}: FAILED: {error}", file=sys.stderr)
                failed.append(target.name)
    return failed


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m slicecrypt.dev.publish", description=__doc__)
    add = parser.add_argument
    add("designs", nargs="*", metavar="NAME", help="only these, as in tap8, 'tap8 engine' or '* cycles'")
    add("--no-route", action="store_true", help="save estimates and cycles, which need no router")
    add("--seeds", type=int, default=figures.SEEDS, metavar="N", help="routes of each recommended core alone")
    add("--root", type=Path, default=ROOT, help="the folder with hw, docs and README.md")
    only = parser.add_mutually_exclusive_group().add_argument
    only("--list", action="store_true", help="say what is out of date, and change nothing")
    only("--pages-only", action="store_true", help="write the pages from what is saved, and run no tool")
    only("--no-pages", action="store_true", help="only save")
    args = parser.parse_args(argv)

    def work() -> None:
        targets = [] if args.pages_only else chosen_targets(args.root, args.designs, args.seeds)
        if args.list:
            states = {target.name: target.state(not args.no_route) for target in targets}
            print("".join(f"{name}: {state}\n" for name, state in states.items() if state), end="")
            return
        failed = refresh(targets, not args.no_route)
        if not args.no_pages:
            write_pages(args.root)
        if failed:
            raise CheckError(f"these were not measured: {', '.join(failed)}")

    return exit_status(work)


if __name__ == "__main__":
    sys.exit(main())
