"""Yu and Aagaard's tables 1 and 4 beside their four architectures, and the claim for Quark."""

from slicecrypt.compare import merit
from slicecrypt.dev.papers import claims
from slicecrypt.dev.papers.lab import Lab, whole
from slicecrypt.dev.papers.section import Column, Reported, Section, beside, column, relative
from slicecrypt.rtl import catalogue

LIBRARY = "st65_gated"
_SAVING = "Quark saves an S-box or some multiplexers, and pays for its pauses with clock gates."


def _merits(areas: Column, latencies: Column) -> tuple[Column, Column]:
    """In the paper's units, from bits a cycle."""
    return (
        {name: 1e6 * merit.per_area(128 / latencies[name], areas[name]) for name in areas},
        {name: 1e8 * merit.per_area_squared(128 / latencies[name], areas[name]) for name in areas},
    )


def section(lab: Lab, paper: Reported) -> Section:
    areas = {name: lab.gates(whole(name), LIBRARY) for name in paper}
    ungated = {name: lab.gates(whole(name), "st65") for name in paper}
    latencies = {name: lab.timing(name).latency + 128 // catalogue.find(name).width for name in paper}
    energies = {name: lab.energy(name, LIBRARY).per_block for name in paper}
    fpga = {name: lab.figures(whole(name), "xc7") for name in paper if catalogue.find(name).width == 8}
    slices = {name: figures.slices for name, figures in fpga.items()}

    their_areas, their_latencies = column(paper, "ge"), column(paper, "latency")
    per_area, per_area_squared = zip(
        _merits(their_areas, their_latencies), _merits(areas, latencies), strict=True
    )
    sizes = beside(
        {"GE": (their_areas, areas), "latency": (their_latencies, latencies)},
        {"GE with no clock gates": ungated, "Artix-7 slices": slices},
    )
    merits = beside(
        {
            "T/A": (per_area[0], per_area[1]),
            "T/A²": (per_area_squared[0], per_area_squared[1]),
            "relative energy": (
                relative(column(paper, "nj_per_bit"), "quark8"),
                relative(energies, "quark8"),
            ),
        }
    )
    text = f"""\
## Yu and Aagaard

Whole cores, on the ST 65 nm areas of their table 5, with gated clocks as in their flow. Latency is counted
their way, from the first word in to the last word out. The paper's areas are after place and route.

The rows for `moradi8` and `mathew8` are the second variations of table 1, which are what we built. At 16 and
32 bits the paper has only the originals (table 4). Mathew's original has sixteen more byte registers and
a pass for loading alone, so `mathew16` and `mathew32` are set beside larger designs than they are.

{sizes}
Throughput in bits a cycle over area (times 10⁶) and over area squared (times 10⁸), and energy a block:

{merits}"""

    counts = "; ".join(f"`{name}` has {f.luts} LUTs and {f.ffs} flip-flops" for name, f in fpga.items())
    claim = claims.Claim(
        "Quark is the smallest 8-bit design",
        claims.smallest("quark8", {name: areas[name] for name in fpga}, "GE", _SAVING),
        claims.smallest(
            "quark8",
            slices,
            "slices",
            f"Quark saves two-input gates and multiplexers, and a LUT6 holds several: {counts}.",
        ),
    )
    return Section(text, [claim])
