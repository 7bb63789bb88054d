"""Boxes on a page, in points, with the page turned so that its text reads upright."""

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle. Left is less than right, and top less than bottom."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def encloses(self, other: "Box") -> bool:
        return self.holds(other.left, other.top) and self.holds(other.right, other.bottom)

    def turned(self, turns: int | None, to: int) -> "Box":
        """From the page turned one way to the page turned another."""
        corners = (*upright(self.left, self.top, turns), *upright(self.right, self.bottom, turns))
        return upright_box(corners, to)

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def overlap(self, other: "Box") -> "Box | None":
        """What the two share, which may be only a line."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Box(left, top, right, bottom) if left <= right and top <= bottom else None


def around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds them all."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def gaps(one: Box, other: Box) -> tuple[float, float]:
    """Across and down; less than nothing where they overlap."""
    return (
        max(one.left - other.right, other.left - one.right),
        max(one.top - other.bottom, other.top - one.bottom),
    )


def covered(box: Box, others: Iterable[Box]) -> float:
    """The share of a box that the others cover."""
    return sum(part.area for other in others if (part := box.overlap(other))) / max(box.area, 1e-3)


def upright(x: float, y: float, turns: int | None) -> tuple[float, float]:
    """A point of the PDF's own coordinates on the upright page, or the other way round."""
    return ((x, -y), (y, x), (-x, y), (-y, -x))[turns or 0]


def upright_box(bounds: tuple[float, ...], turns: int) -> Box:
    """`bounds` are left, bottom, right and top in the PDF's own coordinates."""
    left, bottom, right, top = bounds
    (x0, y0), (x1, y1) = upright(left, bottom, turns), upright(right, top, turns)
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
