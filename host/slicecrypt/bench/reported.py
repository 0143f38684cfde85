"""Finding the vendor's reports that are of a board's core, and of nothing else."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from slicecrypt import reports
from slicecrypt.device.identity import Identity
from slicecrypt.fpga import manifest, outcome, tops
from slicecrypt.fpga.boards import BoardType
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.reports import Report
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support.errors import InputError, unknown_name
from slicecrypt.support.paths import as_path
from slicecrypt.synth import Figures

_FAMILIES = {"7": "xc7", "6s": "xc6s", "3s": "xc3s"}
_SAY = "say what the run is of with --of CORE or --of CORE:engine"
_CORE_TOPS = ("slicecrypt_core", "slicecrypt_core_slots")
_ENGINE_TOPS = ("slicecrypt_packets", "slicecrypt_axis", "slicecrypt_axil")


@dataclass(frozen=True)
class VendorRun:
    """A folder with a vendor's reports."""

    folder: Path
    design: str | None = None  #: the user's word for what they are of: `CORE`, `CORE:core` or `CORE:engine`

    def __post_init__(self) -> None:
        object.__setattr__(self, "folder", as_path(self.folder))
        if self.design is not None and not re.fullmatch(r"\w+(:core|:engine)?", self.design):
            raise InputError(f"a run is of CORE, CORE:core or CORE:engine, not of {self.design!r}")
        if not self.folder.is_dir():
            raise InputError(
                f"{self.folder} is not a folder: --reports takes the folder that holds the reports"
            )

    @classmethod
    def given(cls, run: "VendorRun | Path | str") -> "VendorRun":
        return run if isinstance(run, VendorRun) else cls(as_path(run))

    @property
    def core(self) -> str | None:
        return self.design and self.design.partition(":")[0]


@dataclass(frozen=True)
class Reported:
    origin: str
    notes: tuple[str, ...]
    core: Figures | None = None
    with_engine: Figures | None = None  #: from a run of just those two
    on_board: Figures | None = None  #: the core and its engine, as placed in the board's bitstream
    whole_board: Figures | None = None


def _of_core(build: Manifest, name: str, on_board: bool) -> Reported:
    alone = outcome.core_figures(build, name)
    note = f"the reports are those of {build.folder}, on {build.part}"
    if alone is None:
        note = f"{build.folder} has no report of the core alone, so that area is not from its tool"
    found = Reported(f"{build.tool}, {build.folder.resolve().name}", (note,), alone)
    if on_board:
        return replace(
            found, on_board=outcome.engine_figures(build, name), whole_board=outcome.board_figures(build)
        )
    return found


def of_build(build: Manifest, cores: Mapping[str, Core], on_board: bool = False) -> dict[str, Reported]:
    """Each of its cores whose sources are still those that were built."""
    same = (n for n in build.cores if n in cores and build.hash_of(n) == tops.core_hash(cores[n]))
    return {name: _of_core(build, name, on_board) for name in same}


def from_builds(places: Iterable[Path], identity: Identity, core: Core | None = None) -> Reported | None:
    """The build that a real board's hash names. A virtual board takes any build of `core`, which it runs."""
    found: list[Reported] = []
    for build in manifest.under(places):
        if identity.simulated:
            found += of_build(build, {core.name: core}).values() if core and build.family == "xc7" else ()
        elif (build.source_hash, build.board) == (identity.source_hash, identity.board):
            found += [_of_core(build, name, on_board=True) for name in build.cores if name == identity.core]
    return max(found, key=lambda it: (bool(it.core), bool(it.whole_board)), default=None)


def from_folder(
    run: VendorRun, identity: Identity, cores: Mapping[str, Core], board: BoardType | None
) -> Reported:
    """A project, a folder of projects, or a folder with the reports of the user's own run."""
    folder, core = run.folder, cores.get(identity.core)
    if run.design is None:
        if found := from_builds([folder], identity, core):
            return found
        if (folder / manifest.FILE_NAME).is_file():
            Manifest.read(folder)  # it may be damaged
        if others := [f"{b.summary} ({b.source_hash})" for b in manifest.under([folder])]:
            raise InputError(
                f"{folder} has no build of what the board holds, {identity.core} ({identity.source_hash}); "
                f"it has {', '.join(others)}"
            )
    elif run.core != identity.core:
        raise InputError(f"the run in {folder} is of {run.core}, but the board holds {identity.core}")
    if core is None:
        raise InputError(
            f"{identity.core} is not in the catalogue, so no report is known as its: give --core-file"
        )
    return loose(run, cores, core, board.family if board else None)[1]


def read_folder(folder: Path) -> tuple[dict[Path, Report], str]:
    """Its reports, and as the end of a message why one other file was passed over."""
    read, unread = {}, []
    for path in sorted(folder.iterdir()):
        if path.is_file() and path.suffix.lower() in reports.SUFFIXES:
            try:
                read[path] = reports.read(path)
            except InputError as error:  # a run leaves many other reports beside these
                unread.append(str(error))
    return read, "".join(f"; {why}" for why in sorted(unread, key=lambda text: "cut off" not in text)[:1])


def family_of(part: str, folder: Path, wanted: str | None = None) -> str:
    die = reports.die(part)
    family = next((name for start, name in _FAMILIES.items() if die.startswith(start)), None)
    if family is None or wanted not in (None, family):
        raise InputError(
            f"the reports in {folder} are for {die or 'no part'}, whose family is not {wanted or 'ours'}"
        )
    return family


def _subject(
    run: VendorRun, designs: set[str], cores: Mapping[str, Core], expected: Core | None
) -> tuple[Core, str]:
    """The core that a run is of, and the top module whose reports count."""
    folder, listed = run.folder, ", ".join(sorted(designs))
    if run.core:
        if run.core not in cores:
            raise unknown_name("core", run.core, cores)
        core = cores[run.core]
        if len(designs) > 1 and core.top.lower() not in designs:
            raise InputError(f"{folder} has reports of {listed}: give each run a folder of its own")
        top = core.top.lower() if len(designs) > 1 else min(designs)
        if top != core.top.lower() and any(top == other.top.lower() for other in cores.values()):
            raise InputError(
                f"the reports in {folder} are of {top}, and the top of {core.name} is {core.top}"
            )
        return core, top
    named = [core for core in ([expected] if expected else cores.values()) if core.top.lower() in designs]
    if not named:
        whose = (
            f"{expected.name} alone, whose top is {expected.top}" if expected else "a core's own top module"
        )
        raise InputError(f"{folder} has no report of {whose}; its reports are of {listed}; {_SAY}")
    core = named[0]
    if sharing := [
        other for other in (*named, *cores.values()) if other != core and other.top.lower() in designs
    ]:
        raise InputError(
            f"the reports of {listed} may be of {sharing[0].name} as well as {core.name}; {_SAY}"
        )
    return core, core.top.lower()


def loose(
    run: VendorRun, cores: Mapping[str, Core], expected: Core | None = None, family: str | None = None
) -> tuple[Core, Reported]:
    """A user's own run. No hash ties it to a core: only the user's word, or a top that is no other core's."""
    folder = run.folder
    read, why = read_folder(folder)
    if not read:
        raise InputError(f"{folder} has no report of Vivado or ISE{why}")
    core, top = _subject(run, {str(report.design) for report in read.values()}, cores, expected)
    part = (run.design or "").partition(":")[2] or ("engine" if top in _ENGINE_TOPS else "core")
    if top in (_ENGINE_TOPS if part == "core" else (core.top.lower(), *_CORE_TOPS)):
        raise InputError(
            f"{top} has {'an' if part == 'core' else 'no'} engine, so its run is not of {run.design}"
        )
    own = {path: report for path, report in read.items() if report.design == top}
    areas = {p: r for p, r in own.items() if r.kind == "utilization" and r.slices and not r.cells_only}
    timings = {p: r for p, r in own.items() if r.kind == "timing" and r.state in (None, "routed")}
    if not areas:
        raise InputError(f"{folder} has no utilization report of {top} from after placement{why}")
    reports.combined(areas | timings)  # refuses reports of different runs
    area, timing = next(iter(areas.values())), next(iter(timings.values()), None)
    if area.black_boxes:
        raise InputError(f"the run in {folder} leaves out the logic of {', '.join(area.black_boxes)}")
    figures = outcome.figures(top, family_of(area.part or "", folder, family), area, timing)
    what = f"{core.name} {'alone' if part == 'core' else 'with its engine'}"
    tie = "by the user's word" if run.design else "by name alone"
    notes = [f"the reports in {folder}, on {area.part}, are of {what} {tie}, and not by its sources"]
    if timing is None:
        notes.append(f"there is no routed timing report among them, so there is no Fmax{why}")
    found = Reported(f"{area.tool}, {folder.resolve().name}, {tie}", tuple(notes))
    return core, replace(found, core=figures) if part == "core" else replace(found, with_engine=figures)
