"""The options of every command that talks to a board."""

import argparse
import sys

from slicecrypt.device.board import Board, connect


def add_port_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port",
        metavar="P",
        help="a serial device, a pyserial URL, or sim://CORE; default: the one board on USB",
    )
    parser.add_argument(
        "--baud", type=int, help="move to this rate, if the adapter can; an FT2232H takes 12000000"
    )


def open_board(args: argparse.Namespace) -> Board:
    port = args.port
    if not port:
        from slicecrypt.fpga.ports import discover  # pyserial has no list of ports on some systems

        port = discover()
        print(f"slicecrypt: using {port}", file=sys.stderr)
    return connect(port, baud=args.baud, core_files=args.core_files)
