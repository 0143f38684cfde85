"""The comparison's columns, and the tables that are made of them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from slicecrypt.compare import merit
from slicecrypt.compare.results import STREAM, Area, Results, Row
from slicecrypt.present import text
from slicecrypt.present.text import Cell

Part = Callable[[Row], Area | None]


class Column(NamedTuple):
    key: str  #: in CSV
    title: str
    value: Callable[[Row], Cell]
    rests_on: Part = lambda row: None  #: the figures whose source marks it

    def shown(self, row: Row) -> str:
        area = self.rests_on(row)
        return text.marked(self.value(row), area.source if area else None)


class Table(NamedTuple):
    title: str
    header: list[str]
    cells: list[list[str]]


def _alone(row: Row) -> Area | None:
    return row.area


def _whole(row: Row) -> Area | None:
    return row.with_engine


def _count(key: str, title: str, part: Part, figure: str) -> Column:
    """Counted in a netlist or a report, and so never marked."""
    return Column(key, title, lambda row: getattr(part(row), figure, None))


def _figure(key: str, title: str, part: Part, figure: str) -> Column:
    return _count(key, title, part, figure)._replace(rests_on=part)


def _directions(row: Row) -> str:
    return "+".join(direction[:3] for direction in ("encrypt", "decrypt") if row.does(direction))


NAME = Column("name", "core", lambda row: row.name if row.cipher == "aes" else f"{row.name} (not AES)")
_STYLE = Column("style", "style", lambda row: row.style or None)
_ORIGIN = Column("origin", "from", lambda row: row.origin)
_ABILITIES = (
    Column("directions", "does", _directions),
    Column("key_bits", "key bits", lambda row: " ".join(map(str, row.key_bits))),
)


class Columns:
    """Of one family's rows. A table leaves out those that no row has a value in."""

    def __init__(self, results: Results, family: str, rows: Sequence[Row]) -> None:
        self._job, self._bits, self._rows = results.job, results.key_bits, rows
        self._family = family
        self._size = ("gate_equivalents", "GE") if family == "asic" else ("slices", "slices")

    def with_engine(self) -> list[Column]:
        size, unit = self._size
        rates = self._rates(with_engine=True)
        beside = [c._replace(key="", title="the core alone") for c in self._rates(with_engine=False)[1:2]]
        return [
            _count("with_engine_bram36", "RAMB36", _whole, "bram36") if self._has_ram else _NOTHING,
            _figure(f"with_engine_{size}", unit, _whole, size),
            _figure("with_engine_fmax_mhz", "MHz", _whole, "fmax_mhz"),
            self._cycles()._replace(key=""),
            *(column._replace(key=f"{column.key}_with_engine") for column in rates),
            *(column._replace(title=f"{rates[1].title},\n{column.title}") for column in beside),
        ]

    def alone(self) -> list[Column]:
        size, unit = self._size
        return [
            *[_count("luts", "LUTs", _alone, "luts")] * (self._family != "asic"),
            _count("ffs", "FFs", _alone, "ffs"),
            _count("bram36", "RAMB36", _alone, "bram36") if self._family != "asic" else _NOTHING,
            _figure(size, unit, _alone, size),
            _figure("fmax_mhz", "MHz", _alone, "fmax_mhz"),
            self._cycles(),
            Column("latency", "latency", lambda row: self._at_ports(row, "latency")),
            Column("key_setup_cycles", "key setup", lambda row: self._at_ports(row, "key_setup_cycles")),
            *self._rates(with_engine=False),
        ]

    def on_request(self) -> list[Column]:
        """What an option asks for, or a user's own core has."""
        size, unit = self._size
        lowest = min((row.power.overall_resource_cost for row in self._rows if row.power), default=1)
        return [
            _figure(f"with_peripheral_{size}", f"{unit} as\nperipheral", lambda r: r.with_peripheral, size),
            _figure(
                "with_peripheral_fmax_mhz", "MHz as\nperipheral", lambda r: r.with_peripheral, "fmax_mhz"
            ),
            Column("adapter_luts", "adapter\nLUTs", lambda row: (row.adapter and row.adapter.luts) or None),
            _count("adapter_ffs", "adapter\nFFs", lambda row: row.adapter, "ffs"),
            _count("adapter_gate_equivalents", "adapter\nGE", lambda row: row.adapter, "gate_equivalents"),
            Column(
                "toggles_per_block", "energy", lambda row: row.power.energy_per_block if row.power else None
            ),
            Column("peak_toggles", "peak\npower", lambda row: row.power.peak if row.power else None),
            Column(
                "overall_resource_cost",
                "overall\ncost",
                lambda row: row.power.overall_resource_cost / lowest if row.power else None,
            ),
            Column("ecp5_routed_mhz", "ECP5\nMHz", lambda row: row.routed_mhz),
        ]

    def only_in_csv(self) -> list[Column]:
        return [
            _count("source", "", _alone, "source"),
            _count("with_engine_source", "", _whole, "source"),
            _count("with_engine_derived_from", "", _whole, "derived_from"),
            _count(
                "slices_with_bram",
                "",
                lambda r: r.area if r.area and r.area.bram36 else None,
                "slices_with_bram",
            ),
            Column("seeds", "", lambda row: row.seeds),
            _count("estimated_slices", "", lambda row: row.estimate, "slices"),
            _count("estimated_fmax_mhz", "", lambda row: row.estimate, "fmax_mhz"),
            Column(
                "estimated_mbps_per_slice",
                "",
                lambda row: row.as_estimated().mbps_per_area(self._job, self._bits) if row.estimate else None,
            ),
        ]

    @property
    def _has_ram(self) -> bool:
        return any(area and area.bram36 for row in self._rows for area in (row.area, row.with_engine))

    def _cycles(self) -> Column:
        return Column("cycles_per_block", "cycles\na block", lambda row: row.cycles(self._job, self._bits))

    def _at_ports(self, row: Row, count: str) -> float | None:
        paces = (p for p in row.paces if (p.mode, p.key_bits) == ("core", self._bits or row.key_bits[0]))
        return max(filter(None, (getattr(pace, count) for pace in paces)), default=None)

    def _rates(self, with_engine: bool) -> list[Column]:
        """The rate, then the rate over the area, then its variants. Without a clock it is in bits a cycle."""
        part, job, bits = _whole if with_engine else _alone, self._job, self._bits
        clocked = any((area := part(row)) and area.fmax_mhz for row in self._rows)
        key, title = ("mbps", "Mbps") if clocked else ("bits_per_cycle", "bits a cycle")
        if self._family == "asic" and not clocked:
            key, title = "mbps_at_1_mhz", "Mbps at 1 MHz"  # the same number, as the papers name it

        def rate(row: Row, job: str = job) -> float | None:
            return row.mbps(job, bits, with_engine) if clocked else row.bits_per_cycle(job, bits)

        def over(
            measure: Callable[[float, float], float], unit: int, job: str = job
        ) -> Callable[[Row], Cell]:
            def value(row: Row) -> Cell:
                area, speed = part(row), rate(row, job)
                return measure(speed, area.size / unit) if area and area.size and speed else None

            return value

        def with_ram(row: Row) -> Cell:
            return row.mbps_per_area(job, bits, with_engine, True) if (a := part(row)) and a.bram36 else None

        columns = [
            Column(
                key, title, lambda row: rate(row) if part(row) else None, part if clocked else lambda _: None
            )
        ]
        if self._family == "asic":
            return [
                *columns,
                Column(f"{key}_per_kge", "per kGE", over(merit.per_area, 1000), part),
                Column(f"{key}_per_kge_squared", "per kGE^2", over(merit.per_area_squared, 1000), part),
            ]
        per_slice = "Mbps/slice" if clocked else "per slice"
        feedback = over(merit.per_area, 1, "cbc_encrypt")
        return [
            *columns,
            Column(f"{key}_per_slice", per_slice, over(merit.per_area, 1), part),
            Column(f"{key}_per_slice_with_ram", f"{per_slice},\nRAM counted", with_ram, part),
            Column(
                f"cbc_encrypt_{key}_per_slice",
                f"{per_slice},\nCBC encryption",
                lambda row: None if row.peer or job != STREAM else feedback(row),
                part,
            ),
        ]


_NOTHING = Column("", "", lambda row: None)


def _filled(columns: Iterable[Column], rows: Sequence[Row]) -> list[Column]:
    return [column for column in columns if any(column.value(row) not in (None, "") for row in rows)]


def table(title: str, columns: Iterable[Column], rows: Sequence[Row]) -> Table:
    chosen = _filled(columns, rows)
    return Table(title, [c.title for c in chosen], [[c.shown(row) for c in chosen] for row in rows])


def of_cores(results: Results) -> list[Table]:
    """For each family, the cores with their engines and then alone."""
    tables = []
    families = results.by_family()
    for family, rows in families.items():
        columns, on = Columns(results, family, rows), f", on {family}" * (list(families) != ["xc7"])
        alone = columns.alone()
        if whole := [row for row in rows if row.with_engine]:
            tables.append(
                table(f"With the engine{on}", [NAME, _STYLE, *columns.with_engine(), _ORIGIN], whole)
            )
            alone = [column for column in alone if not column.key.startswith("cbc_")]
            if len(whole) == sum(row.cipher == "aes" for row in rows):  # the first table has said these
                alone = [column for column in alone if column.key not in ("bram36", "mbps")]
        if bare := [row for row in rows if row.area]:
            first = [NAME, *[_STYLE] * (not whole), *_ABILITIES]
            tables.append(
                table(f"The core alone{on}", [*first, *alone, *columns.on_request(), _ORIGIN], bare)
            )
    return tables


def of_peers(results: Results, more: Iterable[Column] = ()) -> Table:
    columns = Columns(results, "xc7", results.peers).alone()
    chosen = [NAME, *_ABILITIES, *(column for column in columns if column.key != "bram36"), *more]
    return table("Open peers, each a core alone", chosen, results.peers)


def as_csv(results: Results) -> str:
    records: list[dict[str, Cell]] = []
    for family, rows in (*results.by_family().items(), ("xc7", list(results.peers))):
        columns = Columns(results, family, rows)
        chosen = [
            *(NAME, _STYLE, *_ABILITIES),
            *(*columns.with_engine(), *columns.alone(), *columns.on_request(), *columns.only_in_csv()),
            Column("kind", "", lambda row: "peer" if row.peer else "core"),
            Column("design_by", "", lambda row: row.design_by),
            Column("summary", "", lambda row: row.summary),
            _ORIGIN,
        ]
        kept = [column for column in _filled(chosen, rows) if column.key]
        records += [{c.key: c.value(row) for c in kept} | {"family": family} for row in rows]
    keys = list(dict.fromkeys(key for record in records for key in record))
    return text.as_csv(keys, ([record.get(key) for key in keys] for record in records))
