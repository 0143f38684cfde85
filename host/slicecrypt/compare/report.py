"""A comparison's files: JSON, CSV, a Markdown page and the plot."""

import json
from pathlib import Path

from slicecrypt.compare import accuracy, peers, ranking, tables
from slicecrypt.compare.results import Results, job_title
from slicecrypt.compare.tables import Column
from slicecrypt.present import plots
from slicecrypt.present.text import markdown, markdown_text, shown
from slicecrypt.rtl import shell

_PARTS = {
    "xc7": "Artix-7, speed grade -1",
    "xc6s": "Spartan-6",
    "xc3s": "Spartan-3",
    "ecp5": "ECP5, speed grade 6, routed by nextpnr",
}


def notes(results: Results) -> list[str]:
    """What a reader of the tables has to know."""
    rows = results.cores
    areas = [area for row in rows for area in (row.area, row.with_engine) if area]
    part = _PARTS.get(results.family, f"Gate equivalents (GE) of {results.library}, with no wires")
    counted = "through the engine" if any(p.mode != "core" for r in rows for p in r.paces) else "at the ports"
    built = ", ".join(shell.engine_modes(results.mode)).upper()
    lines = {
        f"{part}. * marks an estimate from a Yosys netlist.": True,
        "The rest is routed on an XC7A35T with the open tools, and timed by our model, not by Vivado.": (
            results.routed
        ),
        f"Rates are for long messages with a {results.key_bits or 128}-bit key, in {job_title(results.job)}. "
        f"Cycles are simulated {counted}.": True,
        f"The engine is slicecrypt_packets, built for {built}, with the key's store. The core alone has its "
        "key schedule, but not that store.": any(row.with_engine for row in rows),
        "Where an engine has no saved figures, its estimate takes them from a similar core's.": any(
            area.derived_from for area in areas
        ),
        "Mbps/slice leaves block RAM out; 'RAM counted' adds its share of the part to the slices.": any(
            area.bram36 and area.slices_with_bram for area in areas
        ),
        "'As peripheral' is all of slicecrypt_axil with BENCHMARK=0 and STREAM=0.": any(
            row.with_peripheral for row in rows
        ),
        "An adapter's area is part of its core's.": any(row.adapter for row in rows),
        "Energy is toggles per block in a gate netlist, peak power the most in one cycle, and overall "
        "cost Wang's measure at equal clocks, relative to the lowest.": any(row.power for row in rows),
    }
    found = [line for line, applies in lines.items() if applies]
    found += [f"{row.name} was not routed: {row.not_routed}." for row in rows if row.not_routed]
    for reason in dict.fromkeys(results.not_judged.values()):
        names = ", ".join(name for name, why in results.not_judged.items() if why == reason)
        found.append(f"Not judged: {names}: {reason}.")
    return found


def _other_peers() -> str:
    titles = {
        "name": "core",
        "luts": "LUTs",
        "slices": "slices*",
        "fmax_mhz": "MHz*",
        "cycles": "cycles",
        "mbps_per_slice": "Mbps/slice*",
        **{name: name for name in ("repository", "commit", "notes")},
    }
    cells = [[shown(getattr(peer, name)) for name in titles] for peer in peers.others().values()]
    return markdown(list(titles.values()), cells)


def page(results: Results, preface: str = "", more: str = "") -> str:
    """`more` follows the cores' tables."""
    versions = ", ".join(f"{name} {version}" for name, version in results.tools.items())
    parts = [
        "# Results\n",
        preface,
        "".join(f"- {markdown_text(note)}\n" for note in (*notes(results), f"Tools: {versions}.")),
        "![Throughput against area](results.png)\n",
    ]
    for title, header, cells in tables.of_cores(results):
        parts += [f"## {title}\n", markdown(header, cells)]
    parts.append(more)
    if results.peers:
        origin = (
            Column("", "repository", lambda row: row.peer["repository"] if row.peer else None),
            Column("", "commit", lambda row: row.peer["commit"] if row.peer else None),
            Column("", "notes", lambda row: row.summary),
        )
        parts += [
            "## Peers\n",
            "Open cores on GitHub, by the same method. Compare them with the cores alone.\n",
            markdown(*tables.of_peers(results, origin)[1:]),
            "These do another job, or were not measured here:\n",
            _other_peers(),
        ]
    if any(row.estimate for row in results.cores):
        parts += [
            "## The estimate against the routes\n",
            "The median error of a core's estimate, and the range.\n",
            accuracy.table(results),
        ]
    if any(row.routed_mhz for row in results.cores) or results.not_routed:
        summary, *disagreements = ranking.verdict(results.cores)
        lost = (f"{name} was not routed: {reason}." for name, reason in results.not_routed.items())
        parts += ["## The estimate against a route on ECP5\n", f"{summary}\n"]
        parts.append("".join(f"- {markdown_text(line)}\n" for line in (*disagreements, *lost)))
    return "\n".join(filter(None, parts))


def files(results: Results, folder: Path, page_text: str) -> dict[Path, bytes]:
    from slicecrypt.compare import plot  # matplotlib is slow to import

    return {
        folder / "results.json": f"{json.dumps(results.as_json(), indent=1)}\n".encode(),
        folder / "results.csv": tables.as_csv(results).encode(),
        folder / "results.md": page_text.encode(),
        folder / "results.png": plots.as_image(plot.draw(results)),
    }
