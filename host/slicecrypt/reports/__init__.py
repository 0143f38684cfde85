"""Reading the reports of Vivado, ISE and HLS. A file's kind comes from its text, and not its name."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from slicecrypt.reports import hls, ise, vivado
from slicecrypt.reports.report import Report, die
from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import MIB, read_text

__all__ = ["FILE_LIMIT", "SUFFIXES", "Report", "combined", "die", "parse", "read"]

FORMAT_VERSION = 1
FILE_LIMIT = 64 * MIB
SUFFIXES = (".rpt", ".mrp", ".twr", ".xml", ".txt")

_HEAD = 8192
_PARSERS: dict[str, Callable[[str], Report]] = {
    r"^\| ?tool version ?: ?vivado": vivado.parse,
    r"^xilinx map(ping report| application log) file": ise.parse_map,
    r"^release \S+ trace": ise.parse_timing,
    r"^== (vivado|vitis) hls report for": hls.parse_text,
    r"\A(<[?!].*\n)*<profile>": hls.parse_xml,
}
#: What says where a report came from, and may differ between two reports of one design.
_CIRCUMSTANCES = ("kind", "part", "state", "cells_only")


def parse(text: str) -> Report:
    """Letter case, indents, runs of spaces and blank lines make no difference."""
    lines = (" ".join(line.split()) for line in text.lower().lstrip("\ufeff").split("\n"))
    plain = "".join(f"{line}\n" for line in lines if line)
    if not plain:
        raise InputError("it is empty")
    for signature, parser in _PARSERS.items():
        if re.search(signature, plain[:_HEAD], re.MULTILINE):
            return parser(plain)
    if "== synthesis summary report of" in plain[:_HEAD]:
        raise InputError("it is the overview of an HLS run: give TOP_csynth.rpt or csynth.xml, beside it")
    raise InputError(
        "it is not a Vivado utilization or timing summary report, an ISE .mrp or .twr, or an HLS report"
    )


def read(path: Path) -> Report:
    text = read_text(path, FILE_LIMIT, "report")
    try:
        return parse(text)
    except InputError as error:
        raise InputError(f"can't use {path}: {error}") from error


def combined(reports: Mapping[Path, Report]) -> dict[str, Any]:
    """All that the reports of one design hold. Counts after placement replace those after synthesis."""
    placed = any(report.slices is not None for report in reports.values())
    values: dict[str, Any] = {"format_version": FORMAT_VERSION}
    origins: dict[str, Path] = {}
    for path, report in reports.items():
        held = report.held() | ({"device": die(report.part)} if report.part else {})
        if placed and report.kind == "utilization" and report.slices is None:
            held = {name: held[name] for name in ("tool", "design", "device") if name in held}
        for name, value in held.items():
            if name not in _CIRCUMSTANCES and values.setdefault(name, value) != value:
                raise InputError(
                    f"{origins[name]} and {path} are not of one run: they give {name} as {values[name]} "
                    f"and {value}; read them one at a time"
                )
            origins.setdefault(name, path)
    return values
