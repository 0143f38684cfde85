"""Finding the vendor's reports that are of a board's core, and of nothing else."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from slicecrypt import reports
from slicecrypt.device.identity import Identity
from slicecrypt.fpga import manifest, outcome, tops
from slicecrypt.fpga.boards import BoardType
from slicecrypt.reports import Report
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support.errors import InputError
from slicecrypt.synth import Figures

_FAMILIES = {"7": "xc7", "6s": "xc6s", "3s": "xc3s"}


@dataclass(frozen=True)
class Reported:
    core: Figures | None
    whole_board: Figures | None
    notes: tuple[str, ...]


def from_builds(places: Iterable[Path], identity: Identity, core: Core | None = None) -> Reported | None:
    """The build that a real board's hash names. A virtual board takes any build of `core`, which it runs."""
    found = []
    for build in manifest.under(places):
        if identity.simulated:
            matches = core is not None and build.core_hash == tops.core_hash(core) and build.family == "xc7"
        else:
            matches = (build.source_hash, build.board) == (identity.source_hash, identity.board)
        if matches and build.core == identity.core:
            alone = outcome.core_figures(build)
            note = f"the reports are those of {build.folder}, on {build.part}"
            if alone is None:
                note = f"{build.folder} has no report of the core alone, so its area is not from the vendor"
            found.append(
                Reported(alone, None if identity.simulated else outcome.board_figures(build), (note,))
            )
    return max(found, key=lambda it: (bool(it.core), bool(it.whole_board)), default=None)


def from_folder(
    folder: Path, identity: Identity, cores: Mapping[str, Core], board: BoardType | None
) -> Reported:
    """A project, a folder of projects, or a folder with the reports of the user's own run of the core."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder: --reports takes the folder that holds the reports")
    core = cores.get(identity.core)
    if found := from_builds([folder], identity, core):
        return found
    if (folder / manifest.FILE_NAME).is_file():
        manifest.Manifest.read(folder)  # it may be damaged
    if others := [f"{b.core} for {b.board} ({b.source_hash})" for b in manifest.under([folder])]:
        raise InputError(
            f"{folder} has no build of what the board holds, {identity.core} ({identity.source_hash}); "
            f"it has {', '.join(others)}"
        )
    if core is None:
        raise InputError(
            f"{identity.core} is not in the catalogue, so no report is known as its: give --core-file"
        )
    return _loose(folder, core, cores, board)


def _loose(folder: Path, core: Core, cores: Mapping[str, Core], board: BoardType | None) -> Reported:
    """Only the design's name ties these reports to the core, so it must be no other core's."""
    read: dict[Path, Report] = {}
    unread = []
    for path in sorted(folder.iterdir()):
        if path.is_file() and path.suffix.lower() in reports.SUFFIXES:
            try:
                read[path] = reports.read(path)
            except InputError as error:  # a run leaves many other reports beside these
                unread.append(str(error))
    why = "".join(f"; {reason}" for reason in sorted(unread, key=lambda text: "cut off" not in text)[:1])
    own = {path: report for path, report in read.items() if report.design == core.top.lower()}
    if not own:
        designs = ", ".join(sorted({str(report.design) for report in read.values()}))
        raise InputError(
            f"{folder} has no report of {core.name} alone, whose top is {core.top}"
            + (f"; its reports are of {designs}" if designs else why)
        )
    if sharing := [other.name for other in cores.values() if other.top == core.top and other != core]:
        raise InputError(
            f"a report of {core.top} may be of {sharing[0]} as well as {core.name}: use `slicecrypt build`"
        )
    areas = {p: r for p, r in own.items() if r.kind == "utilization" and r.slices and not r.cells_only}
    timings = {p: r for p, r in own.items() if r.kind == "timing" and r.state in (None, "routed")}
    if not areas:
        raise InputError(f"{folder} has no utilization report of {core.top} from after placement{why}")
    die = reports.combined(areas | timings).get("device", "")  # refuses reports of different runs
    family = next((name for start, name in _FAMILIES.items() if die.startswith(start)), None)
    if family is None or (board and board.family != family):
        wanted = board.family if board else "one of slicecrypt's"
        raise InputError(f"the reports in {folder} are for {die or 'no part'}, whose family is not {wanted}")
    area, timing = next(iter(areas.values())), next(iter(timings.values()), None)
    notes = [f"the reports in {folder}, on {area.part}, match the core by name alone, and not by its sources"]
    if timing is None:
        notes.append(f"there is no routed timing report among them, so there is no Fmax{why}")
    return Reported(outcome.figures(core.top, family, area, timing), None, tuple(notes))
