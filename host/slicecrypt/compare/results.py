"""What a comparison holds, and its JSON form."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec

from slicecrypt.compare import merit
from slicecrypt.support.errors import InputError
from slicecrypt.support.paths import as_path
from slicecrypt.support.textfile import MIB, read_text
from slicecrypt.synth import Figures

FORMAT_VERSION = 1

#: A job is a mode, as `gcm`, whose slower direction counts; or one direction of a mode, as `cbc_encrypt`.
#: This one is the slower of CTR and, on a core that decrypts, CBC decryption.
STREAM = "stream"
Positive = Annotated[float, msgspec.Meta(gt=0, lt=1e12)]


def job_title(job: str) -> str:
    mode, _, direction = job.partition("_")
    if job == STREAM:
        return "the slower of CTR and CBC decryption"
    return mode.upper() + (
        f" {direction}ion" if direction else "" if mode == "ctr" else ", the slower direction"
    )


@dataclass(frozen=True)
class Area:
    luts: int
    ffs: int
    bram36: float
    slices: Annotated[int, msgspec.Meta(ge=0, lt=10**9)]
    fmax_mhz: Positive | None
    source: str  #: of `slices` and `fmax_mhz`
    slices_with_bram: int | None = None
    gate_equivalents: float | None = None
    derived_from: str | None = None  #: the core whose saved engine this estimate takes its own from

    @classmethod
    def of(cls, figures: Figures) -> Self:
        return cls(**{name: getattr(figures, name) for name in cls.__dataclass_fields__})

    @property
    def size(self) -> float:
        """Slices, or gate equivalents on `asic`."""
        return self.gate_equivalents or self.slices


@dataclass(frozen=True)
class Pace:
    mode: str  #: through the engine; `core` is at the core's own ports
    direction: str
    key_bits: int
    cycles_per_block: Positive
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
    area: Area | None  #: the core alone. A vendor's run may be of the whole design only
    paces: tuple[Pace, ...]
    with_engine: Area | None = None
    adapter: Area | None = None  #: the part of `area` that is slicecrypt_adapter
    power: Power | None = None
    routed_mhz: float | None = None  #: on ECP5, by nextpnr
    peer: dict[str, str] | None = None  #: a peer's repository, commit, top and method
    with_peripheral: Area | None = None  #: in slicecrypt_axil, with no stream ports and no benchmark
    estimate: Area | None = None  #: where `area` is routed
    seeds: int | None = None  #: how many routes `area` is the median of
    not_routed: str | None = None  #: why, for a core that does not fit the part
    style: str = ""
    family: str | None = None  #: where it may differ from the comparison's
    origin: str | None = None  #: of a row from a saved benchmark or a vendor's run

    def as_estimated(self) -> Self:
        return replace(self, area=self.estimate or self.area, estimate=None, seeds=None)

    def does(self, direction: str) -> bool:
        """Whether the block cipher works that way. The other modes decrypt on any core."""
        return any(p.direction == direction and p.mode in ("core", "ecb", "cbc", "xts") for p in self.paces)

    def part(self, with_engine: bool) -> Area | None:
        return self.with_engine if with_engine else self.area

    def cycles(self, job: str = STREAM, key_bits: int | None = None) -> float | None:
        """Per block, by default at the shortest key. Counts through the engine go before the bare core's."""
        paces = [pace for pace in self.paces if pace.key_bits == (key_bits or self.key_bits[0])]
        if any(pace.mode != "core" for pace in paces):
            jobs = {"ctr", "cbc_decrypt"} if job == STREAM else {job}
            chosen = [pace for pace in paces if jobs & {pace.mode, f"{pace.mode}_{pace.direction}"}]
        else:  # feedback costs cycles that only an engine shows, but a peer gets its best pace there too
            ways = _AT_PORTS.get(job, ("encrypt",) if self.peer and job == "cbc_encrypt" else ())
            chosen = [pace for pace in paces if pace.direction in ways]
        return max((pace.cycles_per_block for pace in chosen), default=None)

    def bits_per_cycle(self, job: str = STREAM, key_bits: int | None = None) -> float | None:
        cycles = self.cycles(job, key_bits)
        return self.block_bits / cycles if cycles else None

    def mbps(self, job: str = STREAM, key_bits: int | None = None, with_engine: bool = False) -> float | None:
        """At Fmax, and so None where the family has no clock model."""
        area, cycles = self.part(with_engine), self.cycles(job, key_bits)
        return (
            merit.mbps(self.block_bits, area.fmax_mhz, cycles) if area and area.fmax_mhz and cycles else None
        )

    def mbps_per_area(
        self,
        job: str = STREAM,
        key_bits: int | None = None,
        with_engine: bool = False,
        with_ram: bool = False,
    ) -> float | None:
        """With `with_ram`, each block RAM counts as its share of the part's slices."""
        area, mbps = self.part(with_engine), self.mbps(job, key_bits, with_engine)
        size = area and (area.slices_with_bram if with_ram else area.size)
        return merit.per_area(mbps, size) if mbps and size else None

    def as_json(self, job: str, key_bits: int | None) -> dict[str, Any]:
        def per_slice(with_engine: bool, with_ram: bool = False) -> float | None:
            area = self.part(with_engine)
            return self.mbps_per_area(job, key_bits, with_engine, with_ram) if area and area.slices else None

        return asdict(self) | {
            "decrypt": self.does("decrypt"),
            "cycles_per_block": self.cycles(job, key_bits),
            "mbps_with_engine": self.mbps(job, key_bits, with_engine=True),
            "mbps_per_slice_with_engine": per_slice(with_engine=True),
            "mbps_per_slice_with_engine_and_ram": per_slice(with_engine=True, with_ram=True),
            "mbps": self.mbps(job, key_bits),
            "mbps_per_slice": per_slice(with_engine=False),
            "mbps_per_slice_with_ram": per_slice(with_engine=False, with_ram=True),
        }


#: The jobs whose pace the core's own ports show, each with the directions of the cipher that it uses.
_AT_PORTS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((STREAM, "ecb"), ("encrypt", "decrypt")),
    **dict.fromkeys(("ctr", "ctr_encrypt", "ctr_decrypt", "ecb_encrypt"), ("encrypt",)),
    **dict.fromkeys(("ecb_decrypt", "cbc_decrypt"), ("decrypt",)),
}


@dataclass(frozen=True)
class Results:
    family: str
    tools: dict[str, str]  #: versions by name
    cores: tuple[Row, ...]
    peers: tuple[Row, ...] = ()
    key_bits: int | None = None  #: the key size that throughput is shown for; None is each core's shortest
    library: str | None = None
    not_routed: dict[str, str] = field(default_factory=dict)  #: why, for each core that the rank check lost
    job: str = STREAM  #: what throughput is shown for
    not_judged: dict[str, str] = field(default_factory=dict)  #: why, for each core that has no row

    @property
    def mode(self) -> str | None:
        return None if self.job == STREAM else self.job.partition("_")[0]

    @property
    def routed(self) -> bool:
        return any(area and area.source == "routed" for r in self.cores for area in (r.area, r.with_engine))

    def by_family(self) -> dict[str, list[Row]]:
        """Slices of two families can't be compared, so each has tables and plots of its own."""
        families: dict[str, list[Row]] = {}
        for row in self.cores:
            families.setdefault(row.family or self.family, []).append(row)
        return families

    def as_json(self) -> dict[str, Any]:
        rows = {
            name: [row.as_json(self.job, self.key_bits) for row in getattr(self, name)]
            for name in ("cores", "peers")
        }
        return {"format_version": FORMAT_VERSION, **vars(self), **rows}

    @classmethod
    def read(cls, path: Path | str) -> Self:
        """A results.json of this release or an earlier one."""
        path = as_path(path)
        text = read_text(path, 16 * MIB, "results file")
        try:
            version = msgspec.json.decode(text, type=_Versioned).format_version
            if version == FORMAT_VERSION:
                return msgspec.json.decode(text, type=cls)
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"{path} is not a results file of `slicecrypt compare`: {error}") from error
        raise InputError(f"{path} has format version {version}, and this slicecrypt reads {FORMAT_VERSION}")


@dataclass(frozen=True)
class _Versioned:
    format_version: int
