"""Counts the packet engine's cycles, and writes the table of docs/packets.md."""

import argparse
import sys
from collections.abc import Sequence

from slicecrypt.bench.cycles import cases
from slicecrypt.bench.packets import Shape, cycles_per_packet
from slicecrypt.dev.gen import with_section
from slicecrypt.device.board import connect
from slicecrypt.device.modes import find
from slicecrypt.present.text import markdown
from slicecrypt.support import atomic
from slicecrypt.support.paths import ROOT
from slicecrypt.support.program import exit_status

CORES = ("stream128_fast", "ring128_long", "duo32_long")
SIZES = (16, 64, 512, 1504)
AAD_BYTES = 16


def _cycles() -> str:
    rows = []
    for name in CORES:
        with connect(f"sim://{name}") as board:
            for settings in cases(board.identity, ("ctr", "gcm", "xts"), ("encrypt",), (128,)):
                aad = AAD_BYTES if find(settings.mode).has_aad else 0
                counts = (cycles_per_packet(board, settings, Shape(size, aad)) for size in SIZES)
                rows.append((name, settings.mode.upper(), *(f"{count:,.0f}" for count in counts)))
    return markdown(("core", "mode", *(f"{size:,} bytes" for size in SIZES)), rows)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m slicecrypt.dev.packet_figures", description=__doc__)
    parser.parse_args(argv)

    def work() -> None:
        page = ROOT / "docs" / "packets.md"
        atomic.write_all({page: with_section(page, "cycles", _cycles()).encode()})

    return exit_status(work)


if __name__ == "__main__":
    sys.exit(main())
