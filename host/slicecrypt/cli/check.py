"""slicecrypt check"""

import argparse
from dataclasses import asdict

from slicecrypt.check import check
from slicecrypt.cli.output import print_json, print_table
from slicecrypt.rtl import catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("core", metavar="CORE")
    parser.add_argument("--seed", type=int, default=197, help="for the random keys, blocks and gaps")
    parser.add_argument("--json", action="store_true")


def run(args: argparse.Namespace) -> int:
    report = check(catalogue.find(args.core, args.core_files), args.seed)
    if args.json:
        print_json(asdict(report))
        return 0
    print_table(
        ("direction", "key bits", "cycles/block", "latency", "key setup"),
        (
            (t.direction, t.key_bits, f"{t.cycles_per_block:g}", t.latency, t.key_setup_cycles)
            for t in report.timings
        ),
    )
    print(f"{report.core} keeps the core interface: {report.blocks} blocks checked, seed {report.seed}")
    return 0
