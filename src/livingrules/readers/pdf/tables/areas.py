"""Where charts without upright lines may stand: between level lines, or where text runs in rows."""

from collections.abc import Iterator
from itertools import pairwise

from livingrules.pdf.geometry import Box, around
from livingrules.readers.pdf.regions import PageLayout
from livingrules.readers.pdf.rows import LEADER
from livingrules.readers.pdf.segments import LineSegment
from livingrules.readers.pdf.tables.pieces import (
    TextLine,
    box_around,
    lines_of,
    piece_of,
)
from livingrules.readers.pdf.tables.rows import OVERLAPPING

_FURTHEST_APART = 3.4  # ems between the baselines of two rows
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
        repeated = {
            n
            for n in run
            if any(_repeats(drawn[n : n + 2], drawn[m : m + 2]) for m in run if m != n)
        }
        parts: list[list[int]] = [[]]
        for n in run:
            if n in repeated:
                parts[-1].append(n)
            elif (
                parts[-1]
                and drawn[n + 1].top
                < drawn[parts[-1][0]].baseline
                < drawn[n].top - 2 * drawn[n].size
            ):
                parts.append([])  # up to the head of the next chart or column
        for part in filter(None, parts):
            box = around(drawn[n + step].box for n in part for step in (0, 1))
            wrapped = (
                one.box
                for one in drawn[part[0] : part[-1]]
                if box.holds(one.left, one.baseline) and one.left > box.left + one.size
            )
            yield from _stretches(lines_of(layout.within(around((box, *wrapped)))))


def _repeats(pair: list[LineSegment], other: list[LineSegment]) -> bool:
    """Whether the gap between two cells is that between two others, with the second aligned."""
    (a, b), (c, d) = pair, other
    edges = (b.left - d.left, b.right - d.right)
    is_aligned = min(*map(abs, edges), abs(sum(edges)) / 2) < 0.5 * b.size
    return is_aligned and a.right < d.left and c.right < b.left and abs(b.baseline - d.baseline) > 1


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
