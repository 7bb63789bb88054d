"""The text that belongs to a figure: its labels, the notes around it, and its caption."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from livingrules.pdf.geometry import Box, around, covered, gaps
from livingrules.pdf.shapes import Shape
from livingrules.readers.labels import RULE_NUMBER, ends_sentence
from livingrules.readers.pdf.figures.passages import PagePassages, PrintedPassage
from livingrules.readers.pdf.pictures import placement_of
from livingrules.readers.pdf.regions import PageLayout

_CAPTION_TITLE = re.compile(
    r"(?:fig(?:ure)?|diagram|illustration|picture|map|example)\.? ?(?:no\.? ?|#)?"
    r"\d+(?:\.\d+)?[a-z]?(?:[.:]|$| [-–—])",
    re.I,
)
_RUN_IN_HEAD = re.compile(r"(?:\w+ ){0,2}\w+:")
_MOST_LINES, _MOST_TITLED_LINES = 3, 9  # of a caption
_REACH = 1.5  # ems from a picture to its notes


@dataclass(eq=False)
class Figure:
    """`art` is the box of its shapes. `labels` stand on them, and `notes` around them."""

    art: Box
    shapes: list[Shape]
    labels: list[PrintedPassage] = field(default_factory=list)
    notes: list[PrintedPassage] = field(default_factory=list)
    caption: list[PrintedPassage] = field(default_factory=list)

    @property
    def box(self) -> Box:
        return around([self.art, *(one.box for one in (*self.labels, *self.notes))])


class LabelFinder:
    """Gives a page's passages to its figures. `free` are those that are left."""

    def __init__(self, layout: PageLayout, text: PagePassages) -> None:
        self._layout, self._em, self._body = layout, layout.em, text.body
        self._prose = text.lines("prose", "small print")
        is_sparse = covered(layout.page.box, self._prose) < 0.06 and len(text.passages) < 20
        self._is_cover = layout.page.number == 1 and is_sparse
        self.free = list(text.passages)

    def label(self, figures: list[Figure]) -> None:
        self._claim(one for figure in figures for one in figure.labels)
        for figure in figures:
            figure.labels += self._claim(one for one in self.free if self._is_on(one, figure))
        for figure in figures:
            figure.caption = self._claim(self._caption_below(figure.art, False))
        for scrap in [one for one in self.free if one.kind in ("scrap", "small print")]:
            distances = {figure: self._distance(scrap, figure) for figure in figures}
            near = {figure: far for figure, far in distances.items() if far is not None}
            if near:
                min(near, key=near.__getitem__).notes += self._claim([scrap])

    def finish(self, figure: Figure) -> None:
        """A lone note above or below is a caption. Scraps among several notes are notes too."""
        if not figure.caption and len(figure.notes) == 1:
            (note,), em = figure.notes, self._em
            across, down = gaps(note.box, figure.art)
            if across < 0 and down > -em and note.word_count and not self._leads(figure, note):
                figure.caption, figure.notes = [note], []
        box = figure.box
        if figure.notes and not figure.caption:
            figure.caption = self._claim(self._caption_below(box, True))
        figure.notes += self._claim(
            one
            for one in (self.free if figure.notes else ())
            if box.holds(*one.box.middle)
            and not self.is_running(one)
            and not self._is_title(one, box)
        )

    def is_running(self, passage: PrintedPassage) -> bool:
        """Also a short paragraph or item, which is in the body's type and at its margin."""
        if passage.kind != "scrap":
            return passage.kind != "diagram"
        if abs(passage.size / self._em - 1) > 0.04 or passage.style[3]:
            return False
        is_flush = any(abs(line.left - passage.box.left) < 1 for line in self._prose)
        return is_flush or (passage.word_count > 2 and ends_sentence(passage.text))

    def _claim(self, passages: Iterable[PrintedPassage]) -> list[PrintedPassage]:
        claimed = list(passages)
        self.free = [one for one in self.free if one not in claimed]
        return claimed

    def _is_title(self, passage: PrintedPassage, art: Box) -> bool:
        """Whether it is a chapter's or the cover's own wording, which art may stand behind."""
        if self._is_cover and art.area > 0.3 * self._layout.page.box.area:
            return passage.size > 0.6 * self._em
        is_large = passage.size > 1.5 * self._em and passage.word_count > 0
        return is_large and placement_of(self._layout, art) == "page"

    def _is_on(self, passage: PrintedPassage, figure: Figure) -> bool:
        if passage.kind in ("prose", "heading") or covered(passage.box, [figure.art]) < 0.8:
            return False
        if passage.kind == "diagram":
            return True
        return not self._is_title(passage, figure.art) and (
            not self.is_running(passage)
            or covered(passage.box, (shape.box for shape in figure.shapes)) > 0.8
        )

    def _caption_below(self, art: Box, may_be_short: bool) -> list[PrintedPassage]:
        """A few lines right below a picture that are set apart by their type or by a title."""
        em = self._em
        below = (one for one in self.free if one.box.top > art.bottom - em)
        caption: list[PrintedPassage] = []
        bottom = art.bottom
        for one in sorted(below, key=lambda one: one.box.top):
            if gaps(one.box, art)[0] > -em:
                continue
            if one.box.top - bottom > _REACH * em:
                break
            if not caption and _is_titled(one):
                caption, bottom = [one], one.box.bottom
                if one.word_count <= 3:
                    continue
            elif (one.style[3] or one.size < 0.95 * em) and not RULE_NUMBER.match(one.text):
                is_within = art.left - 2 * em < one.box.left and one.box.right < art.right + 2 * em
                is_whole = one.text[0].isupper() and not _RUN_IN_HEAD.match(one.text)
                is_brief = len(one.rows) <= (_MOST_TITLED_LINES if caption else _MOST_LINES)
                is_fit = may_be_short if one.kind == "scrap" else one.kind != "heading"
                if is_brief and (caption or (is_within and is_whole and is_fit)):
                    caption.append(one)
            break
        return caption

    def _distance(self, scrap: PrintedPassage, figure: Figure) -> float | None:
        """None if it is no note on the figure. One that is below counts as nearer."""
        box, art, em = scrap.box, figure.art, self._em
        across, down = gaps(box, art)
        if max(across, down) > _REACH * em or scrap.size > 1.3 * em:
            return None
        if RULE_NUMBER.match(scrap.text) or self._is_title(scrap, art):
            return None
        if self._leads(figure, scrap) and box.width < 20 * em:
            return 0
        if self.is_running(scrap) or art.area > 0.6 * self._layout.page.box.area:
            return None
        if covered(box, [art]) > 0.2 and across < -em:
            return 0
        if across > max(down, 0):
            is_label = scrap.style[2] and scrap.kind == "scrap" and scrap.word_count < 6
            is_small_print = scrap.size < 0.95 * em and across < em
            return across + em if down < 0 and (is_label or is_small_print) else None
        is_centred = abs(box.middle[0] - art.middle[0]) < em
        if scrap.style == self._body and not is_centred:
            return None
        overhang = max(art.left - box.left, box.right - art.right)
        if overhang > (4 * em if is_centred or across < -em else em):
            return None
        if box.top > art.middle[1]:
            return max(down, 0)
        is_heading = scrap.style[2] and scrap.size > 0.95 * em and not is_centred
        follows_prose = any(
            gaps(line, box)[0] < 0 < box.top - line.bottom < down for line in self._prose
        )
        return None if is_heading or follows_prose else max(down, 0) + em

    def _leads(self, figure: Figure, scrap: PrintedPassage) -> bool:
        """Whether a line leads from the figure's body to the scrap."""
        room = scrap.box.grown(0.8 * self._em)
        return any(
            shape.kind == "path"
            and room.overlap(shape.box)
            and (not shape.fill or min(shape.box.width, shape.box.height) < 3)
            and shape.box.area < figure.art.area / 4
            and gaps(shape.box, scrap.box)[0] > -0.8 * scrap.box.width  # no underline
            for shape in figure.shapes[-200:]
        )


def _is_titled(passage: PrintedPassage) -> bool:
    """An example's own words are the rule's, unless they are few or set apart."""
    is_example = passage.text.lower().startswith("ex") and not passage.style[3]
    is_brief = len(passage.rows) <= (_MOST_LINES if is_example else _MOST_TITLED_LINES)
    return is_brief and bool(_CAPTION_TITLE.match(passage.rows[0][0].text))
