"""slicecrypt bench"""

import argparse
from pathlib import Path

from slicecrypt.bench import DIRECTIONS, Benchmark, bench
from slicecrypt.cli.figures import print_figures
from slicecrypt.cli.output import print_json, print_table
from slicecrypt.cli.port import add_port_arguments, open_board
from slicecrypt.cli.synth import add_route_arguments, chosen_seeds
from slicecrypt.device.modes import ALL_MODES
from slicecrypt.device.registers import KEY_BITS
from slicecrypt.route.flow import toolchain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser)
    add = parser.add_argument
    usual = "default: ecb, cbc and ctr, or all that have such packets"
    add("--mode", type=str.lower, choices=list(ALL_MODES), action="append", default=[], help=usual)
    add("--direction", choices=DIRECTIONS, action="append", default=[], help="default: both")
    add("--key-bits", type=int, choices=KEY_BITS, action="append", default=[], help="default: all")
    add("--packet-bytes", type=int, metavar="N", help="also time packets of N bytes, each with a new IV")
    add("--aad-bytes", type=int, metavar="N", default=0, help="GCM: bytes of AAD in each packet")
    add("--reports", type=Path, metavar="DIR", help="a build, or the vendor's reports of the core alone")
    add_route_arguments(parser)
    add("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    if seeds := chosen_seeds(args):
        toolchain.find()  # before the board is built or opened
    with open_board(args) as board:
        measured = bench(
            board,
            modes=args.mode,
            directions=args.direction,
            key_bits=args.key_bits,
            core_files=args.core_files,
            reports=args.reports,
            packet_bytes=args.packet_bytes,
            aad_bytes=args.aad_bytes,
            seeds=seeds,
        )
    if args.json:
        print_json(measured.as_json())
    else:
        print_benchmark(measured)
    return 0


def _figure(value: float | None, places: int = 0) -> str | None:
    return None if value is None else f"{value:,.{places}f}"


def print_benchmark(measured: Benchmark) -> None:
    it, areas, link = measured.identity, measured.areas, measured.link
    clock = f"{it.clock_hz / 1e6:g} MHz"
    print(f"{it.core} on {'the virtual board' if it.simulated else it.board}, at {clock}\n")
    print_table(
        (
            *("mode", "direction", "key bits", "cycles/block", "latency", "key setup"),
            *(f"Mbps at {clock}", "Mbps at Fmax", "Mbps/slice"),
            *(("cycles/packet",) if measured.packet else ()),
        ),
        (
            (
                *(r.mode.upper(), r.direction, r.key_bits, f"{r.cycles_per_block:.4g}"),
                *(r.latency, r.key_setup_cycles, _figure(r.mbps_at_board_clock), _figure(r.mbps)),
                _figure(r.mbps_per_slice, 2),
                *((f"{r.cycles_per_packet:.6g}",) if measured.packet else ()),
            )
            for r in measured.results
        ),
    )
    print_figures(
        {"core": areas.core, "core and engine": areas.with_engine, "whole board": areas.whole_board}
    )
    print(f"\nCycles: counted on the {'simulated ' * it.simulated}chip, with the output checked.")
    if shape := measured.packet:
        aad = f" and {shape.aad_bytes:,} of AAD" if shape.aad_bytes else ""
        print(f"Packets: {shape.text_bytes:,} bytes{aad}, back to back, each with a new IV.")
    if areas.core and areas.core.fmax_mhz:
        print(f"Mbps at Fmax and per slice: for the core alone; source: {areas.core.source}.")
    if measured.measured_clock_hz:
        print(f"Clock: {measured.measured_clock_hz / 1e6:.3g} MHz by the host's time.")
    print(
        f"Link: {link.bytes_per_second:,.0f} bytes a second each way at {link.baud:,} baud, "
        f"in {link.time} time."
    )
    for note in areas.notes:
        print(f"Note: {note}.")
