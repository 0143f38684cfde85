"""Reading the reports of Vivado, ISE and HLS. A file's kind comes from its text, and not its name."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from slicecrypt.reports import hls, ise, vivado
from slicecrypt.reports.report import Report, die
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import as_path
from slicecrypt.support.textfile import MIB, read_text, within_memory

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
    r"^implementation tool: xilinx vivado": hls.parse_export,
    r"^simulation tool ?:": hls.parse_cosim,
}
#: Each stands once in a report. `-append`, `-no_header` and `cat` put several reports in a file.
_STARTS = (
    r"^(?:utilization design information|\| design timing summary)$|^xilinx map(?:ping report| application)"
    r"|^release \S+ trace|^== (?:vivado|vitis) hls report for|<profile>",
    r"^\| ?command ?: ?report_(?:utilization|timing)",
    r"^timing summary report$",
    r"^implementation tool:|^simulation tool ?:",
)
#: What says where a report came from, and may differ between two reports of one design.
_CIRCUMSTANCES = ("kind", "part", "state", "cells_only")
#: For a kind of HLS report, what another kind knows better.
_REPLACED: dict[str, dict[str, tuple[str, ...]]] = {
    "csynth": {
        "export": ("luts", "ffs", "bram36", "block_rams", "dsps", "min_period_ns", "version"),
        "cosim": ("latency", "interval"),
    },
    "cosim": {"csynth": ("tool",), "export": ("tool",)},
}


def _plain(text: str) -> str:
    """A piece at a time, as a list of all the lines may take many times the memory of the text."""
    pieces = []
    for piece in re.finditer(r"(?s).{1,65536}[^\n]*", text):
        lines = (" ".join(line.split()) for line in piece[0].lower().replace("\ufeff", "").split("\n"))
        pieces.append("".join(f"{line}\n" for line in lines if line))
    return "".join(pieces)


def parse(text: str) -> Report:
    """Letter case, indents, runs of spaces and blank lines make no difference."""
    plain = _plain(text)
    if not plain:
        raise InputError("it is empty")
    for signature, parser in _PARSERS.items():
        if re.search(signature, plain[:_HEAD], re.MULTILINE):
            if (count := max(len(re.findall(start, plain, re.MULTILINE)) for start in _STARTS)) > 1:
                raise InputError(f"it holds {count} reports: write each to its own file, without -append")
            return parser(plain)
    if "== synthesis summary report of" in plain[:_HEAD]:
        raise InputError("it is the overview of an HLS run: give TOP_csynth.rpt or csynth.xml, beside it")
    if "== vivado place & route results" in plain[:_HEAD]:
        raise InputError(
            "it is the overview of an HLS export, with no slices: give TOP_export.rpt, beside it"
        )
    raise InputError(
        "it is not a Vivado utilization or timing summary report, an ISE .mrp or .twr, or an HLS report"
    )


def read(path: Path | str) -> Report:
    path = as_path(path)
    with within_memory(path, "report"):
        text = read_text(path, FILE_LIMIT, "report")
        try:
            return parse(text)
        except InputError as error:
            raise InputError(f"can't use {path}: {error}") from error


def _as_in_text(report: Report, reports: Mapping[Path, Report]) -> Report:
    """Where a function is not pipelined, Vivado HLS writes its interval one higher in XML."""
    lower = (report.interval or 0) - 1
    in_text = (other.interval for other in reports.values() if other.kind == "csynth" and not other.from_xml)
    if report.tool == "vivado_hls" and report.from_xml and lower in in_text:
        return replace(report, interval=lower)
    return report


def combined(reports: Mapping[Path, Report]) -> dict[str, Any]:
    """All that the reports of one design hold. Counts after placement replace those after synthesis."""
    reports = {path: _as_in_text(report, reports) for path, report in reports.items()}
    placed = any(report.slices is not None for report in reports.values())
    values: dict[str, Any] = {"format_version": FORMAT_VERSION}
    origins: dict[str, Path] = {}
    for path, report in reports.items():
        held = report.held() | ({"device": die(report.part)} if report.part else {})
        if placed and report.kind == "utilization" and report.slices is None:
            held = {name: held[name] for name in ("tool", "design", "device") if name in held}
        for kind, replaced in _REPLACED.get(report.kind, {}).items():
            if any(other.kind == kind for other in reports.values()):
                held = {name: value for name, value in held.items() if name not in replaced}
        for name, value in held.items():
            if name not in _CIRCUMSTANCES and values.setdefault(name, value) != value:
                raise InputError(
                    f"{origins[name]} and {path} are not of one run: they give {name} as {values[name]} "
                    f"and {value}; read them one at a time"
                )
            origins.setdefault(name, path)
    return values
