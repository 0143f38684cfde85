"""The README's short table: each recommended core, beside the best open core for the same use."""

from collections.abc import Callable
from typing import NamedTuple

from slicecrypt.compare.results import STREAM, Results, Row
from slicecrypt.present.text import markdown, marked, shown


class Use(NamedTuple):
    title: str
    job: str
    is_rival: Callable[[Row], bool]  #: whether a peer does the same


def _looped(peer: Row) -> bool:
    return peer.does("encrypt") and peer.cycles("ctr") != 1


def _both_ways(peer: Row) -> bool:
    return peer.does("encrypt") and peer.does("decrypt")


USES = {
    "ring128_enc": Use("CTR or GCM", "ctr", _looped),
    "ttable128_enc": Use("the same, with block RAM to spare", "ctr", _looped),
    "ring128_chain": Use("CBC encryption", "cbc_encrypt", _looped),
    "tower128_fast": Use("both directions", STREAM, _both_ways),
    "duo32_fast": Use("both directions, small, with block RAM", STREAM, _both_ways),
    "ring128_long": Use(
        "both directions, every key size", STREAM, lambda p: _both_ways(p) and len(p.key_bits) == 3
    ),
    "stream128_fast": Use("a block every cycle", "ctr", lambda peer: peer.cycles("ctr") == 1),
    "tap8": Use(
        "fewest slices, no block RAM",
        "ctr",
        lambda peer: (peer.cycles("ctr") or 0) >= 160 and not peer.does("decrypt"),
    ),
}
_HEADER = (
    *("use", "core", "style", "slices", "MHz", "Mbps", "Mbps per slice"),
    *("core alone: Mbps per slice", "best open core alone: Mbps per slice"),
)


def _per_slice(row: Row, job: str, with_engine: bool) -> str:
    if not (area := row.part(with_engine)):
        return shown(None)
    plain, with_ram = (
        marked(row.mbps_per_area(job, None, with_engine, ram), area.source) for ram in (False, True)
    )
    return f"{plain} ({with_ram} counting its RAM)" if area.bram36 else plain


def _rival(results: Results, use: Use) -> str:
    peer = max(filter(use.is_rival, results.peers), key=lambda p: p.mbps_per_area(use.job) or 0, default=None)
    return f"{_per_slice(peer, use.job, False)} ({peer.design_by})" if peer else "none measured"


def _line(row: Row, use: Use, results: Results) -> list[str]:
    whole = ["-"] * 3
    if area := row.with_engine:
        whole = [marked(n, area.source) for n in (area.slices, area.fmax_mhz, row.mbps(use.job, None, True))]
        whole[0] += f" and {area.bram36:g} RAMB36" * bool(area.bram36)
    rates = (_per_slice(row, use.job, with_engine) for with_engine in (True, False))
    return [use.title, row.name, row.style, *whole, *rates, _rival(results, use)]


def section(results: Results) -> str:
    rows = {row.name: row for row in results.cores}
    lines = [_line(rows[name], use, results) for name, use in USES.items() if name in rows]
    return (
        f"{markdown(_HEADER, lines)}\n"
        "Unless a heading says otherwise, figures are of the core with its engine for ECB, CBC and CTR.\n"
        "They are for AES-128, [routed](docs/routing.md) on an XC7A35T -1 with the open tools, and timed by\n"
        "our model, not by Vivado. A star marks an [estimate](docs/estimates.md).\n"
        "[All results](docs/results.md) has GCM, XTS and every other core.\n"
    )
