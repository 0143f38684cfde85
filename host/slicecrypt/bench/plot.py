"""Rate against packet size: a panel for each mode, and a line for each core, direction and key size."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from slicecrypt.present import plots

_MARKERS = "os^D"  #: by core, as two of them may have one style
_DASHES = {"encrypt": "-", "decrypt": "--"}
_MOST_TICKS = 8


class Line(NamedTuple):
    mode: str
    core: str
    style: str
    direction: str
    key_bits: int
    source: str  #: of the clock that its rates are at


def draw(lines: dict[Line, list[tuple[int, float]]], y_label: str) -> Figure:
    """Each line has its packet sizes and rates."""
    modes, cores, key_sizes = (
        list(dict.fromkeys(getattr(line, f) for line in lines)) for f in ("mode", "core", "key_bits")
    )
    across = 2 if len(modes) == 4 else min(len(modes), 3)
    down = -(-len(modes) // across)
    figure = plots.new_figure(max(8, 4.8 * across), 4.2 * down + 1.2)
    grid = figure.add_gridspec(down, across)
    keys = {}
    for n, mode in enumerate(modes):
        axes = figure.add_subplot(grid[divmod(n, across)])
        plots.log_axes(axes, mode.upper(), "bytes a packet", y_label)
        for line, points in lines.items():
            if line.mode == mode:
                label = f"{line.core}{f' ({line.style})' * bool(line.style)}, {line.direction}, "
                label += f"AES-{line.key_bits}, {line.source}"
                [keys[label]] = axes.plot(
                    *zip(*sorted(points), strict=True),
                    _MARKERS[cores.index(line.core) % len(_MARKERS)] + _DASHES[line.direction],
                    color=plots.COLOURS[line.style],
                    mfc="none" if line.direction == "decrypt" else None,
                    ms=9 if line.direction == "decrypt" else 5,  # both show where the two are equal
                    alpha=1 - 0.3 * key_sizes.index(line.key_bits),
                )
        sizes = sorted({size for points in lines.values() for size, _ in points})
        axes.set_xlim(*plots.limits(sizes))
        axes.set_ylim(*plots.limits(rate for points in lines.values() for _, rate in points))
        axes.set_xticks(_spread(sizes))
        axes.xaxis.set_minor_locator(NullLocator())
    legend = figure.legend(keys.values(), keys, loc="outside lower center", ncols=min(across, 2), fontsize=9)
    for text in legend.get_texts():
        text.set_parse_math(False)
    return figure


def _spread(sizes: Sequence[int]) -> list[int]:
    """Those that are far enough apart to be labelled."""
    step = (sizes[-1] / sizes[0]) ** (1 / _MOST_TICKS)
    kept = [sizes[0]]
    for size in sizes[1:]:
        kept += [size] * (size >= kept[-1] * max(step, 1.3))
    return kept
