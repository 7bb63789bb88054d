"""Text that is in the file but cannot be seen. Geometry names the suspects, and drawing decides."""

import ctypes
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import pypdfium2.raw as pdfium
from PIL import ImageChops

from livingrules.pdf.geometry import Box, around
from livingrules.pdf.glyphs import draws_anything
from livingrules.pdf.shapes import Address, Colour, Shape, object_at
from livingrules.pdf.text_layer import TextLayer, TextObject
from livingrules.pdf.words import DrawnWord

COVERED = "painted-over text"
CLIPPED = "cropped-off text"
INVISIBLE = "invisible text"
OFF_PAGE = "text outside the page"
SWITCHED_OFF = "text on a hidden layer"

_WHITE = (255, 255, 255)
_ODD_PAPER = (120, 190, 90)  # text of nearly any colour shows on it
_SCALE = 1.5  # pixels a point
_MOST_PIXELS = 6_000_000
_FAINTEST = 6  # of 255 greys
_SAME_COLOUR = 24
_LETTERING = 90  # the contrast of words in a picture
_TINY = 3.5  # points; such type is part of a picture, and not worth decoding what lies on it
_MOST_GROUPS = 4
_CELLS = 24  # to the page’s longer side
_SCANNED = 0.8  # of a page's characters


def hidden_words(
    layer: TextLayer, words: Sequence[DrawnWord], shapes: Sequence[Shape], page: Box, turns: int
) -> list[tuple[str, DrawnWord]]:
    """Each with the reason why. The text layer of a scan is not hidden: it is the page's text."""
    sight = _Sight(layer, words, shapes, page, turns)
    whole = page.turned(turns, 0)
    inside = {a for a, one in layer.objects.items() if _holds(whole, one.bounds)}
    found, on_page = [], []
    for word in words:
        if word.objects[0].address in inside or page.overlap(sight.place(word)):
            on_page.append(word)
        else:
            found.append((OFF_PAGE, word))
    painted = [word for word in on_page if not word.is_invisible]
    invisible = [word for word in on_page if word.is_invisible]
    if not (shapes and _is_most(invisible, on_page)):
        found += [(INVISIBLE, word) for word in sight.not_lettered(invisible, painted)]
    unseen = sight.unseen(painted)
    under_images = [word for _, word in unseen if sight.is_under_an_image(word)]
    if _is_most(under_images, on_page):
        unseen = [(why, word) for why, word in unseen if not sight.is_under_an_image(word)]
    return found + unseen


def _outermost(addresses: set[Address], needed: set[Address]) -> set[Address]:
    """The objects, or the whole forms, to switch off so that only those that are needed remain."""
    kept = {address[: end + 1] for address in needed for end in range(len(address))}
    return {
        next(part for end in range(len(address)) if (part := address[: end + 1]) not in kept)
        for address in addresses - kept
    }


def _holds(outer: Box | None, box: Box) -> bool:
    return bool(outer and outer.holds(*box[:2]) and outer.holds(*box[2:]))


def _is_most(some: Sequence[DrawnWord], words: Sequence[DrawnWord]) -> bool:
    return sum(len(one.text) for one in some) > _SCANNED * sum(len(one.text) for one in words)


class _Sight:
    """A page that can be drawn with some of its text and without."""

    def __init__(
        self,
        layer: TextLayer,
        words: Sequence[DrawnWord],
        shapes: Sequence[Shape],
        page: Box,
        turns: int,
    ) -> None:
        self._layer, self._shapes, self._page, self._turns = layer, shapes, page, turns
        self._scale = min(_SCALE, math.sqrt(_MOST_PIXELS / max(page.area, 1)))
        self._places: dict[int, Box] = {}
        self._inked: dict[Address, bool] = {}
        spelt = {one.address for word in words for one in word.objects}
        # pdfium gives no characters for a second copy of some text, which may be the one that shows.
        self._copies = [one for one in layer.objects.values() if one.address not in spelt]
        self._painted: dict[tuple[int, int], list[Shape]] = defaultdict(list)
        for shape in shapes:
            if (shape.fill or shape.kind != "path" or self._is_thick(shape)) and not shape.is_huge:
                for cell in _cells(shape.box, page):
                    self._painted[cell].append(shape)

    def unseen(self, words: Sequence[DrawnWord]) -> list[tuple[str, DrawnWord]]:
        reasons, pale, covers = {}, [], set()
        is_open: dict[Address, bool] = {}
        for word in words:
            first = word.objects[0]
            if first.address not in is_open:
                is_open[first.address] = self._is_in_the_open(first, word.colour)
            if is_open[first.address]:
                continue
            there = self._shapes_at(word)
            over = {shape.address for shape in there if shape.address > first.address}
            under = [shape for shape in there if shape.address < first.address]
            reason = self._suspicion(word, bool(over))
            if reason and (reason != COVERED or word.face.size >= _TINY):
                reasons[id(word)] = reason
                covers |= over if word.face.size >= _TINY else set()
            if _may_not_stand_out(word.colour, under):
                pale.append(word)
        # Most suspects are cleared without the work of drawing the art behind them.
        suspects = [word for word in words if id(word) in reasons]
        needed = covers | {one.address for word in suspects for one in word.objects}
        art = {one.address for one in self._shapes if one.kind != "path" or len(one.address) > 1}
        art = _outermost(art | set(self._layer.objects), needed) if suspects else set()
        left = self._without_effect(suspects, art, _ODD_PAPER)
        why = {id(word): reasons[id(word)] for word in left}
        doubted = {id(w): w for w in (*left, *pale) if self._has_ink(w, why.get(id(w)) == CLIPPED)}
        huge = [shape.address for shape in self._shapes if shape.is_huge]
        return [
            (why.get(id(word), INVISIBLE), word)
            for word in self._without_effect(list(doubted.values()), huge, _WHITE)
        ]

    def not_lettered(
        self, invisible: Sequence[DrawnWord], painted: Sequence[DrawnWord]
    ) -> list[DrawnWord]:
        """Those that do not stand for lettering in a picture, or in outlines."""
        if not invisible:
            return []
        taken = _Crowd(self._page)
        for word in painted:
            taken.add(self.place(word))
        area = self._area(invisible)
        huge = self._handles(one.address for one in self._shapes if one.is_huge)
        picture = self._drawn(area, huge).convert("L")
        return [
            word
            for word in invisible
            for darkest, lightest in [self._part(picture, area, word).getextrema()]
            if lightest - darkest < _LETTERING or taken.meets(self.place(word))
        ]

    def is_under_an_image(self, word: DrawnWord) -> bool:
        first = word.objects[0].address
        return any(one.kind == "image" and one.address > first for one in self._shapes_at(word))

    def place(self, word: DrawnWord) -> Box:
        """Where its ink must be."""
        if id(word) not in self._places:
            is_lettered = word.face.turns is not None and any(map(str.isalnum, word.text))
            outlines = (self._layer.outline(index, self._turns) for index in word.indexes)
            self._places[id(word)] = word.core(self._turns) if is_lettered else around(outlines)
        return self._places[id(word)]

    def _has_ink(self, word: DrawnWord, is_clipped: bool) -> bool:
        """Whether its font draws anything. Its place is then narrowed to where it does."""
        ink = around(self._layer.outline(index, self._turns) for index in word.indexes)
        shared, drawn = ink.overlap(self.place(word)), word.objects[0]
        self._places[id(word)] = shared if shared and shared.area > ink.area / 4 else ink
        if drawn.address not in self._inked:
            self._inked[drawn.address] = draws_anything(self._layer, drawn)
        return ink.area > 0 and (is_clipped or self._inked[drawn.address])

    def _is_in_the_open(self, drawn: TextObject, colour: Colour) -> bool:
        """Whether nothing could hide any of its words, as is mostly so."""
        if len(drawn.address) > 1 or drawn.is_optional or not _holds(drawn.window, drawn.bounds):
            return False
        if drawn.is_clipped_to_a_shape:
            return False
        box = drawn.box(self._turns)
        near = (one for cell in _cells(box, self._page) for one in self._painted.get(cell, ()))
        return not _may_not_stand_out(colour, []) and not any(
            (one.address > drawn.address or _may_not_stand_out(colour, [one]))
            and one.box.overlap(box)
            for one in near
        )

    def _is_thick(self, shape: Shape) -> bool:
        """A broad line can blot words out."""
        width = ctypes.c_float()
        if shape.stroke and len(shape.rulings) < 2:
            pdfium.FPDFPageObj_GetStrokeWidth(object_at(self._layer.page.raw, shape.address), width)
        return width.value > 4

    def _shapes_at(self, word: DrawnWord) -> list[Shape]:
        left, top, right, bottom = self.place(word)
        x, y = (left + right) / 2, (top + bottom) / 2
        near = self._painted.get(_cell(x, y, self._page), ())
        least = min(right - left, bottom - top)
        return [one for one in near if one.box.holds(x, y) and one.box.height >= least]

    def _suspicion(self, word: DrawnWord, is_overlaid: bool) -> str:
        drawn, place = word.objects[0], self.place(word).turned(self._turns, 0)
        shown = drawn.window and drawn.window.overlap(place)
        if not shown or shown.area < place.area / 2:
            return CLIPPED
        if drawn.is_optional:
            return SWITCHED_OFF
        if is_overlaid:
            return COVERED
        if drawn.is_clipped_to_a_shape:
            return CLIPPED
        # pdfium does not tell whether a form is on a layer.
        return SWITCHED_OFF if len(drawn.address) > 1 else ""

    def _without_effect(
        self,
        words: Sequence[DrawnWord],
        omitted: Iterable[Address],
        paper: Colour,
    ) -> list[DrawnWord]:
        """Those that make no difference to the page, drawn without the omitted objects."""
        if not words:
            return []
        area, found = self._area(words), []
        texts = (*self._copies, *(one for word in words for one in word.objects))
        off = {one.address: one.raw for one in texts}
        shapes = self._handles(omitted)
        bare = self._drawn(area, [*shapes, *off.values()], paper)
        for group in self._groups(words):
            on = {one.address for word in group for one in word.objects}
            on.update(one.address for one in self._copies)
            rest = [raw for address, raw in off.items() if address not in on]
            change = ImageChops.difference(bare, self._drawn(area, [*shapes, *rest], paper))
            ink = change.convert("L").point(lambda grey: 255 * (grey >= _FAINTEST))
            for word in group:
                part = self._part(ink, area, word)
                left, top, right, bottom = part.getbbox() or (0, 0, 0, 0)
                if (right - left) * (bottom - top) <= part.width * part.height / 8:
                    found.append(word)
        return found

    def _groups(self, words: Sequence[DrawnWord]) -> Iterator[list[DrawnWord]]:
        """Words that lie on one another are drawn apart, or one would answer for the other."""
        by_object = defaultdict(list)
        for word in words:
            by_object[word.objects[0].address].append(word)
        groups = [(_Crowd(self._page), list[DrawnWord]()) for _ in range(_MOST_GROUPS)]
        for own in by_object.values():
            box = around(self.place(word) for word in own)
            crowd, group = next((one for one in groups if not one[0].meets(box)), groups[-1])
            crowd.add(box)
            group += own
        return (group for _, group in groups if group)

    def _handles(self, addresses: Iterable[Address]) -> list[Any]:
        return [object_at(self._layer.page.raw, address) for address in addresses]

    def _area(self, words: Iterable[DrawnWord]) -> Box:
        whole = around(self.place(word) for word in words).grown(6 / self._scale)
        return whole.overlap(self._page) or self._page

    def _drawn(self, area: Box, off: Sequence[Any], paper: Colour = _WHITE) -> Any:
        page, whole = self._layer.page, self._page
        cuts = (
            area.left - whole.left,
            whole.bottom - area.bottom,
            whole.right - area.right,
            area.top - whole.top,
        )
        turn = (90 * self._turns - page.get_rotation()) % 360
        for drawn in off:
            pdfium.FPDFPageObj_SetIsActive(drawn, False)
        picture = page.render(self._scale, turn, cuts, draw_annots=False, fill_color=(*paper, 255))
        for drawn in off:
            pdfium.FPDFPageObj_SetIsActive(drawn, True)
        return picture.to_pil().convert("RGB")

    def _part(self, picture: Any, area: Box, word: DrawnWord) -> Any:
        place = self.place(word)
        if min(place.width, place.height) * self._scale < 3:  # a dash may fall on the next pixel
            place = place.grown(1.5 / self._scale)
        place = place.overlap(area) or area
        across, down = picture.width / area.width, picture.height / area.height
        left, top = (place.left - area.left) * across, (place.top - area.top) * down
        right, bottom = left + place.width * across, top + place.height * down
        return picture.crop((int(left), int(top), int(right) + 1, int(bottom) + 1))


class _Crowd:
    """Boxes, kept by where they are on the page."""

    def __init__(self, page: Box) -> None:
        self._page = page
        self._boxes: dict[tuple[int, int], list[Box]] = defaultdict(list)

    def add(self, box: Box) -> None:
        for cell in _cells(box, self._page):
            self._boxes[cell].append(box)

    def meets(self, box: Box) -> bool:
        """By more than a touch."""
        return any(
            (shared := box.overlap(other)) and shared.area > min(box.area, other.area) / 4
            for cell in _cells(box, self._page)
            for other in self._boxes.get(cell, ())
        )


def _cell(x: float, y: float, page: Box) -> tuple[int, int]:
    side = max(page.width, page.height, 1) / _CELLS
    column, row = int((x - page.left) / side), int((y - page.top) / side)
    return min(max(column, 0), _CELLS), min(max(row, 0), _CELLS)


def _cells(box: Box, page: Box) -> Iterator[tuple[int, int]]:
    (left, top), (right, bottom) = _cell(*box[:2], page), _cell(*box[2:], page)
    return ((x, y) for x in range(left, right + 1) for y in range(top, bottom + 1))


def _may_not_stand_out(colour: Colour, under: Sequence[Shape]) -> bool:
    """Text on a picture is taken to show."""
    ground = (under[-1].fill or under[-1].stroke) if under else _WHITE
    return bool(ground and math.dist(colour, ground) < _SAME_COLOUR)
