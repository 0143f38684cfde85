"""slicecrypt flash"""

import argparse

from slicecrypt.cli.build import add_project_arguments, say
from slicecrypt.fpga import boards, flash, plan
from slicecrypt.fpga.manifest import default_folder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser, board_required=False)
    add = parser.add_argument
    add(
        "--programmer",
        type=str.lower,
        choices=flash.PROGRAMMERS,
        help="default: openFPGALoader if it is there",
    )
    add("--persist", action="store_true", help="overwrite the board's flash memory, to survive power-off")
    add("--port", help="the board's UART, to check the result on; default: the one that can be it")


def run(args: argparse.Namespace) -> int:
    cores = args.core and [name.strip() for name in args.core.split(",")]
    if args.board:
        board = boards.find(args.board, args.board_files)
        if cores and not (args.dir or default_folder(board.name, cores)).is_dir():
            plan.find_cores(
                board, args.core, args.core_files
            )  # a build of one's own core needs no --core-file
        flash.choose(board, args.programmer, persist=args.persist).require()
    manifest = flash.find_project(args.board, cores, args.dir)
    board = boards.find(manifest.board, args.board_files)
    flash.flash(board, manifest, programmer=args.programmer, persist=args.persist, say=say)
    where = "flash memory" if args.persist else "SRAM, until power-off"
    if port := flash.confirm(manifest, board, args.port):
        print(f"{manifest.summary} is in its {where}. Its hash and known answers on {port} are right.")
    else:
        print(f"{manifest.summary} was sent to its {where}.")
        print("It was not checked, as no one serial port is plainly the board's: give --port.")
    return 0
