"""The other open AES cores that ours are set beside: hw/peers.toml."""

import tomllib

from slicecrypt.compare.results import Area, Pace, Row
from slicecrypt.support.paths import HW


def load() -> tuple[Row, ...]:
    data = tomllib.loads((HW / "peers.toml").read_text(encoding="utf-8"))
    return tuple(
        Row(
            name=name,
            summary=peer["notes"],
            design_by=peer["repository"],
            cipher="aes",
            block_bits=128,
            key_bits=tuple(peer["key_bits"]),
            area=Area(
                peer["luts"], peer["ffs"], 0, peer["slices"], peer["fmax_mhz"], "estimate", peer["slices"]
            ),
            paces=tuple(Pace("core", direction, 128, count) for direction, count in peer["cycles"].items()),
            peer={"method": data["method"], **{key: peer[key] for key in ("repository", "commit", "top")}},
        )
        for name, peer in data["peers"].items()
    )
