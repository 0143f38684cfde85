"""slicecrypt bench"""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from slicecrypt.bench import DIRECTIONS, Benchmark, Result, VendorRun, bench
from slicecrypt.cli.figures import print_figures
from slicecrypt.cli.output import print_json, print_table
from slicecrypt.cli.port import add_port_arguments, open_board
from slicecrypt.cli.synth import add_route_arguments, chosen_seeds
from slicecrypt.device.modes import ALL_MODES, mode_name
from slicecrypt.device.registers import KEY_BITS
from slicecrypt.present import plots
from slicecrypt.present.text import marked, shown
from slicecrypt.rtl import shell
from slicecrypt.support.errors import InputError
from slicecrypt.synth import Figures

PLOTTED_SIZES = (16, 64, 256, 1024, 4096)


class _RunIsOf(argparse.Action):
    def __call__(
        self, parser: argparse.ArgumentParser, args: argparse.Namespace, value: Any, _: Any = None
    ) -> None:
        if not args.reports or args.reports[-1].design:
            parser.error("each --of follows the --reports that it describes")
        args.reports = [*args.reports[:-1], replace(args.reports[-1], design=value)]


class _AddRun(argparse.Action):
    def __call__(
        self, parser: argparse.ArgumentParser, args: argparse.Namespace, value: Any, _: Any = None
    ) -> None:
        args.reports = [*args.reports, VendorRun(value)]


def add_reports_arguments(parser: argparse.ArgumentParser, summary: str) -> None:
    parser.add_argument("--reports", type=Path, metavar="DIR", action=_AddRun, default=[], help=summary)
    parser.add_argument(
        "--of", metavar="CORE[:engine]", action=_RunIsOf, help="what your own run in DIR is of"
    )


def _sizes(text: str) -> list[int]:
    words = [word.strip() for word in text.split(",")]
    if not all(word.isascii() and word.isdecimal() and len(word) < 10 for word in words):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list of byte counts, such as 16,64,1504")
    return [int(word) for word in words]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser)
    parser.add_argument(
        "--core", metavar="NAME", action="append", default=[], help="default: all of the board's"
    )
    add = parser.add_argument
    usual = f"any of {', '.join(ALL_MODES)}; default: ecb, cbc and ctr, or all that have such packets"
    add("--mode", metavar="A,B", action="append", default=[], help=usual)
    add("--direction", choices=DIRECTIONS, action="append", default=[], help="default: both")
    add("--key-bits", type=int, choices=KEY_BITS, action="append", default=[], help="default: all")
    sweep = "time packets of each size, back to back, each with a new IV"
    add("--packet-bytes", type=_sizes, metavar="N,M", action="extend", default=[], help=sweep)
    add("--aad-bytes", type=int, metavar="N", default=0, help="GCM and CCM: bytes of AAD in each packet")
    add_reports_arguments(parser, "a build, or a vendor's run of your own")
    add_route_arguments(parser)
    add("--json", action="store_true", help="print JSON")
    add("--csv", type=Path, metavar="F", help="write the results there")
    add("--plot", type=Path, metavar="F", help="draw rate against packet size there: .png, .svg or .pdf")


def _check_outputs(args: argparse.Namespace) -> None:
    """Before the long run, not after it."""
    if args.plot:
        plots.image_format(args.plot)
    for path in filter(None, (args.csv, args.plot)):
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"can't write {path}: it is a folder, or its folder does not exist")
    if args.csv and args.plot and args.csv.resolve() == args.plot.resolve():
        raise InputError("--csv and --plot name the same file")


def run(args: argparse.Namespace) -> int:
    _check_outputs(args)
    if len(args.reports) > 1:
        raise InputError("bench takes one --reports; `compare` takes several")
    modes = [mode_name(word.strip()) for words in args.mode for word in words.split(",")]
    seeds = chosen_seeds(args)
    with open_board(args) as board:
        measured = bench(
            board,
            modes=modes,
            directions=args.direction,
            key_bits=args.key_bits,
            core_files=args.core_files,
            reports=args.reports[0] if args.reports else None,
            packet_bytes=args.packet_bytes or (PLOTTED_SIZES if args.plot else None),
            aad_bytes=args.aad_bytes,
            seeds=seeds,
            estimate=args.estimate,
            cores=args.core,
        )
    measured.write(args.csv, args.plot)
    if args.json:
        print_json(measured.as_json())
    else:
        print_benchmark(measured)
    return 0


def print_results(measured: Benchmark) -> None:
    """A real board leads with the rate that it counted, and a virtual one with that of the routed design."""
    clock = f"{measured.identity.clock_hz / 1e6:g} MHz"

    def rate(figure: str, area: str, only_with_ram: bool = False) -> Callable[[Result], str]:
        def cell(result: Result) -> str:
            figures = measured.figures_of(result)[area]
            applies = figures and (figures.bram36 or not only_with_ram)
            return marked(getattr(result, figure) if applies else None, figures.source if figures else None)

        return cell

    case: dict[str, Callable[[Result], str]] = {
        "core": lambda r: r.core,
        "mode": lambda r: r.mode.upper(),
        "direction": lambda r: r.direction,
        "key\nbits": lambda r: str(r.key_bits),
        "bytes a\npacket": lambda r: "-" if r.packet_bytes is None else f"{r.packet_bytes:,}",
        "cycles a\npacket": lambda r: "-" if r.cycles_per_packet is None else f"{r.cycles_per_packet:,.6g}",
        "cycles\na block": lambda r: f"{r.cycles_per_block:.4g}",
    }
    counted: dict[str, Callable[[Result], str]] = {
        f"Mbps at\n{clock}": lambda r: shown(r.mbps_at_board_clock),
        "Mbps/slice\non this board": lambda r: shown(r.mbps_per_slice_on_board),
    }
    at_fmax = {
        "Mbps with\nengine": rate("mbps_with_engine", "area_with_engine"),
        "Mbps/slice\nwith engine": rate("mbps_per_slice_with_engine", "area_with_engine"),
        "the same,\nRAM counted": rate("mbps_per_slice_with_engine_and_ram", "area_with_engine", True),
        "Mbps,\ncore alone": rate("mbps", "area"),
        "Mbps/slice,\ncore alone": rate("mbps_per_slice", "area"),
    }
    rest: dict[str, Callable[[Result], str]] = {
        "latency": lambda r: str(r.latency),
        "key\nsetup": lambda r: str(r.key_setup_cycles),
    }
    columns = case | (at_fmax | counted if measured.identity.simulated else counted | at_fmax) | rest
    cells = {title: [cell(result) for result in measured.results] for title, cell in columns.items()}
    if len(measured.areas_by_core) == 1:
        del cells["core"]
    filled = {title: column for title, column in cells.items() if set(column) != {"-"}}
    print_table(list(filled), zip(*filled.values(), strict=True))


def _areas(measured: Benchmark) -> dict[str, Figures | None]:
    rows: dict[str, Figures | None] = {}
    for name, areas in measured.areas_by_core.items():
        rows[f"{name} with engine, on this board"] = areas.on_board
        for modes, figures in areas.engines.items():
            rows[f"{name} with engine{_built_for(modes)}"] = figures
        rows[f"{name} alone"] = areas.core
    return rows | {"whole board": measured.areas.whole_board}


def _built_for(modes: Sequence[str]) -> str:
    return "" if modes == shell.BLOCK_MODES else f" for {modes[0].upper()}"


def print_benchmark(measured: Benchmark) -> None:
    it, link, areas = measured.identity, measured.link, _areas(measured)
    where = "the virtual board" if it.simulated else it.board
    print(f"{', '.join(measured.areas_by_core)} on {where}, at {it.clock_hz / 1e6:g} MHz\n")
    print_results(measured)
    print_figures(areas)
    print(f"\nCycles: counted on the {'simulated ' * it.simulated}chip, with the output checked.")
    if (first := measured.results[0]).packet_bytes is not None:
        aad = f" and {first.aad_bytes:,} bytes of AAD" if first.aad_bytes else ""
        print(f"Packets: back to back, each with a new IV{aad}. The rates count their text.")
    print("Rates with engine and of the core alone are at that design's Fmax. * marks an estimate.")
    if any(figures and figures.source == "routed" for figures in areas.values()):
        print("Routed: on an XC7A35T -1 with the open tools, timed by slicecrypt and not by Vivado.")
    if measured.measured_clock_hz:
        print(f"Clock: {measured.measured_clock_hz / 1e6:.3g} MHz by the host's time.")
    print(
        f"Link: {link.bytes_per_second:,.0f} bytes a second each way at {link.baud:,} baud, "
        f"in {link.time} time."
    )
    for note in measured.notes:
        print(f"Note: {note}.")
