"""The list of boards: hw/boards.toml."""

import re
from dataclasses import dataclass
from pathlib import Path

from slicecrypt.rtl.catalogue import NAME_BYTES
from slicecrypt.support.errors import InputError, unknown_name
from slicecrypt.support.paths import HW, ROOT
from slicecrypt.support.textfile import MIB, read_toml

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

    @property
    def family(self) -> str:
        return next(family for family in _PARTS if self.part.startswith(family))

    @property
    def tool(self) -> str:
        return "vivado" if self.family == "xc7" else "ise"

    @property
    def constraints(self) -> Path:
        return ROOT / "constraints" / f"{self.name}.{'xdc' if self.tool == 'vivado' else 'ucf'}"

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
            re.fullmatch(pattern, board.part) for pattern in _PARTS.values()
        ),
        "slices, bram36 and oscillator_hz are above 0": min(numbers) > 0,
        "reset_level is 0 or 1": board.reset_level in (0, 1),
        "leds is 2 or 3": board.leds in (2, 3),
        "usb_uart is like 0403:6010": re.fullmatch(r"([0-9a-f]{4}:[0-9a-f]{4})?", board.usb_uart or ""),
    }
    for rule, holds in rules.items():
        if not holds:
            raise InputError(rule)
    if not board.constraints.is_file():
        raise InputError(f"{board.constraints} does not exist")
    return board


def load(path: Path = HW / "boards.toml") -> dict[str, BoardType]:
    tables = read_toml(path, MIB, "board list")
    boards = {}
    for name, table in tables.items():
        try:
            boards[name] = _checked(BoardType(name, **table))
        except (TypeError, InputError) as error:
            raise InputError(f"{path}: [{name}]: {str(error).rpartition('__init__() ')[2]}") from error
    return boards


def find(name: str) -> BoardType:
    boards = load()
    if name not in boards:
        raise InputError(f"{unknown_name('board', name, boards)}; the boards are {', '.join(boards)}")
    return boards[name]
