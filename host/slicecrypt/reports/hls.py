"""The reports of Vitis HLS or Vivado HLS: C synthesis, which only estimates, co-simulation and export."""

import re
from collections.abc import Mapping
from dataclasses import replace
from xml.etree import ElementTree

from slicecrypt.reports.report import NUMBER, Report, count_of, need, number_of, text_of
from slicecrypt.support.errors import InputError


def _count(word: str | None) -> int | None:
    """None for `?` or `undef`, which stand for a loop whose length is not known."""
    return count_of(r"^~?(\d{1,18})$", word or "")


def _with_resources(report: Report, used: Mapping[str, str | None]) -> Report:
    luts, ffs, rams = (_count(used.get(name)) for name in ("lut", "ff", "bram_18k"))
    if luts is None or ffs is None or rams is None:
        raise InputError("it is cut off or damaged: the total of resources is missing")
    dsps = _count(used.get("dsp") or used.get("dsp48e"))
    return replace(report, luts=luts, ffs=ffs, bram36=rams / 2, block_rams=rams, dsps=dsps)


def parse_text(text: str) -> Report:
    rules = re.findall(r"^\+-[-+]*\+$", text.partition("\n== interface")[2], re.MULTILINE)
    need(len(rules) >= 3, "the end of the table of ports")
    clock = rf"^\| ?\w+ ?\| ?({NUMBER})(?: ?ns)? ?\|"
    timing = text.partition("\n+ timing")[2].partition("\n+ latency")[0]
    latency = text.partition("\n+ latency")[2].partition("\n+ detail")[0]
    area = text.partition("\n== utilization estimates")[2].partition("\n+ detail")[0]

    def cells(pattern: str, section: str) -> list[str]:
        return [cell.strip() for cell in (text_of(pattern, section) or "").split("|")]

    # The last cell is the kind of pipeline, and older versions have no columns in nanoseconds.
    cycles = cells(r"^\|( ?[\d?].*)\|$", latency)
    need(len(cycles) >= 5, "the summary of latency")
    report = Report(
        tool="vitis_hls" if "== vitis hls report" in text else "vivado_hls",
        kind="csynth",
        version=text_of(r"^\* version: (\S+)", text),
        design=text_of(r"hls report for '([^'\n]+)'", text),
        part=text_of(r"^\* target device: (\S+)", text),
        period_ns=number_of(clock, timing),
        min_period_ns=number_of(rf"^\|[^|\n]*\|[^|\n]*\| ?({NUMBER})(?: ?ns)? ?\|", timing),
        latency=_count(cycles[1]),
        interval=_count(cycles[-2]),
    )
    names, totals = cells(r"^\| ?name ?\|(.*)\|$", area), cells(r"^\| ?total ?\|(.*)\|$", area)
    return _with_resources(report, dict(zip(names, totals, strict=False)))


def parse_xml(text: str) -> Report:
    if "<!doctype" in text or "<!entity" in text:
        raise InputError("it declares XML entities, which no HLS report does")
    try:
        root = ElementTree.fromstring(re.sub(r"^<\?xml[^>]*>", "", text))
    except ElementTree.ParseError as error:
        raise InputError(f"it is cut off or damaged: {str(error).partition(':')[0]}") from error

    def find(path: str) -> str:
        return (root.findtext(path) or "").strip()

    version = find("reportversion/version")
    cycles = "performanceestimates/summaryofoveralllatency"
    report = Report(
        tool="vitis_hls" if version >= "2020.2" else "vivado_hls",
        kind="csynth",
        version=version or None,
        from_xml=True,
        design=find("userassignments/topmodelname") or None,
        part=find("userassignments/part") or None,
        period_ns=number_of(f"^({NUMBER})$", find("userassignments/targetclockperiod")),
        min_period_ns=number_of(
            f"^({NUMBER})$", find("performanceestimates/summaryoftiminganalysis/estimatedclockperiod")
        ),
        latency=_count(find(f"{cycles}/worst-caselatency")),
        interval=_count(find(f"{cycles}/interval-max")),
    )
    used = {item.tag: (item.text or "").strip() for item in root.iterfind("areaestimates/resources/*")}
    return _with_resources(report, used)


def parse_export(text: str) -> Report:
    """TOP_export.rpt, which `export_design -flow` writes of its run of Vivado."""

    def used(name: str) -> int | None:
        return count_of(rf"^{name}: (\d{{1,18}})$", text)

    verdict = text_of(r"^(timing met|timing not met|no sequential path)", text)
    need(verdict, "the verdict on timing")
    version = text_of(r"^implementation tool: .*?v\.?(\d+(?:\.\d+)+)", text)
    routed = "#=== post-implementation resource usage" in text
    stage = r"impleme\w+" if routed else "synthesis"  # some releases misspell it
    report = Report(
        tool="vitis_hls" if (version or "") >= "2020.2" else "vivado_hls",
        kind="export",
        version=version,
        part=text_of(r"^device target: (\S+)", text),
        state="routed" if routed else "synthesized",
        slices=(used("slice") or used("clb")) if routed else None,
        period_ns=number_of(rf"^cp required: ({NUMBER})", text),
        min_period_ns=number_of(rf"^cp achieved post-{stage}: ({NUMBER})", text),
        timing_met=None if verdict == "no sequential path" else verdict == "timing met",
    )
    counts = {"lut": used("lut"), "ff": used("ff"), "bram_18k": used("bram"), "dsp": used("dsp")}
    return _with_resources(report, {name: str(count) for name, count in counts.items()})


def parse_cosim(text: str) -> Report:
    """TOP_cosim.rpt. Its table has a row for each language, of which one was run."""
    rows = re.findall(r"^\| ?(?:verilog|vhdl) ?\|(.*)\|$", text, re.MULTILINE)
    need(len(rows) == 2 and text.endswith("+\n"), "the end of the table")
    cells = ([cell.strip() for cell in row.split("|")] for row in rows)
    run = next((row for row in cells if row[0] != "na" and len(row) >= 7), None)
    if run is None:
        raise InputError("it is of a co-simulation that did not run")
    return Report(
        tool="hls",
        kind="cosim",
        passed=run[0] == "pass",
        min_latency=_count(run[1]),
        latency=_count(run[3]),
        interval=_count(run[6]),
    )
