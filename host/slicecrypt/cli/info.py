"""slicecrypt info"""

import argparse
from dataclasses import asdict

from slicecrypt.cli.output import print_json
from slicecrypt.cli.port import add_port_arguments, open_board


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    with open_board(args) as board:
        it, baud = board.identity, board.link.baud
    if args.json:
        print_json(asdict(it) | {"baud": baud})
        return 0
    both_ways = " and ".join(mode.upper() for mode in it.modes if mode in ("ctr", "gcm"))
    only_encrypts = f"encrypt (and decrypt in {both_ways})" if both_ways else "encrypt"
    lines = {
        "core": f"{it.core}, {it.core_width} bits wide",
        "board": it.board + (" (simulated)" if it.simulated else ""),
        "clock": f"{it.clock_hz / 1e6:g} MHz",
        "modes": ", ".join(mode.upper() for mode in it.modes),
        "directions": "encrypt, decrypt" if it.decrypt else only_encrypts,
        "key bits": ", ".join(map(str, it.key_bits)),
        "link": f"{baud:,} baud, frames of {it.frame_bytes:,} bytes, a window of {it.window_bytes:,}",
        "protocol": it.protocol_version,
        "source hash": it.source_hash,
    }
    for name, value in lines.items():
        print(f"{name:12} {value}")
    return 0
