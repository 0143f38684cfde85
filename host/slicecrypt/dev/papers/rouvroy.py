"""Rouvroy's table I.2 beside `ttable32`."""

from slicecrypt.dev.papers.lab import Lab, whole
from slicecrypt.dev.papers.section import Reported, Section, beside


def section(lab: Lab, paper: Reported) -> Section:
    timing, figures = lab.timing("ttable32"), lab.figures(whole("ttable32"), "xc3s")
    rams = sum(count for cell, count in figures.cells.items() if cell.startswith("RAMB"))
    rows = {
        "LUTs": (paper["luts"], figures.luts),
        "flip-flops": (paper["ffs"], figures.ffs),
        "slices (ours estimated)": (paper["slices"], figures.slices),
        "block RAMs": (paper["block_rams"], rams),
        "cycles a block": (paper["cycles_per_block"], timing.cycles_per_block),
        "latency": (paper["latency"], timing.latency),
        "key setup, to decrypt": (paper["key_setup"], timing.key_setup_cycles),
    }
    theirs, ours = ({name: row[side] for name, row in rows.items()} for side in (0, 1))
    return Section(f"""\
## Rouvroy, Standaert, Quisquater and Legat

Table I.2, placed and routed on an XC3S50, beside `ttable32` as Yosys maps it to Spartan-3. There is no
clock model for that family.

{beside({"Spartan-3": (theirs, ours)}, first="figure")}""")
