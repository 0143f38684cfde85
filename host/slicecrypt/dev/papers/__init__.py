"""The page that sets each paper's tables beside our figures, and tests the papers' claims."""

import re
import tomllib
from collections.abc import Sequence

from slicecrypt.dev.papers import rouvroy, ueno, wang, yu_aagaard
from slicecrypt.dev.papers.claims import TOLERANCE, Claim, Verdict
from slicecrypt.dev.papers.lab import Lab
from slicecrypt.dev.papers.section import Reported
from slicecrypt.support import tools
from slicecrypt.support.paths import HW

__all__ = ["Lab", "page", "reported"]


def reported() -> Reported:
    """The papers' own figures."""
    return tomllib.loads((HW / "papers.toml").read_text(encoding="utf-8"))


def page(lab: Lab) -> str:
    """Measure everything, and give the Markdown."""
    papers = reported()
    sections = [
        rouvroy.section(lab, papers["rouvroy"]),
        ueno.section(lab, papers["ueno"]),
        yu_aagaard.section(lab, papers["yu_aagaard"]),
        wang.compact(lab, papers["wang"]),
        wang.sbox_forms(lab),
        wang.datapaths(lab, papers["wang"]),
        wang.pipelines(lab, papers["wang"]),
    ]
    claims = [claim for section in sections for claim in section.claims]
    return "\n".join([_preface(lab), verdicts(claims), *(section.text for section in sections)])


def _preface(lab: Lab) -> str:
    clock = (
        f"static timing on `{lab.liberty.name}`, with no wires"
        if lab.liberty
        else "the number of gates on the longest path, as no Liberty file was found"
    )
    return f"""\
# The papers beside our figures

`make compare` writes this page with `python -m slicecrypt.dev.papers`, from the papers' figures in
[hw/papers.toml](../hw/papers.toml). [The cores from the papers](paper-cores.md) describes the designs, and
[Estimates](estimates.md) has the methods. Every ratio is ours over the paper's.

| our figure | source |
| --- | --- |
| cycles | measured at the core's ports in simulation |
| gate equivalents (GE) | estimated from a Yosys {tools.version("yosys")} netlist, with no place and route |
| clock in gates | {clock}; it is not the papers' process, so only ratios are compared |
| Artix-7 slices and MHz | estimated from a Yosys netlist |
| energy, peak power | toggles in the simulated gate netlist, with unit delays, glitches and clock pins |
"""


def _reasons(claim: Claim) -> str:
    """What falls short on each target, and then each sentence of the causes once."""
    targets = {"In gates": claim.in_gates, "On Artix-7": claim.on_fpga}
    failed = {where: verdict for where, verdict in targets.items() if verdict and not verdict.holds}
    shortfalls = [f"{where}, {verdict.shortfall}." for where, verdict in failed.items()]
    causes = dict.fromkeys(
        part for verdict in failed.values() for part in re.split(r"(?<=\.) ", verdict.cause)
    )
    return f"- **{claim.text}.** {' '.join([*shortfalls, *causes])}\n" if failed else ""


def verdicts(claims: Sequence[Claim]) -> str:
    """The table of claims, and the reason for each that does not hold."""

    def cell(verdict: Verdict | None) -> str:
        if verdict is None:
            return "not measured"
        return f"{'holds' if verdict.holds else '**does not hold**'}: {verdict.figure}"

    rows = "".join(f"| {claim.text} | {cell(claim.in_gates)} | {cell(claim.on_fpga)} |\n" for claim in claims)
    reasons = "".join(map(_reasons, claims))
    return f"""\
## The claims

All were made for ASICs. A gain holds if ours is at least {1 - TOLERANCE:.0%} of the paper's.

| claim | in gates | on Artix-7 |
| --- | --- | --- |
{rows}""" + (f"\nWhere a claim does not hold:\n\n{reasons}" if reasons else "")
