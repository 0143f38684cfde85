"""What a benchmark holds, as JSON and as CSV."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self

from slicecrypt.bench.area import Areas
from slicecrypt.bench.cycles import Cycles
from slicecrypt.bench.line import LinkSpeed
from slicecrypt.bench.packets import Shape
from slicecrypt.device.identity import Identity
from slicecrypt.present import plots, text
from slicecrypt.support import atomic
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import as_path
from slicecrypt.synth import Figures

FORMAT_VERSION = 1
_AREA_KEYS = (
    "family",
    "luts",
    "ffs",
    "bram36",
    "slices",
    "slices_with_bram",
    "fmax_mhz",
    "source",
    "derived_from",
)
_PACKET_KEYS = ("packet_bytes", "aad_bytes", "cycles_per_packet")


@dataclass(frozen=True)
class Result(Cycles):
    """With a packet size, the rates are those of such packets, and count their text alone."""

    core: str
    mbps_at_board_clock: float
    mbps_per_slice_on_board: float | None  #: over the core and engine of this bitstream
    mbps_with_engine: float | None  #: at the Fmax of the core with its engine
    mbps_per_slice_with_engine: float | None
    mbps_per_slice_with_engine_and_ram: float | None
    mbps: float | None  #: at the Fmax of the core alone
    mbps_per_slice: float | None
    mbps_per_slice_with_ram: float | None
    packet_bytes: int | None = None
    aad_bytes: int | None = None
    cycles_per_packet: float | None = None

    @classmethod
    def of(
        cls, cycles: Cycles, identity: Identity, areas: Areas, packets: tuple[Shape, float] | None
    ) -> Self:
        bits, count = (8 * packets[0].text_bytes, packets[1]) if packets else (128, cycles.cycles_per_block)

        def rates(area: Figures | None) -> tuple[float | None, float | None, float | None]:
            if not (area and area.fmax_mhz):
                return None, None, None
            mbps = bits * area.fmax_mhz / count
            return mbps, mbps / area.slices, mbps / area.slices_with_bram if area.slices_with_bram else None

        counted = bits * identity.clock_hz / 1e6 / count
        on_board = counted / areas.on_board.slices if areas.on_board else None
        result = cls(
            cycles.mode,
            cycles.direction,
            cycles.key_bits,
            cycles.cycles_per_block,
            cycles.latency,
            cycles.key_setup_cycles,
            identity.core,
            counted,
            on_board,
            *rates(areas.engine(cycles.mode)),
            *rates(areas.core),
        )
        if packets is None:
            return result
        shape = packets[0]
        return replace(
            result, packet_bytes=shape.text_bytes, aad_bytes=shape.aad_bytes, cycles_per_packet=count
        )


@dataclass(frozen=True)
class Benchmark:
    identity: Identity  #: of the first core
    areas_by_core: Mapping[str, Areas]
    results: tuple[Result, ...]
    link: LinkSpeed
    measured_clock_hz: float | None  #: by the host's time, on a real board
    styles: Mapping[str, str]  #: by core

    @property
    def areas(self) -> Areas:
        """Of the first core."""
        return self.areas_by_core[self.identity.core]

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for areas in self.areas_by_core.values() for note in areas.notes))

    def figures_of(self, result: Result) -> dict[str, Figures | None]:
        """Those that its rates rest on, by their keys in JSON."""
        areas = self.areas_by_core[result.core]
        return {
            "area": areas.core,
            "area_with_engine": areas.engine(result.mode),
            "area_on_board": areas.on_board,
        }

    def as_json(self) -> dict[str, Any]:
        def result_json(result: Result) -> dict[str, Any]:
            return _fields(result) | {key: _brief(area) for key, area in self.figures_of(result).items()}

        return {
            "format_version": FORMAT_VERSION,
            "core": self.identity.core,
            "cores": list(self.areas_by_core),
            "board": self.identity.board,
            "simulated": self.identity.simulated,
            "source_hash": self.identity.source_hash,
            "clock_mhz": self.identity.clock_hz / 1e6,
            "measured_clock_mhz": self.measured_clock_hz and round(self.measured_clock_hz / 1e6, 2),
            "area": _whole(self.areas.core),
            "area_with_engine": _whole(self.areas.with_engine),
            "area_of_board": _whole(self.areas.whole_board),
            "results": [result_json(result) for result in self.results],
            "link": asdict(self.link),
            "notes": self.notes,
        }

    def as_csv(self) -> str:
        """A line for each result, with the slices, clock and source of the figures that it rests on."""
        board = {"board": self.identity.board, "clock_mhz": self.identity.clock_hz / 1e6}
        records = []
        for result in self.results:
            record = {"core": result.core, "style": self.styles[result.core], **board, **_fields(result)}
            for key, area in self.figures_of(result).items():
                names = ("slices", "bram36", "fmax_mhz", "source")
                record |= {name + key.removeprefix("area"): getattr(area, name, None) for name in names}
            records.append(record)
        return text.as_csv(records[0], (record.values() for record in records))

    def write(self, csv: Path | str | None = None, plot: Path | str | None = None) -> None:
        """Both files, or neither. The plot is of rate against packet size, as .png, .svg or .pdf."""
        contents = {as_path(csv): self.as_csv().encode()} if csv else {}
        if plot:
            contents[as_path(plot)] = self._plot(plots.image_format(as_path(plot)))
        atomic.write_all(contents)

    def _plot(self, kind: str) -> bytes:
        from slicecrypt.bench import plot  # matplotlib is slow to import

        sized = [result for result in self.results if result.packet_bytes]
        if not sized:
            raise InputError("a plot is of rate against packet size, so it needs packets with text")
        at_fmax = self.identity.simulated and all(result.mbps_with_engine for result in sized)
        lines: dict[plot.Line, list[tuple[int, float]]] = {}
        for r in sized:
            engine = self.areas_by_core[r.core].engine(r.mode)
            source = engine.source if engine and at_fmax else f"{self.identity.board} board"
            line = plot.Line(r.mode, r.core, self.styles[r.core], r.direction, r.key_bits, source)
            rate = r.mbps_with_engine if at_fmax else r.mbps_at_board_clock
            lines.setdefault(line, []).append((r.packet_bytes or 0, rate or 0))
        clock = "the Fmax of core and engine" if at_fmax else f"{self.identity.clock_hz / 1e6:g} MHz"
        return plots.as_image(plot.draw(lines, f"Mbps at {clock}"), kind)


def _fields(result: Result) -> dict[str, Any]:
    sized = result.packet_bytes is not None
    return {key: value for key, value in asdict(result).items() if sized or key not in _PACKET_KEYS}


def _brief(figures: Figures | None) -> dict[str, Any]:
    return {key: getattr(figures, key, None) for key in _AREA_KEYS}


def _whole(figures: Figures | None) -> dict[str, Any]:
    if figures is None:
        return _brief(None)
    return {key: value for key, value in figures.as_json().items() if key not in ("path", "modules")}
