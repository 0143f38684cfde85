"""The tables of Wang's thesis beside our cores, the sweep of S-box forms, and three claims."""

from slicecrypt.compare import merit
from slicecrypt.dev.gen.composite_rtl import FORMS
from slicecrypt.dev.papers import claims
from slicecrypt.dev.papers.lab import Lab, datapath, module, whole
from slicecrypt.dev.papers.section import Column, Reported, Section, beside, column, relative
from slicecrypt.present.text import markdown

#: The libraries of chapters 4 and 8, and of chapters 5 to 7.
TSMC180, ST90 = "tsmc180_gated", "st90_gated"

_AROUND = (
    "Only the S-box is cut in four. Its first stage also has AddRoundKey, the taps of ShiftRows and their "
    "control, which the thesis leaves out, and every stage pays for a register."
)
_FIXED = "The fall comes from sharing out the registers, which are much the same at every width."
_SHIFT_LUTS = (
    "These are whole cores, each at its own clock. The narrow ones keep most of their bytes in "
    "shift-register LUTs, so there is less fixed cost to share out."
)


def compact(lab: Lab, paper: Reported) -> Section:
    """Chapters 4 and 8."""
    rows = paper["compact"]
    areas = {
        name: lab.gates_without_control(name, TSMC180)
        if name == "hamalainen8"
        else lab.gates(datapath(name), TSMC180)
        for name in rows
    }
    # The thesis lets loading overlap unloading in Hämäläinen's design, which makes a block its latency.
    cycles = {name: lab.timing(name).cycles_per_block for name in rows}
    cycles["hamalainen8"] = lab.timing("hamalainen8").latency
    gates = {name: lab.in_gates(whole(name), cycles[name]) for name in rows}
    old, new = "hamalainen8", "wang8"
    clocks = {name: 1 / point.period for name, point in gates.items()}
    table = beside(
        {
            "GE": (column(rows, "ge"), areas),
            "cycles a block": (column(rows, "cycles"), cycles),
            "relative clock": (relative(column(rows, "mhz"), old), relative(clocks, old)),
        },
        {"GE, whole core": {name: lab.gates(whole(name), TSMC180) for name in rows}},
    )
    text = f"""\
## Wang, chapters 4 and 8: the compact cores

Tables 4.3 and 8.5: the datapath with its key expansion and no control, on the areas of table 8.6, with gated
clocks. As in the thesis, `hamalainen8` is counted as if loading overlapped unloading. Our clocks are those
of whole cores. The whole `puffin2` also keeps a decryption key.

{table}"""
    factor = rows[new]["mbps"] / rows[old]["mbps"]
    fpga = {name: lab.on_fpga(whole(name), cycles[name]) for name in (old, new)}
    claim = claims.Claim(
        f"`wang8` has about twice the throughput of Hämäläinen's design ({factor:.2f} times)",
        *(claims.speed_up(on[old], on[new], factor, _AROUND) for on in (gates, fpga)),
    )
    return Section(text, [claim])


def sbox_forms(lab: Lab) -> Section:
    """Chapter 5."""
    rows, energies, periods = [], {}, {}
    for name, parameters in FORMS.items():
        design = module("slicecrypt_sbox_registered", **parameters)
        gates, fpga = lab.figures(design, "asic", ST90), lab.figures(design, "xc7")
        energy = lab.energy_per_input(design, ST90)
        energies[name], periods[name] = energy.per_block, lab.in_gates(design, 1).period
        counts = (gates.ffs, gates.gate_equivalents, energy.per_block, energy.glitches_per_block)
        cells = [f"{count:.0f}" for count in (*counts, fpga.luts, fpga.fmax_mhz)]
        rows.append([name, *cells[:2], f"{periods[name]:.2f}", *cells[2:]])
    header = ["form", "flip-flops", "GE", f"period, {lab.period_unit}", "toggles a byte", "of them glitches"]
    return Section(f"""\
## Wang, chapter 5: the ten forms of the S-box

One S-box between registers, on the ST 90 nm areas, with a random byte in every cycle. NP is not pipelined.
P2 to P4 are cut between components, and G2 to G7 between gates. The thesis gives its figures only as plots.
There the clock stops improving at G5, and P2 and P3 take the least energy. Here
{min(periods, key=periods.__getitem__)} has the fastest clock in gates, and \
{min(energies, key=energies.__getitem__)} takes the least energy.

{markdown([*header, "Artix-7 LUTs", "Artix-7 MHz"], rows)}""")


def _areas(lab: Lab, paper: Reported, table: str) -> tuple[Column, Column]:
    theirs = {name: area * paper["unit_ge"] for name, area in column(paper[table], "area").items()}
    return theirs, {name: lab.gates(datapath(name), ST90) for name in theirs}


def datapaths(lab: Lab, paper: Reported) -> Section:
    """Chapter 6."""
    rows = paper["datapaths"]
    their_areas, areas = _areas(lab, paper, "datapaths")
    cycles = {name: lab.timing(name).cycles_per_block for name in rows}
    energy = {name: lab.energy(name, ST90) for name in rows}
    wholes = {name: lab.gates(whole(name), ST90) for name in rows}
    fpga = {name: lab.on_fpga(whole(name), cycles[name]) for name in rows}

    theirs = column(rows, "area_per_throughput")
    in_gates = relative({name: areas[name] * cycles[name] for name in rows}, "unroll10")
    on_fpga = relative({name: point.area / point.throughput for name, point in fpga.items()}, "unroll10")
    costs = {
        name: merit.overall_resource_cost(wholes[name], used.peak, used.per_block, 1 / cycles[name])
        for name, used in energy.items()
    }
    sizes = beside(
        {"GE": (their_areas, areas), "cycles a block": (column(rows, "cycles"), cycles)},
        {
            "GE on table 8.6": {name: lab.gates(datapath(name), TSMC180) for name in rows},
            "GE, whole core": wholes,
        },
    )
    per_block = {name: used.per_block for name, used in energy.items()}
    merits = beside(
        {
            "area per throughput": (theirs, in_gates),
            "energy": (column(rows, "energy"), relative(per_block, "unroll10")),
            "resource cost": (column(rows, "cost"), relative(costs, "width32")),
        },
        {"Artix-7 slices per throughput": on_fpga},
    )
    text = f"""\
## Wang, chapter 6: width and unrolling

Table 6.3: the datapath alone, with no key expansion and no control. This chapter used ST's 90 nm cells, so we
take those areas from Yu and Aagaard's table 5. The 0.18 µm areas of table 8.6 stand beside them.

{sizes}
Tables 6.4, 6.6 and 6.9, each relative as in the thesis, and with all datapaths at one clock. Our energy and
resource cost (area times peak power times energy, over throughput) are those of whole cores, so they
include key expansion.

{merits}"""
    claim = claims.Claim(
        f"Area per throughput falls from `width8` to `unroll10` ({theirs['width8']:.2f} times)",
        claims.falls_as_reported(in_gates, theirs, _FIXED),
        claims.falls_as_reported(on_fpga, theirs, _SHIFT_LUTS),
    )
    return Section(text, [claim])


def pipelines(lab: Lab, paper: Reported) -> Section:
    """Chapter 7."""
    rows, base = paper["pipelines"], "unroll10"
    energy = {name: lab.energy(name, ST90) for name in rows}
    per_block = {name: used.per_block for name, used in energy.items()}
    peaks = {name: used.peak for name, used in energy.items()}
    glitches = {name: round(100 * used.glitches_per_block / used.per_block) for name, used in energy.items()}
    table = beside(
        {
            "GE": _areas(lab, paper, "pipelines"),
            "energy": (relative(column(rows, "energy"), base), relative(per_block, base)),
            "peak power": (relative(column(rows, "peak"), base), relative(peaks, base)),
        },
        {"toggles a block": per_block, "glitches, %": glitches},
    )
    text = f"""\
## Wang, chapter 7: pipelined S-boxes for less energy

Tables 7.2 to 7.4. Area is the datapath's. Energy and peak power are those of whole cores, all ten rounds
simulated and kept full, relative to `{base}`. Our peak is the most toggles in one cycle, so in a full
pipeline it follows energy. The thesis has the highest instantaneous power, which grows with the registers.

{table}"""
    claimed = paper["energy_savings"]
    shares = " and ".join(f"{share:.0%}" for share in claimed.values())
    cause = f"Registers can only remove glitches, which are {glitches[base]}% of the toggles in `{base}`."
    verdict = claims.savings(per_block[base], per_block, claimed, cause)
    return Section(
        text, [claims.Claim(f"Two and three stages a round save about {shares} of the energy", verdict, None)]
    )
