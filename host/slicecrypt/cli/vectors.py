"""slicecrypt vectors"""

import argparse
import sys
from pathlib import Path

from tqdm import tqdm

from slicecrypt import vectors
from slicecrypt.cli.output import print_json
from slicecrypt.cli.port import add_port_arguments, open_board
from slicecrypt.device.modes import ALL_MODES
from slicecrypt.support.errors import CheckError, InputError
from slicecrypt.support.redaction import hiding_secrets
from slicecrypt.support.textfile import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser, core=True)
    add = parser.add_argument
    add("--nist", action="store_true", help="run NIST's files, from the package cryptography-vectors")
    add("--mode", type=str.lower, choices=list(ALL_MODES), help="of files that do not say, or of --nist")
    add("--limit", type=int, metavar="N", help="Monte Carlo records for each file, direction and key size")
    add("--answers", type=Path, metavar="F", help="an ACVP prompt's answers; default: expectedResults.json")
    add("--json", action="store_true", help="print JSON")
    add("files", metavar="FILE", type=Path, nargs="*", help="NIST .rsp, NIST ACVP JSON, or RFC 3686")


@hiding_secrets()
def run(args: argparse.Namespace) -> int:
    if args.limit is not None and args.limit < 0:
        raise InputError("--limit must be 0 or more")
    if not (args.files or args.nist):
        raise InputError("name a FILE of vectors, or give --nist")
    records = vectors.read_all(args.files, args.mode, args.answers)
    if args.nist:
        records += vectors.read_all(vectors.nist_files(args.mode))
    modes = {record.settings.mode for record in records if isinstance(record, vectors.Vector)}
    with open_board(args, modes) as board, tqdm(records, unit=" vectors", disable=None, leave=False) as bar:
        report = None if args.json else lambda failure: bar.write(str(failure))
        outcome = vectors.run(board, bar, limit=args.limit, on_failure=report)
    for path, reason in outcome.skipped_files.items():
        if path in args.files:
            print(printable(f"slicecrypt: skipped all of {path}: {reason}"), file=sys.stderr)
    if not (outcome.passed or outcome.failures):
        print("slicecrypt: nothing was checked, as every record was skipped", file=sys.stderr)
    if args.json:
        print_json(outcome.as_json())
    else:
        for reason, count in outcome.skipped.items():
            print(f"skipped {count}: {reason}")
        print(outcome)
    return CheckError.exit_status if outcome.failures else 0 if outcome.passed else InputError.exit_status
