"""slicecrypt compare"""

import argparse
import math
import sys
from pathlib import Path

from slicecrypt.cli.output import print_json, print_table
from slicecrypt.cli.synth import add_family_arguments, add_route_arguments, chosen_library, chosen_seeds
from slicecrypt.compare import Method, Needs, Results, compare, ranking, report, tables, with_routed_clocks
from slicecrypt.device.registers import KEY_BITS
from slicecrypt.rtl import catalogue
from slicecrypt.support import atomic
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
    add("cores", nargs="*", metavar="CORE", help="default: the whole catalogue")
    add("--out", metavar="DIR", type=Path, help="write results.json, .csv, .md and .png there")
    add("--json", action="store_true", help="print JSON")
    add("--jobs", metavar="N", type=_count, help="cores measured at once; default: one per processor")
    add_family_arguments(parser)
    add(
        "--bare",
        action="store_true",
        help="count cycles at the cores' ports: quicker, but no figure per mode",
    )
    add("--engine", action="store_true", help="also synthesize each core with the engine")
    add("--peripheral", action="store_true", help="also synthesize each core in its smallest peripheral")
    add_route_arguments(parser)
    add("--energy", action="store_true", help="also count energy, peak power and overall resource cost")
    add("--routed", metavar="N", type=_count, help="check the ranking by routing N smaller cores on ECP5")
    add = parser.add_argument_group("which core do I take?").add_argument
    add("--max-slices", metavar="N", type=_count)
    add("--min-mbps", metavar="RATE", type=_positive)
    add("--decrypt", action="store_true", help="it must decrypt")
    add(
        "--key-bits",
        type=int,
        choices=KEY_BITS,
        help="it must take this key; rates are then for it",
    )


def run(args: argparse.Namespace) -> int:
    named = [catalogue.find(name, args.core_files) for name in dict.fromkeys(args.cores)]
    cores = named or list(catalogue.load(args.core_files).values())
    method = Method(
        args.family,
        chosen_library(args),
        args.bare,
        args.engine,
        args.energy,
        args.peripheral,
        chosen_seeds(args),
    )
    if args.routed and args.family != "xc7":
        raise InputError("--routed checks the estimate of --family xc7")
    if args.out:
        try:
            args.out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"can't make the folder {args.out}: {error.strerror}") from error
    needs = Needs(args.max_slices, args.min_mbps, args.decrypt, args.key_bits)
    results, failures = compare(cores, method, needs, args.jobs)
    for name, failure in failures.items():
        print(f"slicecrypt: no figures for {name}: {failure}", file=sys.stderr)
    if results.cores:
        if args.routed:
            results = with_routed_clocks(results, cores, args.routed, args.jobs)
        if args.out:
            atomic.write_all(report.files(results, args.out))
        if args.json:
            print_json(results.as_json())
        else:
            _print(results)
    elif not failures:
        raise UnsupportedError("no core meets all of those needs")
    return max((error.exit_status for error in failures.values()), default=0)


def _print(results: Results) -> None:
    print_table(*tables.as_text(results, results.cores))
    if results.peers:
        print("\nOpen peers, by the same method:")
        print_table(*tables.as_text(results, results.peers))
    print("", *report.notes(results), sep="\n")
    if any(row.routed_mhz for row in results.cores):
        print("", *ranking.verdict(results.cores), sep="\n")
    for name, reason in results.not_routed.items():
        print(f"{name} was not routed: {reason}")
