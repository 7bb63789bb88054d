"""Whether a grid is a chart, and not prose, a list, a contents page or a drawing with labels."""

import re
from collections.abc import Sequence
from itertools import pairwise

from livingrules.pdf.shapes import Shape
from livingrules.readers.pdf.rows import BULLET, ENUMERATOR, LEADER
from livingrules.readers.pdf.tables.grid import Cell, ChartGrid
from livingrules.readers.pdf.tables.pieces import RULE_NUMBER

_ROLL = re.compile(r"[<>≤≥]? ?[-–−+]?[0-9]+ ?(?:[-–—,] ?[0-9]+|\+|or \w+)?")
_LARGEST_COUNTER = 14  # ems
_SMALLEST_TYPE = 4  # points
_LONGEST_CELL = 160  # words


def is_chart(grid: ChartGrid, is_drawn: bool, shapes: Sequence[Shape]) -> bool:
    """It `is_drawn` if lines or tints mark its rows. `shapes` are its page's."""
    rows: dict[int, list[Cell]] = {}
    for cell in grid.cells:
        rows.setdefault(cell.rows.start, []).append(cell)
    full = [row for row in rows.values() if len(row) > 1]
    if len(full) < 2 or _is_text(grid, full) or _is_drawing(grid, is_drawn, shapes):
        return False
    has_head = all(piece.is_bold for cell in full[0] for piece in cell.pieces) and not all(
        piece.is_bold for row in full[1:] for cell in row for piece in cell.pieces
    )
    if not grid.rulings.uprights and _is_contents(full):
        return False
    if (not grid.rulings.uprights or len(grid.floors) < 4) and _is_prose(
        full, has_head or (is_drawn and not grid.rulings.uprights)
    ):
        return False
    if grid.rulings.uprights:
        covered = sum(len(cell.rows) * len(cell.columns) for cell in grid.cells if cell.text)
        return covered > 0.3 * (len(grid.xs) - 1) * (len(grid.ys) - 1) or has_head
    aligned = sum(column.aligns(piece) for column in grid.columns for piece in column.pieces)
    if aligned < 0.7 * len(grid.pieces) or _is_list(full, has_head or is_drawn):
        return False
    if is_drawn or has_head:
        return len(full) > 2 or len(full[0]) > 2 or is_drawn
    sizes = [piece.size for row in full[1:] for cell in row for piece in cell.pieces]
    is_dense = sum(map(len, full)) > 0.7 * len(rows) * len(grid.columns)
    return len(full) > 2 and is_dense and max(sizes) < 1.3 * min(sizes)


def _words(cell: Cell) -> int:
    return sum(len(piece.words) for piece in cell.pieces)


def _is_text(grid: ChartGrid, rows: list[list[Cell]]) -> bool:
    """Numbered rules, or columns of prose, that lines or tabs lay out."""
    numbered = sum(
        bool(RULE_NUMBER.fullmatch(cell.text.partition(" ")[0])) and _words(cell) > 8
        for cell in grid.cells
    )
    hanging = sum(
        len(row) == 2 and bool(RULE_NUMBER.fullmatch(row[0].text)) and not row[1].pieces[0].is_value
        for row in rows
    )
    is_headed = not RULE_NUMBER.fullmatch(rows[0][0].text) and all(
        p.is_bold for c in rows[0] for p in c.pieces
    )
    if numbered > len(rows) / 3 or (hanging > len(rows) / 2 and not is_headed):
        return True
    return any(_words(cell) > _LONGEST_CELL for row in rows for cell in row)


def _is_drawing(grid: ChartGrid, is_drawn: bool, shapes: Sequence[Shape]) -> bool:
    """Its words stand on pictures, or are tiny, as those of counters and maps are."""
    pictures = [
        one.box
        for one in shapes
        if (one.kind == "image" or not one.is_square) and not one.box.encloses(grid.box)
    ]
    largest = _LARGEST_COUNTER * grid.size
    small = [
        box
        for box in pictures
        if box.overlap(grid.box)
        and box.width < min(largest, 0.7 * grid.box.width)
        and box.height < largest
    ]
    words = [piece for piece in grid.pieces if piece.words]
    on = sum(any(box.holds(*piece.box.middle) for box in small[:300]) for piece in words)
    sizes = [[piece.size for piece in cell.pieces if piece.words] for cell in grid.cells]
    mixed = sum(max(own) > 1.5 * min(own) for own in sizes if own)
    over = grid.box._replace(top=grid.box.top - 1.5 * grid.size, bottom=grid.box.top)
    captions = sum(
        any(box.overlap(over) and column.meets(box) for box in pictures) for column in grid.columns
    )
    if not is_drawn and captions == len(grid.columns) and len(grid.ys) < 6:
        return True
    is_tiny = grid.size < _SMALLEST_TYPE
    return is_tiny or on > (0.4 if is_drawn else 0.2) * len(words) or mixed > 0.4 * len(sizes)


def _is_contents(rows: list[list[Cell]]) -> bool:
    """Names, each with its page or its rule."""
    if any(LEADER.search(cell.text) for row in rows for cell in row):
        return True
    ends = [row[-1].text for row in rows]
    if sum(not row[-2].pieces[0].is_value for row in rows) <= 0.8 * len(rows):
        return False
    pages = [int(end) for end in ends if end.isdecimal() and len(end) < 4]
    is_rising = sum(a > b for a, b in pairwise(pages)) <= len(pages) // 12
    is_paged = is_rising and len(pages) > max(0.8 * len(ends), 3) and ends[0].isdecimal()
    return is_paged or (
        bool(RULE_NUMBER.match(ends[0]))
        and sum(bool(RULE_NUMBER.match(end)) for end in ends) > 0.8 * len(ends)
    )


def _is_prose(rows: list[list[Cell]], is_marked: bool) -> bool:
    """Two columns of it. It `is_marked` as a chart if it has a head, or lines."""
    wordy = [row for row in rows if _words(row[0]) > 3 and _words(row[1]) > 3]
    runs_on = sum(cell.pieces[0].starts_small for row in wordy for cell in row[:2]) > len(wordy) / 2
    is_long = sum(_words(row[0]) for row in wordy) > 6 * len(rows)
    return len(wordy) > len(rows) / 2 and (runs_on or (is_long and not is_marked))


def _is_list(rows: list[list[Cell]], is_marked: bool) -> bool:
    """Items with hanging labels, a run of headings, or lists that stand side by side."""
    cells = [cell for row in rows for cell in row]
    if sum(bool(BULLET.match(cell.text)) and _words(cell) > 1 for cell in cells) > 0.6 * len(cells):
        return True
    if is_marked or any(len(row) > 2 for row in rows):
        return False
    keys = [row[0].text for row in rows]
    if all(_ROLL.fullmatch(key) for key in keys[1:]) and not all(map(str.isdecimal, keys)):
        return False
    is_labelled = (
        sum(
            bool(
                BULLET.fullmatch(key)
                or ENUMERATOR.fullmatch(key)
                or re.search(r"[0-9]|^.{1,2}$|[:.]$", key)
            )
            for key in keys
        )
        > len(keys) / 2
    )
    is_worded = sum(_words(row[1]) for row in rows) > 4 * len(rows)
    is_headings = all(piece.is_bold for cell in cells for piece in cell.pieces)
    return is_headings or (is_labelled and is_worded)
