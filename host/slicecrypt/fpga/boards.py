"""The list of boards: hw/boards.toml, and the files of that form that users bring."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import msgspec

from slicecrypt.rtl.catalogue import NAME_BYTES
from slicecrypt.support.errors import InputError, unknown_name
from slicecrypt.support.paths import HW, ROOT
from slicecrypt.support.textfile import MIB, read_text, read_toml

#: How each family's parts are spelled. ISE's have three fields: device, package and speed grade.
_PARTS = {
    "xc7": r"xc7\w+-\d[A-Z]?",
    "xc6s": r"xc6slx\d+t?-\w+-\d[A-Z]?",
    "xc3s": r"xc3s\d+e-\w+-\d",
}


@dataclass(frozen=True)
class BoardType:
    """One entry of the list. docs/boards.md explains each key."""

    name: str
    title: str
    part: str
    slices: int
    bram36: float
    oscillator_hz: int
    reset_level: int
    leds: int
    loader: str | None = None
    usb_uart: str | None = None
    constraints_file: Path | None = None  #: of a user's own board

    @property
    def family(self) -> str:
        return next(family for family in _PARTS if self.part.startswith(family))

    @property
    def tool(self) -> str:
        """The vendor's."""
        return "vivado" if self.family == "xc7" else "ise"

    @property
    def constraints(self) -> Path:
        return self.constraints_file or ROOT / "constraints" / self.constraints_name

    @property
    def constraints_name(self) -> str:
        return f"{self.name}.{'xdc' if self.tool == 'vivado' else 'ucf'}"

    def constraints_text(self) -> str:
        return "".join(
            f"{line}\n" for line in read_text(self.constraints, MIB, "constraints file").splitlines()
        )

    @property
    def luts(self) -> int:
        return self.slices * (2 if self.family == "xc3s" else 4)

    @property
    def ffs(self) -> int:
        return self.slices * (2 if self.family == "xc3s" else 8)


def _checked(board: BoardType) -> BoardType:
    numbers = (board.slices, board.bram36, board.oscillator_hz)
    rules = {
        f"a board's name is up to {NAME_BYTES} lower-case letters, digits and underscores": re.fullmatch(
            rf"[a-z][a-z0-9_]{{0,{NAME_BYTES - 1}}}", board.name
        ),
        "part is like xc7a35tcpg236-1, xc6slx45-csg324-3 or xc3s500e-fg320-4": any(
            re.fullmatch(pattern, board.part, re.ASCII) for pattern in _PARTS.values()
        ),
        "slices, bram36 and oscillator_hz are above 0": all(0 < number < 1e10 for number in numbers),
        "reset_level is 0 or 1": board.reset_level in (0, 1),
        "leds is 2 or 3": board.leds in (2, 3),
        "usb_uart is like 0403:6010": re.fullmatch(r"([0-9a-f]{4}:[0-9a-f]{4})?", board.usb_uart or ""),
    }
    for rule, holds in rules.items():
        if not holds:
            raise InputError(rule)
    if not board.constraints.is_file():
        hint = "" if board.constraints_file else ': give its pins with constraints = "FILE"'
        raise InputError(f"{board.constraints} does not exist{hint}")
    if (suffix := Path(board.constraints_name).suffix) != board.constraints.suffix.lower():
        raise InputError(
            f"the constraints of {board.part} are a {suffix} file, and {board.constraints} is not"
        )
    return board


_KEYS = {field.name for field in fields(BoardType)} - {"name", "constraints_file"} | {"constraints"}


def _entry(name: str, table: Any, folder: Path) -> BoardType:
    if not isinstance(table, dict):
        raise InputError("a board is a table, under its name in brackets")
    if unknown := table.keys() - _KEYS:
        raise unknown_name("key", min(unknown), _KEYS)
    given = {key: value.strip() if isinstance(value, str) else value for key, value in table.items()}
    if "constraints" in given:
        given["constraints_file"] = folder / str(given.pop("constraints")).replace("\\", "/")
    try:
        return _checked(msgspec.convert(given | {"name": name}, BoardType))
    except msgspec.ValidationError as error:
        raise InputError(str(error)) from error


def load(path: Path = HW / "boards.toml") -> dict[str, BoardType]:
    boards = {}
    for name, table in read_toml(path, MIB, "board list").items():
        try:
            boards[name] = _entry(name, table, path.parent)
        except InputError as error:
            raise InputError(f"{path}: [{name}]: {error}") from error
    return boards


def find(name: str, board_files: Iterable[Path | str] = ()) -> BoardType:
    boards = load()
    for path in map(Path, board_files):
        if not (own := load(path)):
            raise InputError(f"{path} lists no board")
        for board in own.values():
            if boards.setdefault(board.name, board) != board:
                raise InputError(
                    f"{path}: there is already a board named {board.name!r}; choose another name"
                )
    if name not in boards:
        raise InputError(f"{unknown_name('board', name, boards)}; the boards are {', '.join(boards)}")
    return boards[name]
