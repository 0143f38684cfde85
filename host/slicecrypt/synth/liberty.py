"""Reads what area and timing need from a Liberty (.lib) file."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field

from slicecrypt.support.errors import InputError

_TOKEN = re.compile(r'/\*.*?\*/|//[^\n]*|"[^"]*"|[(){}:;]|[^\s(){}:;,"\\]+', re.DOTALL)
_NS_PER_UNIT = {"1ns": 1, "100ps": 0.1, "10ps": 0.01, "1ps": 0.001}
_INVERTER = re.compile(r"!\w+|!\(\w+\)|\w+'")
_NAND2 = re.compile(r"!\(\w+[&* ]\w+\)|\(\w+[&* ]\w+\)'|!\w+[|+]!\w+|\(!\w+\)[|+]\(!\w+\)")


@dataclass
class _Group:
    kind: str
    names: list[str]
    values: dict[str, str] = field(default_factory=dict)
    groups: list["_Group"] = field(default_factory=list)

    def each(self, *kinds: str) -> Iterator["_Group"]:
        return (group for group in self.groups if group.kind in kinds)


@dataclass(frozen=True)
class Table:
    """Times in ns, over up to two axes."""

    axes: tuple[tuple[str, tuple[float, ...]], ...]  #: each one's variable and points
    values: tuple[float, ...]

    def at(self, slew_ns: float, load: float = 0) -> float:
        """Interpolated, or extrapolated beyond the points. The clock's edge is taken as ideal."""
        corners = [(0, 1.0)]
        for variable, points in self.axes:
            if len(points) == 1:
                continue
            x = load if "capacitance" in variable else 0 if "related" in variable else slew_ns
            low = min(max(bisect_right(points, x) - 1, 0), len(points) - 2)
            share = (x - points[low]) / (points[low + 1] - points[low])
            sides = ((low, 1 - share), (low + 1, share))
            corners = [(index * len(points) + i, w * part) for index, w in corners for i, part in sides]
        return sum(self.values[index] * weight for index, weight in corners)


@dataclass(frozen=True)
class Timing:
    """One arc into `pin`, or one check on it."""

    pin: str
    related: str
    kind: str  #: Liberty's `timing_type`
    delays: tuple[Table, ...]  #: rising and falling; for a check, the constraints
    slews: tuple[Table, ...]


@dataclass(frozen=True)
class LibraryCell:
    area: float
    is_latch: bool
    clock: str | None  #: a flip-flop's `clocked_on`
    capacitance: dict[str, float]
    functions: tuple[str, ...]
    timings: tuple[Timing, ...]


@dataclass(frozen=True)
class Library:
    name: str
    text: str
    cells: dict[str, LibraryCell]
    nand: str  #: the smallest two-input NAND, which is one gate equivalent
    inverter: str  #: the smallest
    gated: bool = False  #: whether flip-flops with an enable count as being on a gated clock

    @property
    def nand_area(self) -> float:
        return self.cells[self.nand].area

    @property
    def timed(self) -> bool:
        return any(cell.timings for cell in self.cells.values())


def parse(text: str, origin: str) -> Library:
    """`origin` names the file in messages."""
    try:
        library = next(_tree(text).each("library"))
        unit = _NS_PER_UNIT[library.values.get("time_unit", "1ns")]
        templates = {group.names[0]: group for group in library.each("lu_table_template")}
        cells = {group.names[0]: _cell(group, templates, unit) for group in library.each("cell")}
        name = library.names[0]
    except (StopIteration, LookupError, ValueError) as error:
        raise InputError(f"{origin} is not a whole Liberty file") from error

    def smallest(kind: str, pins: int, shape: re.Pattern[str]) -> str:
        found = [
            (cell.area, key)
            for key, cell in cells.items()
            if cell.area > 0
            and len(cell.functions) == 1
            and len(cell.capacitance) == pins
            and _has_shape(cell.functions[0], shape)
        ]
        if not found:
            raise InputError(f"{origin} has no {kind} with an area")
        return min(found)[1]

    return Library(
        name, text, cells, smallest("two-input NAND", 3, _NAND2), smallest("inverter", 2, _INVERTER)
    )


def _has_shape(function: str, shape: re.Pattern[str]) -> bool:
    tight = re.sub(r"\s*([^\w\s])\s*", r"\1", function.strip())
    return any(shape.fullmatch(form) for form in (tight, tight[1:-1]))


def _tree(text: str) -> _Group:
    tokens = (found[0] for found in _TOKEN.finditer(text) if not found[0].startswith(("/*", "//")))
    stack, word = [_Group("", [])], ""
    for token in tokens:
        if token == ":":
            stack[-1].values[word] = next(tokens).strip('"')
        elif token == "(":
            names = [name.strip('"') for name in iter(tokens.__next__, ")")]
            stack[-1].groups.append(_Group(word, names))
        elif token == "{":
            stack.append(stack[-1].groups[-1])
        elif token == "}":
            stack.pop()
        word = token
    (root,) = stack
    return root


def _numbers(group: _Group, kind: str) -> tuple[float, ...]:
    rows = (row for found in group.each(kind) for row in found.names)
    return tuple(float(number) for row in rows for number in re.findall(r"[^\s,\\]+", row))


def _table(group: _Group, templates: dict[str, _Group], unit: float) -> Table:
    template = templates.get(group.names[0], group)
    axes, size = [], 1
    for axis in "123":
        if variable := template.values.get(f"variable_{axis}"):
            points = _numbers(group, f"index_{axis}") or _numbers(template, f"index_{axis}")
            axes.append((variable, tuple(p if "capacitance" in variable else p * unit for p in points)))
            size *= len(set(points))
    values = tuple(value * unit for value in _numbers(group, "values"))
    if len(values) != size or not values:
        raise ValueError("a table does not match its axes")
    return Table(tuple(axes), values)


def _cell(cell: _Group, templates: dict[str, _Group], unit: float) -> LibraryCell:
    def tables(timing: _Group, *kinds: str) -> tuple[Table, ...]:
        return tuple(_table(group, templates, unit) for group in timing.each(*kinds))

    pins = {name: pin for pin in cell.each("pin") for name in pin.names}
    timings = (
        Timing(
            name,
            related,
            timing.values.get("timing_type", "combinational"),
            tables(timing, "cell_rise", "cell_fall", "rise_constraint", "fall_constraint"),
            tables(timing, "rise_transition", "fall_transition"),
        )
        for name, pin in pins.items()
        for timing in pin.each("timing")
        for related in timing.values.get("related_pin", "").split()
    )
    return LibraryCell(
        area=float(cell.values.get("area", 0)),
        is_latch=any(cell.each("latch")),
        clock=next((group.values["clocked_on"] for group in cell.each("ff")), None),
        capacitance={name: float(pin.values.get("capacitance", 0)) for name, pin in pins.items()},
        functions=tuple(pin.values["function"] for pin in pins.values() if "function" in pin.values),
        timings=tuple(timing for timing in timings if timing.delays),
    )
