"""A page divided into regions: its tables, figures and boxes, and the body text that is left."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from livingrules.pdf.geometry import Box
from livingrules.pdf.pages import Page
from livingrules.pdf.words import Word
from livingrules.readers.blocks import Block, Omission
from livingrules.readers.pdf.segments import LineSegment

_FRAME = 4  # points by which a frame may stand clear of what it holds


@dataclass(frozen=True)
class Region:
    """A part of a page that is read by itself: `segments` and `sideways` words become `blocks`."""

    kind: Literal["table", "figure", "box"]
    box: Box
    segments: list[LineSegment]
    blocks: list[Block]
    sideways: list[Word] = field(default_factory=list)


@dataclass
class PageLayout:
    """A page while it is being divided. `body` and `sideways` are the text that no region has taken.

    `em` is the size of the book's body type. `draw` gives a part of the page as a Pillow image, at
    so many pixels a point. Figures get no image unless it `draws_figures`.
    """

    page: Page
    em: float
    draw: Callable[..., Any]
    body: list[LineSegment]
    sideways: list[Word]
    regions: list[Region] = field(default_factory=list)
    left_out: list[Omission] = field(default_factory=list)
    remarks: list[Omission] = field(default_factory=list)
    draws_figures: bool = True

    @property
    def level_rulings(self) -> list[Box]:
        """Those that no region holds."""
        held = [region.box.grown(_FRAME) for region in self.regions]
        return [
            box
            for box in self.page.rulings
            if box.width > box.height and not any(one.overlap(box) == box for one in held)
        ]

    def within(self, box: Box) -> list[LineSegment]:
        """The body's segments whose middles are in the box."""
        return [
            one
            for one in self.body
            if box.holds((one.left + one.right) / 2, (one.top + one.baseline) / 2)
        ]

    def add(self, region: Region) -> None:
        self.regions.append(region)
        self.take(region.segments, region.sideways)

    def take(self, segments: Iterable[LineSegment], sideways: Iterable[Word] = ()) -> None:
        taken = {id(one) for one in (*segments, *sideways)}
        self.body = [one for one in self.body if id(one) not in taken]
        self.sideways = [one for one in self.sideways if id(one) not in taken]
