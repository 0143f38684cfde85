"""What a comparison holds, and its JSON form."""

import json
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

from slicecrypt.compare import merit
from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import MIB, read_text

FORMAT_VERSION = 1

#: `stream` is the slower of CTR and, on a core that decrypts, CBC decryption.
Job = Literal["stream", "ctr", "cbc_encrypt"]


@dataclass(frozen=True)
class Area:
    luts: int
    ffs: int
    bram36: float
    slices: int
    fmax_mhz: float | None
    source: str  #: of `slices` and `fmax_mhz`
    slices_with_bram: int | None = None
    gate_equivalents: float | None = None


@dataclass(frozen=True)
class Pace:
    mode: str  #: `ecb`, `cbc` or `ctr` through the engine; `core` at the core's own ports
    direction: str
    key_bits: int
    cycles_per_block: float
    latency: int | None = None
    key_setup_cycles: int | None = None


@dataclass(frozen=True)
class Power:
    """In toggles while encrypting, on the netlist whose area is given here."""

    energy_per_block: float
    peak: int
    gate_equivalents: float
    cycles_per_block: float

    @property
    def overall_resource_cost(self) -> float:
        """With throughput in blocks a cycle, so every core is taken at the same clock."""
        throughput = 1 / self.cycles_per_block
        return merit.overall_resource_cost(
            self.gate_equivalents, self.peak, self.energy_per_block, throughput
        )


@dataclass(frozen=True)
class Row:
    name: str
    summary: str
    design_by: str
    cipher: str
    block_bits: int
    key_bits: tuple[int, ...]
    area: Area
    paces: tuple[Pace, ...]
    with_engine: Area | None = None
    adapter: Area | None = None  #: the part of `area` that is slicecrypt_adapter
    power: Power | None = None
    routed_mhz: float | None = None  #: on ECP5, by nextpnr
    peer: dict[str, str] | None = None  #: a peer's repository, commit, top and method
    with_peripheral: Area | None = None  #: in slicecrypt_axil, with no stream ports and no benchmark
    estimate: Area | None = None  #: where `area` is routed
    seeds: int | None = None  #: how many routes `area` is the median of
    not_routed: str | None = None  #: why, where the others are

    def as_estimated(self) -> Self:
        return replace(self, area=self.estimate or self.area, estimate=None, seeds=None)

    def does(self, direction: str) -> bool:
        return any(pace.direction == direction and pace.mode != "ctr" for pace in self.paces)

    @property
    def size(self) -> float:
        """Slices, or gate equivalents on `asic`."""
        return self.area.gate_equivalents or self.area.slices

    def cycles(self, job: Job = "stream", key_bits: int | None = None) -> float | None:
        """Per block, by default at the shortest key. Counts through the engine go before the bare core's."""
        paces = [pace for pace in self.paces if pace.key_bits == (key_bits or self.key_bits[0])]
        through_engine = [pace for pace in paces if pace.mode != "core"]
        if through_engine:
            cbc = {"stream": "decrypt", "cbc_encrypt": "encrypt"}.get(job)
            chosen = [
                pace
                for pace in through_engine
                if (pace.mode, pace.direction) == ("cbc", cbc)
                or (pace.mode == "ctr" and job != "cbc_encrypt")
            ]
        elif job == "cbc_encrypt" and not self.peer:
            return None
        else:  # a peer gets its best pace in CBC too
            chosen = [pace for pace in paces if job == "stream" or pace.direction == "encrypt"]
        return max((pace.cycles_per_block for pace in chosen), default=None)

    def mbps(self, job: Job = "stream", key_bits: int | None = None) -> float | None:
        """At Fmax; at 1 MHz, as in the ASIC papers, where the family has no clock model."""
        cycles = self.cycles(job, key_bits)
        return merit.mbps(self.block_bits, self.area.fmax_mhz or 1, cycles) if cycles else None

    def mbps_per_area(self, job: Job = "stream", key_bits: int | None = None) -> float | None:
        mbps = self.mbps(job, key_bits)
        return merit.per_area(mbps, self.size) if mbps and self.size else None

    def as_json(self, key_bits: int | None) -> dict[str, Any]:
        return asdict(self) | {
            "decrypt": self.does("decrypt"),
            "cycles_per_block": self.cycles(key_bits=key_bits),
            "mbps": self.mbps(key_bits=key_bits) if self.area.fmax_mhz else None,
            "mbps_per_slice": (
                self.mbps_per_area(key_bits=key_bits) if self.area.fmax_mhz and self.area.slices else None
            ),
        }

    @classmethod
    def from_json(cls, saved: dict[str, Any]) -> Self:
        fields = {name: saved[name] for name in cls.__dataclass_fields__ if name in saved}
        for name in ("area", "with_engine", "with_peripheral", "estimate", "adapter", "power"):
            fields[name] = fields.get(name) and (Power if name == "power" else Area)(**fields[name])
        fields["key_bits"] = tuple(fields["key_bits"])
        fields["paces"] = tuple(Pace(**pace) for pace in fields["paces"])
        return cls(**fields)


@dataclass(frozen=True)
class Results:
    family: str
    tools: dict[str, str]  #: versions by name
    cores: tuple[Row, ...]
    peers: tuple[Row, ...] = ()
    key_bits: int | None = None  #: the key size that throughput is shown for; None is each core's shortest
    library: str | None = None
    not_routed: dict[str, str] = field(default_factory=dict)  #: why, for each core that the rank check lost

    @property
    def clocked(self) -> bool:
        return all(row.area.fmax_mhz for row in self.cores)

    @property
    def routed(self) -> bool:
        """Whether Artix-7 routes lead. A row that has none then shows its estimate alone."""
        return any(row.estimate for row in self.cores)

    def as_json(self) -> dict[str, Any]:
        rows = {
            name: [row.as_json(self.key_bits) for row in getattr(self, name)] for name in ("cores", "peers")
        }
        return {"format_version": FORMAT_VERSION, **vars(self), **rows}

    @classmethod
    def read(cls, path: Path) -> Self:
        text = read_text(path, 16 * MIB, "results file")
        try:
            saved = json.loads(text)
            version = saved.pop("format_version")
            if version == FORMAT_VERSION:
                rows = {name: tuple(map(Row.from_json, saved[name])) for name in ("cores", "peers")}
                return cls(**saved | rows)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is not a results file of `slicecrypt compare`") from error
        raise InputError(f"{path} has format version {version}, and this slicecrypt reads {FORMAT_VERSION}")
