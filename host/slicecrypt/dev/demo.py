"""`make demo`: NIST and RFC 3686 vectors through virtual boards, then a table of throughput per slice."""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from slicecrypt import vectors
from slicecrypt.bench.cycles import Cycles, cases, measure
from slicecrypt.cli.output import print_table
from slicecrypt.compare import merit
from slicecrypt.device.board import connect
from slicecrypt.route import saved
from slicecrypt.rtl import catalogue
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support.errors import CheckError
from slicecrypt.support.program import exit_status
from slicecrypt.synth import Figures, synthesize

#: For each style, T-table and composite-field, the paper's design and then our best.
CORES = ("ttable32", "duo32_fast", "tower128", "tower128_fast")


class Shown(NamedTuple):
    name: str
    cycles: list[Cycles]
    figures: Figures


def _figures(core: Core) -> Figures:
    """The saved route if it is of these sources, and else the estimate."""
    entry = saved.find(core.design)
    return (entry.routed or entry.estimate) if entry else synthesize(core.design)


def _run(core: Core) -> Shown:
    name = core.name
    folder = Path(str(files("cryptography_vectors"))) / "ciphers" / "AES"
    suites = {"NIST CBC": "CBC/CBC*128.rsp", "RFC 3686 CTR": "CTR/aes-128-ctr.txt"}
    with connect(f"sim://{name}") as board:
        for suite, pattern in suites.items():
            outcome = vectors.run(
                board, [v for path in sorted(folder.glob(pattern)) for v in vectors.read(path)]
            )
            sys.stdout.write(f"{name}, {suite}: {outcome}\n")
            if outcome.failures or not outcome.passed:
                raise CheckError(str(outcome.failures[0]) if outcome.failures else "no vector was checked")
        cycles = [measure(board, settings) for settings in cases(board.identity, ("cbc", "ctr"), (), (128,))]
    return Shown(name, cycles, _figures(core))


def _print(cores: Sequence[Shown]) -> None:
    print()
    print_table(
        (
            *("core", "mode", "direction", "cycles/block", "LUTs", "flip-flops", "RAMB36"),
            *("slices", "Fmax, MHz", "Mbps", "Mbps/slice", "source"),
        ),
        (
            (
                *(name, c.mode.upper(), c.direction, f"{c.cycles_per_block:.4g}"),
                *(area.luts, area.ffs, f"{area.bram36:g}", area.slices, f"{area.fmax_mhz:.0f}"),
                *(f"{mbps:,.0f}", f"{mbps / area.slices:.2f}", area.source),
            )
            for name, cycles, area in cores
            for c in cycles
            if (mbps := merit.mbps(128, area.fmax_mhz or 0, c.cycles_per_block))
        ),
    )
    print(
        "\nCycles: counted on the simulated chip. LUTs, flip-flops, RAMB36: from Yosys, for the core alone."
    )
    sources = {
        "routed": "a saved route of these sources on an XC7A35T -1, timed by our model and not by Vivado "
        "(docs/routing.md)",
        "estimate": "from the netlist, as no route of these sources is saved (docs/estimates.md)",
    }
    for source in dict.fromkeys(core.figures.source for core in cores):
        print(f"{source}: {sources[source]}.")


def main(names: Sequence[str]) -> int:
    print("The first run builds each virtual board, which takes a minute or two.")

    def work() -> None:
        cores = [catalogue.find(name) for name in names or CORES]
        with ThreadPoolExecutor(2) as pool:
            _print(list(pool.map(_run, cores)))

    return exit_status(work)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
