"""Measures the packet engine, and writes the tables of docs/packets.md."""

import argparse
import sys
from collections.abc import Sequence

from slicecrypt.bench.cycles import cases
from slicecrypt.bench.packets import Shape, cycles_per_packet
from slicecrypt.compare.tables import markdown
from slicecrypt.dev.figures import refresh_design
from slicecrypt.dev.gen import with_section
from slicecrypt.device.board import connect
from slicecrypt.device.registers import PACKET_MODES
from slicecrypt.route import saved
from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.design import Design
from slicecrypt.support import atomic
from slicecrypt.support.paths import ROOT
from slicecrypt.support.program import exit_status
from slicecrypt.synth import Figures

CORES = ("stream128", "ring128_long", "duo32_long")
SIZES = (16, 64, 512, 1504)
AAD_BYTES = 16
GCM_BUILDS = {"stream128": 128, "ring128_enc": 32}  #: each core's stream width


def gcm_alone(name: str) -> Design:
    parameters = {"STREAM_WIDTH": GCM_BUILDS[name], "KEY_SLOTS": 1, "MODES": 1 << PACKET_MODES["gcm"]}
    return shell.around(catalogue.find(name), "slicecrypt_packets", (), **parameters)


def _cycles() -> str:
    rows = []
    for name in CORES:
        with connect(f"sim://{name}") as board:
            for settings in cases(board.identity, ("ctr", "gcm", "xts"), ("encrypt",), (128,)):
                aad = AAD_BYTES if settings.mode == "gcm" else 0
                counts = (cycles_per_packet(board, settings, Shape(size, aad)) for size in SIZES)
                rows.append((name, settings.mode.upper(), *(f"{count:,.0f}" for count in counts)))
    return markdown(("core", "mode", *(f"{size:,} bytes" for size in SIZES)), rows)


def _cells(figures: Figures | None, cycles: float) -> tuple[str, ...]:
    if figures is None or figures.fmax_mhz is None:
        return ("-", "-", "-")
    per_slice = 128 * figures.fmax_mhz / cycles / (figures.slices_with_bram or figures.slices)
    return f"{figures.slices:,}", f"{figures.fmax_mhz:.0f}", f"{per_slice:.2f}"


def _areas(seeds: int) -> str:
    rows = []
    for name, width in GCM_BUILDS.items():
        refresh_design(f"{name} gcm", gcm_alone(name), seeds, saved.PATH)
        entry = saved.read(saved.PATH)[f"{name} gcm"]
        cycles = catalogue.find(name).bounds["cycles_per_block"][128]
        rows.append((name, str(width), *_cells(entry.routed, cycles), *_cells(entry.estimate, cycles)))
    figures = ("slices", "MHz", "Mbps/slice")
    return markdown(("core", "stream", *figures, *(f"{title}*" for title in figures)), rows)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m slicecrypt.dev.packet_figures", description=__doc__)
    parser.add_argument("--seeds", type=int, default=1, metavar="N", help="0 needs no router")
    args = parser.parse_args(argv)

    def work() -> None:
        page = ROOT / "docs" / "packets.md"
        for section, table in (("cycles", _cycles()), ("areas", _areas(args.seeds))):
            atomic.write_all({page: with_section(page, section, table).encode()})

    return exit_status(work)


if __name__ == "__main__":
    sys.exit(main())
