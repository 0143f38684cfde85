"""What the plots share: colours, axes and image files."""

import io
from collections.abc import Iterable
from pathlib import PurePath
from typing import TYPE_CHECKING

from slicecrypt.support.errors import InputError

if TYPE_CHECKING:  # matplotlib is slow to import, and most commands draw nothing
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

#: By a core's style. They stay apart for colour-blind readers.
COLOURS = {"T-table": "#d55e00", "composite field": "#0072b2", "LUT table": "#009e73", "": "#cc79a7"}
DPI = 100
#: Each kind of file, with what keeps a date or a version out of it.
_FORMATS = {"png": {"Software": None}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def image_format(path: PurePath) -> str:
    if (kind := path.suffix.lower().lstrip(".")) not in _FORMATS:
        raise InputError(f"can't draw {path}: a plot's name ends in .png, .svg or .pdf")
    return kind


def new_figure(width: float, height: float) -> "Figure":
    """In inches. It needs no display, and leaves pyplot's state alone."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width, height), dpi=DPI, layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def log_axes(axes: "Axes", title: str, x_label: str, y_label: str) -> None:
    from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

    axes.set(xscale="log", yscale="log", xlabel=x_label, ylabel=y_label, axisbelow=True)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(LogLocator(subs=(1, 2, 5), numticks=40))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,g}"))
        axis.set_minor_formatter(NullFormatter())
    axes.grid(color="#eeeeee")
    axes.set_title(title, parse_math=False)


def limits(values: Iterable[float]) -> tuple[float, float]:
    """Of a logarithmic axis, with room for labels and for two ticks."""
    ordered = sorted(values)
    return ordered[0] / 1.6, ordered[-1] * 1.6


def as_image(figure: "Figure", kind: str = "png") -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=kind, metadata=_FORMATS[kind])
    return image.getvalue()
