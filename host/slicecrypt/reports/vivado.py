"""Vivado's report_utilization and report_timing_summary."""

import re
from dataclasses import replace

from slicecrypt.reports.report import COUNT, NUMBER, Report, count_of, need, number_of, text_of
from slicecrypt.support.errors import InputError

_UNPLACED = ("synthesized", "optimized")


def parse(text: str) -> Report:
    def header(name: str) -> str | None:
        return text_of(rf"^\| ?{name} ?: ?(.+)$", text)

    words = (header("command") or "").split()
    report = Report(
        tool="vivado",
        kind="",
        version=text_of(r"vivado v\.?(\d+(?:\.\d+)+)", text),
        design=header("design"),
        part=header("device"),
        state=header("design state"),
    )
    if "-hierarchical" in words:
        raise InputError("it is a hierarchical report, which has no slices: leave out -hierarchical")
    if re.search(r"^utilization design information$", text, re.MULTILINE):
        return _utilization(replace(report, cells_only="-cells" in words or "-pblocks" in words), text)
    if re.search(r"^timing summary report$", text, re.MULTILINE):
        return _timing(report, text)
    need(bool(words) and words[0] not in ("report_utilization", "report_timing_summary"), "its body")
    raise InputError("it is from neither report_utilization nor report_timing_summary")


def _utilization(report: Report, text: str) -> Report:
    sections = re.split(r"^(?=\d+\. )", text, flags=re.MULTILINE)
    # The rows for each die of a large part repeat the names of the totals.
    tables = "".join(section for section in sections if not re.match(r"\d+\. slr ", section))
    boxes = "".join(section for section in sections if re.match(r"\d+\. black boxes", section))

    def used(row: str) -> float | None:
        return number_of(rf"^\| ?(?:{row}) ?\*? ?\| ?({NUMBER}) ?\|", tables)

    def whole(row: str) -> int | None:
        return None if (value := used(row)) is None else int(value)

    # Each heading stands once in the table of contents and once more above its section.
    headings = re.findall(r"^\d+\. (.+)$", text, re.MULTILINE)
    need(bool(headings) and len(headings) == 2 * len(set(headings)), "a section")
    luts, ffs = whole("slice luts|clb luts"), whole("slice registers|clb registers")
    tiles = used("block ram tile")
    for value, row in ((luts, "LUTs"), (ffs, "registers"), (tiles, "block RAM")):
        need(value, f"the row of {row}")
    return replace(
        report,
        kind="utilization",
        slices=None if report.state in _UNPLACED else whole("slice|clb"),
        black_boxes=tuple(re.findall(r"^\| ?([^ |]+) ?\| ?\d+ ?\|", boxes, re.MULTILINE)) or None,
        luts=luts,
        ffs=ffs,
        bram36=tiles,
        block_rams=tiles,
        dsps=whole("dsps"),
    )


def _section(text: str, title: str, following: str) -> str:
    _, started, rest = text.partition(f"| {title}\n")
    section, ended, _ = rest.partition(f"| {following}\n")
    need(bool(started and ended), f"the {title}")
    return section


def _timing(report: Report, text: str) -> Report:
    summary = _section(text, "design timing summary", "clock summary")
    clocks = _section(text, "clock summary", "intra clock table")
    by_clock = _section(text, "intra clock table", "inter clock table")
    begun = len(re.findall(r"^slack \((?:met|violated)\)", text, re.MULTILINE))
    need(begun <= len(re.findall(rf"^slack {NUMBER}$", text, re.MULTILINE)), "the end of a path")

    figure = rf"(?:{NUMBER}|inf|na)"
    row = text_of(rf"^({figure}(?: {figure}){{11}})$", summary)
    need(row, "the row of slacks")
    wns, whs, wpws = (None if word in ("inf", "na") else float(word) for word in str(row).split()[::4])
    periods = dict(re.findall(rf"^(\S+) \{{[^{{}}\n]*\}} ({NUMBER}) ", clocks, re.MULTILINE))
    # A clock that only feeds an MMCM has the four pulse-width columns alone.
    slacks = re.findall(rf"^(\S+) ({NUMBER})(?: {figure}){{7,11}}$", by_clock, re.MULTILINE)
    worst = min(slacks, key=lambda clock: float(clock[1]), default=("",))[0]
    checks = re.findall(
        rf"^(min period|\w+ pulse width)(?: \S+){{3}}(?: {NUMBER}){{2}} ({NUMBER})", text, re.MULTILINE
    )
    shortfalls = [
        -float(slack) * (1 if check == "min period" else 2) for check, slack in checks if slack[0] == "-"
    ]

    # Vivado says that all constraints are met when there are none, or none for most of the design.
    constrained = bool(periods) and wns is not None
    unclocked = _unclocked_pins(text)
    met = "all user specified timing constraints are met" in summary
    need(met or not constrained or "constraints are not met" in summary, "the verdict")
    in_time = all((slack or 0) >= 0 for slack in (wns, whs, wpws))
    return replace(
        report,
        kind="timing",
        wns_ns=wns,
        whs_ns=whs,
        wpws_ns=wpws,
        period_shortfall_ns=max(shortfalls, default=None),
        period_ns=float(periods[worst]) if worst in periods else None,
        constrained=constrained,
        unclocked_pins=unclocked,
        timing_met=met and not unclocked and in_time if constrained else None,
    )


def _unclocked_pins(text: str) -> int | None:
    """Before 2020 the heading has no total, and each source of such a clock has a line of its own."""
    total = count_of(rf"checking no_clock \(({COUNT})\)", text)
    lines = re.findall(rf"^there (?:are|is) ({COUNT}) register/latch pins? with no clock", text, re.MULTILINE)
    return sum(int(count.replace(",", "")) for count in lines) if total is None and lines else total
