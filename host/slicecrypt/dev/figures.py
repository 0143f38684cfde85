"""Brings hw/figures.json up to date. It measures only what has changed, and saves after each design."""

import argparse
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from slicecrypt import route
from slicecrypt.route import saved
from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design
from slicecrypt.support import tools
from slicecrypt.support.errors import ToolError
from slicecrypt.support.paths import cache_dir
from slicecrypt.support.program import exit_status
from slicecrypt.synth import synthesize


def require_pinned_yosys() -> None:
    if (found := tools.version("yosys")) != tools.YOSYS_VERSION:
        raise ToolError(f"the committed figures are from Yosys {tools.YOSYS_VERSION}, and this is {found}")


def refresh(cores: Iterable[Core], seeds: int, shells: bool, path: Path = saved.PATH) -> None:
    """Each core gets its estimate and at least `seeds` routes, and with `shells` its estimates in them."""
    require_pinned_yosys()
    for core in cores:
        refresh_design(core.name, core.design, seeds, path)
        for name, around in shell.WRAPPERS.items() if shells and core.cipher == "aes" else ():
            refresh_design(f"{core.name} {name}", around(core), 0, path)


def refresh_design(name: str, design: Design, seeds: int, path: Path) -> None:
    old = saved.read(path).get(name)
    entry = old
    if entry is None or entry.design_hash != saved.design_hash(design):
        entry = saved.Entry(saved.design_hash(design), synthesize(design))
    if entry.routed and entry.routed.tools.get("slicecrypt-route") != route.revision():
        entry = replace(entry, routed=None)
    if seeds > len(entry.routed.seeds if entry.routed else ()) and not entry.not_routed:
        try:
            entry = replace(entry, estimate=synthesize(design), routed=route.route(design, seeds))
        except route.TooLarge as error:
            entry = replace(entry, not_routed=str(error))
    if entry != old:
        with FileLock(cache_dir() / "saved-figures.lock"):  # several runs may share the work
            saved.write(saved.read(path) | {name: entry}, path)
        lead = entry.routed or entry.estimate
        print(f"{name}: {lead.slices} slices, {lead.fmax_mhz} MHz ({lead.source})", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m slicecrypt.dev.figures", description=__doc__)
    add = parser.add_argument
    add("cores", nargs="*", metavar="CORE", help="default: the whole catalogue")
    add("--seeds", type=int, default=1, metavar="N", help="routes of each core; 0 needs no router")
    add("--shells", action="store_true", help="also estimate each in its engine and its peripheral")
    add("--file", type=Path, default=saved.PATH, help="default: hw/figures.json")
    args = parser.parse_args(argv)

    def work() -> None:
        cores = [catalogue.find(name) for name in args.cores] or [*catalogue.load().values()]
        refresh(cores, args.seeds, args.shells, args.file)

    return exit_status(work)


if __name__ == "__main__":
    sys.exit(main())
