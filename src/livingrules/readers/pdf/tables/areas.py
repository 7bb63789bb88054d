"""Where charts without upright lines may stand: between level lines, or where text runs in rows."""

from collections.abc import Iterator
from itertools import pairwise

from livingrules.pdf.geometry import Box, around
from livingrules.readers.pdf.regions import PageLayout
from livingrules.readers.pdf.rows import LEADER
from livingrules.readers.pdf.segments import LineSegment
from livingrules.readers.pdf.tables.columns import Column, columns_of, recut
from livingrules.readers.pdf.tables.pieces import TextLine, box_around, lines_of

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
    return (
        len(line) == 1 and first.left < box.left + 0.1 * box.width and first.width > 0.7 * box.width
    )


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
        if len(run) > 1:
            box = around(one.box for one in drawn[run[0] : run[-1] + 2])
            yield from _stretches(lines_of(layout.within(box)))


def _is_next_cell(last: LineSegment, segment: LineSegment) -> bool:
    rise = (last.baseline - segment.baseline) / last.size
    return segment.left > last.right and -5 < rise < 8 and not LEADER.search(last.text)


def _follows(between: list[LineSegment]) -> bool:
    steps = [(b.baseline - a.baseline) / a.size for a, b in pairwise(between)]
    return len(steps) < _TALLEST_CELL and all(-1 < step < 2 * _FURTHEST_APART for step in steps)


def _stretches(lines: list[TextLine]) -> Iterator[Box]:
    """The parts between the lines that are written across the first gap, or that stand far apart."""
    parts: list[list[TextLine]] = [[]]
    for line in lines:
        last = next((one for one in reversed(parts[-1]) if len(one) > 1), None)
        first = line[0]
        if last:
            is_across = first.box.left < last[0].box.right and last[1].box.left < first.box.right
            is_far = first.y - parts[-1][-1][0].y > _FURTHEST_APART * first.size
            is_larger = min(piece.size for piece in line) > 1.15 * max(piece.size for piece in last)
            is_titled = (
                len(line) == 1
                and first.is_bold
                and first.y - parts[-1][-1][0].y > 2 * first.size
                and any(
                    len(one) > 1 and all(p.is_bold for p in one)
                    for one in lines[lines.index(line) + 1 :][:1]
                )
            )
            if (
                is_far
                or is_larger
                or is_titled
                or (
                    is_across
                    and len(line) == 1
                    and first.box.left < last[0].box.left + 2 * first.size
                )
            ):
                parts.append([])
        parts[-1].append(line)
    for part in parts:
        parted = [
            n
            for n, line in enumerate(part)
            if _is_parted(part[n : n + 1])
            or (_is_parted(part[n : n + 2]) and part[n + 1][0].y - line[0].y < 0.85 * line[0].size)
        ]
        if len(parted) > 1:
            yield box_around(part[parted[0] : parted[-1] + 1])


def grown(layout: PageLayout, box: Box, is_ruled: bool) -> Box:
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
    reach = max(steps[-1] + 0.4 * size, 1.7 * size)
    taken = _fitting(lines[-1], below, columns, reach, is_ruled)
    if not all(piece.is_bold for piece in lines[0]) or not is_ruled:
        taken += _fitting(lines[0], above[::-1], columns, reach + 0.6 * size, is_ruled)
    return around((box, *(piece.box for line in taken for piece in line)))


def _fitting(
    last: TextLine, lines: list[TextLine], columns: list[Column], reach: float, is_ruled: bool
) -> list[TextLine]:
    taken: list[TextLine] = []
    for line in (recut(line, columns) for line in lines):
        first, step = line[0], line[0].y - last[0].y
        met = [[column for column in columns if column.meets(piece.box)] for piece in line]
        is_inside = all(
            len(own) == 1 and own[0].aligns(piece) for own, piece in zip(met, line, strict=True)
        )
        is_tight = abs(step) < 1.45 * first.size and abs(first.size - last[0].size) < 0.3
        is_clear = first.box.left > columns[0].right
        is_over = (
            step < 0
            and is_clear
            and all(piece.is_bold for piece in (*line, *last[1:]))
            and first.size < 1.1 * last[0].size
        )
        if abs(step) > reach or first.size > 1.3 * columns[0].pieces[-1].size:
            break
        if len(line) > 1:
            fits = is_over or (
                all(len(own) == 1 for own in met)
                and (is_inside or step < 0)
                and len({id(own[0]) for own in met}) > 1
            )
        elif is_ruled and not taken:
            fits = False
        elif is_clear:
            fits = (is_inside and (is_tight or step > 0)) or (
                is_over and abs(first.box.middle[0] - (columns[0].left + columns[-1].right) / 2) > 3
            )
        else:
            fits = (
                is_inside
                and is_tight
                and (
                    first.starts_small
                    if step > 0
                    else first.is_bold and all(p.is_bold for p in last) and len(taken) > 0
                )
            )
        if not fits:
            break
        taken.append(line)
        last = line
    return taken
