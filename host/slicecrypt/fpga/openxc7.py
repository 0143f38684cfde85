"""A board's bitstream with the open tools. docs/routing.md describes the route and its timing."""

import json
import shutil
from dataclasses import replace

from slicecrypt import route
from slicecrypt.fpga import outcome, tops
from slicecrypt.fpga.manifest import PROJECT, Manifest
from slicecrypt.fpga.plan import Plan, check_fit
from slicecrypt.reports import Report
from slicecrypt.route.die import xray
from slicecrypt.route.flow import bitstream, nextpnr, toolchain
from slicecrypt.route.flow.outcome import of_route
from slicecrypt.route.flow.toolchain import Toolchain
from slicecrypt.route.place import native
from slicecrypt.route.place.placer import Aim
from slicecrypt.support import tools
from slicecrypt.support.errors import CheckError
from slicecrypt.synth import synthesize

_EFFORTS = (2, 4, 4)  # of the placer, in each try until one meets the clock
_AREA_SHARE = 0.02  # a board has slices to spare, and a dense one leaves the router too few wires
_AIM = 0.9  # of the period


def require() -> Toolchain:
    """Every program that a build needs, or a ToolError that says what to install."""
    found = toolchain.find()
    tools.require("yosys")
    native.compiler()
    for name in bitstream.WRITERS:
        bitstream.require(name)
    return found


def build(plan: Plan, manifest: Manifest) -> Report:
    """Into an exported project. A build that fails timing is a CheckError, and leaves no bitstream."""
    found, board = require(), plan.board
    mapped = synthesize(tops.design(board, plan.core, plan.clocking, plan.modes))
    check_fit(board, f"{plan.core.name} with its shell", mapped)
    period_ns = 1e9 / manifest.clock_hz
    job = route.job(mapped, board.part, board.constraints_text())
    job = replace(job, aim=Aim(round(max(job.aim.floor_ns, _AIM * period_ns), 3), _AREA_SHARE))
    tries = []
    for seed, effort in enumerate(_EFFORTS, 1):
        routed = nextpnr.route(replace(job, aim=replace(job.aim, effort=effort)), found, seed)
        tries.append((route.figures(mapped, job, found, [of_route(routed, job, found.database)]), routed))
        if (tries[-1][0].fmax_mhz or 0) * 1e6 >= manifest.clock_hz:
            break
    figures, routed = max(tries, key=lambda tried: tried[0].fmax_mhz or 0)
    shutil.copy(routed.folder / nextpnr.LOG, manifest.folder / "build.log")
    report = replace(figures, top=manifest.board_top).as_json()
    manifest.board_reports[1].write_text(json.dumps(report, indent=1) + "\n", encoding="utf-8")
    if figures.slices > board.slices:
        raise CheckError(f"the build takes {figures.slices} slices, and {board.part} has {board.slices}")
    timing = outcome.board_timing(manifest)
    source = manifest.folder / f"{PROJECT}.fasm"
    source.write_text(
        bitstream.without_fixed_switches(routed.fasm_text(), xray.die(found.database, board.part)),
        encoding="utf-8",
    )
    bitstream.write(source, found, board.part, manifest.board_top)
    return timing
