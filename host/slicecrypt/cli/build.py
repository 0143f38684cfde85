"""slicecrypt build"""

import argparse
import sys
from pathlib import Path

from slicecrypt.cli.figures import print_figures
from slicecrypt.cli.output import print_json
from slicecrypt.fpga import boards, build, outcome, project, vendor
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.fpga.plan import plan
from slicecrypt.rtl import catalogue
from slicecrypt.support.errors import SlicecryptError


def add_project_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--board", required=True, metavar="B", help=f"one of {', '.join(boards.load())}")
    add("--core", required=True, metavar="C", help="a core of the catalogue")
    add("--dir", type=Path, help="the project's folder; default: build/BOARD-CORE")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser)
    add = parser.add_argument
    add("--clock", type=float, metavar="MHZ", help="default: what the estimate meets with margin")
    add("--setup-only", action="store_true", help="write a project that can be moved, and stop")
    add("--no-fit-check", action="store_true", help="build even if the estimate says that it can't fit")
    add("--no-core-run", action="store_true", help="skip the run that places and routes the core alone")
    add("--json", action="store_true", help="print JSON")


def _say(message: str) -> None:
    print(f"slicecrypt: {message}", file=sys.stderr, flush=True)


def run(args: argparse.Namespace) -> int:
    board, core = boards.find(args.board), catalogue.find(args.core, args.core_files)
    if sys.stderr.isatty():
        _say("estimating the fit and the clock, which is slow only the first time")
    planned = plan(board, core, args.clock, fit_check=not args.no_fit_check)
    tool = vendor.BUILDERS[board.tool]
    if not args.setup_only:
        tool.require("; or use --setup-only, and move the project to a machine that has it")
    for note in planned.notes:
        _say(note)
    manifest = project.export(planned, args.dir)
    summary = f"{core.name} for {board.name} at {manifest.clock_hz / 1e6:g} MHz"
    described = manifest.as_json() | {"folder": manifest.folder, "notes": planned.notes}
    if args.setup_only:
        if args.json:
            print_json(described)
        else:
            print(f"The project of {summary} is in {manifest.folder}.")
            _print_next_steps(manifest)
        return 0

    _say(f"{tool.title} is building {summary} in {manifest.folder}; this takes some minutes")
    timing = build.bitstream(manifest)
    areas = {"whole board": outcome.board_figures(manifest), "core": None}
    if board.tool == "vivado" and not args.no_core_run:
        _say(f"timing is met; {tool.title} is placing and routing the core alone")
        try:
            areas["core"] = build.core_alone(manifest)
        except SlicecryptError as error:
            raise type(error)(
                f"{manifest.bitstream} can be flashed, but the core alone failed: {error}"
            ) from error
    if args.json:
        figures = {
            key: f and f.as_json() for key, f in zip(("board_area", "area"), areas.values(), strict=True)
        }
        print_json(described | {"bitstream": manifest.bitstream, "wns_ns": timing.wns_ns} | figures)
    else:
        slack = "" if timing.wns_ns is None else f", with {timing.wns_ns:.3f} ns of slack"
        print(f"{manifest.bitstream}: {summary}. Timing is met{slack}.")
        print_figures(areas)
    return 0


def _print_next_steps(manifest: Manifest) -> None:
    print("It holds all its sources, and can be moved. Inside it, run:")
    for script in ("build", "core") if manifest.tool == "vivado" else ("build",):
        print("  " + " ".join(build.command(manifest.tool, script)))
    print(f"Then: slicecrypt flash --board {manifest.board} --core {manifest.core} --dir FOLDER")
