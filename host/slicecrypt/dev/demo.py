"""`make demo`: one virtual board with a core of each style passes NIST's vectors, and is benchmarked."""

import sys
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

from slicecrypt import vectors
from slicecrypt.bench import bench
from slicecrypt.cli.bench import print_results
from slicecrypt.cli.output import print_table
from slicecrypt.compare import Method, compare, tables
from slicecrypt.device.board import Board, connect
from slicecrypt.support.errors import CheckError
from slicecrypt.support.program import exit_status

CORES = ("ttable32", "tower128")  #: the papers' T-table and composite-field designs
BEST = ("duo32_fast", "ttable128_enc", "tower128_fast", "ring128_enc")  #: ours, in each style
_SUITES = {"NIST CBC": "CBC/CBC*128.rsp", "RFC 3686 CTR": "CTR/aes-128-ctr.txt"}


def _pass_vectors(board: Board) -> None:
    folder = Path(str(files("cryptography_vectors"))) / "ciphers" / "AES"
    for suite, pattern in _SUITES.items():
        outcome = vectors.run(board, vectors.read_all(sorted(folder.glob(pattern))))
        print(f"{board.identity.core}, {suite}: {outcome}", flush=True)
        if outcome.failures or not outcome.passed:
            raise CheckError(str(outcome.failures[0]) if outcome.failures else "no vector was checked")


def _demo(names: Sequence[str]) -> None:
    port = f"sim://{','.join(names)}"
    print(f"The board is {port}: the RTL under Verilator, which the first run compiles.\n", flush=True)
    with connect(port) as board:
        for core in board.cores:
            _pass_vectors(core)
        print("\nCounted on that board:")
        print_results(bench(board, modes=("cbc", "ctr"), directions="encrypt", key_bits=128))
    results, failures = compare(BEST, Method(peers=False))
    for failure in failures.values():
        raise failure
    print("\nOur own cores with their engine, in CTR, from `slicecrypt compare`:")
    print_table(*tables.of_cores(results)[0][1:])
    print(
        "\nSlices and MHz are of saved routes on an XC7A35T -1, timed by our model and not by Vivado. "
        "* marks an estimate."
    )


def main(names: Sequence[str]) -> int:
    return exit_status(lambda: _demo(names or CORES))


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
