"""The README's short table: for each need, our best core beside the best peer that meets it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from slicecrypt.compare import peers
from slicecrypt.compare.results import Job, Results, Row
from slicecrypt.compare.tables import markdown, shown


class Need(NamedTuple):
    title: str
    job: Job
    fits: Callable[[Row], bool]
    smallest: bool = False  #: choose by slices, not by Mbps per slice


def _luts_only(row: Row, max_slices: float = float("inf")) -> bool:
    return not row.area.bram36 and row.area.slices <= max_slices


def _both_ways(row: Row) -> bool:
    return row.does("encrypt") and row.does("decrypt")


NEEDS = (
    Need("CTR, up to 500 slices", "ctr", lambda row: _luts_only(row, 500)),
    Need("CBC encryption, up to 500 slices", "cbc_encrypt", lambda row: _luts_only(row, 500)),
    Need("both directions, up to 900 slices", "stream", lambda row: _luts_only(row, 900) and _both_ways(row)),
    Need("a block every cycle", "ctr", lambda row: _luts_only(row) and row.cycles("ctr") == 1),
    Need(
        "all key sizes, both directions",
        "stream",
        lambda r: _luts_only(r) and _both_ways(r) and len(r.key_bits) == 3,
    ),
    Need(
        "block RAM to spare, both directions", "stream", lambda row: row.area.bram36 > 0 and _both_ways(row)
    ),
    Need("our fewest slices", "ctr", _luts_only, smallest=True),
)


def best(rows: Iterable[Row], need: Need) -> Row | None:
    able = [row for row in rows if row.cipher == "aes" and row.mbps(need.job) and need.fits(row)]
    if need.smallest:
        return min(able, key=lambda row: row.size, default=None)
    return max(able, key=lambda row: row.mbps_per_area(need.job) or 0, default=None)


def _marked(row: Row, value: float | None) -> str:
    return shown(value) + "*" * (not row.estimate)


def _rival(results: Results, need: Need) -> str:
    if need.smallest:
        serial = peers.others()["bit_serial"]
        return f"{serial.name}: {serial.luts} LUTs, {serial.cycles}"
    peer = best(results.peers, need)
    return f"{peer.name}: {_marked(peer, peer.mbps_per_area(need.job))}" if peer else "none measured"


def section(results: Results) -> str:
    lines = []
    for need in NEEDS:
        # An estimate does not win against a route.
        if core := best((row for row in results.cores if row.estimate), need) or best(results.cores, need):
            area, guess = core.area, core.as_estimated().area
            figures = (area.slices, area.fmax_mhz, core.mbps(need.job), core.mbps_per_area(need.job))
            lines.append(
                [
                    *(
                        need.title,
                        core.name,
                        shown(area.bram36),
                        *(_marked(core, value) for value in figures),
                    ),
                    _rival(results, need),
                    f"{shown(guess.slices)} at {shown(guess.fmax_mhz)} MHz",
                    shown(core.with_peripheral.slices if core.with_peripheral else None),
                ]
            )
    header = ("need", "core", "RAMB36", "slices", "MHz", "Mbps", "Mbps/slice", "best peer")
    return (
        f"{markdown((*header, 'estimate*', 'slices as a peripheral*'), lines)}\n"
        "AES-128, the core alone, [routed](docs/routing.md) on an XC7A35T -1 with the open tools, and timed\n"
        "by our model, not by Vivado. \\* is [estimated](docs/estimates.md) from a Yosys netlist. The\n"
        "peripheral is the smallest AXI4-Lite one. [All results](docs/results.md) has the other cores, and\n"
        f"the {len(results.peers)} peers that were measured.\n"
    )
