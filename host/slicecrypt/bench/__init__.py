"""Throughput per slice: cycles counted on the chip, set beside the core's area and clock."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from slicecrypt.bench.area import Areas, areas
from slicecrypt.bench.cycles import DIRECTIONS, Cycles, cases, measure, simulated_cycles
from slicecrypt.bench.line import LinkSpeed, check_clock, link_speed
from slicecrypt.bench.packets import Shape, cycles_per_packet
from slicecrypt.device.board import Board
from slicecrypt.device.identity import Identity
from slicecrypt.device.registers import PACKET_MODES
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import Paths, as_path, as_paths
from slicecrypt.synth import Figures

__all__ = ["DIRECTIONS", "Benchmark", "Cycles", "Result", "bench", "simulated_cycles"]

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Result(Cycles):
    mbps_at_board_clock: float
    mbps: float | None  #: at the core's Fmax
    mbps_per_slice: float | None
    cycles_per_packet: float | None = None


@dataclass(frozen=True)
class Benchmark:
    identity: Identity
    areas: Areas
    results: tuple[Result, ...]
    link: LinkSpeed
    measured_clock_hz: float | None  #: by the host's time, on a real board
    packet: Shape | None = None

    def _result_json(self, result: Result) -> dict[str, Any]:
        fields = asdict(result)
        if self.packet:
            return fields | {"packet_bytes": self.packet.text_bytes, "aad_bytes": self.packet.aad_bytes}
        del fields["cycles_per_packet"]
        return fields

    def as_json(self) -> dict[str, Any]:
        return {
            "format_version": FORMAT_VERSION,
            "core": self.identity.core,
            "board": self.identity.board,
            "simulated": self.identity.simulated,
            "source_hash": self.identity.source_hash,
            "clock_mhz": self.identity.clock_hz / 1e6,
            "measured_clock_mhz": self.measured_clock_hz and round(self.measured_clock_hz / 1e6, 2),
            "area": _area_json(self.areas.core),
            "area_with_engine": _area_json(self.areas.with_engine),
            "area_of_board": _area_json(self.areas.whole_board),
            "results": [self._result_json(result) for result in self.results],
            "link": asdict(self.link),
            "notes": list(self.areas.notes),
        }


def _area_json(figures: Figures | None) -> dict[str, Any]:
    if figures is None:
        return dict.fromkeys(("luts", "ffs", "bram36", "slices", "fmax_mhz", "source"))
    return {key: value for key, value in figures.as_json().items() if key not in ("path", "modules")}


def bench(
    board: Board,
    *,
    modes: Iterable[str | int] | int = (),
    directions: Iterable[str] = (),
    key_bits: Iterable[int] | int = (),
    core_files: Paths = (),
    reports: Path | str | None = None,
    packet_bytes: int | None = None,
    aad_bytes: int = 0,
    seeds: int = 0,
) -> Benchmark:
    """Measure the cases that are named, or else the usual ones of `cases`. Wrong output is a CheckError.

    With `seeds`, the area and clock are the median of that many routes with the open tools.
    """
    if aad_bytes and packet_bytes is None:
        raise InputError("AAD is part of a packet: give --packet-bytes too")
    shape = None if packet_bytes is None else Shape(packet_bytes, aad_bytes)
    identity = board.identity
    chosen = list(cases(identity, modes, directions, key_bits, shape))
    core_files = as_paths(core_files) or board.core_files
    found = areas(identity, core_files, None if reports is None else as_path(reports), seeds)
    if any(settings.mode in PACKET_MODES for settings in chosen):
        found = replace(
            found, notes=(*found.notes, "no area here has the logic that GCM and XTS add to a core")
        )
    with board.lock:
        packets = [cycles_per_packet(board, settings, shape) if shape else None for settings in chosen]
        counts = [measure(board, settings) for settings in chosen]
        clock = None if identity.simulated else check_clock(board)
        link = link_speed(board)
    results = (_result(c, identity, found.core, p) for c, p in zip(counts, packets, strict=True))
    return Benchmark(identity, found, tuple(results), link, clock, shape)


def _result(cycles: Cycles, identity: Identity, area: Figures | None, per_packet: float | None) -> Result:
    bits_per_cycle = 128 / cycles.cycles_per_block
    mbps = bits_per_cycle * area.fmax_mhz if area and area.fmax_mhz else None
    return Result(
        **asdict(cycles),
        mbps_at_board_clock=bits_per_cycle * identity.clock_hz / 1e6,
        mbps=mbps,
        mbps_per_slice=mbps / area.slices if area and mbps else None,
        cycles_per_packet=per_packet,
    )
