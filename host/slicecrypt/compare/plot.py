"""Throughput against area: a panel for each mode with the engine, and one for the cores alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke

from slicecrypt.compare.results import STREAM, Area, Results, Row, job_title
from slicecrypt.present import labels, plots

_LABEL_POINTS = 8.5
_PEER, _GUIDE, _FRONT = "#555555", "#999999", "#e69f00"
#: The shape of a point, by its figures' source. Any other is a vendor's tool.
_MARKERS = {"routed": "o", "nextpnr": "o", "estimate": "o", "board": "P"}
_SOURCES = {
    "routed": "routed, open tools (not Vivado)",
    "estimate": "* estimate",
    "board": "counted on a board",
}
_CROWD = 16  #: points in a panel, above which it takes the whole width


class Point(NamedTuple):
    area: float
    rate: float
    row: Row
    figures: Area

    @property
    def colour(self) -> str:
        return _PEER if self.row.peer else plots.COLOURS.get(self.row.style, plots.COLOURS[""])

    @property
    def label(self) -> str:
        name = f"{self.row.name} ({self.figures.source})" if self.row.origin else self.row.name
        return name + "*" * (self.figures.source == "estimate")

    def with_ram(self) -> "Point":
        return self._replace(area=self.figures.slices_with_bram or self.area)


class Panel(NamedTuple):
    title: str
    x_label: str
    y_label: str
    points: list[Point]


def pareto_front(points: Iterable[Point]) -> list[Point]:
    """Those that nothing beats in both area and throughput, smallest first."""
    front: list[Point] = []
    for point in sorted(points, key=lambda point: (point.area, -point.rate)):
        if not front or point.rate > front[-1].rate:
            front.append(point)
    return front


def panels(results: Results) -> Iterator[Panel]:
    jobs = ("ctr", "cbc_encrypt") if results.job == STREAM else (results.job,)
    for family, rows in results.by_family().items():
        peers = results.peers if family == "xc7" else ()
        for with_engine, job in (*((True, job) for job in jobs), (False, results.job)):
            parts = [(row, part) for row in (*rows, *peers) if (part := row.part(with_engine)) and part.size]
            clocked = any(part.fmax_mhz for _, part in parts)
            points = []
            for row, part in parts:
                bits = row.bits_per_cycle(job, results.key_bits)
                if bits and (part.fmax_mhz or not clocked):
                    points.append(Point(part.size, bits * (part.fmax_mhz or 1), row, part))
            if points:
                what = "With the engine" if with_engine else "The core alone"
                size = f"gate equivalents, {results.library}" if family == "asic" else f"slices, {family}"
                yield Panel(f"{what}: {job_title(job)}", size, "Mbps" if clocked else "bits a cycle", points)


def draw(results: Results) -> Figure:
    found = list(panels(results))
    crowded = any(len(panel.points) > _CROWD for panel in found)
    across = 1 if crowded or len(found) < 2 else 2 if len(found) in (2, 4) else 3
    down = max(1, -(-len(found) // across))
    figure = plots.new_figure(13 if crowded else max(8, 5.6 * across), (7.5 if crowded else 4.8) * down + 0.8)
    grid = figure.add_gridspec(down, across)
    drawn = [(figure.add_subplot(grid[divmod(n, across)]), panel) for n, panel in enumerate(found)]
    for axes, panel in drawn:
        _draw_panel(axes, panel)
    keys = _legend([point for panel in found for point in panel.points])
    figure.legend(
        handles=keys, loc="outside upper center", ncols=4 if across > 1 or crowded else 2, fontsize=9
    )
    figure.canvas.draw()
    figure.set_layout_engine("none")  # the labels are placed by these scales, so they must stay
    for axes, panel in drawn:
        _label(axes, panel.points)
    return figure


def _marker(point: Point) -> str:
    return "^" if point.row.peer else _MARKERS.get(point.figures.source, "D")


def _draw_panel(axes: Axes, panel: Panel) -> None:
    plots.log_axes(axes, panel.title, panel.x_label, panel.y_label)
    for point in panel.points:
        fill = "white" if point.figures.source == "estimate" else point.colour
        axes.plot(point.area, point.rate, _marker(point), color=point.colour, mfc=fill, zorder=3)
        if (paid := point.with_ram()) != point:
            axes.plot(
                (point.area, paid.area), (point.rate,) * 2, ":s", color=_GUIDE, ms=4, lw=1, markevery=[1]
            )
    # Block RAM is not free, so the front is drawn with it paid for.
    ciphers = [point.with_ram() for point in panel.points if point.row.cipher == "aes"]
    measured = [point for point in ciphers if point.figures.source != "estimate"]
    if len(front := pareto_front(measured or ciphers)) > 1:
        axes.step([p.area for p in front], [p.rate for p in front], where="post", color=_FRONT, alpha=0.6)
    axes.set_xlim(*plots.limits(area for p in panel.points for area in (p.area, p.with_ram().area)))
    axes.set_ylim(*plots.limits(point.rate for point in panel.points))


def _legend(points: Sequence[Point]) -> list[Line2D]:
    def key(label: str, colour: str, marker: str = "o", line: str = "", fill: str = "") -> Line2D:
        return Line2D([], [], color=colour, marker=marker, ls=line, mfc=fill or colour, label=label)

    styles = {point.row.style or "no style given": point.colour for point in points if not point.row.peer}
    sources = {point.figures.source: _marker(point) for point in points if not point.row.peer}
    return [
        *(key(style, colour, "s") for style, colour in sorted(styles.items())),
        *[key("open peer", _PEER, "^")] * any(point.row.peer for point in points),
        *(
            key(_SOURCES.get(source, source), "black", marker, fill="white" * (source == "estimate"))
            for source, marker in sources.items()
        ),
        *[key("block RAM counted as slices", _GUIDE, "s", ":")] * any(p.with_ram() != p for p in points),
        key("Pareto front, RAM counted", _FRONT, "", "-"),
    ]


def _label(axes: Axes, points: Sequence[Point]) -> None:
    def pixel(point: Point) -> labels.XY:
        x, y = axes.transData.transform((point.area, point.rate))
        return float(x), float(y)

    texts = [axes.text(0, 0, p.label, size=_LABEL_POINTS, color=p.colour, parse_math=False) for p in points]
    for text in texts:
        text.set(position=(points[0].area, points[0].rate), va="bottom", in_layout=False)
    sizes = [(float(box.width) + 4, float(box.height) + 1) for box in (t.get_window_extent() for t in texts)]
    frame = labels.Box(*map(float, axes.get_window_extent().extents))
    obstacles = [labels.around(pixel(mark), 5) for point in points for mark in (point, point.with_ram())]
    places = labels.place([pixel(point) for point in points], sizes, frame, obstacles)
    to_data = axes.transData.inverted().transform
    for point, text, place in zip(points, texts, places, strict=True):
        text.set_position(tuple(to_data((place.box.left + 2, place.box.bottom))))
        text.set_path_effects([withStroke(linewidth=3, foreground="white")])  # over any line behind it
        if place.line:
            ends = to_data([pixel(point), place.anchor])
            axes.plot(*ends.T, color=point.colour, linewidth=0.5, scalex=False, scaley=False)
