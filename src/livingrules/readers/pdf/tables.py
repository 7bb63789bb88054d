"""Simple tables: lines whose wide gaps stand under one another."""

from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

from livingrules.pdf.pages import Word
from livingrules.readers.blocks import Block, table_block
from livingrules.readers.pdf.rows import ColumnLine
from livingrules.readers.pdf.segments import runs_of

_FURTHEST_APART = 3.2  # ems between the baselines of two rows
_MOST_WRAPPED = 4  # lines of one cell

Channel = tuple[float, float]


def with_tables(rows: list[ColumnLine]) -> Iterator[ColumnLine | Block]:
    cells = [row.cells() for row in rows]
    start = done = 0
    while start < len(rows):
        end = _end_of_run(rows, cells, start)
        channels = _channels([one for one in cells[start:end] if len(one) > 1], rows[start].size)
        if not channels:
            start += 1
            continue
        dividers = [(left + right) / 2 for left, right in channels]
        if start > done and (header := _header(rows[start - 1], rows[start], channels)):
            start -= 1
            cells[start] = header
        while end < len(rows) and _wraps(rows[end - 1], rows[end], dividers):
            end += 1
        yield from rows[done:start]
        yield _table(rows[start:end], cells[start:end], dividers)
        start = done = end
    yield from rows[done:]


def _end_of_run(rows: list[ColumnLine], cells: list[list[list[Word]]], start: int) -> int:
    end = start + 1
    if len(cells[start]) < 2:
        return end
    for index in range(start + 1, len(rows)):
        row, last = rows[index], cells[end - 1]
        if row.baseline - rows[index - 1].baseline > _FURTHEST_APART * row.size:
            break
        if abs(row.size - rows[start].size) > 0.25 * row.size:
            break
        if len(cells[index]) > 1:
            end = index + 1
        elif index - end >= _MOST_WRAPPED or (
            row.left < last[0][-1].right and row.right > last[1][0].left
        ):
            break
    return end


def _channels(rows: list[list[list[Word]]], em: float) -> list[Channel]:
    """The clear strips that run down between the cells; a few rows may span them."""
    if len(rows) < 3 and (len(rows) < 2 or min(map(len, rows)) < 3):
        return []
    edges = sorted(
        edge for row in rows for cell in row for edge in ((cell[0].left, 1), (cell[-1].right, -1))
    )
    allowed, depth = len(rows) // 4, 0
    gaps: list[list[tuple[int, float, Channel]]] = [[]]
    for (x, step), (next_x, _) in pairwise(edges):
        depth += step
        if depth > allowed:
            gaps.append([])
        elif next_x - x > 0.2 * em:
            gaps[-1].append((depth, x - next_x, (x, next_x)))
    channels = [min(gap)[2] for gap in gaps[1:-1] if gap]
    divided = sum(
        all(
            any(a[-1].right < right and left < b[0].left for left, right in channels)
            for a, b in pairwise(row)
        )
        for row in rows
    )
    return channels if divided >= 0.7 * len(rows) else []


def _column(words: list[Word], dividers: list[float]) -> int:
    return bisect(dividers, (words[0].left + words[-1].right) / 2)


def _header(row: ColumnLine, below: ColumnLine, channels: list[Channel]) -> list[list[Word]]:
    """The cells of a header, which may stand too close for their gaps to show."""
    gaps = {n: (a.right, b.left) for n, (a, b) in enumerate(pairwise(row.words), 1) if not b.glued}
    widths = {n: right - left for n, (left, right) in gaps.items()}
    cuts = []
    for left, right in channels:
        within = [
            n for n, gap in gaps.items() if gap[0] < right and left < gap[1] and n not in cuts
        ]
        if not within:
            return []
        cuts.append(max(within, key=widths.__getitem__))
    spaces = [width for n, width in widths.items() if n not in cuts] or [0.3 * row.size]
    if below.baseline - row.baseline > 2.2 * row.size or min(widths[n] for n in cuts) < 1.2 * max(
        spaces
    ):
        return []
    return [row.words[start:end] for start, end in pairwise([0, *sorted(cuts), None])]


def _wraps(above: ColumnLine, row: ColumnLine, dividers: list[float]) -> bool:
    is_close = row.baseline - above.baseline < 1.4 * row.size and row.size == above.size
    return is_close and row.left > dividers[0] and row.text[0].islower()


def _table(rows: list[ColumnLine], cells: list[list[list[Word]]], dividers: list[float]) -> Block:
    grid: list[list[list[Word]]] = []
    for row, groups in zip(rows, cells, strict=True):
        placed: list[list[Word]] = [[] for _ in range(len(dividers) + 1)]
        for group in groups if len(groups) != len(placed) else ():
            # Short words that a divider parts cleanly are cells that stand close.
            is_parted = not any(w.left + 1 < x < w.right - 1 for w in group for x in dividers)
            for part in [[word] for word in group] if is_parted else [group]:
                placed[_column(part, dividers)] += part
        placed = groups if len(groups) == len(placed) else placed
        is_wrapped = any(cell[0].text[0].islower() for cell in placed if cell) or len(groups) == 1
        if grid and is_wrapped and not all(placed) and not (placed[0] and row.text[0].isupper()):
            grid[-1] = [above + below for above, below in zip(grid[-1], placed, strict=True)]
        else:
            grid.append(placed)
    return table_block((rows[0].page, map(runs_of, row)) for row in grid)
