"""Throughput against area, with the Pareto front."""

import io
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter
from matplotlib.transforms import Bbox

from slicecrypt.compare import labels
from slicecrypt.compare.results import Results, Row

_DPI = 110
_LABEL_POINTS = 8.5
#: kind: (legend, marker, colour). The colours stay apart for colour-blind readers.
_KINDS = {
    "own": ("slicecrypt's own designs", "o", "#d55e00"),
    "core": ("the papers' designs and others", "o", "#0072b2"),
    "peer": ("open peers", "^", "#555555"),
    "other": ("not AES", "D", "#009e73"),
}


class Point(NamedTuple):
    area: float
    mbps: float
    row: Row


def pareto_front(points: Iterable[Point]) -> list[Point]:
    """Those that nothing beats in both area and throughput, smallest first."""
    front: list[Point] = []
    for point in sorted(points, key=lambda point: (point.area, -point.mbps)):
        if not front or point.mbps > front[-1].mbps:
            front.append(point)
    return front


def _kind(row: Row) -> str:
    if row.peer or row.cipher != "aes":
        return "peer" if row.peer else "other"
    return "own" if row.design_by == "slicecrypt" else "core"


def _point(row: Row, results: Results) -> Point:
    return Point(row.size, row.mbps(key_bits=results.key_bits) or 0, row)


def as_png(results: Results) -> bytes:
    image = io.BytesIO()
    draw(results).savefig(image, format="png", metadata={"Software": None})
    return image.getvalue()


def draw(results: Results) -> Figure:
    rows = (*results.cores, *results.peers)
    points = [_point(row, results) for row in rows]
    figure = Figure(figsize=(13, 9), dpi=_DPI)
    FigureCanvasAgg(figure)
    figure.subplots_adjust(left=0.07, right=0.985, top=0.955, bottom=0.065)
    axes = figure.subplots()
    _frame(axes, results)

    def mark(chosen: Sequence[Point], marker: str, colour: str, legend: str = "", fill: str = "") -> None:
        if chosen:
            x, y, _ = zip(*chosen, strict=True)
            axes.scatter(
                x, y, 38, marker=marker, edgecolors=colour, facecolors=fill or colour, label=legend, zorder=3
            )

    # Block RAM is not free, so the front is drawn with it paid for.
    paid = [point._replace(area=point.row.area.slices_with_bram or point.area) for point in points]
    moved = [(point, full) for point, full in zip(points, paid, strict=True) if point != full]
    for kind, (legend, marker, colour) in _KINDS.items():
        ours = [point for point in points if _kind(point.row) == kind]
        mark([point for point in ours if not point.row.area.bram36], marker, colour, legend)
        mark([point for point in ours if point.row.area.bram36], "s", colour, f"{legend}, with block RAM")
    for point, full in moved:
        axes.plot((point.area, full.area), (point.mbps, full.mbps), ":", color="#999999", linewidth=1)
    mark(
        [full for _, full in moved],
        "s",
        "#999999",
        "a block RAM core, with its RAM counted as slices",
        "white",
    )
    guesses = [(point, _point(point.row.as_estimated(), results)) for point in points if point.row.estimate]
    for point, guess in guesses:
        axes.plot(
            (point.area, guess.area), (point.mbps, guess.mbps), color="#cccccc", linewidth=0.7, zorder=1
        )
    if guesses:
        x, y, _ = zip(*(guess for _, guess in guesses), strict=True)
        axes.scatter(x, y, 14, marker="x", color="#aaaaaa", linewidths=0.8, label="its estimate")
    real = (point for point in paid if point.row.estimate or not results.routed)
    if front := pareto_front(point for point in real if point.row.cipher == "aes"):
        x, y, _ = zip(*front, strict=True)
        legend = "Pareto front" + ", block RAM counted" * bool(moved)
        axes.step(x, y, where="post", color="#e69f00", linewidth=1.5, alpha=0.7, label=legend)
    axes.margins(0.08)
    key = axes.legend(loc="lower right", fontsize=9)
    figure.canvas.draw()  # fixes the scales, which the labels are placed by
    _label(axes, points, [*points, *paid], key.get_window_extent(), results.routed)
    return figure


def _frame(axes: Axes, results: Results) -> None:
    axes.set(xscale="log", yscale="log")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(LogLocator(subs=(1, 2, 5), numticks=40))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
        axis.set_minor_formatter(NullFormatter())
    axes.grid(color="#eeeeee")
    axes.set_axisbelow(True)
    source = (
        "routed by nextpnr"
        if results.family == "ecp5"
        else "estimates from Yosys netlists, not vendor reports"
    )
    if results.routed:
        source = "routed with the open tools and timed by our model, not by Vivado; * is only estimated"
    axes.set_title(
        f"Throughput against area on {results.library or results.family}: {source}", parse_math=False
    )
    axes.set_xlabel("gate equivalents" if results.family == "asic" else "slices")
    axes.set_ylabel(f"Mbps at {'Fmax' if results.clocked else '1 MHz'}, in the slower direction")


def _label(axes: Axes, points: Sequence[Point], marks: Sequence[Point], legend: Bbox, routed: bool) -> None:
    def pixel(point: Point) -> labels.XY:
        x, y = axes.transData.transform((point.area, point.mbps))
        return float(x), float(y)

    texts = [
        axes.text(
            0,
            0,
            p.row.name + "*" * (routed and not p.row.estimate),
            transform=None,
            size=_LABEL_POINTS,
            color=_KINDS[_kind(p.row)][2],
            va="bottom",
        )
        for p in points
    ]
    sizes = [(float(box.width) + 4, float(box.height) + 1) for box in (t.get_window_extent() for t in texts)]
    frame, key = (labels.Box(*map(float, box.extents)) for box in (axes.get_window_extent(), legend))
    obstacles = [key, *(labels.around(pixel(mark), 5) for mark in marks)]
    places = labels.place([pixel(point) for point in points], sizes, frame, obstacles)
    for point, text, place in zip(points, texts, places, strict=True):
        text.set_position((place.box.left + 2, place.box.bottom))
        text.set_path_effects([withStroke(linewidth=3, foreground="white")])  # over any line behind it
        if place.line:
            ends = axes.transData.inverted().transform([pixel(point), place.anchor])
            axes.plot(*ends.T, color=text.get_color(), linewidth=0.5, scalex=False, scaley=False)
