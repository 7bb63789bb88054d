"""Where charts without upright lines may stand: between level lines, or where text runs in rows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from livingrules.pdf.geometry import Box, around
from livingrules.readers.pdf.regions import PageLayout
from livingrules.readers.pdf.rows import LEADER
from livingrules.readers.pdf.segments import LineSegment
from livingrules.readers.pdf.tables.captions import NAMES_A_CHART
from livingrules.readers.pdf.tables.columns import Column, columns_of, nearest, recut
from livingrules.readers.pdf.tables.pieces import (
    Piece,
    TextLine,
    box_around,
    lines_of,
    piece_of,
    sideways_pieces,
)
from livingrules.readers.pdf.tables.rows import OVERLAPPING

_FURTHEST_APART = 3.4  # ems between the baselines of two rows
_MOST_HEADS = 300  # words
_TALLEST_CELL = 25  # lines


def banded_areas(layout: PageLayout, stack: list[Box]) -> Iterator[Box]:
    """Each run of the bands between the lines, of which at least two have text side by side."""
    run: list[tuple[Box, bool]] = []
    for band in (*(around(pair) for pair in pairwise(stack)), None):
        lines = lines_of(layout.within(band)) if band else []
        is_parted = _is_parted(lines)
        if band and _fits(band, lines, is_parted, layout.em):
            run.append((band, is_parted))
            continue
        parted = [box for box, has_cells in run if has_cells]
        if len(parted) > 1:
            yield around(parted)
        run = []


def _is_parted(lines: list[TextLine]) -> bool:
    return any(len(line) > 1 for line in lines) or any(
        a[-1].box.right < b[0].box.left or b[-1].box.right < a[0].box.left
        for a, b in pairwise(lines)
    )


def _fits(band: Box, lines: list[TextLine], is_parted: bool, em: float) -> bool:
    if not lines:
        return band.height < 0.6 * em
    used = box_around(lines)
    if not band.grown(3).encloses(used) or LEADER.search(lines[0][0].text):
        return False
    if not is_parted:
        return len(lines) == 1 and band.height < 2.4 * lines[0][0].size
    across = sum(_is_across(line, used) for line in lines)
    margins = max(used.top - band.top, band.bottom - used.bottom)
    steps = [b[0].y - a[0].y for a, b in pairwise(lines)]
    return across <= len(lines) / 6 and max([margins, *steps]) < _FURTHEST_APART * em


def _is_across(line: TextLine, box: Box) -> bool:
    first = line[0].box
    return len(line) == 1 and first.left < box.left + line[0].size and first.width > 0.7 * box.width


def text_areas(layout: PageLayout) -> Iterator[Box]:
    """A chart is drawn a row at a time, where columns of prose are drawn one after the other."""
    drawn = sorted(layout.body, key=lambda one: one.order)
    runs: list[list[int]] = []
    for index, (last, segment) in enumerate(pairwise(drawn)):
        if _is_next_cell(last, segment):
            if runs and _follows(drawn[runs[-1][-1] + 1 : index + 1]):
                runs[-1].append(index)
            else:
                runs.append([index])
    for run in runs:
        gaps = {n: (drawn[n].right, drawn[n + 1].left) for n in run}
        repeated = [
            n
            for n in run
            if any(
                n != m
                and _is_under(drawn[n + 1], drawn[m + 1])
                and gaps[n][0] < gaps[m][1]
                and gaps[m][0] < gaps[n][1]
                for m in run
            )
        ]
        if repeated:
            box = around(drawn[n + step].box for n in repeated for step in (0, 1))
            wrapped = (
                one.box
                for one in drawn[repeated[0] : repeated[-1]]
                if box.holds(one.left, one.baseline) and one.left > box.left + one.size
            )
            yield from _stretches(lines_of(layout.within(around((box, *wrapped)))))


def _is_under(one: LineSegment, other: LineSegment) -> bool:
    edges = (one.left - other.left, one.right - other.right)
    return min(*map(abs, edges), abs(sum(edges)) / 2) < 0.5 * one.size


def _is_next_cell(last: LineSegment, segment: LineSegment) -> bool:
    rise = (last.baseline - segment.baseline) / last.size
    return segment.left > last.right and -5 < rise < 8 and not LEADER.search(last.text)


def _follows(between: list[LineSegment]) -> bool:
    steps = [(b.baseline - a.baseline) / a.size for a, b in pairwise(between)]
    return len(steps) < _TALLEST_CELL and all(-1 < step < 2 * _FURTHEST_APART for step in steps)


def _stretches(lines: list[TextLine]) -> Iterator[Box]:
    """The parts between the lines that are written across the first gap, or that stand far apart."""
    parts: list[list[TextLine]] = [[]]
    for line, following in pairwise([*lines, []]):
        if any(len(one) > 1 for one in parts[-1]) and _ends_chart(parts[-1], line, following):
            parts.append([])
        parts[-1].append(line)
    for part in parts:
        parted = [
            n
            for n, (line, following) in enumerate(pairwise([*part, []]))
            if len(line) > 1
            or (following and following[0].y - line[0].y < OVERLAPPING * line[0].size)
        ]
        if len(parted) > 1:
            yield box_around(part[parted[0] : parted[-1] + 1 + (len(part[parted[-1]]) == 1)])


def _ends_chart(chart: list[TextLine], line: TextLine, following: TextLine) -> bool:
    first, last = line[0], next(one for one in reversed(chart) if len(one) > 1)
    step = (first.y - chart[-1][0].y) / first.size
    if step > _FURTHEST_APART or min(p.size for p in line) > 1.15 * max(p.size for p in last):
        return True
    is_title = first.is_bold and len(following) > 1 and all(piece.is_bold for piece in following)
    is_across = (
        first.box.left < last[0].box.left + 2 * first.size < last[1].box.left + 2 * first.size
        and last[1].box.left < first.box.right
    )
    is_prose = len(first.words) > 4 and last[0].box.left < chart[0][0].box.left + 2 * first.size
    is_heading = first.is_bold and not any(
        p.is_bold for p in next(one for one in chart if len(one) > 1)
    )
    return (len(line) == 1 and (is_heading or (is_title and step > 2))) or (is_across and is_prose)


def stacked_areas(layout: PageLayout) -> Iterator[Box]:
    """Charts of values that were drawn a column at a time, each in a frame of its own."""
    stacks: list[list[LineSegment]] = []
    for segment in sorted(layout.body, key=lambda one: one.order):
        last = stacks[-1][-1] if stacks else segment
        is_next = 0.5 < (segment.baseline - last.baseline) / segment.size < _FURTHEST_APART
        if not (
            is_next
            and len(last.words) < 4 > len(segment.words)
            and segment.left < last.right + last.size
            and last.left < segment.right + last.size
        ):
            stacks.append([])
        stacks[-1].append(segment)
    run: list[list[LineSegment]] = []
    for stack in [*stacks, []]:
        if run and _is_beside(run[-1], stack):
            run.append(stack)
            continue
        if any(2 * sum(piece_of(one.words).is_value for one in own) > len(own) for own in run[1:]):
            box = around(one.box for own in run[1:] for one in own)
            yield around((box, *(one.box for one in run[0] if box.top < one.baseline < box.bottom)))
        run = [stack]


def _is_beside(stack: list[LineSegment], following: list[LineSegment]) -> bool:
    level = [(a, b) for a in stack for b in following if abs(a.baseline - b.baseline) < 0.5]
    return len(level) >= max(3, len(following) - 1) and all(a.right < b.left for a, b in level)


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
    if is_short and any(one.order > first for one in beside) and len(beside) <= len(orders) / 2:
        return around((box, *(one.box for one in beside)))
    return box


def grown(layout: PageLayout, box: Box, is_ruled: bool, is_framed: bool = False) -> Box:
    """With the lines above and below that keep to its columns."""
    lines = lines_of(layout.within(box))
    columns = columns_of(lines)
    if len(columns) < 2:
        return box
    size = lines[0][0].size
    beside = [one for one in layout.body if one.left < box.right and box.left < one.right]
    above = lines_of(one for one in beside if box.top - 10 * size < one.box.middle[1] < box.top)
    below = lines_of(one for one in beside if box.bottom < one.box.middle[1])
    steps = sorted(b[0].y - a[0].y for a, b in pairwise(lines)) or [0]
    if is_framed and (
        all(piece.is_bold for piece in lines[0])
        or not above
        or len(above[-1]) < max(len(columns) - 1, 2)
    ):
        return box
    growth = _Growth(columns, max(steps[-1] + 0.4 * size, 1.7 * size), is_ruled)
    taken = growth.down(lines[-1], box.bottom, below) + growth.up(lines[0], box.top, above[::-1])
    return around((box, *(piece.box for line in taken for piece in line)))


@dataclass(frozen=True)
class _Growth:
    """`reach` is how far apart two of the chart's lines may stand."""

    columns: list[Column]
    reach: float
    is_ruled: bool

    def down(self, last: TextLine, edge: float, lines: list[TextLine]) -> list[TextLine]:
        taken: list[TextLine] = []
        for index, line in enumerate(lines):
            first, step = line[0], line[0].y - max(last[0].y, edge - last[0].size)
            if step > self.reach or first.size > 1.15 * last[0].size or not self._keeps_to(line):
                break
            if len(line) == 1:
                is_wrapped = step < 1.45 * first.size and first.starts_small
                is_clear = first.box.left > self.columns[0].right
                has_more = any(
                    len(one) > 1 and self._keeps_to(one) for one in lines[index + 1 : index + 5]
                )
                is_open = taken or not self.is_ruled
                if not (
                    (is_open and (is_wrapped or is_clear))
                    or (has_more and (is_clear or not first.is_bold))
                ):
                    break
            taken.append(last := line)
        return taken

    def up(self, last: TextLine, edge: float, lines: list[TextLine]) -> list[TextLine]:
        taken: list[TextLine] = []
        for line in (recut(line, self.columns) for line in lines):
            first, step = line[0], min(last[0].y, edge + last[0].size) - line[0].y
            is_bold, is_headed = (all(piece.is_bold for piece in one) for one in (line, last))
            is_clear = first.box.left > self.columns[0].right
            if step > self.reach + 0.6 * first.size or first.size > 1.3 * last[0].size:
                break
            if is_headed and (len(last) > 1 or taken):
                is_centred = (
                    abs(first.box.middle[0] - (self.columns[0].left + self.columns[-1].right) / 2)
                    < 3
                )
                is_part = (
                    len(line) > 1
                    or (is_clear and not is_centred)
                    or (step < 1.3 * first.size and last[0].box.left > self.columns[0].right)
                    or (step < OVERLAPPING * first.size)
                )
                fits = (
                    is_bold
                    and is_part
                    and first.size < 1.1 * last[0].size
                    and (not self.is_ruled or bool(taken) or self._is_bare(first, edge))
                )
            elif len(line) > 1:
                fits = len({nearest(self.columns, piece) for piece in line}) == len(line) and (
                    is_bold or self._keeps_to(line)
                )
            elif is_clear and (is_bold or self._keeps_to(line)):
                fits = is_bold or not self.is_ruled
            else:  # a subhead, if a head proves to be above it
                fits = (
                    not is_bold
                    and first.style != self.columns[0].usual_style
                    and len(first.words) < 5
                )
            if not fits:
                break
            taken.append(last := line)
        while taken and len(taken[-1]) == 1 and taken[-1][0].box.left < self.columns[0].right:
            taken.pop()
        return taken

    def _is_bare(self, piece: Piece, edge: float) -> bool:
        return edge - piece.baseline < 0.7 * piece.size and not NAMES_A_CHART.search(piece.text)

    def _keeps_to(self, line: TextLine) -> bool:
        line = recut(line, self.columns)
        met = [[column for column in self.columns if column.meets(piece.box)] for piece in line]
        return all(
            len(own) == 1 and own[0].aligns(piece) for own, piece in zip(met, line, strict=True)
        )
