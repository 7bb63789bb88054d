"""Boxes and sidebars: text that is read apart from the rules beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from livingrules.pdf.geometry import Box, around
from livingrules.readers.asides import labelled_role
from livingrules.readers.blocks import Aside, Block, Line
from livingrules.readers.labels import RULE_NUMBER, ends_sentence, stops_midway
from livingrules.readers.pdf.columns import Cutter
from livingrules.readers.pdf.frames import frames_of
from livingrules.readers.pdf.order import in_order
from livingrules.readers.pdf.paragraphs import Paragrapher, usual_leading
from livingrules.readers.pdf.regions import PageLayout, Region
from livingrules.readers.pdf.rows import ColumnLine
from livingrules.readers.pdf.segments import LineSegment, rows_of, runs_of, segments_of
from livingrules.readers.pdf.sidebars import SIDEBAR_WIDTH, Style, find_sidebars, style_of

_FEWEST_WORDS, _MOST_WORDS = 5, 250
_MOST_PARAGRAPHS = 8
_MOST_OF_A_PAGE = 0.85  # of its words; a frame round more is the page's border
_COLUMN_HEIGHT = 0.7  # of the page's


def take_boxes(layouts: Sequence[PageLayout]) -> None:
    body = style_of([one for layout in layouts for one in layout.body])
    framed = [list(_framed(layout, body)) for layout in layouts]
    boxed = sum(
        _words(layout.within(box))
        for layout, boxes in zip(layouts, framed, strict=True)
        for box in boxes
    )
    # Some books set nearly everything in panels.
    are_panels = boxed > max(300, 0.6 * sum(_words(layout.body) for layout in layouts))
    taker = _Taker()
    for layout, boxes, sidebars in zip(layouts, framed, find_sidebars(layouts, body), strict=True):
        for box in boxes:
            if not are_panels or style_of(layout.within(box)) != body:
                taker.take(layout, box, _role(layout, box))
        for box in sidebars:
            taker.take(layout, box, "sidebar")


def take_sideways(layout: PageLayout) -> None:
    """Turned words that nothing else has taken are kept, each way by itself."""
    for turns in dict.fromkeys(word.face.turns for word in layout.sideways):
        words = [word for word in layout.sideways if word.face.turns == turns]
        page = replace(layout.page, words=words, shapes=[])
        segments = segments_of(page)
        if turns is None:  # slanting lines share no baseline, so they keep the order of drawing
            lines = (Line(runs_of(one.words), page.number, one.size) for one in segments)
            blocks = [Block("paragraph", tuple(lines))]
        else:
            blocks = _read(replace(layout, page=page, body=segments, regions=[]))
        if not _has_rules(blocks):
            aside = Aside("box", _number(layout))
            blocks = [replace(block, aside=aside) for block in blocks]
        box = around(layout.page.box_of(word) for word in words)
        layout.add(Region("box", box, [], blocks, words))


class _Taker:
    """It remembers the last box, whose sentence the next may finish."""

    def __init__(self) -> None:
        self._last: list[Block] = []

    def take(self, layout: PageLayout, box: Box, role: Literal["box", "sidebar"]) -> None:
        inner = _inside(layout, box)
        if not (blocks := _read(inner)):
            return
        opening = blocks[0].text
        goes_on = bool(self._last) and stops_midway(self._last[-1].text, opening)
        if not goes_on and blocks[0].kind == "paragraph" and stops_midway("", opening):
            return  # it is part of a rule's sentence
        named = labelled_role(opening) if role == "box" else None
        is_chapter = role == "box" and not named and _is_chapter(blocks, layout.em)
        aside = None if is_chapter else Aside(named or role, _number(layout))
        aside = self._last[-1].aside if goes_on else aside
        blocks = [replace(block, aside=aside) for block in blocks]
        if goes_on:
            lines = self._last[-1].lines + blocks[0].lines
            self._last[-1:] = [replace(self._last[-1], lines=lines), *blocks[1:]]
            blocks = []
        else:
            self._last = blocks
        held = {id(region) for region in inner.regions}
        layout.regions = [region for region in layout.regions if id(region) not in held]
        in_tables = [s for one in inner.regions if one.kind != "figure" for s in one.segments]
        layout.add(Region("box", box, inner.body + in_tables, blocks))


def _number(layout: PageLayout) -> int:
    """One that no other aside has."""
    own = (b.aside.number for one in layout.regions for b in one.blocks if b.aside)
    return max([1000 * layout.page.number, *own]) + 1


def _inside(layout: PageLayout, box: Box) -> PageLayout:
    held = [one for one in layout.regions if _holds(box, one.box)]
    return replace(layout, body=layout.within(box), regions=held)


def _holds(box: Box, other: Box) -> bool:
    shared = box.overlap(other)
    return shared is not None and shared.area > 0.7 * other.area


def _read(layout: PageLayout) -> list[Block]:
    items = list(in_order(layout, Cutter(layout.em))) if layout.body else []
    rows = [item for item in items if isinstance(item, ColumnLine)]
    paragrapher, size = Paragrapher(), style_of(layout.body).size
    return [*paragrapher.add(items, usual_leading(rows, size), size), *paragrapher.finish()]


def _words(segments: Sequence[LineSegment]) -> int:
    return sum(len(segment.words) for segment in segments)


def _has_rules(blocks: Sequence[Block]) -> bool:
    return any(b.kind == "paragraph" and RULE_NUMBER.match(b.text) for b in blocks)


def _is_chapter(blocks: Sequence[Block], em: float) -> bool:
    """A long text with headings of its own is no remark on the rule before it."""
    text = [block for block in blocks if block.kind == "paragraph"]
    titles = sum(all(run.bold for line in block.lines for run in line.runs) for block in text)
    if len(text) > _MOST_PARAGRAPHS and text[0].lines[0].size > 1.25 * em:
        return True
    return titles > 2 and sum(len(block.text.split()) for block in blocks) > _MOST_WORDS


def _framed(layout: PageLayout, body: Style) -> Iterator[Box]:
    """The outermost frames and tints that set text apart, a column at a time."""
    found: list[Box] = []
    for box in sorted(frames_of(layout.page, layout.em), key=lambda one: -one.area):
        if not any(_holds(one, box) for one in found) and _sets_apart(layout, box, body):
            found.append(box)
    yield from sorted(found, key=lambda box: (box.left // (8 * layout.em), box.top))


def _sets_apart(layout: PageLayout, box: Box, body: Style) -> bool:
    inside, em = layout.within(box), layout.em
    if _words(inside) < _FEWEST_WORDS:
        return False
    style, is_tall = style_of(inside), box.height > _COLUMN_HEIGHT * layout.page.box.height
    is_large = box.area > 0.3 * layout.page.box.area
    if (is_tall and style == body) or (
        is_large and _words(inside) > _MOST_OF_A_PAGE * _words(layout.body)
    ):
        return False
    rows = rows_of(inside)
    is_bold = all(word.face.bold for one in inside for word in one.words)
    is_display = style.size > 1.15 * em or (is_bold and len(rows) < 3)
    if is_display and not ends_sentence(rows[-1][-1].text):
        return False  # a heading's banner
    is_plain = (
        style == body and not rows[0][0].words[0].face.bold and not labelled_role(rows[0][0].text)
    )
    if _cuts_text(layout, box, inside) or (is_plain and _is_under_heading(layout, box)):
        return False
    blocks = _read(_inside(layout, box))
    text = [block for block in blocks if block.kind in ("paragraph", "bullet")]
    small_words = sum(word.islower() for block in text for word in block.text.split())
    has_prose = small_words > 2 or any(ends_sentence(block.text) for block in text)
    return has_prose and not _has_rules(blocks)


def _cuts_text(layout: PageLayout, box: Box, inside: Sequence[LineSegment]) -> bool:
    """Lines run over the edge of a highlight, and of a picture that they wrap round."""
    em, wider = layout.em, box.grown(layout.em / 2)
    for one in layout.body:
        shared = box.overlap(one.box)
        is_on = shared and shared.height > one.size / 2 and shared.width > em
        if is_on and (one.left < wider.left or one.right > wider.right):
            return True
    last = max(inside, key=lambda one: one.baseline)
    below = [
        one
        for one in layout.body
        if last.baseline + em / 2 < one.baseline < last.baseline + 2 * em
        and box.left - em < one.left < box.right
    ]
    return any(stops_midway(last.text, one.text) for one in below)


def _is_under_heading(layout: PageLayout, box: Box) -> bool:
    """What comes first under a heading is that rule's own text, tinted or not."""
    above = rows_of(layout.within(box._replace(top=box.top - 3 * layout.em, bottom=box.top)))
    return bool(above) and all(
        word.face.bold or word.face.size > 1.15 * layout.em
        for one in above[-1]
        for word in one.words
    )


def _role(layout: PageLayout, box: Box) -> Literal["box", "sidebar"]:
    inside = {id(one) for one in layout.within(box)}
    rest = [one for one in layout.body if id(one) not in inside]
    is_outside = all(one.right < box.left or one.left > box.right for one in rest)
    is_narrow = box.width < SIDEBAR_WIDTH * layout.page.box.width
    return "sidebar" if rest and is_outside and is_narrow else "box"
