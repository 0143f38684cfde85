"""The comparison as one table, and that table as CSV and as Markdown."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from slicecrypt.compare import merit
from slicecrypt.compare.results import Area, Results, Row

Value = str | float | None


class Column(NamedTuple):
    key: str  #: in CSV
    title: str
    value: Callable[[Row], Value]


def columns(results: Results) -> list[Column]:
    """Those that the family has. `filled` leaves out the ones that were not measured."""
    bits = results.key_bits
    guess = "" if results.family == "ecp5" else "*"  # marks an estimate
    star = "" if results.routed else guess
    rate = "mbps" if results.clocked else "mbps_at_1_mhz"
    rate_title = f"Mbps{star}" if results.clocked else "Mbps at 1 MHz"
    lowest_cost = min((row.power.overall_resource_cost for row in results.cores if row.power), default=1)

    def slowest(row: Row, count: str) -> float | None:
        at_ports = (p for p in row.paces if (p.mode, p.key_bits) == ("core", bits or row.key_bits[0]))
        return max(filter(None, (getattr(pace, count) for pace in at_ports)), default=None)

    def scaled(measure: Callable[[float, float], float], unit: float) -> Callable[[Row], Value]:
        return lambda row: measure(row.mbps(key_bits=bits) or 0, row.size / unit) if row.size else None

    def of(part: Callable[[Row], Area | None], figure: str) -> Callable[[Row], Value]:
        return lambda row: getattr(part(row), figure, None)

    if results.family == "asic":
        size, unit = "gate_equivalents", "GE"
        area = [Column(size, unit, lambda row: row.size), Column("ffs", "FFs", lambda row: row.area.ffs)]
        merits = [
            Column(f"{rate}_per_kge", "per kGE", scaled(merit.per_area, 1000)),
            Column(f"{rate}_per_kge_squared", "per kGE^2", scaled(merit.per_area_squared, 1000)),
        ]
    else:
        size, unit = "slices", f"slices{star}"
        area = [
            Column("luts", "LUTs", lambda row: row.area.luts),
            Column("ffs", "FFs", lambda row: row.area.ffs),
            Column("bram36", "RAMB36", lambda row: row.area.bram36),
            Column(size, unit, lambda row: row.area.slices),
            Column(
                "slices_with_bram",
                f"with RAM{star}",
                lambda row: row.area.slices_with_bram if row.area.bram36 else None,
            ),
        ]
        merits = [
            Column(f"{rate}_per_slice", f"Mbps/slice{star}", scaled(merit.per_area, 1)),
            Column(
                f"cbc_encrypt_{rate}_per_slice",
                f"in CBC enc.{star}",
                lambda row: None if row.peer else row.mbps_per_area("cbc_encrypt", bits),
            ),
        ]
    leading = [
        Column("name", "core", lambda row: row.name if row.cipher == "aes" else f"{row.name} (not AES)"),
        Column("directions", "does", _directions),
        Column("key_bits", "key bits", lambda row: " ".join(map(str, row.key_bits))),
        *area,
        Column("fmax_mhz", f"MHz{star}", lambda row: row.area.fmax_mhz),
        Column("cycles_per_block", "cycles", lambda row: row.cycles(key_bits=bits)),
        Column("latency", "latency", lambda row: slowest(row, "latency")),
        Column("key_setup_cycles", "key setup", lambda row: slowest(row, "key_setup_cycles")),
        Column(rate, rate_title, lambda row: row.mbps(key_bits=bits)),
        *merits,
    ]
    if results.routed:
        of_route = ("slices", "fmax_mhz", "mbps", "cbc_")
        leading = [_if_routed(c) if c.key.startswith(of_route) else c for c in leading]
        leading += [
            Column("seeds", "seeds", lambda row: row.seeds),
            Column("estimated_slices", "slices*", lambda row: row.as_estimated().area.slices),
            Column("estimated_fmax_mhz", "MHz*", lambda row: row.as_estimated().area.fmax_mhz),
            Column(
                "estimated_mbps_per_slice",
                "Mbps/slice*",
                lambda row: row.as_estimated().mbps_per_area(key_bits=bits),
            ),
        ]
        unit += guess
    return [
        *leading,
        Column(f"with_engine_{size}", f"{unit} with engine", of(lambda row: row.with_engine, size)),
        Column(
            "with_engine_fmax_mhz", f"MHz{guess} with engine", of(lambda row: row.with_engine, "fmax_mhz")
        ),
        Column(f"with_peripheral_{size}", f"{unit} as peripheral", of(lambda row: row.with_peripheral, size)),
        Column(
            "with_peripheral_fmax_mhz",
            f"MHz{guess} as peripheral",
            of(lambda row: row.with_peripheral, "fmax_mhz"),
        ),
        Column("adapter_luts", "adapter LUTs", lambda row: (row.adapter and row.adapter.luts) or None),
        Column("adapter_ffs", "adapter FFs", of(lambda row: row.adapter, "ffs")),
        Column("adapter_gate_equivalents", "adapter GE", of(lambda row: row.adapter, "gate_equivalents")),
        Column("toggles_per_block", "energy", lambda row: row.power.energy_per_block if row.power else None),
        Column("peak_toggles", "peak power", lambda row: row.power.peak if row.power else None),
        Column(
            "overall_resource_cost",
            "overall cost",
            lambda row: row.power.overall_resource_cost / lowest_cost if row.power else None,
        ),
        Column("ecp5_routed_mhz", "ECP5 MHz", lambda row: row.routed_mhz),
    ]


def _if_routed(column: Column) -> Column:
    return column._replace(value=lambda row: column.value(row) if row.estimate else None)


def _directions(row: Row) -> str:
    return "+".join(direction[:3] for direction in ("encrypt", "decrypt") if row.does(direction))


def filled(results: Results, rows: Sequence[Row], more: Iterable[Column] = ()) -> list[Column]:
    return [c for c in (*columns(results), *more) if any(c.value(row) not in (None, "") for row in rows)]


def shown(value: Value) -> str:
    """Three significant digits, but every digit before the point."""
    if value is None or isinstance(value, str):
        return "-" if value is None else value
    return f"{value:,.0f}" if value >= 99.95 else f"{value:.3g}"


def as_text(
    results: Results, rows: Sequence[Row], more: Iterable[Column] = ()
) -> tuple[list[str], list[list[str]]]:
    chosen = filled(results, rows, more)
    return [column.title for column in chosen], [[shown(c.value(row)) for c in chosen] for row in rows]


def as_csv(results: Results) -> str:
    rows = (*results.cores, *results.peers)
    chosen = filled(
        results,
        rows,
        (
            Column("kind", "", lambda row: "peer" if row.peer else "core"),
            Column("family", "", lambda row: results.family),
            Column("source", "", lambda row: row.area.source),
            Column("design_by", "", lambda row: row.design_by),
            Column("summary", "", lambda row: row.summary),
        ),
    )
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(column.key for column in chosen)
    writer.writerows([_csv_cell(column.value(row)) for column in chosen] for row in rows)
    return text.getvalue()


def _csv_cell(value: Value) -> Value:
    """A spreadsheet would take text that starts with one of these signs as a formula."""
    if isinstance(value, str):
        return f"'{value}" if re.match(r"[\t\r]|\s*[=+\-@]", value) else value
    return round(value, 6) if value else value


def markdown_text(text: str) -> str:
    """One line that Markdown shows as it is. An underscore inside a word needs no escape."""
    return re.sub(r"[\\`*\[\]<>|&]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(text.split()))


def markdown(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Numbers go right."""
    numeric = [all(re.fullmatch(r"[\d.,e-]*", row[n]) for row in rows) for n in range(len(header))]
    lines = [[markdown_text(cell) for cell in row] for row in (header, *rows)]
    lines.insert(1, ["---:" if right else "---" for right in numeric])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
