"""slicecrypt build"""

import argparse
import sys
from pathlib import Path

from slicecrypt.cli.figures import print_figures
from slicecrypt.cli.output import print_json
from slicecrypt.device.modes import ALL_MODES
from slicecrypt.fpga import boards, build, openxc7, outcome, project, replay, vendor
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.manifest import DEFAULT_MODES, Manifest
from slicecrypt.fpga.plan import plan
from slicecrypt.route.flow import toolchain
from slicecrypt.rtl import catalogue
from slicecrypt.support.errors import CheckError, InputError, LinkError, SlicecryptError


def add_project_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--board", required=True, metavar="B", help=f"one of {', '.join(boards.load())}")
    add(
        "--board-file",
        dest="board_files",
        metavar="F.toml",
        type=Path,
        action="append",
        default=[],
        help="add your own boards",
    )
    add("--core", required=True, metavar="C", help="a core of the catalogue")
    add("--dir", type=Path, help="the project's folder; default: build/BOARD-CORE")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser)
    add = parser.add_argument
    add("--clock", type=float, metavar="MHZ", help="default: one that the core meets with margin")
    add(
        "--modes",
        default=",".join(DEFAULT_MODES),
        help=f"some of {','.join(ALL_MODES)}; default: %(default)s",
    )
    add(
        "--tool",
        type=str.lower,
        choices=(*vendor.BUILDERS, "openxc7"),
        help="default: the vendor's, else openxc7",
    )
    add("--simulate", action="store_true", help="openxc7: run known answers on the bitstream, in simulation")
    add("--setup-only", action="store_true", help="write a project that can be moved, and stop")
    add("--no-fit-check", action="store_true", help="build even if the estimate says that it can't fit")
    add("--no-core-run", action="store_true", help="skip the run that places and routes the core alone")
    add("--json", action="store_true", help="print JSON")


def _say(message: str) -> None:
    print(f"slicecrypt: {message}", file=sys.stderr, flush=True)


def _takes_open_tools(args: argparse.Namespace, board: BoardType) -> bool:
    if args.tool not in (None, "openxc7", board.tool):
        raise InputError(
            f"{args.tool} does not build for the {board.part} of {board.name}; {board.tool} does"
        )
    if args.tool:
        chosen = bool(args.tool == "openxc7")
    else:
        possible = board.family == "xc7" and not args.setup_only
        chosen = possible and (args.simulate or (not vendor.VIVADO.find() and toolchain.is_present()))
    if chosen and args.setup_only:
        raise InputError("--setup-only exports a vendor's project; openxc7 has none")
    if args.simulate and not chosen:
        raise InputError("--simulate needs --tool openxc7")
    return chosen


def run(args: argparse.Namespace) -> int:
    board, core = boards.find(args.board, args.board_files), catalogue.find(args.core, args.core_files)
    open_tools = _takes_open_tools(args, board)
    if sys.stderr.isatty():
        _say("checking the fit, which is slow only the first time")
    modes = args.modes.split(",")
    planned = plan(
        board, core, args.clock, fit_check=not args.no_fit_check, modes=modes, open_tools=open_tools
    )
    tool = vendor.BUILDERS[board.tool]
    if open_tools:
        openxc7.require()
    elif not args.setup_only:
        other = "; or install openXC7" * (board.family == "xc7" and not args.tool)
        tool.require(f"{other}; or use --setup-only, and move the project to a machine that has it")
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

    title = "openXC7" if open_tools else tool.title
    _say(f"{title} is building {summary} in {manifest.folder}; this takes some minutes")
    timing = openxc7.build(planned, manifest) if open_tools else build.bitstream(manifest)
    if args.simulate:
        _say("timing is met; simulating the bitstream")
        try:
            described["known_answers"] = replay.known_answers(manifest, board, core)
        except (CheckError, LinkError) as error:
            manifest.bitstream.unlink()
            raise CheckError(f"the bitstream fails in simulation, and was removed: {error}") from error
    areas = {"whole board": outcome.board_figures(manifest), "core": None}
    if manifest.tool == "vivado" and not args.no_core_run:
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
        if args.simulate:
            print(f"In simulation it passes {described['known_answers']} known answers through its UART.")
        print_figures(areas)
    return 0


def _print_next_steps(manifest: Manifest) -> None:
    print("It holds all its sources, and can be moved. Inside it, run:")
    for script in ("build", "core") if manifest.tool == "vivado" else ("build",):
        print("  " + " ".join(build.command(manifest.tool, script)))
    print(f"Then: slicecrypt flash --board {manifest.board} --core {manifest.core} --dir FOLDER")
