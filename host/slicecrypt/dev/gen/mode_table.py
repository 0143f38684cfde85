"""The engine's control table, the names of its steps and fields, and the docs' table, from hw/modes.toml."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from slicecrypt.dev.gen import banner, with_section
from slicecrypt.support.paths import HW, ROOT, RTL

Row = Mapping[str, str]

_TABLE = tomllib.loads((HW / "modes.toml").read_text(encoding="utf-8"))
_STEPS: dict[str, dict[str, Any]] = _TABLE["steps"]
_WIPE = 7  # it has the number that no descriptor can ask for
_MODES: dict[str, dict[str, Any]] = {
    **{
        name: mode | {"rows": mode["rows"] + _TABLE["every_mode"]["rows"]}
        for name, mode in _TABLE["modes"].items()
    },
    "wipe": _TABLE["wipe"] | {"number": _WIPE},
}
_COLUMNS = {
    "core": "to the core",
    "mask": "mask",
    "chain": "next chain",
    "hash": "hashed",
    "lengths": "lengths",
    "key": "key",
    "then": "then",
}


def _fields() -> Iterator[tuple[str, int, int, str]]:
    """The name, lowest bit, width and meaning of each."""
    low = 0
    for group in _TABLE["fields"].values():
        for name, entry in group.items():
            width, doc = entry if isinstance(entry, list) else (1, entry)
            yield name, low, width, doc
            low += width


def _set_by(row: Row) -> list[str]:
    """The fields that a row's terms set."""
    operands = _TABLE["terms"]["operands"]
    names: list[str] = []
    for column in row.keys() - {"step", "when"}:
        terms = _TABLE["terms"][column]
        for term in row[column].split(" + "):
            names += (terms[term] if term in terms else f"{terms['operand']} {operands[term]}").split()
    if "MASK_TEXT" in names and {"MASK_CHAIN", "CORE_TEXT"} & set(names):
        raise ValueError(f"the datapath has no mask of text beside another use of it, or of chain: {row}")
    if "MASK_CHAIN" in names and "CORE" in names and "CORE_TEXT" not in names:
        raise ValueError(f"the datapath has a mask of chain only for a block that has the text: {row}")
    return sorted(set(names))


def _bits(width: int, chosen: Iterable[int]) -> str:
    return f"{width}'h{sum(1 << bit for bit in set(chosen)):x}"


def _step_set(names: Iterable[str]) -> str:
    return _bits(len(_STEPS), map(list(_STEPS).index, names))


def _per_mode(name: str, width: str, values: Mapping[str, str]) -> Iterator[str]:
    yield f"function [{width}-1:0] {name}(input [7:0] modes);"
    terms = (f"{{{width}{{modes[{_MODES[mode]['number']}]}}}} & {value}" for mode, value in values.items())
    yield f"    {name} = " + "\n        | ".join(terms) + ";"
    yield "endfunction"


def _header() -> Iterator[str]:
    fields = list(_fields())
    bits = sum(width for _, _, width, _ in fields)
    place = {name: low for name, low, _, _ in fields}
    yield "// The packet engine's steps, the fields of an operation, and what each mode has of them."
    yield "// Include this inside a module. A set of modes has bit n for mode n, and bit 7 for the wipe."
    yield "/* verilator lint_off UNUSED */\n/* verilator lint_off VARHIDDEN */"
    yield from (f"localparam STEP_{name.upper()} = {n};" for n, name in enumerate(_STEPS))
    yield f"localparam STEPS = {len(_STEPS)};\n"
    for name, low, _, doc in fields:
        yield f"localparam OP_{name} = {low};" + (f"  // {doc}" if doc else "")
    yield f"localparam OP_BITS = {bits};"
    yield f"localparam FINISH_BITS = {place[next(iter(_TABLE['fields']['issue']))]};\n"

    yield f"localparam MODE_WIPE = {_WIPE};"
    limits = dict.fromkeys(limit for mode in _MODES.values() for limit in mode["limits"])
    for limit in limits:
        having = (mode["number"] for mode in _MODES.values() if limit in mode["limits"])
        yield f"localparam [7:0] MODES_{limit.upper()} = {_bits(8, having)};"

    yield "\n// The steps that have each condition"
    for key in ("when", "takes", "out"):
        for value in dict.fromkeys(step[key] for step in _STEPS.values() if key in step):
            having = (name for name, step in _STEPS.items() if step.get(key) == value)
            yield f"localparam [STEPS-1:0] {key.upper()}_{value.upper()} = {_step_set(having)};"
    readers = (name for name, step in _STEPS.items() if "reads_descriptor" in step)
    yield f"localparam [STEPS-1:0] STEPS_READING_DESCRIPTOR = {_step_set(readers)};"
    refused = (row["step"] for row in _TABLE["refused"]["rows"])
    yield f"localparam [STEPS-1:0] STEPS_REFUSED = {_step_set(refused)};\n"

    steps = {name: _step_set(row["step"] for row in mode["rows"]) for name, mode in _MODES.items()}
    yield from _per_mode("steps_of", "STEPS", steps)
    yield "\n// The fields that the rows of these modes set"
    used = {
        name: _bits(bits, (place[field] for row in mode["rows"] for field in _set_by(row)))
        for name, mode in _MODES.items()
    }
    yield from _per_mode("fields_of", "OP_BITS", used)
    for limit in ("tag_bytes", "nonce_bytes"):
        yield f"\n// Bit n is set where the mode allows n {limit.replace('_', ' ')}"
        sizes = {name: _bits(32, m["limits"][limit]) for name, m in _MODES.items() if limit in m["limits"]}
        yield from _per_mode(f"{limit}_of", "32", sizes)
    yield "/* verilator lint_on VARHIDDEN */\n/* verilator lint_on UNUSED */"


def _control_table() -> Iterator[str]:
    conditions = dict.fromkeys(row["when"] for m in _MODES.values() for row in m["rows"] if "when" in row)
    bits = sum(width for _, _, width, _ in _fields())
    yield "// What an operation does, by its mode and step: the rows of hw/modes.toml."
    yield "`default_nettype none\n\nmodule slicecrypt_control_table ("
    yield "    input  wire [7:0] mode,  // one-hot; none for a refused packet"
    yield f"    /* verilator lint_off UNUSED */\n    input  wire [{len(_STEPS) - 1}:0] step,  // one-hot"
    yield "    /* verilator lint_on UNUSED */"
    yield from (f"    input  wire {name}," for name in conditions)
    yield f"    output wire [{bits - 1}:0] fields\n);"
    yield '    `include "slicecrypt_operations.vh"\n'
    yield "    localparam [OP_BITS-1:0] ONE = 1;\n"
    yield "    assign fields = {OP_BITS{1'b0}}"
    for name, mode in _MODES.items():
        yield f"        // {name}"
        for row in filter(_set_by, mode["rows"]):
            test = [
                f"mode[{mode['number']}]",
                f"step[STEP_{row['step'].upper()}]",
                *filter(None, [row.get("when")]),
            ]
            yield f"        | {{OP_BITS{{{' && '.join(test)}}}}}"
            yield f"          & ({' | '.join(f'ONE << OP_{field}' for field in _set_by(row))})"
    yield "    ;\nendmodule\n\n`default_nettype wire"


def _page() -> Iterator[str]:
    shown = ("core", "mask", "chain", "hash", "then")
    yield f"| mode | step | {' | '.join(_COLUMNS[column] for column in shown)} | out |"
    yield "| --- " * (len(shown) + 3) + "|"
    for name, mode in (*_TABLE["modes"].items(), ("refused", _TABLE["refused"])):
        rows = [row for row in mode["rows"] if row.keys() & set(shown) or row["step"] == "text"]
        for number, row in enumerate(rows):
            step = row["step"] + (f", {row['when']}" if "when" in row else "")
            out = "out" in _STEPS[row["step"]] and ("zeros" if name == "refused" else "result")
            cells = (
                name.upper() * (number == 0),
                step,
                *(row.get(column, "") for column in shown),
                out or "",
            )
            yield "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)


def files() -> dict[Path, str]:
    shell = ROOT / "docs" / "shell.md"
    return {
        RTL / "include" / "slicecrypt_operations.vh": banner(__name__) + "\n".join(_header()) + "\n",
        RTL / "engine" / "slicecrypt_control_table.v": banner(__name__) + "\n".join(_control_table()) + "\n",
        shell: with_section(shell, "modes", "\n".join(_page())),
    }
