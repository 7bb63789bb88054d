"""A page's text in passages, each told as running text or as what may be a picture's label."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import Literal

from livingrules.pdf.geometry import Box, around, gaps
from livingrules.readers.labels import RULE_NUMBER, ends_sentence
from livingrules.readers.pdf.regions import PageLayout
from livingrules.readers.pdf.rows import BULLET, ENUMERATOR
from livingrules.readers.pdf.segments import LineSegment, rows_of

# Sizes of type, in ems of the body.
_TINY, _SMALL, _LARGE = 0.62, 0.88, 1.12
_WIDEST_LEADING = 1.55
_WORD = re.compile(r"[^\W\d_]{2}\S*")

Kind = Literal["prose", "heading", "small print", "scrap", "diagram"]
Style = tuple[str, float, bool, bool]


@dataclass(eq=False)
class PrintedPassage:
    """Lines of one size that stand close above one another.

    Prose and headings are never a picture's labels. Small print can be, if it is on the picture.
    A diagram is set in a font of drawings.
    """

    segments: list[LineSegment]
    kind: Kind = "scrap"

    @cached_property
    def box(self) -> Box:
        return around(one.box for one in self.segments)

    @cached_property
    def style(self) -> Style:
        return _usual_style(self.segments)

    @cached_property
    def rows(self) -> list[list[LineSegment]]:
        return rows_of(self.segments)

    @cached_property
    def text(self) -> str:
        return " ".join(one.text for row in self.rows for one in row)

    @cached_property
    def word_count(self) -> int:
        return len(_WORD.findall(self.text))

    @cached_property
    def size(self) -> float:
        return _type_size(self.segments[0])


class PagePassages:
    """A page's passages. `body` is the style of the book's text, and `titles` of its headings."""

    def __init__(self, layout: PageLayout, body: Style, titles: Collection[Style] = ()) -> None:
        self.em, self.body = layout.em, body
        self.passages = _passages(layout.body)
        for passage in self.passages:
            passage.kind = self._kind(passage)
        self.find_running(titles)

    def find_running(self, titles: Collection[Style]) -> None:
        """Finds the scraps that are headings, or go on from running text."""
        self._titles = titles
        prose = self.of_kind("prose", "small print")
        for scrap in self.of_kind("scrap"):
            is_flush = any(abs(one.box.left - scrap.box.left) < 1 for one in prose)
            is_placed = scrap.word_count and (is_flush or scrap.size > _LARGE * self.em)
            is_titled = is_placed and scrap.style in titles
            if is_titled or any(self._opens(scrap, one) for one in prose):
                scrap.kind = "heading"
        running = self.of_kind("prose", "heading")
        scraps = [one for one in self.of_kind("scrap") if one.size > _SMALL * self.em]
        for passage in running:  # it grows
            for scrap in scraps:
                if scrap.kind == "scrap" and self._goes_on(scrap, passage):
                    scrap.kind = "prose"
                    running.append(scrap)

    def read_again(self, layout: PageLayout) -> "PagePassages":
        return PagePassages(layout, self.body, self._titles)

    def of_kind(self, *kinds: Kind) -> list[PrintedPassage]:
        return [passage for passage in self.passages if passage.kind in kinds]

    def lines(self, *kinds: Kind) -> list[Box]:
        return [one.box for passage in self.of_kind(*kinds) for one in passage.segments]

    def _kind(self, passage: PrintedPassage) -> Kind:
        size, words = passage.size / self.em, passage.word_count
        drawn = [word.is_drawing for one in passage.segments for word in one.words]
        if len(passage.rows) > 2 and sum(drawn) > 0.7 * len(drawn):
            return "diagram"
        longest = max(len(one.text.split()) for one in passage.segments)
        is_long = words >= 14 and (
            longest >= 5 or (words >= 24 and (longest >= 3 or size > _SMALL))
        )
        if size < _SMALL:
            return "small print" if is_long and size >= _TINY else "scrap"
        is_numbered = (
            words and size > 0.95 and any(RULE_NUMBER.match(row[0].text) for row in passage.rows)
        )
        is_listed = words > 1 and BULLET.match(passage.text)
        is_line = passage.style == self.body and longest >= 8
        return "prose" if is_long or is_numbered or is_listed or is_line else "scrap"

    def _opens(self, scrap: PrintedPassage, prose: PrintedPassage) -> bool:
        """Whether it stands right above the prose, with a number or in bold or large type."""
        box, below, size = scrap.box, prose.box, scrap.size
        is_large = size > _LARGE * self.em
        if not (scrap.word_count and -0.5 < (below.top - box.bottom) / size < 1.2 + 0.6 * is_large):
            return False
        if is_large or RULE_NUMBER.match(scrap.text):
            return box.left < below.right and below.left < box.right
        return scrap.style[2] and size > _SMALL * self.em and abs(below.left - box.left) < size / 2

    def _goes_on(self, scrap: PrintedPassage, running: PrintedPassage) -> bool:
        """Whether it is a short paragraph or item next to running text."""
        box, other, em = scrap.box, running.box, self.em
        across, down = gaps(box, other)
        if across < 0 and down < 0 and scrap.style == running.style:
            lines = product(scrap.segments, running.segments)
            if any(abs(a.order - b.order) == 1 > abs(a.baseline - b.baseline) for a, b in lines):
                return True  # a word of a loosely justified line
        if across > 2 * em or down > em or (across > 0 and down > 0):
            return False
        if across > 0:  # a hanging number
            is_level = abs(scrap.segments[0].baseline - running.segments[0].baseline) < 1
            return is_level and box.left < other.left and bool(ENUMERATOR.fullmatch(scrap.text))
        is_flush = any(abs(box.left - one.left) < 1 for one in running.segments)
        is_sentence = scrap.word_count > 3 and ends_sentence(scrap.text)
        if scrap.style[3] and not running.style[3]:
            return False
        is_bold = all(word.face.bold for one in scrap.segments for word in one.words)
        return (is_flush and not is_bold) or (is_sentence and scrap.style == self.body)


def page_texts(layouts: Sequence[PageLayout]) -> list[PagePassages]:
    """A scrap is a heading if it opens prose, or stands out and is set like others that do."""
    body = _usual_style(one for layout in layouts for one in layout.body)
    texts = [PagePassages(layout, body) for layout in layouts]
    styles = Counter(one.style for text in texts for one in text.of_kind("heading"))
    titles = {style for style, count in styles.items() if count > 1}
    for text in texts:
        text.find_running(titles)
    return texts


def _type_size(line: LineSegment) -> float:
    """That of the capitals, in a line of small capitals."""
    initials = (
        word.face.size
        for word, rest in pairwise(line.words)
        if rest.glued and word.text.isupper() and word.face.size < 1.6 * line.size
    )
    return max(line.size, max(initials, default=0))


def _usual_style(segments: Iterable[LineSegment]) -> Style:
    styles: Counter[Style] = Counter()
    for word in (word for one in segments for word in one.words):
        styles[word.font, word.face.size, word.face.bold, word.face.italic] += len(word.text)
    return max(styles, key=styles.__getitem__, default=("", 0, False, False))


def _passages(segments: Iterable[LineSegment]) -> list[PrintedPassage]:
    groups: list[list[LineSegment]] = []
    recent: list[tuple[LineSegment, float, list[LineSegment]]] = []
    for one in sorted(segments, key=lambda one: (one.baseline, one.left)):
        size = _type_size(one)
        recent = [
            (other, its_size, group)
            for other, its_size, group in recent[-200:]
            if one.baseline - other.baseline < _WIDEST_LEADING * its_size
        ]
        above = (
            group
            for other, its_size, group in reversed(recent)
            if other.left < one.right and one.left < other.right and abs(its_size / size - 1) < 0.06
        )
        if not (group := next(above, [])):
            groups.append(group)
        group.append(one)
        recent.append((one, size, group))
    return [PrintedPassage(group) for group in groups]
