"""What every command that talks to a board shares."""

import argparse
import sys
from collections.abc import Iterable
from typing import Any, BinaryIO

from tqdm import tqdm

from slicecrypt.device.board import Board, connect
from slicecrypt.support.inputs import size_of


def add_port_arguments(parser: argparse.ArgumentParser, *, core: bool = False) -> None:
    add = parser.add_argument
    add(
        "--port",
        metavar="P",
        help="a serial device, a pyserial URL, or sim://CORE; default: the one board on USB",
    )
    add("--baud", type=int, help="the line's rate; default: the fastest that works on an FT2232, else 115200")
    if core:
        add("--core", dest="board_core", metavar="NAME", help="of a board with several; default: the first")


def open_board(args: argparse.Namespace, modes: Iterable[str] | None = None) -> Board:
    """`modes` are all that the command will use. A virtual board runs faster without the others."""
    port = args.port
    if not port:
        from slicecrypt.fpga.ports import discover  # pyserial has no list of ports on some systems

        port = discover()
        print(f"slicecrypt: using {port}", file=sys.stderr)
    if modes is not None and port.lower().startswith("sim://"):
        from slicecrypt.sim.port import serving  # a real board needs none of the simulator

        port = serving(port, modes)
    return connect(port, baud=args.baud, core_files=args.core_files, core=getattr(args, "board_core", None))


def byte_counter(source: BinaryIO) -> "tqdm[Any]":
    """A progress bar, if stderr is a terminal."""
    return tqdm(total=size_of(source), unit="B", unit_scale=True, disable=None, leave=False)
