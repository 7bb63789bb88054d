"""Furniture outside the head and foot: thumb tabs, and what is stamped sideways on each page."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from livingrules.pdf.geometry import Box, around
from livingrules.readers.pdf.regions import PageLayout
from livingrules.readers.pdf.segments import LineSegment, segments_of

_MARGIN = 0.08  # of the page's width
_MOST_ON_A_PAGE = 20
_SAME_PLACE = 5  # points


@dataclass(frozen=True)
class _Mark:
    page: int
    segment: LineSegment
    text: str
    from_side: float
    from_top: float
    is_in_margin: bool


def take_tabs(layouts: Sequence[PageLayout], furniture: dict[int, list[LineSegment]]) -> None:
    """Adds them to the pages' `furniture`. The shapes that they stand on go with them."""
    found = _find_tabs(layouts, furniture)
    for layout in layouts:
        page, tabs = layout.page, found[layout.page.number]
        furniture[page.number] += tabs
        layout.take(tabs, (word for tab in tabs for word in tab.words))
        boxes = [around(map(page.box_of, tab.words)) for tab in tabs]
        shapes = [s for s in page.shapes if not any(_is_behind(s.box, b, layout.em) for b in boxes)]
        layout.page = replace(page, shapes=shapes)


def _is_behind(shape: Box, tab: Box, em: float) -> bool:
    is_small = min(tab.width, tab.height) < 3 * em and tab.grown(4 * em).overlap(shape) == shape
    return is_small and shape.overlap(tab) is not None


def _find_tabs(
    layouts: Sequence[PageLayout], furniture: Mapping[int, list[LineSegment]]
) -> dict[int, list[LineSegment]]:
    """`furniture` is what the heads and feet hold, which a page that is turned has sideways."""
    marks = [mark for layout in layouts for mark in _marks(layout)]
    heads = {_pattern(one.text) for segments in furniture.values() for one in segments}
    found: dict[int, list[LineSegment]] = {layout.page.number: [] for layout in layouts}
    for _, group in groupby(sorted(marks, key=_key), _key):
        alike = list(group)
        for mark in alike if len(alike) <= _MOST_ON_A_PAGE * len(layouts) else ():
            pages = len({other.page for other in alike if _is_twin(mark, other)})
            is_head = mark.is_in_margin and mark.segment.words[0].face.turns is not None
            if pages >= (2 if mark.is_in_margin else max(3, len(layouts) / 2)) or (
                is_head and not furniture[mark.page] and _pattern(mark.text) in heads
            ):
                found[mark.page].append(mark.segment)
    for layout in layouts:
        own = found[layout.page.number]
        own += [one for one in _in_margins(layout) if one not in own and _is_echo(one, layout)]
    return found


def _pattern(text: str) -> str:
    return re.sub("[0-9]+", "#", text)


def _key(mark: _Mark) -> str:
    """Page numbers are alike if they keep step with the pages."""
    return re.sub(r"\b[0-9]{1,4}\b", lambda n: f"#{int(n[0]) - mark.page}", mark.text)


def _is_twin(mark: _Mark, other: _Mark) -> bool:
    return abs(mark.from_side - other.from_side) < _SAME_PLACE > abs(mark.from_top - other.from_top)


def _marks(layout: PageLayout) -> Iterator[_Mark]:
    page = layout.page

    def mark(segment: LineSegment, box: Box, is_turned: bool) -> _Mark:
        side = min(box.right - page.box.left, page.box.right - box.left)
        end = min(box.bottom - page.box.top, page.box.bottom - box.top) if is_turned else side
        from_side, from_top = side - box.width / 2, box.top + box.height / 2 - page.box.top
        is_in_margin = min(side, end) < _MARGIN * page.box.width
        return _Mark(page.number, segment, segment.text, from_side, from_top, is_in_margin)

    for _, words in groupby(layout.sideways, lambda word: word.face.turns):
        for segment in segments_of(replace(page, words=list(words), shapes=[])):
            box = around(map(page.box_of, segment.words))
            turned, near = mark(segment, box, True), box.grown(1.5 * layout.em)
            # A chart's sideways heads stand close to its cells; a watermark slants or is large.
            if (
                segment.words[0].face.turns is None
                or segment.size > 2.5 * layout.em
                or (turned.is_in_margin and not any(near.overlap(one.box) for one in layout.body))
            ):
                yield turned
    for segment in _in_margins(layout):
        upright = mark(segment, segment.box, False)
        yield from [upright] if upright.is_in_margin else []


def _in_margins(layout: PageLayout) -> list[LineSegment]:
    prose = [one.box for one in layout.body if len(one.words) > 4]
    text = around(prose).grown(layout.em) if prose else layout.page.box
    outside = (one for one in layout.body if one.right < text.left or one.left > text.right)
    return [one for one in outside if one.text[-1].isalnum()]  # not a list's hanging signs


def _is_echo(tab: LineSegment, layout: PageLayout) -> bool:
    """A tab may repeat the number of the rule that starts beside it."""
    opening = f"{tab.text} ".lower()
    return (
        any(char.isdigit() for char in opening)
        and len(opening) > 3
        and any(
            abs(one.baseline - tab.baseline) < 4 * layout.em
            and one.text.lower().startswith(opening)
            for one in layout.body
        )
    )
