"""A page's figures: its drawings and images, each with its labels, caption and placement."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations

from livingrules.pdf.geometry import Box, around
from livingrules.pdf.pages import Word
from livingrules.pdf.shapes import Shape
from livingrules.readers.blocks import Line, Omission, Placement, figure_block
from livingrules.readers.pdf.artwork import Drawing, covered, drawings_of, repeated_ornaments
from livingrules.readers.pdf.inline_pictures import set_in_lines
from livingrules.readers.pdf.passages import ENDED, RULE_NUMBER, PageText, Passage, gaps, page_texts
from livingrules.readers.pdf.pictures import picture_of, placement_of
from livingrules.readers.pdf.regions import PageLayout, Region
from livingrules.readers.pdf.segments import runs_of

_CAPTION_TITLE = re.compile(
    r"(?:fig(?:ure)?|diagram|illustration|picture|map|example)\.? ?(?:no\.? ?|#)?"
    r"\d+(?:\.\d+)?[a-z]?(?:[.:]|$| [-–—])",
    re.I,
)
_RUN_IN_HEAD = re.compile(r"(?:\w+ ){0,2}\w+:")
_MOST_CAPTION_LINES = 4
_MANY_WORDS = 30


@dataclass(eq=False)
class _Figure:
    """`art` is the box of its shapes. `labels` stand on them, and `notes` around them."""

    art: Box
    shapes: list[Shape]
    labels: list[Passage] = field(default_factory=list)
    notes: list[Passage] = field(default_factory=list)
    caption: list[Passage] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return around([self.art, *(one.box for one in (*self.labels, *self.notes))])


def take_figures(layouts: Sequence[PageLayout]) -> None:
    ornaments = repeated_ornaments([layout.page for layout in layouts])
    for layout, text in zip(layouts, page_texts(layouts), strict=True):
        number, shapes = layout.page.number, layout.page.shapes
        if not layout.page.words and any(shape.kind == "image" for shape in shapes):
            layout.remarks.append(Omission("page with no text", number))
        layout.left_out += [
            Omission("picture too large to read", number) for shape in shapes if shape.is_huge
        ]
        drawings = drawings_of(layout, text, ornaments)
        if len(larger := set_in_lines(layout, text, drawings)) < len(drawings):
            text = text.read_again(layout)
        _Finder(layout, text).take([*larger, *_font_diagrams(text)])


def _font_diagrams(text: PageText) -> list[Drawing]:
    return [Drawing(one.box.grown(one.size / 8), []) for one in text.of_kind("diagram")]


class _Finder:
    def __init__(self, layout: PageLayout, text: PageText) -> None:
        self._layout, self._text, self._em = layout, text, layout.em
        self._free = list(text.passages)
        self._prose = text.lines("prose", "small print")

    def take(self, drawings: list[Drawing]) -> None:
        figures = [_Figure(one.box, one.shapes) for one in drawings if self._is_picture(one)]
        for figure in figures:
            figure.labels = self._claim([one for one in self._free if self._is_on(one, figure)])
        for figure in figures:
            figure.caption = self._claim(self._long_caption(figure))
        self._add_notes(figures)
        for figure in self._grouped(figures):
            self._add(figure)

    def _claim(self, passages: list[Passage]) -> list[Passage]:
        self._free = [one for one in self._free if one not in passages]
        return passages

    def _is_picture(self, drawing: Drawing) -> bool:
        """Lines and boxes alone are a table or a frame, unless they are a counter."""
        box, em = drawing.box, self._em
        short, long = sorted((box.width, box.height))
        if short < 0.9 * em or long < 1.4 * em:
            return False
        if not drawing.shapes:
            return True
        if any(shape.pixels > 1 for shape in drawing.shapes):
            return short > 1.5 * em or long < 8 * short
        words = [one.box for one in self._layout.within(box) if one.size > 0.8 * em]
        solid = [one for one in drawing.shapes if min(one.box.width, one.box.height) > 2]
        if long < min(1.3 * short, 7 * em) and any(one.box.area > 0.7 * box.area for one in solid):
            return True
        art = [
            one
            for one in solid
            if not one.is_square and not any(one.box.holds(*line.middle) for line in words)
        ]
        if len(art) > 8:
            return covered(box, words) < 0.4
        if art:
            return (
                covered(box, words) < 0.25 and covered(box, self._prose) < 0.1 and long < 12 * short
            )
        return len(solid) > 3 and not words and short > 3 * em and not covered(box, self._prose)

    def _is_on(self, passage: Passage, figure: _Figure) -> bool:
        art, page = figure.art, self._layout.page
        if passage.kind in ("prose", "heading") or covered(passage.box, [art]) < 0.8:
            return False
        is_title = passage.size > 1.5 * self._em and passage.word_count
        if is_title and placement_of(self._layout, art) == "page":
            return False
        is_cover = page.number == 1 and art.area > 0.3 * page.box.area
        if is_cover and passage.size > 0.8 * self._em and self._is_title_page():
            return False
        return (
            passage.kind == "diagram"
            or not self._is_body_text(passage)
            or any(covered(passage.box, [shape.box]) > 0.8 for shape in figure.shapes)
        )

    def _is_title_page(self) -> bool:
        return covered(self._layout.page.box, self._prose) < 0.06 and len(self._text.passages) < 20

    def _is_body_text(self, passage: Passage) -> bool:
        """A short paragraph, or an item of a list: it is in the body's type, and at its margin."""
        if abs(passage.size / self._em - 1) > 0.04 or passage.style[3]:
            return False
        is_flush = any(abs(line.left - passage.box.left) < 1 for line in self._prose)
        return is_flush or (passage.word_count > 2 and bool(ENDED.search(passage.text)))

    def _long_caption(self, figure: _Figure) -> list[Passage]:
        """A few lines right below a picture that are set apart by their type or by a title."""
        art, em = figure.art, self._em
        below = sorted(
            (
                one
                for one in self._free
                if one.box.top > art.bottom - em and gaps(one.box, art)[0] < -em
            ),
            key=lambda one: one.box.top,
        )
        caption: list[Passage] = []
        bottom = art.bottom
        for one in below[:2]:
            if one.box.top - bottom > 1.5 * em:
                break
            is_within = art.left - 2 * em < one.box.left and one.box.right < art.right + 2 * em
            is_apart = one.style[3] or one.size < 0.95 * em
            if not caption and self._is_caption_title(one):
                caption, bottom = [one], one.box.bottom
                if one.word_count > 3:
                    break
            elif is_within and is_apart and not RULE_NUMBER.match(one.text):
                is_long = (
                    one.kind in ("prose", "small print") and len(one.rows) <= _MOST_CAPTION_LINES
                )
                is_whole = one.text[0].isupper() and not _RUN_IN_HEAD.match(one.text)
                return [*caption, one] if caption or (is_long and is_whole) else []
            else:
                break
        return caption

    def _is_caption_title(self, passage: Passage) -> bool:
        """An example's own words are the rule's, unless they are few or set apart."""
        if not _CAPTION_TITLE.match(passage.rows[0][0].text):
            return False
        is_example = passage.text.lower().startswith("ex")
        return len(passage.rows) < (4 if is_example and not passage.style[3] else 10)

    def _add_notes(self, figures: list[_Figure]) -> None:
        """Each scrap goes to the picture that it stands under, or else to the nearest."""
        for passage in [one for one in self._free if one.kind == "scrap"]:
            near = [
                (distance, index)
                for index, figure in enumerate(figures)
                if (distance := self._distance(passage, figure)) is not None
            ]
            if near:
                figures[min(near)[1]].notes += self._claim([passage])

    def _distance(self, passage: Passage, figure: _Figure) -> float | None:
        """None if the passage is no note on the figure."""
        box, art, em = passage.box, figure.art, self._em
        across, down = gaps(box, art)
        if passage.size < 0.95 * em and covered(box, [art]) > 0.2:
            return 0
        if max(across, down) > 1.5 * em or passage.size > 1.4 * em:
            return None
        if RULE_NUMBER.match(passage.text):
            return None
        if any(self._points_at(shape, box, figure) for shape in figure.shapes[-200:]):
            return 0
        if self._is_body_text(passage) or art.area > 0.6 * self._layout.page.box.area:
            return None
        if across < down or across < 0:
            is_centred = abs(box.middle[0] - art.middle[0]) < em
            is_within = art.left - em < box.left and box.right < art.right + em
            is_below = box.top > art.middle[1]
            is_title = passage.style[2] and passage.size > 0.95 * em and not is_centred
            if not is_below and (is_title or self._is_nearer_prose(box, down)):
                return None
            if is_within or (is_centred and box.width < art.width + 8 * em):
                return max(down, 0) + (0 if is_below else em)
            return None
        return across + em if passage.size < 0.95 * em and down < 0 and across < em else None

    def _is_nearer_prose(self, box: Box, distance: float) -> bool:
        return any(
            gaps(line, box)[0] < 0 < box.top - line.bottom < distance for line in self._prose
        )

    def _points_at(self, shape: Shape, box: Box, figure: _Figure) -> bool:
        """Whether the shape is a line that leads out of the figure's body to the box."""
        if shape.kind != "path" or max(gaps(shape.box, box)) > 0.8 * self._em:
            return False
        is_line = not shape.fill or min(shape.box.width, shape.box.height) < 3
        return is_line and shape.box.area < figure.art.area / 4

    def _grouped(self, figures: list[_Figure]) -> list[_Figure]:
        """Pictures in a row or a stack are one figure."""
        count = 0
        while count != len(figures):
            count, gone = len(figures), set()
            for one, other in combinations(figures, 2):
                if one not in gone and other not in gone and self._go_together(one, other):
                    gone.add(other)
                    one.art = around((one.art, other.art))
                    one.shapes += other.shapes
                    one.labels += other.labels
                    one.notes += other.notes
                    one.caption += other.caption
            figures = [figure for figure in figures if figure not in gone]
        return figures

    def _go_together(self, one: _Figure, other: _Figure) -> bool:
        first, second, em = one.box, other.box, self._em
        across, down = gaps(first, second)
        if across > 4 * em or down > 1.2 * em or (one.caption and other.caption):
            return False
        both = around((first, second))
        text = [
            line.box
            for passage in self._free
            if passage.kind != "scrap" or self._is_body_text(passage)
            for line in passage.segments
        ]
        if covered(both.grown(-em / 3), text) > 0:
            return False
        if across < 0:
            is_captioned = any(part.caption or len(part.notes) == 1 for part in (one, other))
            return down < -em / 2 or not (
                is_captioned or (self._line_beside(first) and self._line_beside(second))
            )
        gap = min(first.right, second.right) + across / 2
        is_level = -down > min(first.height, second.height) / 2
        return is_level and (
            not self._prose or any(line.left < gap < line.right for line in self._prose)
        )

    def _line_beside(self, box: Box) -> Box | None:
        """The first line that runs beside a picture, within the picture's own column."""
        em, middle = self._em, box.middle[0]
        lines = [
            one.box
            for passage in self._free
            if passage.kind != "scrap" or passage.style == self._text.body
            for one in passage.segments
            if box.top < one.box.middle[1] < box.bottom and gaps(one.box, box)[0] < 2.5 * em
        ]
        for line in sorted(lines, key=lambda one: one.top):
            start, end = sorted((middle, line.middle[0]))
            is_small = box.width < 6 * em and line.left > middle
            if is_small or any(one.left < start and end < one.right for one in self._prose):
                return line
        return None

    def _add(self, figure: _Figure) -> None:
        layout, em = self._layout, self._em
        if not figure.caption and len(figure.notes) == 1:
            across, down = gaps(figure.notes[0].box, figure.art)
            note = figure.notes[0]
            is_pointed = any(self._points_at(one, note.box, figure) for one in figure.shapes)
            if across < 0 and down > -em and note.word_count and not is_pointed:
                figure.caption, figure.notes = [note], []
        inside = [
            one
            for one in self._free
            if one.kind == "scrap" and figure.box.encloses(one.box) and not self._is_body_text(one)
            if figure.notes
        ]
        figure.labels += self._claim(inside)
        sideways = [word for word in layout.sideways if self._is_near(word, figure.box)]
        box = around([figure.box, *map(layout.page.box_of, sideways)])
        labels = [one for passage in (*figure.labels, *figure.notes) for one in passage.segments]
        box = box.grown(1) if figure.notes else box
        own = set(map(id, figure.shapes))
        shapes = [
            one for one in layout.page.shapes if id(one) in own or box.grown(1).encloses(one.box)
        ]
        placement: Placement = placement_of(layout, box)
        if box.width < 0.4 * layout.page.box.width and self._line_beside(box):
            placement = "beside"
        picture = picture_of(layout, box, placement, labels, sideways, shapes)
        words = sum(one.word_count for one in figure.labels if one.size > 0.8 * em)
        if words > _MANY_WORDS:
            layout.remarks.append(Omission("text kept in a picture", picture.where, picture.labels))
        rows = [row for passage in figure.caption for row in passage.rows]
        caption = [
            Line(runs_of(word for one in row for word in one.words), picture.where, row[0].size)
            for row in rows
        ]
        segments = [*labels, *(one for row in rows for one in row)]
        whole = around([box, *(one.box for one in figure.caption)])
        layout.add(Region("figure", whole, segments, [figure_block(picture, caption)], sideways))

    def _is_near(self, word: Word, box: Box) -> bool:
        place = self._layout.page.box_of(word)
        return word.face.size < 3 * self._em and box.grown(self._em).holds(*place.middle)
