"""`make compare`: measures the whole catalogue, and writes docs/results.* and the README's table."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from slicecrypt.compare import Method, compare, report, which_core, with_routed_clocks
from slicecrypt.dev import gen
from slicecrypt.rtl import catalogue
from slicecrypt.support import tools
from slicecrypt.support.errors import CheckError, InputError, ToolError
from slicecrypt.support.paths import ROOT
from slicecrypt.support.program import exit_status

ROUTED_CORES = 10
_SECTION = "which-core"
_PREFACE = (
    "`make compare` writes this page, with [results.json](results.json) and [results.csv](results.csv).\n"
    "[Estimates](estimates.md) has the method, and how far to trust it.\n"
)


def publish(
    cores: Sequence[catalogue.Core],
    root: Path,
    method: Method,
    routed: int = ROUTED_CORES,
    jobs: int | None = None,
) -> None:
    """Nothing is written unless every core was measured."""
    if (found := tools.version("yosys")) != tools.YOSYS_VERSION:
        raise ToolError(f"the committed figures are from Yosys {tools.YOSYS_VERSION}, and this is {found}")
    readme = root / "README.md"
    try:
        gen.with_section(readme, _SECTION, "")  # before the long run, not after it
    except (ValueError, OSError) as error:
        raise InputError(str(error)) from error
    results, failures = compare(cores, method, jobs=jobs)
    if failures:
        raise CheckError("nothing was written: " + "; ".join(f"{n}: {e}" for n, e in failures.items()))
    if routed:
        results = with_routed_clocks(results, cores, routed, jobs)
    contents = report.files(results, root / "docs", _PREFACE)
    contents[readme] = gen.with_section(readme, _SECTION, which_core.section(results)).encode()
    report.write(contents)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m slicecrypt.dev.publish", description=__doc__)
    add = parser.add_argument
    add("cores", nargs="*", metavar="CORE", help="only these, for a trial")
    add("--root", type=Path, default=ROOT, help="the folder with README.md and docs")
    add("--engine", action="store_true", help="also synthesize each core with the engine")
    add("--bare", action="store_true", help="count cycles at the cores' ports, with no virtual board")
    add("--routed", type=int, default=ROUTED_CORES, metavar="N", help="cores in the ECP5 rank check")
    add("--jobs", type=int, metavar="N")
    args = parser.parse_args(argv)

    def work() -> None:
        cores = [catalogue.find(name) for name in args.cores] or list(catalogue.load().values())
        publish(cores, args.root, Method(bare=args.bare, engine=args.engine), args.routed, args.jobs)

    return exit_status(work)


if __name__ == "__main__":
    sys.exit(main())
