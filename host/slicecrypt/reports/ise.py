"""ISE's map report (.mrp) and timing report (.twr)."""

import re

from slicecrypt.reports.report import COUNT, NUMBER, Report, count_of, need, number_of, text_of
from slicecrypt.support.errors import InputError

_VERSION = r"^release (\d+\.\d+)"
_SETUP = rf"^slack(?: \(setup paths?\))?: ({NUMBER}) ?ns \(requirement - \(data path"
_HOLD = rf"^slack \(hold path\): ({NUMBER}) ?ns"


#: Each row of block RAM: what one is in RAMB36, and in the tool's own unit of 18 kbits.
_RAMS = {
    r"(?:fifo16/)?ramb16\w*|block rams": (0.5, 1),
    r"ramb8bwers": (0.25, 0),
    r"ramb36e1/fifo36e1s|36k (?:blockram|fifo) used": (1, 2),
    r"ramb18e1/fifo18e1s|18k (?:blockram|fifo) used": (0.5, 1),
}
_VIRTEX_5_TILES = "blockram/fifo"
#: Spartan-6 and later list every resource. Before them, one that is not used has no row.
_LISTS_ALL = re.compile("[67][a-z]")


def _block_rams(summary: str, family: str) -> tuple[float, float]:
    """In RAMB36, and in the tool's own unit."""
    rows = re.findall(rf"^number of ([^:\n]*(?:ram|fifo)[^:\n]*): ({COUNT})( out of)?", summary, re.M)
    sizes = []
    for name, count, is_total in rows:
        size = next((size for pattern, size in _RAMS.items() if re.fullmatch(pattern, name)), None)
        if size:
            sizes.append([part * int(count.replace(",", "")) for part in size])
        elif is_total and name != _VIRTEX_5_TILES:
            raise InputError(f"its row `Number of {name}` is of a family whose block RAM is not known")
    if sizes and re.match(r"2s|v\d", family):
        raise InputError("it is for a Spartan-II or Virtex, whose 4-kbit block RAM is not counted")
    in_tiles = count_of(rf"^number of {_VIRTEX_5_TILES}: ({COUNT})", summary)
    need(bool(sizes) or not (in_tiles or _LISTS_ALL.match(family)), "the count of block RAMs")
    return sum(size[0] for size in sizes), sum(size[1] for size in sizes)


def parse_map(text: str) -> Report:
    def used(row: str) -> int | None:
        return count_of(rf"^(?:{row}): ({COUNT}) out of", text)

    if errors := count_of(rf"^number of errors: ({COUNT})", text):
        raise InputError(f"it is the report of a map that failed, with {errors} errors")
    # Each heading stands once in the table of contents and once more above its section.
    sections = re.findall(r"^section (\d+) - ", text, re.MULTILINE)
    need(sections.count(max(sections, key=lambda n: (len(n), n), default="")) == 2, "the last section")
    part = text_of(r"^target device ?: (\S+)", text)
    family, summary = re.sub("^x[caq]", "", part or ""), text.partition("\nsection 1 - ")[0]
    slices = used("number of occupied slices")
    luts = used("number of slice luts|total number (?:of )?4 input luts")
    ffs = used("number of slice (?:registers|flip flops)|total number slice registers")
    dsps = used(r"number of (?:dsp48|mult18x18)\w*")
    if not _LISTS_ALL.match(family):
        if slices is None:  # the row's total is the count of occupied slices
            slices = count_of(r"^number of slices containing only related logic: 0 out of (0) ", summary)
        luts = 0 if luts is None and "luts" not in summary else luts
        ffs = 0 if ffs is None and not re.search("slice (registers|flip flops)", summary) else ffs
        dsps = dsps or 0
    for value, row in ((slices, "slices"), (luts, "LUTs"), (ffs, "flip-flops")):
        need(value, f"the count of {row}")
    bram36, block_rams = _block_rams(summary, family)
    return Report(
        tool="ise",
        kind="utilization",
        version=text_of(_VERSION, text),
        design=text_of(r"for design '([^'\n]+)'", text),
        part=part,
        slices=slices,
        luts=luts,
        ffs=ffs,
        bram36=float(bram36),
        block_rams=block_rams,
        dsps=dsps,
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
