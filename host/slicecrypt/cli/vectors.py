"""slicecrypt vectors"""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from slicecrypt import vectors
from slicecrypt.cli.port import add_port_arguments, open_board
from slicecrypt.device import keys
from slicecrypt.device.modes import ALL_MODES
from slicecrypt.support.errors import CheckError, InputError
from slicecrypt.support.textfile import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser)
    add = parser.add_argument
    add("--mode", type=str.lower, choices=list(ALL_MODES), help="for files that do not say")
    add("--limit", type=int, metavar="N", help="Monte Carlo records for each file, direction and key size")
    add("--answers", type=Path, metavar="F", help="an ACVP prompt's answers; default: expectedResults.json")
    add("files", metavar="FILE", type=Path, nargs="+", help="NIST .rsp, NIST ACVP JSON, or RFC 3686")


@keys.hiding_secrets()
def run(args: argparse.Namespace) -> int:
    if args.limit is not None and args.limit < 0:
        raise InputError("--limit must be 0 or more")
    records = vectors.read_all(args.files, args.mode, args.answers)
    with open_board(args) as board, tqdm(records, unit=" vectors", disable=None, leave=False) as bar:
        outcome = vectors.run(
            board, bar, limit=args.limit, on_failure=lambda failure: bar.write(str(failure))
        )
    for path, reason in outcome.skipped_files.items():
        print(printable(f"slicecrypt: skipped all of {path}: {reason}"), file=sys.stderr)
    for reason, count in outcome.skipped.items():
        print(f"skipped {count}: {reason}")
    if not (outcome.passed or outcome.failures):
        print("slicecrypt: nothing was checked, as every record was skipped", file=sys.stderr)
    print(outcome)
    return CheckError.exit_status if outcome.failures else 0 if outcome.passed else InputError.exit_status
