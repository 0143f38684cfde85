"""manifest.json: what a project's folder is for, and so where its bitstream and reports are."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec

from slicecrypt.device.modes import ALL_MODES
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import IN_CHECKOUT, ROOT
from slicecrypt.support.textfile import MIB, read_text

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"
PROJECT = "slicecrypt"  #: the name of the vendor's project, and of Edalize's scripts
BUILDS = Path("build")
DEFAULT_MODES = ("ecb", "cbc", "ctr")

_Name = Annotated[str, msgspec.Meta(pattern=r"(?a)\A\w+\Z")]
_Hash = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{16}\Z")]
_Hz = Annotated[int, msgspec.Meta(gt=0)]


class _Versioned(msgspec.Struct):
    format_version: int


@dataclass(frozen=True)
class Manifest:
    folder: Path
    board: _Name
    core: _Name  #: the first
    part: Annotated[str, msgspec.Meta(pattern=r"(?a)\Axc[\w-]+\Z")]
    family: Literal["xc7", "xc6s", "xc3s"]
    tool: Literal["vivado", "ise", "openxc7"]
    clock_hz: _Hz  #: of the engines
    source_hash: _Hash  #: as in the board's identity registers
    core_hash: _Hash  #: of the first core's own sources and parameters
    modes: tuple[str, ...] = DEFAULT_MODES
    link_hz: _Hz | None = None  #: where the link has a clock of its own
    further_cores: dict[_Name, _Hash] = field(default_factory=dict, hash=False)

    @property
    def cores(self) -> tuple[str, ...]:
        return self.core, *self.further_cores

    @property
    def summary(self) -> str:
        return f"{','.join(self.cores)} for {self.board} at {self.clock_hz / 1e6:g} MHz"

    def hash_of(self, core: str) -> str:
        return self.core_hash if core == self.core else self.further_cores[core]

    @property
    def board_top(self) -> str:
        return f"board_{self.source_hash}"

    def core_top(self, core: str) -> str:
        return f"core_{self.hash_of(core)}"

    @property
    def bitstream(self) -> Path:
        return self.folder / f"{self.board_top if self.tool == 'ise' else PROJECT}.bit"

    @property
    def _vivado_run(self) -> Path:
        return self.folder / f"{PROJECT}.runs" / "impl_1"

    @property
    def board_reports(self) -> tuple[Path, Path]:
        """Utilization, then timing."""
        top, run = self.board_top, self._vivado_run
        if self.tool == "openxc7":
            return self.folder / "route.json", self.folder / "timing.json"
        if self.tool == "ise":
            return self.folder / f"{top}_map.mrp", self.folder / f"{top}.twr"
        return run / f"{top}_utilization_placed.rpt", run / f"{top}_timing_summary_routed.rpt"

    def core_reports(self, core: str) -> tuple[Path, Path]:
        """Of its run alone: utilization, then timing."""
        stem = "core" if core == self.core else f"core_{self.cores.index(core)}"
        return self.folder / f"{stem}_utilization.rpt", self.folder / f"{stem}_timing.rpt"

    def engine_report(self, core: str) -> Path:
        """Vivado's, of the core with its engine inside the board."""
        return self._vivado_run / f"engine_{self.cores.index(core)}_utilization.rpt"

    def as_json(self) -> dict[str, object]:
        fields = {name: value for name, value in asdict(self).items() if name != "folder"}
        return {"format_version": FORMAT_VERSION, **fields, "cores": self.cores}

    def write(self) -> None:
        (self.folder / FILE_NAME).write_text(json.dumps(self.as_json(), indent=2) + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path | str) -> Self:
        """`folder` may also be the manifest's own path."""
        path = Path(folder) if Path(folder).is_file() else Path(folder, FILE_NAME)
        try:
            saved = msgspec.json.decode(read_text(path, MIB, "manifest"))
            if (version := msgspec.convert(saved, _Versioned).format_version) != FORMAT_VERSION:
                raise InputError(
                    f"{path} has format version {version}, and this slicecrypt reads {FORMAT_VERSION}"
                )
            manifest = msgspec.convert(saved | {"folder": path.parent}, cls)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise InputError(f"{path} is not a manifest of `slicecrypt build`: {error}") from error
        if unknown := set(manifest.modes) - set(ALL_MODES):
            raise InputError(f"{path} is not a manifest of `slicecrypt build`: {min(unknown)!r} is no mode")
        return manifest


def default_folder(board: str, cores: Iterable[str]) -> Path:
    """Vivado takes no comma in a path."""
    return BUILDS / f"{board}-{'_'.join(cores)}"


def usual_places() -> list[Path]:
    return [BUILDS, ROOT / BUILDS] if IN_CHECKOUT else [BUILDS]


def under(places: Iterable[Path]) -> Iterator[Manifest]:
    """The projects that are at these places or just below them. Another program's manifest is passed over."""
    for place in places:
        for path in (place / FILE_NAME, *sorted(place.glob(f"*/{FILE_NAME}"))):
            with suppress(InputError):
                yield Manifest.read(path.parent)
