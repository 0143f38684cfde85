"""`make demo`: NIST and RFC 3686 vectors through virtual boards, then a table of throughput per slice."""

import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

from slicecrypt import vectors
from slicecrypt.bench import Benchmark, bench
from slicecrypt.cli.output import print_table
from slicecrypt.device.board import connect
from slicecrypt.rtl import catalogue
from slicecrypt.support.errors import CheckError
from slicecrypt.support.program import exit_status

CORES = ("ttable32", "tower128")


def _run(name: str) -> Benchmark:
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
        return bench(board, modes=("cbc", "ctr"), key_bits=(128,))


def _print(benchmarks: Sequence[Benchmark]) -> None:
    print()
    print_table(
        (
            *("core", "mode", "direction", "cycles/block", "LUTs", "flip-flops", "RAMB36"),
            *("slices*", "Fmax, MHz*", "Mbps*", "Mbps/slice*"),
        ),
        (
            (
                *(b.identity.core, r.mode.upper(), r.direction, f"{r.cycles_per_block:.4g}"),
                *(area.luts, area.ffs, f"{area.bram36:g}", area.slices, f"{area.fmax_mhz:.0f}"),
                *(f"{r.mbps:,.0f}", f"{r.mbps_per_slice:.2f}"),
            )
            for b in benchmarks
            for r in b.results
            if (area := b.areas.core)
        ),
    )
    print(
        "\nCycles: counted on the simulated chip. LUTs, flip-flops, RAMB36: from Yosys, for the core alone."
    )
    print("* An estimate for Artix-7 -1, not a Vivado result: see docs/estimates.md.")
    for note in dict.fromkeys(note for b in benchmarks for note in b.areas.notes):
        print(f"Note: {note}.")


def main(names: Sequence[str]) -> int:
    print("The first run builds each virtual board and synthesizes each core, which takes a minute or two.")

    def work() -> None:
        cores = [catalogue.find(name).name for name in names or CORES]
        with ThreadPoolExecutor(2) as pool:
            _print(list(pool.map(_run, cores)))

    return exit_status(work)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
