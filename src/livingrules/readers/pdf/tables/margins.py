"""The rows and heads that belong to a chart, though they stand outside the area first found."""

from dataclasses import dataclass
from itertools import pairwise

from livingrules.pdf.geometry import Box, around
from livingrules.readers.pdf.regions import PageLayout
from livingrules.readers.pdf.tables.captions import NAMES_A_CHART
from livingrules.readers.pdf.tables.columns import PrintedColumn, columns_of, nearest, recut
from livingrules.readers.pdf.tables.pieces import (
    CellPiece,
    TextLine,
    is_bold,
    lines_of,
    sideways_pieces,
)
from livingrules.readers.pdf.tables.rows import OVERLAPPING

_MOST_HEADS = 300  # words


def with_turned_heads(layout: PageLayout, box: Box) -> Box:
    """With the sideways or slanting words that stand on it."""
    heads = []
    for piece in sideways_pieces(layout.page, layout.sideways[:_MOST_HEADS], ()):
        own = piece.box
        if box.left < own.left < box.right and -1 < box.top - own.bottom < 2 * piece.size:
            is_slanting = piece.words[0].face.turns is None
            heads.append(own._replace(top=own.top - own.width) if is_slanting else own)
    return around((box, *heads)) if len(heads) > 1 else box


def widened(layout: PageLayout, box: Box) -> Box:
    """With the short cells beside it that were drawn among its own, such as unruled die rolls."""
    orders = [one.order for one in layout.within(box)] or [0]
    first, last = min(orders), max(orders)
    beside = [
        one
        for one in layout.body
        if first - 1 <= one.order < last
        and box.top < one.box.middle[1] < box.bottom
        and not box.holds(*one.box.middle)
    ]
    is_short = all(
        len(one.words) < 5 and one.box.grown(20 * one.size).overlap(box) for one in beside
    )
    if is_short and 1 < len(beside) <= len(orders) / 2:
        return around((box, *(one.box for one in beside)))
    return box


def grown(layout: PageLayout, box: Box, is_ruled: bool, is_framed: bool = False) -> Box:
    """With the lines above and below that keep to its columns. A framed chart gains only a head."""
    lines = lines_of(layout.within(box))
    columns = columns_of(lines)
    if len(columns) < 2:
        return box
    size = lines[0][0].size
    beside = [one for one in layout.body if one.left < box.right and box.left < one.right]
    above = lines_of(one for one in beside if box.top - 10 * size < one.box.middle[1] < box.top)
    below = lines_of(one for one in beside if box.bottom < one.box.middle[1] and not is_framed)
    is_all_bold = is_bold(lines[len(lines) // 2]) and is_bold(lines[-1]) and len(lines) > 2
    if is_framed and (
        (is_bold(lines[0]) and not is_all_bold)
        or not above
        or len(above[-1]) < max(len(columns) - 1, 2)
    ):
        return box
    steps = [b[0].y - a[0].y for a, b in pairwise(lines)]
    growth = _Growth(
        columns, max(max(steps, default=0) + 0.4 * size, 1.7 * size), is_ruled, is_all_bold
    )
    taken = growth.down(lines[-1], box.bottom, below) + growth.up(lines[0], box.top, above[::-1])
    return around((box, *(piece.box for line in taken for piece in line)))


@dataclass(frozen=True)
class _Growth:
    """`reach` is how far apart two of the chart's lines may stand."""

    columns: list[PrintedColumn]
    reach: float
    is_ruled: bool
    is_all_bold: bool

    def down(self, last: TextLine, edge: float, lines: list[TextLine]) -> list[TextLine]:
        taken: list[TextLine] = []
        for index, line in enumerate(lines):
            first, step = line[0], line[0].y - max(last[0].y, edge - last[0].size)
            if step > self.reach or first.size > 1.15 * last[0].size or not self._is_row(line):
                break
            if len(line) == 1:
                is_wrapped = self._is_clear(first) or (
                    step < 1.45 * first.size and first.starts_small
                )
                has_more = any(
                    len(one) > 1 and self._keeps_to(one) for one in lines[index + 1 :][:4]
                )
                is_within = has_more and (self._is_clear(first) or not first.is_bold)
                if not is_within and not (is_wrapped and (taken or not self.is_ruled)):
                    break
            taken.append(last := line)
        return taken

    def up(self, last: TextLine, edge: float, lines: list[TextLine]) -> list[TextLine]:
        taken: list[TextLine] = []
        for line in (recut(line, self.columns) for line in lines):
            first, step = line[0], min(last[0].y, edge + last[0].size) - line[0].y
            if step > self.reach + 0.6 * first.size or first.size > 1.3 * last[0].size:
                break
            if is_bold(last) and not self.is_all_bold and (len(last) > 1 or taken):
                is_bare = edge - first.baseline < 0.7 * first.size and not NAMES_A_CHART.search(
                    first.text
                )
                fits = self._is_more_head(line, last, step) and bool(
                    taken or is_bare or not self.is_ruled
                )
            else:
                fits = self._is_above(line, bool(taken))
            if not fits:
                break
            taken.append(last := line)
        while taken and len(taken[-1]) == 1 and not self._is_clear(taken[-1][0]):
            taken.pop()
        return taken

    def _is_more_head(self, line: TextLine, head: TextLine, step: float) -> bool:
        """And not the chart's title."""
        first = line[0]
        if not is_bold(line) or first.size > 1.1 * head[0].size:
            return False
        if len(line) > 1 or step < OVERLAPPING * first.size:
            return True
        if self._is_clear(first):
            return self._off_centre(first, 0) > 3
        return step < 1.3 * first.size and self._is_clear(head[0])

    def _is_above(self, line: TextLine, is_open: bool) -> bool:
        first = line[0]
        if len(line) > 1:
            is_parted = len({nearest(self.columns, piece) for piece in line}) == len(line)
            return is_parted and (is_bold(line) or self._is_row(line))
        if self._is_clear(first) and (first.is_bold or self._keeps_to(line)):
            return first.is_bold or is_open or not self.is_ruled
        if first.is_bold or len(first.words) > 5 or first.text.endswith((".", ":")):
            return False
        if self._is_clear(first) and self._off_centre(first, 1) < 1.5 * first.size:
            return True
        # A subhead or a stub's head, if more of the chart proves to be above it.
        return first.style != self.columns[0].usual_style or (is_open and self._keeps_to(line))

    def _off_centre(self, piece: CellPiece, first: int) -> float:
        return abs(piece.box.middle[0] - (self.columns[first].left + self.columns[-1].right) / 2)

    def _is_clear(self, piece: CellPiece) -> bool:
        """Of the first column."""
        return piece.box.left > self.columns[0].right

    def _is_row(self, line: TextLine) -> bool:
        """Its cells are in the columns, or else its second spans those after the first."""
        spans = len(line) == 2 < len(self.columns) and line[1].box.right < self.columns[-1].right
        return self._keeps_to(line[:1] if spans and self._is_clear(line[1]) else line)

    def _keeps_to(self, line: TextLine) -> bool:
        line = recut(line, self.columns)
        met = [[column for column in self.columns if column.meets(piece.box)] for piece in line]
        return all(
            len(own) == 1 and own[0].aligns(piece) for own, piece in zip(met, line, strict=True)
        )
