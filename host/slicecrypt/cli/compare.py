"""slicecrypt compare"""

import argparse
import math
import sys
from pathlib import Path

from slicecrypt.bench import DIRECTIONS
from slicecrypt.cli.bench import add_reports_arguments
from slicecrypt.cli.output import print_json, print_table
from slicecrypt.cli.synth import add_family_arguments, add_route_arguments, chosen_library, chosen_seeds
from slicecrypt.compare import (
    Method,
    Needs,
    Results,
    compare,
    make_folder,
    ranking,
    report,
    tables,
    with_routed_clocks,
    write,
)
from slicecrypt.device.modes import ALL_MODES
from slicecrypt.device.registers import KEY_BITS
from slicecrypt.rtl import catalogue
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, UnsupportedError


def _positive(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a number above 0")


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("cores", nargs="*", metavar="CORE", help="default: the whole catalogue, and the peers")
    add(
        "--mode",
        type=str.lower,
        choices=list(ALL_MODES),
        help="default: the slower of CTR and CBC decryption",
    )
    add("--direction", choices=DIRECTIONS, help="of --mode; default: the slower one")
    add("--peers", action="store_true", help="show the open peers beside the cores that are named")
    add("--add", metavar="F.json", type=Path, action="append", default=[], help="what `bench --json` printed")
    add_reports_arguments(parser, "a build, a vendor's run of your own, or an HLS project; may be repeated")
    add("--out", metavar="DIR", type=Path, help="write results.json, .csv, .md and .png there")
    add("--json", action="store_true", help="print JSON")
    add("--jobs", metavar="N", type=_count, help="cores measured at once; default: one per processor")
    add_family_arguments(parser)
    add("--bare", action="store_true", help="the cores alone, with cycles counted at their ports")
    add("--engine", action="store_true", help="synthesize each core with its engine, unless that is saved")
    add("--peripheral", action="store_true", help="also synthesize each core in its smallest peripheral")
    add_route_arguments(parser)
    add("--energy", action="store_true", help="also count energy, peak power and overall resource cost")
    add("--routed", metavar="N", type=_count, help="check the ranking by routing N smaller cores on ECP5")
    add = parser.add_argument_group(
        "which core do I take?", "Limits are of the core with its engine, or with --bare alone."
    ).add_argument
    add("--max-slices", metavar="N", type=_count)
    add("--min-mbps", metavar="RATE", type=_positive)
    add("--decrypt", action="store_true", help="it must decrypt")
    add("--key-bits", type=int, choices=KEY_BITS, help="it must take this key; rates are then for it")


def run(args: argparse.Namespace) -> int:
    named = [catalogue.find(name, args.core_files) for name in dict.fromkeys(args.cores)]
    cores = named or list(catalogue.load(args.core_files).values())
    flags = {name: getattr(args, name) for name in ("bare", "engine", "energy", "peripheral", "estimate")}
    method = Method(
        args.family,
        chosen_library(args),
        seeds=chosen_seeds(args),
        mode=args.mode,
        direction=args.direction,
        peers=args.peers or not named,
        **flags,
    )
    if args.routed and args.family != "xc7":
        raise InputError("--routed checks the estimate of --family xc7")
    if args.out:
        make_folder(args.out)  # before the long run, not after it
    needs = Needs(args.max_slices, args.min_mbps, args.decrypt, args.key_bits)
    results, failures = compare(
        cores, method, needs, args.jobs, add=args.add, reports=args.reports, core_files=args.core_files
    )
    if results.cores and not named and not all(map(tools.find, ("yosys", "iverilog", "verilator"))):
        # The answer stands on the saved figures, and names the cores that would need a tool.
        failures = {name: error for name, error in failures.items() if name not in results.not_judged}
    for name, failure in failures.items():
        print(f"slicecrypt: no figures for {name}: {failure}", file=sys.stderr)
    if results.cores:
        if args.routed:
            results = with_routed_clocks(results, cores, args.routed, args.jobs)
        if args.out:
            write(results, args.out)
        if args.json:
            print_json(results.as_json())
        else:
            print_comparison(results)
    elif not failures:
        unknown = "".join(f"; not judged: {name}: {why}" for name, why in results.not_judged.items())
        raise UnsupportedError(f"no core meets all of those needs{unknown}")
    return max((error.exit_status for error in failures.values()), default=0)


def print_comparison(results: Results) -> None:
    for title, header, cells in (
        *tables.of_cores(results),
        *[tables.of_peers(results)] * bool(results.peers),
    ):
        print(f"{title}:")
        print_table(header, cells)
        print()
    print(*report.notes(results), sep="\n")
    if any(row.routed_mhz for row in results.cores):
        print("", *ranking.verdict(results.cores), sep="\n")
    for name, reason in results.not_routed.items():
        print(f"{name} was not routed: {reason}")
