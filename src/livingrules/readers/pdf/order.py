"""A page's lines in reading order, with each of its regions at its place among them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from livingrules.pdf.geometry import Box, around
from livingrules.readers.labels import RULE_NUMBER, ends_sentence
from livingrules.readers.pdf.columns import Cutter
from livingrules.readers.pdf.paragraphs import Inset
from livingrules.readers.pdf.regions import PageLayout, Region
from livingrules.readers.pdf.rows import ColumnLine, column_rows


def in_order(layout: PageLayout, cutter: Cutter) -> Iterator[ColumnLine | Inset]:
    number, boxes = layout.page.number, [region.box for region in layout.regions]
    parts = cutter.columns(layout.body, layout.level_rulings, boxes)
    columns = [column_rows(part, number, index, boxes) for index, part in enumerate(parts)]
    rows = [row for column in columns for row in column]
    extents = [around(row.box for row in column) for column in columns]
    insets: defaultdict[int, list[Inset]] = defaultdict(list)
    neighbour: tuple[Box, int] | None = None
    for region in _across_and_down(layout.regions):
        beside = _first_beside(region.box, rows) if _is_beside(region) else None
        if beside is not None:
            place = beside
        elif region.blocks and (aside := region.blocks[0].aside) and aside.role == "sidebar":
            place = _end_of_rule(region, rows, layout.em)
        else:
            place = _place(region.box, rows, extents)
            # With no text of its own, it follows the region at its left.
            if neighbour and _is_level(neighbour[0], region.box) and _is_alone(region.box, rows):
                place = neighbour[1]
            neighbour = region.box, place
        has_text = region.segments and region.kind != "figure"
        own = column_rows(region.segments, number, -1) if has_text else []
        insets[place].append(Inset(region.blocks, own, leads=beside is not None))
    for place, row in enumerate(rows):
        yield from insets[place]
        yield row
    yield from insets[len(rows)]


def _across_and_down(regions: Sequence[Region]) -> Iterator[Region]:
    """Those that stand side by side are read from the left, though their tops may differ."""
    waiting = sorted(regions, key=lambda region: region.box.top)
    while waiting:
        middle = waiting[0].box.top + waiting[0].box.height / 2
        first = min(
            (one for one in waiting if one.box.top <= middle and not _is_under(one, waiting)),
            key=lambda region: region.box.left,
            default=waiting[0],
        )
        waiting = [one for one in waiting if one is not first]
        yield first


def _is_under(region: Region, others: Sequence[Region]) -> bool:
    box = region.box
    return any(
        one.box.top < box.top and _shared(one.box, box) > min(one.box.width, box.width) / 3
        for one in others
    )


def _shared(box: Box, other: Box) -> float:
    """The width that both take up; if negative, how far apart they are."""
    return min(box.right, other.right) - max(box.left, other.left)


def _is_level(box: Box, other: Box) -> bool:
    return max(box.top, other.top) < min(box.bottom, other.bottom)


def _is_alone(box: Box, rows: Sequence[ColumnLine]) -> bool:
    return not any(
        _shared(box, row.box) > 0 and box.grown(6 * row.size).overlap(row.box) for row in rows
    )


def _is_beside(region: Region) -> bool:
    return bool(region.blocks) and all(
        block.picture and block.picture.placement == "beside" and not block.aside
        for block in region.blocks
    )


def _first_beside(box: Box, rows: Sequence[ColumnLine]) -> int | None:
    level = [n for n, row in enumerate(rows) if box.top < row.baseline - row.size / 2 < box.bottom]
    if not level:
        return None
    under = {row.column for row in rows if _shared(box, row.box) > box.width / 2}
    # A line that leaves room for it is in its column, though the next column may be nearer.
    nearest = max(
        level,
        key=lambda n: (rows[n].column in under, rows[n].is_narrowed, _shared(box, rows[n].box)),
    )
    return next(n for n in level if rows[n].column == rows[nearest].column)


def _place(box: Box, rows: Sequence[ColumnLine], extents: Sequence[Box]) -> int:
    """How many lines come before it."""
    own = [n for n, row in enumerate(rows) if _shared(box, extents[row.column]) > row.size]
    above = [n for n in own if rows[n].baseline - rows[n].size / 2 <= box.top]
    below = sorted(set(own) - set(above))
    if not above and not below:  # it has a column to itself
        return max((n + 1 for n, row in enumerate(rows) if row.right < box.right), default=0)
    if above and below:
        last, first = rows[above[-1]], rows[below[0]]
        upper, lower = extents[last.column].width, extents[first.column].width
        # Text over or under all the columns says nothing of where it is within them.
        if max(min(upper, lower), box.width) < 0.7 * max(upper, lower):
            return below[0] if lower < upper else above[-1] + 1
        is_nearer = first.baseline - box.bottom < box.top - last.baseline
        return below[0] if is_nearer else above[-1] + 1
    return above[-1] + 1 if above else below[0]


def _end_of_rule(sidebar: Region, rows: Sequence[ColumnLine], em: float) -> int:
    """Of the rule on its page whose title is most like its own, or else the one beside its top."""
    starts = []
    for is_title, group in groupby(range(len(rows)), lambda n: _is_title(rows, n, em)):
        starts += [next(group)] if is_title else []
    title = _stems(sidebar.blocks[0].text) if len(sidebar.blocks[0].lines) == 1 else set()

    def likeness(n: int) -> float:
        stems = _stems(rows[n].text)
        return len(title & stems) / (len(title | stems) or 1)

    start = max(starts, key=likeness, default=None)
    if start is None or likeness(start) < 0.3:
        start = _first_beside(sidebar.box, rows)
    return next((n for n in starts if start is not None and n > start), len(rows))


def _is_title(rows: Sequence[ColumnLine], index: int, em: float) -> bool:
    row = rows[index]
    if RULE_NUMBER.match(row.text) and (not index or ends_sentence(rows[index - 1].text)):
        return True
    return row.size > 1.1 * em or (row.is_bold and row.slack > 2 * em and row.text[-1].isalnum())


def _stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W\d]{4,}", text.lower())}
