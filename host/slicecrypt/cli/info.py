"""slicecrypt info"""

import argparse
from dataclasses import asdict

from slicecrypt.cli.output import print_json
from slicecrypt.cli.port import add_port_arguments, open_board
from slicecrypt.device import modes
from slicecrypt.device.identity import Identity


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def _of_core(it: Identity) -> list[tuple[str, object]]:
    both_ways = ", ".join(str(m) for m in map(modes.find, it.modes) if m.encrypts and not m.inverse)
    only_encrypts = f"encrypt (and decrypt in {both_ways})" if both_ways else "encrypt"
    return [
        ("core", f"{it.core}, {it.core_width} bits wide"),
        ("directions", "encrypt, decrypt" if it.decrypt else only_encrypts),
        ("key bits", ", ".join(map(str, it.key_bits))),
    ]


def run(args: argparse.Namespace) -> int:
    with open_board(args) as board:
        it, cores, baud = board.identity, [core.identity for core in board.cores], board.link.baud
    if args.json:
        print_json(asdict(it) | {"baud": baud, "cores": [asdict(core) for core in cores]})
        return 0
    link_clock = f", and {it.link_hz / 1e6:g} MHz for the link" * (it.link_hz != it.clock_hz)
    lines = [
        *(line for core in cores for line in _of_core(core)),
        ("board", it.board + (" (simulated)" if it.simulated else "")),
        ("clock", f"{it.clock_hz / 1e6:g} MHz{link_clock}"),
        ("modes", ", ".join(mode.upper() for mode in it.modes)),
        ("link", f"{baud:,} baud, frames of {it.frame_bytes:,} bytes, a window of {it.window_bytes:,}"),
        ("protocol", it.protocol_version),
        ("source hash", it.source_hash),
    ]
    for name, value in lines:
        print(f"{name:12} {value}")
    return 0
