"""What one vendor report holds, and what its parsers share."""

import re
from dataclasses import dataclass, field, fields
from typing import Any

from slicecrypt.support.errors import InputError

#: Reports are parsed in lower case with blank lines removed. Digits are bounded, so every number is finite.
COUNT = r"\d[\d,]{0,11}"
NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?"


@dataclass(frozen=True)
class Report:
    """A figure that the report does not hold is None. Names are in lower case."""

    tool: str  #: `vivado`, `ise`, `vivado_hls` or `vitis_hls`; `hls` where the report does not say which
    kind: str  #: `utilization` or `timing`; of HLS, `csynth` (estimates), `cosim` or `export`
    version: str | None = None
    design: str | None = None
    part: str | None = None
    state: str | None = None  #: Vivado's: `synthesized`, `fully placed`, `routed`
    cells_only: bool | None = None  #: the counts are of chosen cells, and not of the whole design
    slices: int | None = None
    luts: int | None = None
    ffs: int | None = None
    bram36: float | None = None
    block_rams: float | None = None  #: in the tool's own unit: tiles, RAMB16 or BRAM_18K
    dsps: int | None = None
    wns_ns: float | None = None
    whs_ns: float | None = None
    wpws_ns: float | None = None
    period_ns: float | None = None  #: asked of the clock with the worst setup slack
    min_period_ns: float | None = None  #: where the report states one
    constrained: bool | None = None
    unclocked_pins: int | None = None  #: register pins that no constrained clock reaches
    timing_met: bool | None = None  #: None too where no clock was constrained
    latency: int | None = None  #: in cycles, at worst
    min_latency: int | None = None
    interval: int | None = None
    passed: bool | None = None  #: of a co-simulation
    black_boxes: tuple[str, ...] | None = None  #: modules whose logic is in none of the counts
    from_xml: bool = field(default=False, compare=False)
    #: By how much the period must grow to pass Vivado's "Min Period" and pulse width checks, if they fail.
    period_shortfall_ns: float | None = field(default=None, compare=False)

    def held(self) -> dict[str, Any]:
        shown = (entry.name for entry in fields(self) if entry.compare)
        return {name: value for name in shown if (value := getattr(self, name)) is not None}


def text_of(pattern: str, text: str) -> str | None:
    """The first group of the first match, where ^ and $ are a line's ends."""
    found = re.search(pattern, text, re.MULTILINE)
    return found[1].strip() if found else None


def number_of(pattern: str, text: str) -> float | None:
    found = text_of(pattern, text)
    return None if found is None else float(found.replace(",", ""))


def count_of(pattern: str, text: str) -> int | None:
    found = number_of(pattern, text)
    return None if found is None else int(found)


def need(present: object, what: str) -> None:
    """A part that every whole report of this kind has."""
    if present is None or present is False:
        raise InputError(f"it is cut off or damaged: {what} is missing")


def die(part: str) -> str:
    """`7a35t`, for each way in which the tools spell xc7a35ticsg324-1L."""
    found = re.match(r"(?:x[caq])?(\d[a-z]+\d+(?:t(?![qg])|e)?)", part.lower())
    return found[1] if found else re.split("[-,]", part.lower())[0]
