"""`make compare`: measures the whole catalogue, and writes docs/results.* and the README's table."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from slicecrypt.compare import Method, compare, report, which_core, with_routed_clocks
from slicecrypt.dev import figures, gen
from slicecrypt.route import saved
from slicecrypt.rtl import catalogue
from slicecrypt.support import atomic
from slicecrypt.support.errors import CheckError, InputError
from slicecrypt.support.paths import ROOT
from slicecrypt.support.program import exit_status

ROUTED_CORES = 0  #: in the ECP5 rank check, which the Artix-7 routes have made needless
_SECTION = "which-core"
_PREFACE = (
    "`make compare` writes this page, with [results.json](results.json) and [results.csv](results.csv).\n"
    "[Routing](routing.md) and [Estimates](estimates.md) have the methods, and how far to trust them.\n"
)


def publish(
    cores: Sequence[catalogue.Core],
    root: Path,
    method: Method,
    routed: int = ROUTED_CORES,
    jobs: int | None = None,
) -> None:
    """Nothing is written unless every core was measured."""
    figures.require_pinned_yosys()
    readme = root / "README.md"
    try:
        gen.with_section(readme, _SECTION, "")  # before the long run, not after it
    except (ValueError, OSError) as error:
        raise InputError(str(error)) from error
    results, failures = compare(cores, method, jobs=jobs)
    if failures:
        raise CheckError("nothing was written: " + "; ".join(f"{n}: {e}" for n, e in failures.items()))
    if method.saved_figures:
        routes = [entry.routed for entry in saved.read(method.saved_figures).values() if entry.routed]
        used = {
            name: " and ".join(sorted({r.tools[name] for r in routes})) for r in routes for name in r.tools
        }
        results = replace(results, tools=results.tools | used)
    if routed:
        results = with_routed_clocks(results, cores, routed, jobs)
    absent = ", ".join(f"`{name}`" for name in catalogue.load() if name not in {core.name for core in cores})
    left_out = f"\nThese cores were not measured for it: {absent}.\n" * bool(absent)
    contents = report.files(results, root / "docs", _PREFACE + left_out)
    contents[readme] = gen.with_section(readme, _SECTION, which_core.section(results)).encode()
    atomic.write_all(contents)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m slicecrypt.dev.publish", description=__doc__)
    add = parser.add_argument
    add("cores", nargs="*", metavar="CORE", help="only these, for a trial")
    add("--root", type=Path, default=ROOT, help="the folder with README.md and docs")
    add("--engine", action="store_true", help="also synthesize each core with the engine")
    add("--bare", action="store_true", help="count cycles at the cores' ports, with no virtual board")
    add("--routed", type=int, default=ROUTED_CORES, metavar="N", help="cores in the ECP5 rank check")
    add("--as-saved", action="store_true", help="do not bring hw/figures.json up to date first")
    add("--jobs", type=int, metavar="N")
    args = parser.parse_args(argv)

    def work() -> None:
        cores = [catalogue.find(name) for name in args.cores] or list(catalogue.load().values())
        if not args.as_saved:
            figures.refresh(cores, seeds=1, shells=True)
        method = Method(bare=args.bare, engine=args.engine, saved_figures=saved.PATH)
        publish(cores, args.root, method, args.routed, args.jobs)

    return exit_status(work)


if __name__ == "__main__":
    sys.exit(main())
