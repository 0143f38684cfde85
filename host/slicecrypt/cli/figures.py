"""The table of areas that `bench` and `build` print."""

from collections.abc import Mapping

from slicecrypt.cli.output import print_table
from slicecrypt.synth import Figures


def print_figures(areas: Mapping[str, Figures | None]) -> None:
    rows = [
        (
            name,
            f.family,
            f.luts,
            f.ffs,
            f"{f.bram36:g}",
            f.slices,
            f.fmax_mhz and f"{f.fmax_mhz:.1f}",
            f"{f.source}, from {f.derived_from}'s engine" if f.derived_from else f.source,
        )
        for name, f in areas.items()
        if f
    ]
    if rows:
        print()
        print_table(("area", "family", "LUTs", "flip-flops", "RAMB36", "slices", "Fmax, MHz", "source"), rows)
