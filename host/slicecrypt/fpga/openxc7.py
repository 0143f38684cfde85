"""A board's bitstream with the open tools. docs/routing.md describes the route and its timing."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import msgspec

from slicecrypt import route
from slicecrypt.fpga import clock_bits, fit, outcome, tops
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.manifest import PROJECT, Manifest
from slicecrypt.fpga.plan import Plan
from slicecrypt.reports import Report
from slicecrypt.route.decode import fasm
from slicecrypt.route.die import xray
from slicecrypt.route.flow import bitstream, nextpnr, toolchain
from slicecrypt.route.flow.outcome import Outcome, of_route
from slicecrypt.route.place import native
from slicecrypt.route.place.placer import Aim
from slicecrypt.support import tools
from slicecrypt.support.errors import CheckError
from slicecrypt.synth import Figures, mapping, xilinx_cells
from slicecrypt.synth.names import Names, source_name
from slicecrypt.synth.netlist import Cell, Netlist
from slicecrypt.synth.xilinx import SLICES_PER_BRAM36

LINK_BUFFER, ENGINE_BUFFER = "mmcm.source.link_buffer", "mmcm.source.engine_buffer"
#: The placer's care for area and its effort, in each try until one meets the clock.
_TRIES = ((0.7, 8), (0.5, 12))
_LINK = "slicecrypt_bridge"
_AIM = 0.85  # of each period
_HOPELESS = 1.1  # times the period: no other seed makes up so much
_PIECE = re.compile(r"/|\$split\$|\.5$")  #: follows a cell's name in those of its pieces
_ROUTERS_VERDICT = re.compile(r"Max frequency|Hold/min time|Max delay")


def require(board: BoardType, *, simulate: bool = False) -> None:
    """An error that says what to install, unless every program is there and has the board's part."""
    toolchain.find().require_part(board.part)
    for name in ("yosys", *["verilator"] * simulate):
        tools.require(name)
    native.compiler()
    for name in (*bitstream.WRITERS, *["bit2fasm"] * simulate):
        bitstream.require(name)


def _counted(top: str, cells: Iterable[Cell], slices: int = 0, mhz: float | None = None) -> Figures:
    cells = list(cells)
    luts = sum(xilinx_cells.luts(cell, 6) for cell in cells)
    ffs = sum(xilinx_cells.kind(cell) is xilinx_cells.Kind.FLIP_FLOP for cell in cells)
    bram36 = sum(map(xilinx_cells.bram36, cells))
    with_bram = slices + round(SLICES_PER_BRAM36 * bram36)
    return Figures(top, "xc7", luts, ffs, bram36, slices, mhz, route.SOURCE, slices_with_bram=with_bram)


def mapped(plan: Plan) -> Figures:
    """The whole board's counts and netlist. The link's clock is slow, so it is mapped apart, for area."""
    design = tops.design(plan.board, plan.cores, plan.clocking, plan.modes)
    flow = mapping.xilinx_flow(design.top, "xc7")
    path = mapping.mapped(replace(design, keep=(*design.keep, _LINK)), flow) / mapping.NETLIST
    counts = _counted(design.top, Netlist.read(path).cells)
    return replace(counts, netlist=path, tools={"yosys": tools.version("yosys")})


def _engines(plan: Plan, netlist_path: Path, routed: nextpnr.Route) -> Iterator[tuple[str, Figures]]:
    """A slice counts for each engine that has a cell in it."""
    netlist = Netlist.read(netlist_path)
    owners = Names(netlist, netlist_path.parent).owners()
    scopes = [scope for scope, module in netlist.scopes.items() if source_name(module) == tops.ENGINE]
    for number, core in enumerate(plan.cores):
        inside = tuple(f"{scope}." for scope in scopes if f"window[{number}]" in scope)
        cells = {cell.name: cell for cell, owner in owners.items() if f"{owner}.".startswith(inside)}
        slices = {
            site
            for (site, _), name in routed.places().items()
            if site.startswith("SLICE") and (name in cells or _PIECE.split(name)[0] in cells)
        }
        if cells:
            yield core.name, _counted(tops.ENGINE, cells.values(), len(slices), plan.clocking.hz / 1e6)


def _periods(plan: Plan) -> dict[str, float]:
    return {ENGINE_BUFFER: 1e9 / plan.clocking.hz, LINK_BUFFER: 1e9 / plan.clocking.link_hz}


def _slack_ns(plan: Plan, job: nextpnr.Job, found: Outcome) -> float:
    least = 1000 / job.limit_mhz
    slacks = (period - max(found.period_ns(clock), least) for clock, period in _periods(plan).items())
    return round(min(slacks), 3)


def _best_route(plan: Plan, job: nextpnr.Job) -> tuple[nextpnr.Route, Outcome]:
    found, periods = toolchain.find(), _periods(plan)
    fastest = min(periods.values())
    spare_ns = {clock: round(_AIM * (period - fastest), 3) for clock, period in periods.items()}
    tries = []
    for seed, (area_share, effort) in enumerate(_TRIES, 1):
        aim = Aim(round(_AIM * fastest, 3), area_share, effort, plan.clocking.uncertainty_ns, spare_ns)
        routed = nextpnr.route(replace(job, aim=aim), found, seed)
        timed = of_route(routed, replace(job, aim=aim), found.database)
        tries.append((routed, timed))
        slack_ns = _slack_ns(plan, job, timed)
        if (timed.meets_hold and slack_ns >= 0) or slack_ns < (1 - _HOPELESS) * periods[ENGINE_BUFFER]:
            break
    return max(tries, key=lambda tried: (tried[1].meets_hold, _slack_ns(plan, job, tried[1])))


def _write_reports(
    plan: Plan, manifest: Manifest, counts: Figures, job: nextpnr.Job, routed: nextpnr.Route, timed: Outcome
) -> None:
    log = (routed.folder / nextpnr.LOG).read_text(encoding="utf-8").splitlines(keepends=True)
    kept = (line for line in log if not _ROUTERS_VERDICT.search(line))  # its timing is not the part's
    (manifest.folder / "build.log").write_text("".join(kept), encoding="utf-8")

    of_engines = replace(timed, setup={ENGINE_BUFFER: timed.setup[ENGINE_BUFFER]}, hold=None)
    figures = replace(route.figures(counts, job, toolchain.find(), [of_engines]), top=manifest.board_top)
    area_path, timing_path = manifest.board_reports
    area_path.write_text(json.dumps(figures.as_json(), indent=1) + "\n", encoding="utf-8")
    assert counts.netlist
    report = outcome.RouteReport(
        manifest.board_top,
        _slack_ns(plan, job, timed),
        round(timed.hold.ns, 3) if timed.hold else None,
        timed,
        {core: figures.as_json() for core, figures in _engines(plan, counts.netlist, routed)},
    )
    timing_path.write_bytes(msgspec.json.format(msgspec.json.encode(report), indent=1))


def build(plan: Plan, manifest: Manifest) -> Report:
    """Into an exported project. A build that fails a check is a CheckError, and leaves no bitstream."""
    found, board = toolchain.find(), plan.board
    counts = mapped(plan)
    fit.check(board, f"{plan.names} with its shell", counts)
    job = route.job(counts, board.part, board.constraints_text())
    routed, timed = _best_route(plan, job)
    _write_reports(plan, manifest, counts, job, routed, timed)
    if timed.slices > board.slices:
        raise CheckError(f"the build takes {timed.slices} slices, and {board.part} has {board.slices}")
    route.require_hold(timed)
    timing = outcome.board_timing(manifest)

    die = xray.die(found.database, board.part)
    text = clock_bits.mend(bitstream.without_fixed_switches(routed.fasm_text(), die), die, plan.clocking)
    clock_bits.check(fasm.parse(text), die, plan.clocking)
    source = manifest.folder / f"{PROJECT}.fasm"
    source.write_text(text, encoding="utf-8")
    bitstream.write(source, found, board.part, manifest.board_top)
    return timing
