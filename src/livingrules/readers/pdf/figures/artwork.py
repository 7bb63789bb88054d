"""Which of a page's shapes are pictures, and which only decorate the page or back its text."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from PIL import ImageFilter, ImageOps

from livingrules.pdf.drawing import Without
from livingrules.pdf.geometry import Box, around, covered, gaps
from livingrules.pdf.pages import Page
from livingrules.pdf.shapes import Shape
from livingrules.readers.labels import ends_sentence
from livingrules.readers.pdf.figures.drawings import TOUCH, Drawing, joined, tiled
from livingrules.readers.pdf.figures.passages import PagePassages, PrintedPassage
from livingrules.readers.pdf.regions import PageLayout

_MARGIN = 0.1  # of the page
_WHOLE_PAGE = 0.8
_THIN = 3
_SKETCH = 0.5  # pixels a point
_PALE, _EDGE = 24, 64  # of 255 greys
_SMOOTH, _DETAILED = 0.008, 0.07  # shares of pixels that are edges


def repeated_ornaments(pages: Sequence[Page]) -> set[Hashable]:
    """The marks of what stands alike in the margins of several pages, or behind them."""
    marks = Counter(
        mark
        for page in pages
        for mark in {_mark(shape, page) for shape in page.shapes if _in_margin(shape.box, page.box)}
    )
    return {mark for mark, count in marks.items() if count > 1 + (len(pages) > 8)}


def _mark(shape: Shape, page: Page) -> Hashable:
    """Alike for facing pages."""
    box, whole = shape.box, page.box
    side = min(box.left - whole.left, whole.right - box.right)
    place = (round(length / 3) for length in (side, box.top - whole.top, box.width, box.height))
    return (shape.kind, shape.fill, shape.length, *place)


def _in_margin(box: Box, page: Box) -> bool:
    inner = page.grown(-_MARGIN * min(page.width, page.height))
    is_long = box.width > 0.9 * page.width or box.height > _WHOLE_PAGE * page.height
    return is_long or not inner.holds(*box.middle) or not page.grown(-2).encloses(box)


def drawings_of(layout: PageLayout, text: PagePassages, ornaments: set[Hashable]) -> list[Drawing]:
    """The page's shapes in groups, without those that are no part of a picture."""
    page, taken = layout.page, [region.box.grown(2) for region in layout.regions]
    shapes = [
        shape
        for shape in page.shapes
        if has_ink(shape)
        and not shape.is_huge
        and not (ornaments and _mark(shape, page) in ornaments)
        and not any(box.encloses(shape.box) for box in taken)
    ]
    pieces = [*tiled(shape for shape in shapes if shape.kind == "image")]
    pieces += [Drawing(shape.box, [shape]) for shape in shapes if shape.kind != "image"]
    return joined(_Judge(layout, text).art_among(pieces), TOUCH)


def has_ink(shape: Shape) -> bool:
    is_white = not shape.stroke and shape.is_square and min(shape.fill or (255,)) > 250
    return shape.kind != "path" or bool((shape.fill or shape.stroke) and not is_white)


def _middle(box: Box, share: float) -> Box:
    x, y = box.width * (1 - share) / 2, box.height * (1 - share) / 2
    return Box(box.left + x, box.top + y, box.right - x, box.bottom - y)


def _is_trim(box: Box, panel: Box) -> bool:
    """Whether it is an edge or a shadow of a panel that holds text."""
    across, down = gaps(box, panel)
    if max(across, down) > TOUCH or box.area > 1.5 * panel.area:
        return False
    is_wide = abs(box.width / panel.width - 1) < 0.15 and box.width > 4 * box.height
    is_tall = abs(box.height / panel.height - 1) < 0.15 and box.height > 4 * box.width
    is_inside = _middle(panel, 0.8).holds(*box.middle) and box.area < 0.7 * panel.area
    return (is_wide or is_tall) and not is_inside


def _largest_gap(box: Box, blocks: list[Box], least: float) -> Box | None:
    """The largest part of the box that no block reaches, if its sides are long enough."""
    blocks = sorted((one for one in blocks if one.overlap(box)), key=lambda one: one.top)
    lefts = {box.left, *(5 * math.ceil(one.right / 5) for one in blocks)}
    rights = {box.right, *(5 * math.floor(one.left / 5) for one in blocks)}
    found = []
    for left, right in product(sorted(lefts), sorted(rights)):
        top = box.top
        within = (one for one in blocks if one.left < right and left < one.right)
        for one in (*within, box._replace(top=box.bottom)) if right - left > least else ():
            found += [Box(left, top, right, one.top)] if one.top - top > least else []
            top = max(top, one.bottom)
    return max(found, key=lambda one: one.area, default=None)


class _Judge:
    """Tells a page's art from the rest, by where its text stands."""

    def __init__(self, layout: PageLayout, text: PagePassages) -> None:
        self._layout, self._text, self._em = layout, text, layout.em
        self._page = layout.page.box
        self._running = text.lines("prose", "heading")
        self._blocks = [one.box for one in text.of_kind("prose", "heading", "small print")]
        self._wording = [
            one.box
            for passage in text.passages
            if passage.kind != "scrap"
            or (passage.word_count > 3 and passage.size > 0.8 * layout.em)
            for one in passage.segments
        ]
        self._panels: list[Box] = []
        self._tables = [region.box for region in layout.regions]
        body = {id(word) for one in layout.body for word in one.words}
        self._furniture = [
            box
            for box in (layout.page.box_of(one) for one in layout.page.words if id(one) not in body)
            if not covered(box, self._tables)
        ]

    def art_among(self, pieces: list[Drawing]) -> list[Drawing]:
        art = [kept for piece in pieces if (kept := self._as_art(piece))]
        return [one for one in art if not any(_is_trim(one.box, panel) for panel in self._panels)]

    def _as_art(self, piece: Drawing) -> Drawing | None:
        """None for a background, a border, a tint, a banner, or a line that serves the text."""
        box, is_image = piece.box, piece.shapes[0].kind == "image"
        if min(box.width, box.height) < _THIN:
            return None if self._serves_text(box) else piece
        if max(box.width, box.height) < self._em:
            return piece
        if self._is_border(box) or covered(box, self._held(box.grown(3), self._tables)) > (
            0.25 if is_image else 0
        ):
            return None
        if box.area > _WHOLE_PAGE * self._page.area:
            if is_image and self._is_page_picture(piece):
                return piece
        elif is_image and 0.02 < covered(box, self._wording) < 0.45:
            if not (inked := self._inked(piece)):
                return None  # a watermark
            piece = replace(piece, box=inked)
        if box.area > _WHOLE_PAGE * self._page.area or self._backs_text(piece):
            self._panels.append(piece.box)
            return self._free_part(piece, 0) if is_image else None
        if self._is_banner(piece.box) or covered(piece.box, self._furniture) > 0.25:
            self._panels.append(piece.box)
            return None
        held = covered(piece.box, self._held(piece.box, self._running))
        part = self._free_part(piece, 0.5) if is_image and held > 0.05 else None
        # It is cut short only of a band that is full of text.
        return part if part and held > 0.2 * (1 - part.box.area / piece.box.area) else piece

    def _is_page_picture(self, piece: Drawing) -> bool:
        """A cover or a map, as against a scan or a background."""
        wording = covered(piece.box, self._wording)
        if wording < 0.005 or wording > 0.06 or self._layout.page.number == 1:
            return wording < 0.06
        return self._detail(piece, piece.box) > _DETAILED

    def _serves_text(self, line: Box) -> bool:
        if line.width > 0.6 * self._page.width or line.height > 0.4 * self._page.height:
            return True
        near = line.grown(0.4 * self._em)
        return any(map(near.overlap, self._blocks)) and any(map(near.overlap, self._running))

    def _is_border(self, box: Box) -> bool:
        page = self._page
        is_strip = min(box.width / page.width, box.height / page.height) < 1.2 * _MARGIN
        is_long = max(box.width / page.width, box.height / page.height) > _WHOLE_PAGE
        is_sliver = box.width < 2 * self._em or box.height < 2 * self._em
        return is_strip and (is_long or is_sliver) and not page.grown(-2).encloses(box)

    def _sketch(self, piece: Drawing, box: Box) -> Any:
        """A part of it alone, small and in grey."""
        own, page = set(map(id, piece.shapes)), self._layout.page
        others = [one for one in page.shapes if id(one) not in own and one.box.overlap(box)]
        return self._layout.draw(box, _SKETCH, Without(others, [page.box])).convert("L")

    def _inked(self, piece: Drawing) -> Box | None:
        """Text may wrap around a figure that is cut out, and so stand within its image's box."""
        box = piece.box
        ink = self._sketch(piece, box).point(lambda grey: grey < 255 - _PALE).getbbox()
        if not ink:
            return None if covered(box, self._running) else box
        left, top, right, bottom = (side / _SKETCH for side in ink)
        found = Box(box.left + left, box.top + top, box.left + right, box.top + bottom)
        return box.overlap(found.grown(2)) or box

    def _detail(self, piece: Drawing, box: Box) -> float:
        """The share of edges in the middle of the box: next to none in a tint or a texture."""
        edges = self._sketch(piece, _middle(box, 0.7)).filter(ImageFilter.FIND_EDGES)
        counts = ImageOps.crop(edges, 1).histogram() if min(edges.size) > 2 else [1]
        return float(sum(counts[_EDGE:]) / sum(counts))

    def _held(self, box: Box, lines: Iterable[Box]) -> list[Box]:
        return [line for line in lines if box.grown(1).encloses(line)]

    def _backs_text(self, piece: Drawing) -> bool:
        box = piece.box
        if not any(map(box.overlap, self._wording)):
            return False
        lines = list(self._running)
        for small in self._text.of_kind("small print"):  # unless it is the wording of a card
            if small.box.width > 14 * self._em or covered(box, [small.box]) > 0.4:
                lines += [one.box for one in small.segments]
        share = covered(box, self._held(box, lines))
        if covered(_middle(box, 0.5), lines) > 0.2 or share > 0.2:
            return True
        if any(self._is_notice(one, box) for one in self._text.passages):
            return True
        if piece.shapes[0].kind != "image":
            return share > 0.04
        is_wordy = share > 0.04 or covered(box, self._held(box, self._wording)) > 0.2
        return is_wordy and self._detail(piece, box) < _SMOOTH

    def _is_notice(self, passage: PrintedPassage, box: Box) -> bool:
        """Whether it is a sentence that the shape is made to fit."""
        own = passage.box
        is_fitted = own.width > 0.45 * box.width and box.height < own.height + 4 * self._em
        return (
            is_fitted
            and box.encloses(own)
            and passage.size > 0.9 * self._em
            and passage.word_count > 3
            and ends_sentence(passage.text)
        )

    def _free_part(self, piece: Drawing, least: float) -> Drawing | None:
        """A picture may be one image with a text's backdrop, as in a scan."""
        box, em = piece.box, self._em
        if box.area > _WHOLE_PAGE * self._page.area:
            box = box.overlap(around(self._blocks or [box]).grown(em)) or box
        free = _largest_gap(box, [one.grown(em / 3) for one in self._blocks], 7 * em)
        if not free or free.area < least * box.area or self._detail(piece, free) < _DETAILED:
            return None
        part = Drawing(free, piece.shapes)
        return replace(part, box=self._inked(part) or free)

    def _is_banner(self, box: Box) -> bool:
        """A long, low shape with a title on it."""
        return box.width > 3 * box.height and any(
            box.holds(*one.box.middle)
            and one.word_count
            and one.size > 0.95 * self._em
            and box.height < one.box.height + 4 * one.size
            and (one.kind != "scrap" or one.size > 1.3 * self._em or box.height < 2.5 * one.size)
            for one in self._text.passages
        )
