"""slicecrypt synth"""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

from slicecrypt import route
from slicecrypt.cli.output import print_json, print_table
from slicecrypt.device.modes import mode_name
from slicecrypt.route.published import Lookup
from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.design import Design, Value, with_library
from slicecrypt.support import tools
from slicecrypt.support.errors import InputError
from slicecrypt.synth import FAMILIES, Figures, libraries


def _setting(text: str) -> tuple[str, Value]:
    name, equals, value = text.partition("=")
    if not equals:
        return name, 1
    if re.fullmatch(r"-?(0|[1-9]\d{0,99})|0x[0-9a-fA-F]+", value):
        return name, int(value, 0)
    return name, value


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("core", nargs="?", metavar="CORE", help="a core of the catalogue")
    add(
        "--with",
        dest="shell",
        choices=shell.WRAPPERS,
        help="the core in slicecrypt_packets, or in the smallest slicecrypt_axil",
    )
    add("--modes", metavar="A,B", help="with --with: the modes to build; default: ecb,cbc,ctr")
    add(
        "--stream-width",
        type=int,
        choices=shell.STREAM_WIDTHS,
        help="default: an engine has 32 bits, or 128 if the core needs them; a peripheral has no stream",
    )
    add("--key-slots", metavar="N", type=int, help="default: 1, or 2 with XTS")
    add("--top", metavar="T", help="or the top module of your own design")
    add("--files", metavar="F", type=Path, nargs="+", action="extend", default=[], help="its sources")
    add("--keep", metavar="MODULE", nargs="+", action="extend", default=[], help="map a module on its own")
    for flags, summary in (
        (("-P", "--parameter"), "set a parameter of the top: a whole number, or else a string"),
        (("-D", "--define"), "define a macro"),
    ):
        add(*flags, metavar="NAME=VALUE", type=_setting, action="append", default=[], help=summary)
    add("-I", "--include", metavar="DIR", type=Path, action="append", default=[], help="an include path")
    add_family_arguments(parser)
    add_route_arguments(parser)
    add("--json", action="store_true", help="print JSON")


def add_route_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    either = parser.add_mutually_exclusive_group().add_argument
    either(
        "--route",
        action="store_true",
        help="route what has no saved route, on an XC7A35T with the open tools",
    )
    either("--estimate", action="store_true", help="give the estimate, even where a route is saved")
    add("--seeds", metavar="N", type=int, help=f"give the median of N routes; default: {route.DEFAULT_SEEDS}")


def chosen_seeds(args: argparse.Namespace) -> int:
    """How many routes to make of each design. 0 without --route."""
    if args.seeds is not None and (not args.route or args.seeds < 1):
        raise InputError("--seeds needs --route, and a number from 1 up")
    if args.route and getattr(args, "family", "xc7") != "xc7":
        raise InputError("--route is for --family xc7")
    return (args.seeds or route.DEFAULT_SEEDS) if args.route else 0


def add_family_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--family", choices=FAMILIES, default="xc7", help="default: xc7")
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--library",
        choices=libraries.BUILT_IN,
        help=f"asic: a paper's cell areas; default: {libraries.DEFAULT}",
    )
    add(
        "--liberty",
        dest="library",
        metavar="F.lib",
        type=Path,
        help="asic: your own cells, with their delays",
    )


def chosen_library(args: argparse.Namespace) -> str | Path:
    if args.library and args.family != "asic":
        raise InputError("--library and --liberty need --family asic")
    return args.library or libraries.DEFAULT


def _modes(text: str) -> tuple[str, ...]:
    return tuple(mode_name(word.strip()) for word in text.split(","))


def _design(args: argparse.Namespace) -> Design:
    if not args.shell and (args.modes, args.stream_width, args.key_slots) != (None, None, None):
        raise InputError("--modes, --stream-width and --key-slots need --with engine or --with peripheral")
    if args.core and not (args.top or args.files):
        core = catalogue.find(args.core, args.core_files)
        base = core.design
        if args.shell:
            modes = shell.BLOCK_MODES if args.modes is None else _modes(args.modes)
            base = shell.WRAPPERS[args.shell](core, modes, args.stream_width, args.key_slots)
    elif args.shell:
        raise InputError("--with needs a core of the catalogue")
    elif args.top and not (args.core or args.files) and "CORE" in (given := dict(args.parameter)):
        base = shell.around(catalogue.find(str(given["CORE"]), args.core_files), args.top)
    elif args.top and not args.core and (files := with_library(args.top, args.files)):
        base = Design(args.top, files)
    else:
        raise InputError("name a core, or give both --top and --files")
    return replace(
        base,
        parameters={**base.parameters, **dict(args.parameter)},
        defines={**base.defines, **dict(args.define)},
        include_dirs=(*base.include_dirs, *args.include),
        keep=(*base.keep, *args.keep),
    )


def run(args: argparse.Namespace) -> int:
    figures = Lookup(args.family, chosen_library(args), chosen_seeds(args), args.estimate).design(
        _design(args)
    )
    if figures.tools["yosys"] != tools.YOSYS_VERSION:
        print(
            f"slicecrypt: this is Yosys {figures.tools['yosys']}; the published figures are from "
            f"{tools.YOSYS_VERSION}, and will differ",
            file=sys.stderr,
        )
    if args.json:
        print_json(figures.as_json())
    else:
        _print_summary(figures)
        _print_path(figures)
        _print_modules(figures)
    return 0


def _print_summary(figures: Figures) -> None:
    print(f"{figures.top} on {figures.family}, Yosys {figures.tools['yosys']}\n")
    rows: list[tuple[str, object, str]] = [
        ("LUTs", figures.luts, "netlist"),
        ("flip-flops", figures.ffs, "netlist"),
        ("RAMB36", f"{figures.bram36:g}", "netlist"),
        ("slices", figures.slices, figures.source),
    ]
    if figures.family == "asic":
        rows = [
            ("gate equivalents", f"{figures.gate_equivalents:.1f}", _cell_source(figures.library or "")),
            ("flip-flops", figures.ffs, "netlist"),
            ("gates on the longest path", figures.gate_levels, "netlist"),
        ]
    if figures.bram36 and figures.slices_with_bram:
        rows.append(("slices, counting block RAM", figures.slices_with_bram, figures.source))
    rows.append(("Fmax, MHz", figures.fmax_mhz, figures.source if figures.fmax_mhz else "no clock model"))
    print_table(("figure", "value", "source"), rows)
    if figures.seeds:
        each = "; ".join(f"{slices} slices, {mhz:g} MHz" for slices, mhz in figures.seeds)
        print(f"\nRouted on {route.PART} by nextpnr and timed by slicecrypt, not by Vivado. By seed: {each}")
    print("\ncells: " + ", ".join(f"{count} {cell}" for cell, count in figures.cells.items()))


def _cell_source(library: str) -> str:
    if library not in libraries.BUILT_IN:
        return f"the areas of {library}"
    return f"{libraries.BUILT_IN[library][0]}; an inverter taken as {libraries.ASSUMED_INVERTER}"


def _print_path(figures: Figures) -> None:
    if not figures.path:
        return
    print(f"\nWorst path, for a period of {figures.period_ns:.2f} ns ({figures.source}):")
    print_table(
        ("fan-out", "net ns", "cell", "cell ns", "total ns", "signal"),
        (
            (s.fanout or None, f"{s.net_ns:.2f}", s.cell, f"{s.cell_ns:.2f}", f"{s.arrival_ns:.2f}", s.name)
            for s in figures.path
        ),
    )


def _print_modules(figures: Figures) -> None:
    print("\nArea by module (exact for kept modules; other logic counts with the signal that it feeds):")
    if figures.family == "asic":
        print_table(
            ("module", "instances", "gate equivalents", "flip-flops"),
            ((m.module, m.instances, f"{m.gate_equivalents:.1f}", m.ffs) for m in figures.modules),
        )
        return
    print_table(
        ("module", "instances", "LUTs", "flip-flops", "RAMB36"),
        ((m.module, m.instances, m.luts, m.ffs, f"{m.bram36:g}") for m in figures.modules),
    )
