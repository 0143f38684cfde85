"""Ueno's tables beside the tower-field cores, and the claims for the offset and the second stage."""

from slicecrypt.dev.gen.tower_field import search
from slicecrypt.dev.papers import claims
from slicecrypt.dev.papers.lab import Lab, whole
from slicecrypt.dev.papers.section import Reported, Section, beside, column, relative
from slicecrypt.present.text import markdown

_PLAIN = "{}, no offset"
_WEIGHT = "The search minimises the matrices' weight, which counts two-input XORs and says nothing of depth."
_LUTS = "A LUT6 sums six terms as cheaply and as quickly as two."
_HALVES = (
    "The paper's figure is worked out from the logic delay of the longer half alone. Built, each half also "
    "pays for a register, and the second half has the linear maps and the selectors."
)


def section(lab: Lab, paper: Reported) -> Section:
    names = ("tower128", "tower128_enc", "tower128_pipe")
    cycles = {name: lab.timing(name).cycles_per_block for name in names}
    designs = {name: (whole(name), cycles[name]) for name in names}
    designs |= {_PLAIN.format(name): (whole(name, OFFSET=0), cycles[name]) for name in names[:2]}
    gates = {name: lab.in_gates(*job) for name, job in designs.items()}
    fpga = {name: lab.on_fpga(*job) for name, job in designs.items()}

    tables = beside(
        {
            "GE": (column(paper["cores"], "ge"), {name: lab.gates(whole(name), "st65") for name in names}),
            "cycles a block": (dict.fromkeys(paper["cores"], float(paper["cycles_per_block"])), cycles),
            "relative clock": (
                relative(column(paper["cores"], "mhz"), "tower128"),
                relative({name: 1 / gates[name].period for name in names}, "tower128"),
            ),
        }
    )
    labels = ("with the offset", "without")
    weights = [search(decrypt=True, use_offset=use).weight(decrypt=True) for use in (True, False)]
    theirs = dict(zip(labels, (paper["weight"], paper["plain_weight"]), strict=True))
    variants = markdown(
        ["design", "GE", f"period, {lab.period_unit}", "Artix-7 slices", "Artix-7 MHz"],
        [
            [name, f"{g.area:,.0f}", f"{g.period:.2f}", f"{f.area:,.0f}", f"{1000 / f.period:.0f}"]
            for name in sorted(designs)
            for g, f in [(gates[name], fpga[name])]
        ],
    )
    text = f"""\
## Ueno et al.

Tables 1 and 3. The paper's gates are NanGate's 45 nm cells, and ours have the ST 65 nm areas.

{tables}
The Hamming weight of all the matrices in `tower128` (section 3.3). Our inversion is not the paper's, so
neither are the matrices.

{beside({"weight": (theirs, dict(zip(labels, weights, strict=True)))}, first="search")}
The designs behind the two claims, with area and period from one netlist:

{variants}"""

    least, most = paper["offset_gain"]
    plain, doubling = _PLAIN.format("tower128"), paper["pipelined_gbps"] / paper["gbps"]
    encrypting = claims.efficiency_gain(fpga[_PLAIN.format("tower128_enc")], fpga["tower128_enc"], least, "")
    in_luts = f"{_WEIGHT} {_LUTS} For `tower128_enc` the same comparison gives {encrypting.figure}."
    offset = claims.Claim(
        f"The multiplicative offset gains {100 * least:.0f} to {most:.0%} in throughput per area",
        claims.efficiency_gain(gates[plain], gates["tower128"], least, _WEIGHT),
        claims.efficiency_gain(fpga[plain], fpga["tower128"], least, in_luts),
    )
    second_stage = claims.Claim(
        f"A second pipeline stage nearly doubles Ueno's throughput ({doubling:.2f} times)",
        *(claims.speed_up(on["tower128"], on["tower128_pipe"], doubling, _HALVES) for on in (gates, fpga)),
    )
    return Section(text, [offset, second_stage])
