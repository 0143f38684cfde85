"""The other open AES cores that ours are set beside: hw/peers.toml."""

import tomllib
from dataclasses import replace
from typing import Any, NamedTuple

from slicecrypt.compare.results import Area, Pace, Row
from slicecrypt.support.paths import HW


class Other(NamedTuple):
    """A peer that is no row of the tables, as it does another job or was not measured here."""

    name: str
    repository: str
    commit: str
    notes: str
    luts: int
    cycles: str
    slices: int | None = None
    fmax_mhz: float | None = None
    mbps_per_slice: float | None = None


def _file() -> dict[str, Any]:
    return tomllib.loads((HW / "peers.toml").read_text(encoding="utf-8"))


def load(routed: bool = False) -> tuple[Row, ...]:
    """With `routed`, a peer's route leads if it has one."""
    data = _file()
    rows = []
    for name, peer in data["peers"].items():
        area = Area(
            peer["luts"], peer["ffs"], 0, peer["slices"], peer["fmax_mhz"], "estimate", peer["slices"]
        )
        row = Row(
            name=name,
            summary=peer["notes"],
            design_by=peer["title"],
            cipher="aes",
            block_bits=128,
            key_bits=tuple(peer["key_bits"]),
            area=area,
            paces=tuple(Pace("core", direction, 128, count) for direction, count in peer["cycles"].items()),
            peer={"method": data["method"], **{key: peer[key] for key in ("repository", "commit", "top")}},
        )
        if routed and (route := peer.get("routed")):
            real = Area(area.luts, area.ffs, 0, route["slices"], route["fmax_mhz"], "routed", route["slices"])
            row = replace(row, area=real, estimate=area, seeds=route["seeds"])
        rows.append(row)
    return tuple(rows)


def others() -> dict[str, Other]:
    return {name: Other(name, **entry) for name, entry in _file()["others"].items()}
