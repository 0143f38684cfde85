"""slicecrypt build"""

import argparse
import sys
from pathlib import Path

from slicecrypt.cli.figures import print_figures
from slicecrypt.cli.output import print_json
from slicecrypt.device.modes import ALL_MODES
from slicecrypt.fpga import boards, build, plan, project, vendor, vendor_run
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.manifest import DEFAULT_MODES, Manifest
from slicecrypt.route.flow import toolchain
from slicecrypt.support.errors import InputError
from slicecrypt.synth import Figures


def add_project_arguments(parser: argparse.ArgumentParser, *, board_required: bool = True) -> None:
    add = parser.add_argument
    add("--board", required=board_required, metavar="B", help=f"one of {', '.join(boards.load())}")
    add(
        "--board-file",
        dest="board_files",
        metavar="F.toml",
        type=Path,
        action="append",
        default=[],
        help="add your own boards",
    )
    add(
        "--core",
        metavar="A,B",
        help=f"up to four cores; default: {','.join(plan.DEFAULT_CORES)} where they fit",
    )
    add("--dir", type=Path, help="the project's folder; default: build/BOARD-CORES")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_project_arguments(parser)
    add = parser.add_argument
    add("--clock", type=float, metavar="MHZ", help="of the engines; default: one that they meet with margin")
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
    add("--no-core-run", action="store_true", help="skip the run that places and routes each core alone")
    add("--json", action="store_true", help="print JSON")


def say(message: str) -> None:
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
    board = boards.find(args.board, args.board_files)
    planned = plan.plan(
        board,
        plan.find_cores(board, args.core, args.core_files),
        args.clock,
        modes=args.modes.split(","),
        open_tools=_takes_open_tools(args, board),
        exported=args.setup_only,
        fit_check=not args.no_fit_check,
    )
    if not args.setup_only:
        other = "; or install openXC7" * (board.family == "xc7" and not args.tool)
        other += "; or use --setup-only, and move the project to a machine that has it"
        build.require_tools(planned, simulate=args.simulate, alternative=other)
    notes = list(planned.notes)
    if not args.no_fit_check:
        if sys.stderr.isatty():
            say("checking the fit, which is slow only the first time")
        notes += plan.check_fit(planned)
    for note in notes:
        say(note)

    if args.setup_only:
        manifest = project.export(planned, args.dir, say)
        if args.json:
            print_json(manifest.as_json() | {"folder": manifest.folder, "notes": notes})
        else:
            _print_next_steps(manifest)
        return 0
    built = build.build(planned, args.dir, simulate=args.simulate, core_run=not args.no_core_run, say=say)
    if args.json:
        print_json(_as_json(built) | {"notes": notes})
    else:
        _print_verdict(built)
    return 0


def _as_json(built: build.Built) -> dict[str, object]:
    manifest, first = built.manifest, built.cores.get(built.manifest.core)
    return manifest.as_json() | {
        "folder": manifest.folder,
        "bitstream": manifest.bitstream,
        "wns_ns": built.timing.wns_ns,
        "whs_ns": built.timing.whs_ns,
        "board_area": built.board and built.board.as_json(),
        "area": first and first.as_json(),
        "core_areas": {core: figures.as_json() for core, figures in built.cores.items()},
        "engine_areas": {core: figures.as_json() for core, figures in built.engines.items()},
        **({} if built.known_answers is None else {"known_answers": built.known_answers}),
    }


def _print_verdict(built: build.Built) -> None:
    areas: dict[str, Figures | None] = {"whole board": built.board}
    areas |= {f"{core} with its engine": figures for core, figures in built.engines.items()}
    areas |= {f"{core} alone": figures for core, figures in built.cores.items()}
    print_figures(areas)
    print()
    if built.known_answers is not None:
        print(f"In simulation its clock bits are right, and it passes {built.known_answers} known answers.")
    slacks = {"setup": built.timing.wns_ns, "hold": built.timing.whs_ns}
    facts = [f"{name} slack {ns:.3f} ns" for name, ns in slacks.items() if ns is not None]
    facts += [f"{built.board.slices:,} slices"] if built.board else []
    print(f"{built.manifest.bitstream}: {built.manifest.summary}. Timing is met: {', '.join(facts)}.")


def _print_next_steps(manifest: Manifest) -> None:
    print(f"The project of {manifest.summary} is in {manifest.folder}.")
    print("It holds all its sources, and can be moved. Inside it, run:")
    for script in ("build", "core"):
        print("  " + " ".join(vendor_run.command(manifest.tool, script)))
    print("Then: slicecrypt flash --dir FOLDER")
