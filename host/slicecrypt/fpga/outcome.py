"""What a project's reports say: whether its bitstream may be flashed, and the core's area and clock."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec

from slicecrypt import reports
from slicecrypt.fpga import tops
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.reports import Report
from slicecrypt.route.flow.outcome import Outcome
from slicecrypt.support.errors import CheckError, InputError
from slicecrypt.support.textfile import MIB, read_text
from slicecrypt.synth import Figures
from slicecrypt.synth.artix7 import CAP_MHZ, CAP_WITH_BLOCK_RAM_MHZ
from slicecrypt.synth.xilinx import SLICES_PER_BRAM36

_BITSTREAM_HEADER = 256
_SAFE_SHARE = 0.95  # of the clock that a failed build reached


def _report(manifest: Manifest, path: Path, kind: str, top: str) -> Report:
    report = reports.read(path)
    if report.kind != kind or report.tool != manifest.tool:
        raise InputError(f"{path} is not a {kind} report of {manifest.tool}")
    if report.design != top or reports.die(report.part or "") != reports.die(manifest.part):
        raise InputError(
            f"{path} is of {report.design} on {report.part}, but this project's is {top} on {manifest.part}"
        )
    return report


class TooSlow(CheckError):
    """A build fails setup."""

    def __init__(self, manifest: Manifest, slack_ns: float) -> None:
        self.slack_ns = slack_ns
        self.safe_mhz = _SAFE_SHARE * 1e3 / (1e9 / manifest.clock_hz - slack_ns)
        super().__init__(
            f"the build fails timing at {manifest.clock_hz / 1e6:g} MHz: the slack is {slack_ns:.3f} ns, "
            f"so try --clock {int(self.safe_mhz)}; see {manifest.board_reports[1]}"
        )


@dataclass(frozen=True)
class RouteReport:
    """The open flow's timing.json."""

    top: str
    wns_ns: float
    whs_ns: float | None
    paths: Outcome
    engines: dict[str, dict[str, Any]]  #: by core, as `Figures.as_json` gives them


def _not_the_route(path: Path) -> InputError:
    return InputError(f"{path} is not the report of this project's route: run `slicecrypt build`")


def _route_report(manifest: Manifest) -> RouteReport:
    path = manifest.board_reports[1]
    try:
        report = msgspec.json.decode(read_text(path, 16 * MIB, "route report"), type=RouteReport)
    except msgspec.DecodeError as error:
        raise _not_the_route(path) from error
    if report.top != manifest.board_top:
        raise _not_the_route(path)
    return report


def _route_area(manifest: Manifest) -> Figures:
    path = manifest.board_reports[0]
    try:
        routed = Figures.from_json(json.loads(read_text(path, MIB, "route report")))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise _not_the_route(path) from error
    if routed.top != manifest.board_top:
        raise _not_the_route(path)
    return routed


def _route_timing(manifest: Manifest) -> Report:
    routed = _route_report(manifest)
    met = routed.wns_ns >= 0 and (routed.whs_ns or 0) >= 0
    report = Report(manifest.tool, "timing", design=routed.top, part=manifest.part, state="routed")
    slacks = replace(report, wns_ns=routed.wns_ns, whs_ns=routed.whs_ns, period_ns=1e9 / manifest.clock_hz)
    return replace(slacks, constrained=True, timing_met=met)


def _pulse_shortfall_ns(timing: Report) -> float:
    """A pulse is half a period. Where the report does not say which check failed, it is taken for one."""
    return timing.period_shortfall_ns or -2 * (timing.wpws_ns or 0)


def board_timing(manifest: Manifest) -> Report:
    """The whole board's timing report. It is a CheckError unless that shows constrained clocks, all met."""
    path = manifest.board_reports[1]
    open_flow = manifest.tool == "openxc7"
    timing = _route_timing(manifest) if open_flow else _report(manifest, path, "timing", manifest.board_top)
    if not timing.constrained or timing.unclocked_pins:
        what = f"{timing.unclocked_pins} register pins have no" if timing.constrained else "the build has no"
        raise CheckError(f"{what} constrained clock, so its timing is unknown: see {path}")
    if timing.wns_ns is not None and timing.wns_ns < 0:
        raise TooSlow(manifest, timing.wns_ns)
    if timing.wpws_ns is not None and timing.wpws_ns < 0:
        raise TooSlow(manifest, -_pulse_shortfall_ns(timing))
    if not timing.timing_met:
        cause = f": the hold slack is {timing.whs_ns:.3f} ns" if (timing.whs_ns or 0) < 0 else ""
        raise CheckError(f"the build fails timing at {manifest.clock_hz / 1e6:g} MHz{cause}; see {path}")
    return timing


def sound_bitstream(manifest: Manifest) -> Path:
    """The bitstream, if it is this project's and has met timing."""
    if not manifest.board_reports[1].is_file():
        raise InputError(
            f"{manifest.folder} has no timing report, so it is not built: run `slicecrypt build`"
        )
    board_timing(manifest)
    if not manifest.bitstream.is_file():
        raise InputError(f"{manifest.bitstream} does not exist: run `slicecrypt build`")
    with open(manifest.bitstream, "rb") as file:
        if manifest.board_top.encode() not in file.read(_BITSTREAM_HEADER):
            raise InputError(f"{manifest.bitstream} is not from this project: run `slicecrypt build`")
    return manifest.bitstream


def figures(top: str, family: str, area: Report, timing: Report | None = None) -> Figures:
    """Placed counts, and with `timing` the clock at which the worst path would just be met."""
    if not area.slices or area.luts is None or area.ffs is None or area.bram36 is None:
        raise InputError(f"the utilization report of {area.design} has no slices: it must follow placement")
    period = fmax = None
    if timing:
        if timing.period_ns is None or timing.wns_ns is None or timing.unclocked_pins:
            raise InputError(f"the timing report of {timing.design} has no constrained clock, so no Fmax")
        if timing.state not in (None, "routed", "physopt postroute"):
            raise InputError(f"the timing report of {timing.design} is from before routing")
        period = timing.period_ns - timing.wns_ns
        if timing.wpws_ns is not None and timing.wpws_ns < 0:
            period = max(period, timing.period_ns + _pulse_shortfall_ns(timing))
        if period <= 0:
            raise InputError(f"the timing report of {timing.design} has more slack than period")
        fmax = round(min(1e3 / period, CAP_WITH_BLOCK_RAM_MHZ if area.bram36 else CAP_MHZ), 1)
    with_bram = area.slices + round(SLICES_PER_BRAM36 * area.bram36) if family == "xc7" else None
    counts = area.luts, area.ffs, area.bram36, area.slices
    return Figures(top, family, *counts, fmax, area.tool, {area.tool: area.version or ""}, period, with_bram)


def core_figures(manifest: Manifest, core: str | None = None) -> Figures | None:
    """From the run of that core alone, by default of the first. None if there was no such run."""
    core = core or manifest.core
    (counts, clock), top = manifest.core_reports(core), manifest.core_top(core)
    if not (counts.is_file() and clock.is_file()):
        return None
    area = _report(manifest, counts, "utilization", tops.bare_name(top) if manifest.tool == "ise" else top)
    if manifest.tool == "vivado" and not area.cells_only:
        raise InputError(f"{counts} counts the registers around the core too: write it with core.tcl")
    return figures(core, manifest.family, area, _report(manifest, clock, "timing", top))


def engine_figures(manifest: Manifest, core: str) -> Figures | None:
    """The core with its engine in the placed board, at the board's clock. None if no report has it."""
    if manifest.tool == "openxc7" and manifest.board_reports[1].is_file():
        found = _route_report(manifest).engines.get(core)
        return Figures.from_json(found) if found else None
    if manifest.tool == "vivado" and (path := manifest.engine_report(core)).is_file():
        area = figures(
            tops.ENGINE, manifest.family, _report(manifest, path, "utilization", manifest.board_top)
        )
        return replace(area, fmax_mhz=manifest.clock_hz / 1e6)
    return None


def board_figures(manifest: Manifest) -> Figures | None:
    """The whole bitstream's area, or None if it was not placed. It is never a core's."""
    path = manifest.board_reports[0]
    if not path.is_file():
        return None
    if manifest.tool == "openxc7":
        return replace(_route_area(manifest), top=manifest.board)
    return figures(
        manifest.board, manifest.family, _report(manifest, path, "utilization", manifest.board_top)
    )
