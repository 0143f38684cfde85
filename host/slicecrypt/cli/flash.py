"""slicecrypt flash"""

import argparse

from slicecrypt.cli.build import add_project_arguments
from slicecrypt.fpga import boards
from slicecrypt.fpga.flash import PROGRAMMERS, confirm, flash
from slicecrypt.fpga.manifest import default_folder
from slicecrypt.rtl import catalogue


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser)
    add = parser.add_argument
    add("--programmer", type=str.lower, choices=PROGRAMMERS, help="default: openFPGALoader if it is there")
    add("--persist", action="store_true", help="overwrite the board's flash memory, to survive power-off")
    add("--port", help="the board's UART, to check the result on; default: the one that can be it")


def run(args: argparse.Namespace) -> int:
    board = boards.find(args.board, args.board_files)
    if not (args.dir or default_folder(board.name, args.core)).is_dir():
        catalogue.find(args.core, args.core_files)  # a build of the user's own core needs no --core-file
    manifest = flash(board, args.core, args.dir, programmer=args.programmer, persist=args.persist)
    where = "flash memory" if args.persist else "SRAM, until power-off"
    what = f"{manifest.core} at {manifest.clock_hz / 1e6:g} MHz"
    if port := confirm(manifest, board, args.port):
        print(f"{what} is in the {board.title}'s {where}. Its hash and known answers on {port} are right.")
    else:
        print(f"{what} was sent to the {board.title}'s {where}.")
        print("It was not checked, as no one serial port is plainly the board's: give --port.")
    return 0
