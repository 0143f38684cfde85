"""Finds room for a label beside each point of a crowded plot. All lengths are in pixels."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

XY = tuple[float, float]

_REACHES = (7, 14, 22, 32, 44, 58, 74, 92, 115)
_DEGREES = (0, 180, 90, 270, 30, 330, 150, 210, 60, 300, 120, 240)


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def hits(self, others: Sequence["Box"]) -> int:
        left, bottom, right, top = self
        return sum(o.left < right and left < o.right and o.bottom < top and bottom < o.top for o in others)


class Place(NamedTuple):
    box: Box
    anchor: XY  #: where a line from the point meets the box
    line: list[Box]  #: dots along that line; none if the label is close enough to need no line


def around(point: XY, radius: float) -> Box:
    return Box(point[0] - radius, point[1] - radius, point[0] + radius, point[1] + radius)


def place(points: Sequence[XY], sizes: Sequence[XY], frame: Box, obstacles: Sequence[Box]) -> list[Place]:
    """The most crowded points choose first, each the nearest place where it covers the least."""
    taken, chosen = list(obstacles), {}

    def cost(place: Place) -> float:
        return 20 * place.box.hits(taken) + 3 * any(dot.hits(taken) for dot in place.line)

    crowding = [sum(math.dist(point, other) < 50 for other in points) for point in points]
    for index in sorted(range(len(points)), key=lambda index: -crowding[index]):
        lowest = math.inf
        for candidate in _candidates(points[index], sizes[index], frame):
            distance = len(candidate.line) / 4
            if distance >= lowest:
                break
            if (total := cost(candidate) + distance) < lowest:
                lowest, chosen[index] = total, candidate
        taken += [chosen[index].box, *chosen[index].line]
    return [chosen[index] for index in range(len(points))]


def _candidates(point: XY, size: XY, frame: Box) -> Iterator[Place]:
    """Nearest first."""
    (x, y), (width, height) = point, size
    for reach in _REACHES:
        for degrees in _DEGREES:
            dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            anchor = (x + reach * dx, y + reach * dy)
            side = (dx > 0.1) - (dx < -0.1)
            left, bottom = anchor[0] + (side - 1) * width / 2, anchor[1] + (dy - 1) * height / 2
            if frame.left < left < frame.right - width and frame.bottom < bottom < frame.top - height:
                line = [around((x + along * dx, y + along * dy), 1) for along in range(10, reach, 5)]
                yield Place(Box(left, bottom, left + width, bottom + height), anchor, line)
