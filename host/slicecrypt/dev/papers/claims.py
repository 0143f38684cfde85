"""The rules that turn our figures into a verdict on a paper's claim."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass

from slicecrypt.dev.papers.lab import Point

TOLERANCE = 0.1  #: a claimed gain holds if ours falls short of it by no more than this share


@dataclass(frozen=True)
class Verdict:
    holds: bool
    figure: str
    shortfall: str  #: what the figures lack; like `cause`, it is shown only if the claim does not hold
    cause: str


@dataclass(frozen=True)
class Claim:
    text: str
    in_gates: Verdict
    on_fpga: Verdict | None  #: None where we have no way to measure it


def reaches(ours: float, claimed: float) -> bool:
    return ours >= (1 - TOLERANCE) * claimed


def smallest(name: str, areas: Mapping[str, float], unit: str, cause: str) -> Verdict:
    rival = min((other for other in areas if other != name), key=areas.__getitem__)
    figure = f"{areas[name]:,.0f} {unit}, and `{rival}` {areas[rival]:,.0f}"
    return Verdict(areas[name] < areas[rival], figure, f"`{rival}` is no larger", cause)


def efficiency_gain(before: Point, after: Point, claimed: float, cause: str) -> Verdict:
    """In throughput per area."""
    gain = after.throughput / after.area / (before.throughput / before.area) - 1
    area, period = after.area / before.area - 1, after.period / before.period - 1
    shortfall = f"area changes by {area:+.1%} and the clock period by {period:+.1%}"
    return Verdict(reaches(gain, claimed), f"{gain:+.1%}", shortfall, cause)


def speed_up(before: Point, after: Point, claimed: float, cause: str) -> Verdict:
    factor, needed = after.throughput / before.throughput, claimed * after.cycles / before.cycles
    shortfall = f"the clock is {before.period / after.period:.2f} times as fast, where it needs {needed:.2f}"
    return Verdict(reaches(factor, claimed), f"{factor:.2f} times", shortfall, cause)


def falls_as_reported(ours: Mapping[str, float], theirs: Mapping[str, float], cause: str) -> Verdict:
    """Ours must fall about as far from first to last, and at each step where theirs clearly does."""
    first, *_, last = theirs
    fall, claimed = ours[first] / ours[last], theirs[first] / theirs[last]
    faults = [
        f"it does not fall from `{a}` to `{b}`"
        for a, b in itertools.pairwise(theirs)
        if not reaches(theirs[b], theirs[a]) and ours[b] >= ours[a]
    ]
    if not reaches(fall, claimed):
        faults.append(f"the whole fall is {fall:.2f} times")
    return Verdict(not faults, f"{fall:.2f} times", ", and ".join(faults), cause)


def savings(base: float, energies: Mapping[str, float], claimed: Mapping[str, float], cause: str) -> Verdict:
    saved = {name: 1 - energies[name] / base for name in claimed}
    short = [f"`{name}` saves too little" for name in claimed if not reaches(saved[name], claimed[name])]
    figure = " and ".join(f"{share:.0%}" for share in saved.values())
    return Verdict(not short, figure, ", and ".join(short), cause)
