"""manifest.json: what a project's folder is for, and so where its bitstream and reports are."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from slicecrypt.device.modes import ALL_MODES
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import IN_CHECKOUT, ROOT
from slicecrypt.support.textfile import MIB, read_text

FORMAT_VERSION = 1
FILE_NAME = "manifest.json"
PROJECT = "slicecrypt"  #: the name of the vendor's project, and of Edalize's scripts
BUILDS = Path("build")
DEFAULT_MODES = ("ecb", "cbc", "ctr")

_FIELDS = {
    **dict.fromkeys(("board", "core"), r"\w+"),
    **dict.fromkeys(("source_hash", "core_hash"), "[0-9a-f]{16}"),
    "part": r"xc[\w-]+",
    "family": "xc7|xc6s|xc3s",
    "tool": "vivado|ise|openxc7",
    "clock_hz": r"\d+",
}


@dataclass(frozen=True)
class Manifest:
    folder: Path
    board: str
    core: str
    part: str
    family: str
    tool: str
    clock_hz: int
    source_hash: str  #: as in the board's identity registers
    core_hash: str  #: of the core's own sources and parameters
    modes: tuple[str, ...] = DEFAULT_MODES

    @property
    def board_top(self) -> str:
        return f"board_{self.source_hash}"

    @property
    def core_top(self) -> str:
        return f"core_{self.core_hash}"

    @property
    def bitstream(self) -> Path:
        return self.folder / f"{self.board_top if self.tool == 'ise' else PROJECT}.bit"

    @property
    def board_reports(self) -> tuple[Path, Path]:
        """Utilization, then timing."""
        top = self.board_top
        if self.tool == "openxc7":
            return self.folder / "route.json", self.folder / "route.json"
        if self.tool == "ise":
            return self.folder / f"{top}_map.mrp", self.folder / f"{top}.twr"
        run = self.folder / f"{PROJECT}.runs" / "impl_1"
        return run / f"{top}_utilization_placed.rpt", run / f"{top}_timing_summary_routed.rpt"

    @property
    def core_reports(self) -> tuple[Path, Path]:
        return self.folder / "core_utilization.rpt", self.folder / "core_timing.rpt"

    def as_json(self) -> dict[str, object]:
        return {"format_version": FORMAT_VERSION} | {k: v for k, v in asdict(self).items() if k != "folder"}

    def write(self) -> None:
        (self.folder / FILE_NAME).write_text(json.dumps(self.as_json(), indent=2) + "\n", encoding="utf-8")

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / FILE_NAME
        text = read_text(path, MIB, "manifest")
        try:
            saved = json.loads(text)
            version = saved["format_version"]
            if version == FORMAT_VERSION:
                for name, pattern in _FIELDS.items():
                    if isinstance(saved[name], str) == (name == "clock_hz"):
                        raise TypeError(name)
                    if not re.fullmatch(pattern, str(saved[name]), re.ASCII):
                        raise ValueError(name)
                modes = tuple(saved.get("modes", DEFAULT_MODES))
                if not set(modes) <= set(ALL_MODES):
                    raise ValueError("modes")
                return cls(folder, **{name: saved[name] for name in _FIELDS}, modes=modes)
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise InputError(f"{path} is not a manifest of `slicecrypt build`") from error
        raise InputError(f"{path} has format version {version}, and this slicecrypt reads {FORMAT_VERSION}")


def default_folder(board: str, core: str) -> Path:
    return BUILDS / f"{board}-{core}"


def usual_places() -> list[Path]:
    return [BUILDS, ROOT / BUILDS] if IN_CHECKOUT else [BUILDS]


def under(places: Iterable[Path]) -> Iterator[Manifest]:
    """The projects that are at these places or just below them. Another program's manifest is passed over."""
    for place in places:
        for path in (place / FILE_NAME, *sorted(place.glob(f"*/{FILE_NAME}"))):
            with suppress(InputError):
                yield Manifest.read(path.parent)
