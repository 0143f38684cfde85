"""ISE's map report (.mrp) and timing report (.twr)."""

import re

from slicecrypt.reports.report import COUNT, NUMBER, Report, count_of, need, number_of, text_of
from slicecrypt.support.errors import InputError

_VERSION = r"^release (\d+\.\d+)"
_SETUP = rf"^slack(?: \(setup paths?\))?: ({NUMBER}) ?ns \(requirement - \(data path"
_HOLD = rf"^slack \(hold path\): ({NUMBER}) ?ns"


def parse_map(text: str) -> Report:
    def used(row: str) -> int | None:
        return count_of(rf"^(?:{row}): ({COUNT}) out of", text)

    if errors := count_of(rf"^number of errors: ({COUNT})", text):
        raise InputError(f"it is the report of a map that failed, with {errors} errors")
    # Each heading stands once in the table of contents and once more above its section.
    sections = re.findall(r"^section (\d+) - ", text, re.MULTILINE)
    need(sections.count(max(sections, key=lambda n: (len(n), n), default="")) == 2, "the last section")
    slices = used("number of occupied slices")
    luts = used("number of slice luts|total number (?:of )?4 input luts")
    need(slices, "the count of slices")
    need(luts, "the count of LUTs")
    whole = used(r"number of (?:ramb16\w*|block rams)") or 0
    tiles = used(r"number of ramb36e1/fifo36e1s") or 0
    halves = used(r"number of ramb18e1/fifo18e1s") or 0
    return Report(
        tool="ise",
        kind="utilization",
        version=text_of(_VERSION, text),
        design=text_of(r"for design '([^'\n]+)'", text),
        part=text_of(r"^target device ?: (\S+)", text),
        slices=slices,
        luts=luts,
        ffs=used("number of slice (?:registers|flip flops)|total number slice registers") or 0,
        bram36=tiles + (whole + halves) / 2 + (used("number of ramb8bwers") or 0) / 4,
        block_rams=whole + halves + 2 * tiles,
        dsps=used(r"number of (?:dsp48|mult18x18)\w*") or 0,
    )


def _least(pattern: str, text: str) -> float | None:
    return min(map(float, re.findall(pattern, text, re.MULTILINE)), default=None)


def _period(constraint: str) -> float | None:
    """A path's requirement is less than the period where it starts on another clock or edge."""
    stated = number_of(rf"^period: ({NUMBER}) ?ns", constraint)
    asked = re.findall(rf"^requirement: ({NUMBER}) ?ns", constraint, re.MULTILINE)
    return stated or max(map(float, asked), default=None)


def parse_timing(text: str) -> Report:
    need("\nanalysis completed" in text, "the line `Analysis completed`")
    constraints = re.split(r"^timing constraint: ", text, flags=re.MULTILINE)[1:]
    # With no constraint of the user's, the tool makes up a "default period analysis", which always passes.
    clocks = [
        part
        for part in constraints
        if re.match(r"(?!default)[^;]*?\bperiod\b", part)
        and count_of(rf"^({COUNT}) (?:paths?|items?) analyzed", part)
    ]
    errors = count_of(rf"^timing errors: ({COUNT})", text)
    need(errors is not None or not clocks, "the timing summary")
    wns, whs = _least(_SETUP, text), _least(_HOLD, text)
    timed = [(slack, part) for part in clocks if (slack := _least(_SETUP, part)) is not None]
    met = not errors and (wns or 0) >= 0 and (whs or 0) >= 0 and "all constraints were met" in text
    return Report(
        tool="ise",
        kind="timing",
        version=text_of(_VERSION, text),
        design=text_of(r"^design file: (?:.*[/\\])?(.+)\.ncd$", text),
        part=text_of(r"^device,(?:package,)?speed: (\w+)", text),
        wns_ns=wns,
        whs_ns=whs,
        period_ns=_period(min(timed)[1]) if timed else None,
        min_period_ns=number_of(rf"^minimum period: ({NUMBER}) ?ns", text),
        constrained=bool(clocks),
        timing_met=met if clocks else None,
    )
