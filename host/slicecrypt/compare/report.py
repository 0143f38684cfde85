"""A comparison's files: JSON, CSV, a Markdown page and the plot."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from slicecrypt.compare import accuracy, peers, ranking, tables
from slicecrypt.compare.results import Results, Row
from slicecrypt.compare.tables import Column, markdown, markdown_text

_PARTS = {
    "xc7": "Artix-7, speed grade -1",
    "xc6s": "Spartan-6",
    "xc3s": "Spartan-3",
    "ecp5": "ECP5, speed grade 6",
}


def notes(results: Results) -> list[str]:
    """What a reader of the table has to know."""
    part = _PARTS.get(results.family, f"Standard cells of {results.library}")
    source = {
        "ecp5": "Slices and MHz are from nextpnr.",
        "asic": "GE are gate equivalents of the Yosys netlist, with no wires; * marks an estimate.",
    }.get(
        results.family,
        "A figure marked * rests on an estimate from the Yosys netlist, not on a vendor's report.",
    )
    if results.routed:
        source = (
            "Slices and MHz are of a route on an XC7A35T with the open tools, timed by slicecrypt's model "
            "and not by Vivado. A figure marked * is an estimate from the Yosys netlist."
        )
    modes = {pace.mode for row in results.cores for pace in row.paces}
    pace = (
        "through the engine: the slower of CTR and, where a core decrypts, CBC decryption"
        if "ctr" in modes
        else "at the core's ports, in the slower direction"
    )
    lines = [
        f"{part}. {source}",
        "Area is the core with its key schedule, without the store of the cipher key.",
        f"Cycles are per block with a {results.key_bits or 128}-bit key, simulated {pace}.",
    ]
    if any(row.area.bram36 and row.area.slices_with_bram for row in results.cores):
        lines.append("Mbps/slice leaves block RAM out; 'with RAM' adds its share of the part to the slices.")
    if any(row.with_peripheral for row in results.cores):
        lines.append(
            "'As peripheral' is all of slicecrypt_axil with BENCHMARK=0 and STREAM=0, with the key's store."
        )
    for reason in dict.fromkeys(row.not_routed for row in results.cores if row.not_routed):
        names = [row.name for row in results.cores if row.not_routed == reason]
        lines.append(f"{', '.join(names)} {'was' if len(names) == 1 else 'were'} not routed: {reason}.")
    if any(row.adapter for row in results.cores):
        lines.append("An adapter's area is part of its core's.")
    if any(row.power for row in results.cores):
        lines.append(
            "Energy is toggles per block in a gate netlist, peak power the most in one cycle, and overall "
            "cost Wang's measure at equal clocks, relative to the lowest."
        )
    return lines


def _core_tables(results: Results) -> Iterator[str]:
    """The table is too wide for a page, so what the shell adds has one of its own."""
    chosen = tables.filled(results, results.cores)
    shell = [column for column in chosen if column.key.startswith(("with_engine", "with_peripheral"))]

    def table(columns: list[Column], rows: Iterable[Row]) -> str:
        return markdown(
            [c.title for c in columns], [[tables.shown(c.value(row)) for c in columns] for row in rows]
        )

    yield table([column for column in chosen if column not in shell], results.cores)
    if shell:
        alone = (
            ("estimated_slices", "estimated_fmax_mhz")
            if results.routed
            else ("slices", "gate_equivalents", "fmax_mhz")
        )
        rows = [row for row in results.cores if row.with_engine or row.with_peripheral]
        yield "## With the engine, and as a peripheral\n"
        yield table([column for column in chosen if column.key in ("name", *alone)] + shell, rows)


def _other_peers() -> str:
    header = ("core", "LUTs", "slices*", "MHz*", "cycles", "Mbps/slice*", "repository", "commit", "notes")
    fields = (
        "name",
        "luts",
        "slices",
        "fmax_mhz",
        "cycles",
        "mbps_per_slice",
        "repository",
        "commit",
        "notes",
    )
    return markdown(
        header, [[tables.shown(getattr(peer, name)) for name in fields] for peer in peers.others().values()]
    )


def page(results: Results, preface: str = "") -> str:
    versions = ", ".join(f"{name} {version}" for name, version in results.tools.items())
    parts = [
        "# Results\n",
        *[preface] * bool(preface),
        "![Throughput against area](results.png)\n",
        "## Cores\n",
        "".join(f"- {markdown_text(note)}\n" for note in (*notes(results), f"Tools: {versions}.")),
        *_core_tables(results),
    ]
    if results.peers:
        origin = (
            Column("", "repository", lambda row: row.peer["repository"] if row.peer else None),
            Column("", "commit", lambda row: row.peer["commit"] if row.peer else None),
            Column("", "notes", lambda row: row.summary),
        )
        parts += [
            "## Peers\n",
            "Open cores on GitHub, by the same method, with cycles at their own ports.\n",
            markdown(*tables.as_text(results, results.peers, origin)),
            "These do another job, or were not measured here:\n",
            _other_peers(),
        ]
    if results.routed:
        parts += [
            "## The estimate against the routes\n",
            "Its median error, and the range.\n",
            accuracy.table(results),
        ]
    if any(row.routed_mhz for row in results.cores) or results.not_routed:
        summary, *disagreements = ranking.verdict(results.cores)
        lost = (f"{name} was not routed: {reason}." for name, reason in results.not_routed.items())
        parts += ["## The estimate against a route on ECP5\n", f"{summary}\n"]
        parts += filter(None, ["".join(f"- {markdown_text(line)}\n" for line in (*disagreements, *lost))])
    return "\n".join(parts)


def files(results: Results, folder: Path, preface: str = "") -> dict[Path, bytes]:
    from slicecrypt.compare import plot  # matplotlib is slow to import

    return {
        folder / "results.json": f"{json.dumps(results.as_json(), indent=1)}\n".encode(),
        folder / "results.csv": tables.as_csv(results).encode(),
        folder / "results.md": page(results, preface).encode(),
        folder / "results.png": plot.as_png(results),
    }
