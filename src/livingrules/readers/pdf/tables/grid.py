"""A chart's cells: its pieces, placed between the lines that are drawn and those that gaps imply."""

from bisect import bisect
from dataclasses import dataclass
from itertools import chain, pairwise, product
from statistics import median

from livingrules.pdf.geometry import Box, around
from livingrules.readers.pdf.tables.columns import Column, columns_of, recut
from livingrules.readers.pdf.tables.pieces import Piece, TextLine
from livingrules.readers.pdf.tables.rows import RowFinder
from livingrules.readers.pdf.tables.rulings import Rulings, places

_OVERHANG = 2  # points by which a piece may pass a line


@dataclass
class Cell:
    rows: range
    columns: range
    pieces: list[Piece]

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces).strip()


class Grid:
    """`xs` and `ys` are the edges of its columns and rows. Only `cells` that hold something are listed.

    It `is_doubtful` if some piece might belong to another cell than it was given to.
    """

    def __init__(
        self, box: Box, lines: list[TextLine], icons: list[Piece], rulings: Rulings
    ) -> None:
        self.box, self.rulings, self.is_doubtful = box, rulings, False
        self.size = median(piece.size for line in lines for piece in line)
        apart = 0.6 * self.size
        self._walls = places((u.left for u in rulings.uprights), box.left, box.right, apart)
        self.columns, self.xs = self._columns([*lines, *([icon] for icon in icons)])
        self.lines = [recut(line, self.columns) for line in lines]
        self.pieces = [*(piece for line in self.lines for piece in line), *icons]
        self._levels = self._dividing_levels()
        self.floors = places((line.top for line in self._levels), box.top, box.bottom, apart)
        self._finder = RowFinder(self.columns)
        self.ys = self._rows(icons)
        self.cells = self._cells()

    def _columns(self, lines: list[TextLine]) -> tuple[list[Column], list[float]]:
        columns, xs = [], [self.box.left]
        for left, right in pairwise(self._walls):
            strip = Box(left, self.box.top, right, self.box.bottom).grown(_OVERHANG)
            own = [part for line in lines if (part := [p for p in line if strip.encloses(p.box)])]
            parted = sum(len(line) > 1 for line in own)
            needed = max(3, (0.6 if len(self._walls) < 5 else 0.9) * len(own))
            inner = columns_of(own) if len(self._walls) == 2 or parted >= needed else []
            if len(inner) < 2:
                pieces = [piece for line in own for piece in line]
                used = around(piece.box for piece in pieces) if pieces else strip.grown(-_OVERHANG)
                inner = [Column(used.left, used.right, pieces)]
            columns += inner
            xs += [*((a.right + b.left) / 2 for a, b in pairwise(inner)), right]
        return columns, xs

    def _dividing_levels(self) -> list[Box]:
        """Without underlines, and the edges of a tint behind a few words."""
        box = self.box
        drawn = self.rulings.levels if self.rulings.uprights else []
        levels = [
            line
            for line in (*self.rulings.levels, *self.rulings.shades)
            if box.top < line.top < box.bottom
            and (shared := line.overlap(box))
            and (line in drawn or shared.width > 0.6 * box.width)
        ]
        return [line for line in levels if line in drawn or not self._cuts_text(line)]

    def _cuts_text(self, line: Box) -> bool:
        return any(
            piece.words and piece.box.grown(-0.25 * piece.size).overlap(line)
            for piece in self.pieces
        )

    def _rows(self, icons: list[Piece]) -> list[float]:
        bands: list[list[TextLine]] = [[] for _ in self.floors[1:]]
        for line in self.lines:
            bands[_index(self.floors, line[0].y)].append(line)
        used = [band for band in bands if band]
        ys = list(self.floors)
        for band in used:
            is_first = band is used[0]
            head = self._head_lines(band, len(used) > 1) if is_first else 0
            rows = self._head_rows(band[:head])
            if rest := band[head:]:
                found = self._finder.rows(rest)
                is_open = self._is_open(found, used)
                rows += found if is_open else [rest]
                self.is_doubtful |= is_open and any(
                    self._finder.stacked_values(r) > 1 for r in found
                )
            ys += [self._between(above[-1], below[0], icons) for above, below in pairwise(rows)]
        return sorted(ys)

    def _head_lines(self, band: list[TextLine], is_ruled_off: bool) -> int:
        """How many of the first band's lines are heads."""
        is_short = len(band) <= 4 and 2 * len(band) <= len(self.lines) + 1
        if is_ruled_off and is_short and sum(map(self._finder.is_values, band)) < 2:
            return len(band)
        bold = (all(piece.is_bold or piece.is_sideways for piece in line) for line in band[:5])
        return next((n for n, is_bold in enumerate(bold) if not is_bold), 0)

    def _head_rows(self, lines: list[TextLine]) -> list[list[TextLine]]:
        """The lines of a head are one row, but for those that stand over several columns."""
        rows: list[list[TextLine]] = []
        for index, line in enumerate(lines):
            is_apart = index and line[0].y - lines[index - 1][0].y > 0.85 * self.size
            is_over = (
                is_apart and len(self._walls) < len(self.xs) and self._spans(lines[index - 1], line)
            )
            rows += [[]] if not rows or is_over else []
            rows[-1].append(line)
        return rows

    def _spans(self, line: TextLine, below: TextLine) -> bool:
        all_columns = range(len(self.columns))
        return len(line) < len(below) and any(
            len(self._widened(piece, self._reach(piece), all_columns, True)) > 1 for piece in line
        )

    def _is_open(self, rows: list[list[TextLine]], bands: list[list[TextLine]]) -> bool:
        """Whether a band holds several rows, as it does where a chart has few level lines."""
        full = [row for row in rows if len(self._finder.filled(row)) > 1]
        if len(bands) <= 2:
            return True
        if len(full) > 1 and all(any(map(self._finder.is_values, row)) for row in full):
            return (
                len(full) > 2
                or self._finder.stacked_values(list(chain(*full))) > 1
                or len(bands) < 5
            )
        return len(full) > 2 and (len(bands) <= 4 or len(self._walls) == 2)

    def _between(self, above: TextLine, below: TextLine, icons: list[Piece]) -> float:
        top, bottom = max(p.y for p in above) + 1, min(p.y for p in below) - 1
        edges = [y for icon in icons for y in (icon.box.top, icon.box.bottom) if top < y < bottom]
        for y in ((top + bottom) / 2, *edges):
            if not any(one.box.top + _OVERHANG < y < one.box.bottom - _OVERHANG for one in icons):
                return y
        self.is_doubtful = True
        return (top + bottom) / 2

    def _reach(self, piece: Piece) -> range:
        inset = min(_OVERHANG, piece.box.width / 2)
        first, last = (
            _index(self.xs, x) for x in (piece.box.left + inset, piece.box.right - inset)
        )
        return range(first, last + 1)

    def _has_wall(self, column: int, row: int) -> bool:
        """At the column's left."""
        x, y = self.xs[column], (self.ys[row] + self.ys[row + 1]) / 2
        near = 0.6 * self.size
        return any(abs(u.left - x) <= near and u.top < y < u.bottom for u in self.rulings.uprights)

    def _has_floor(self, row: int, column: int) -> bool:
        """Above the row. One that only the text implies runs all the way."""
        y, x = self.ys[row], (self.columns[column].left + self.columns[column].right) / 2
        return y not in self.floors or any(
            abs(line.top - y) <= 0.6 * self.size and line.left < x < line.right
            for line in self._levels
        )

    def _cells(self) -> list[Cell]:
        by_row: list[list[Piece]] = [[] for _ in self.ys[1:]]
        for piece in self.pieces:
            by_row[_index(self.ys, piece.y)].append(piece)
        cells = [cell for row, pieces in enumerate(by_row) for cell in self._row(row, pieces)]
        owners = {(cell.rows[0], column): cell for cell in cells for column in cell.columns}
        for cell in cells:
            if cell.pieces:
                self._heighten(cell, owners)
        return [cell for cell in cells if cell.pieces]

    def _row(self, row: int, pieces: list[Piece]) -> list[Cell]:
        cells: list[Cell] = []
        for piece in sorted(pieces, key=lambda one: one.box.left):
            reach = self._reach(piece)
            if cells and reach.start < (last := cells[-1]).columns.stop:
                last.columns = range(last.columns.start, max(last.columns.stop, reach.stop))
                last.pieces.append(piece)
            else:
                cells.append(Cell(range(row, row + 1), reach, [piece]))
        count = len(self.columns)
        walls = [0, *(n for n in range(1, count) if self._has_wall(n, row)), count]
        for index, cell in enumerate(cells):
            own = cell.columns
            self.is_doubtful |= any(n in walls for n in own[1:])
            room = range(
                max(n for n in walls if n <= own.start), min(n for n in walls if n >= own.stop)
            )
            start = max(room.start, cells[index - 1].columns.stop if index else 0)
            stop = min([room.stop, *(one.columns.start for one in cells[index + 1 : index + 2])])
            if range(start, stop) == room and all(self.xs[n] in self._walls for n in room):
                cell.columns = room
            elif stop - start > 1:
                widest = max(cell.pieces, key=lambda one: one.box.width)
                is_head = row == 0 and len(cells) < count / 2
                cell.columns = self._widened(widest, own, range(start, stop), is_head)
        return cells

    def _widened(self, piece: Piece, own: range, room: range, is_head: bool) -> range:
        """The columns, among those that are free, that a piece is centred on or is ruled over."""
        x = piece.box.middle[0]
        for line in self.rulings.levels if is_head else ():
            if 0 < line.top - piece.baseline < piece.size and line.left < x < line.right:
                under = [n for n in room if self.columns[n].meets(line)]
                if own.start in under and own[-1] in under and line.width < 0.9 * self.box.width:
                    return range(under[0], under[-1] + 1)
        column = self.columns[own.start]
        is_at_home = len(own) == 1 and len(column.pieces) > 1 and column.aligns(piece)
        fits = []
        for first, last in product(range(room.start, own.start + 1), range(own[-1], room.stop)):
            a, b = self.columns[first], self.columns[last]
            is_whole = is_head and first <= 1 and last == len(self.columns) - 1 > first + 1
            if a.pieces and b.pieces and first < last and (is_whole or not is_at_home):
                middles = (
                    a.left + b.right,
                    a.anchors[1] + b.anchors[1],
                    self.xs[first] + self.xs[last + 1],
                )
                miss = min(abs(middle / 2 - x) for middle in middles)
                if miss < (0.3 if is_at_home else 1) * piece.size:
                    fits.append((round(miss / 3), first - last, first, last))
        if not fits or (len(own) > 1 and abs(piece.box.left - column.left) < 1 and min(fits)[0]):
            return own
        return range(min(fits)[2], min(fits)[3] + 1)

    def _heighten(self, cell: Cell, owners: dict[tuple[int, int], Cell]) -> None:
        """Takes in the rows above and below from which no line parts it."""
        for step in (-1, 1):
            while 0 <= (row := cell.rows[0 if step < 0 else -1] + step) < len(self.ys) - 1:
                if any(self._has_floor(max(row, row - step), n) for n in cell.columns):
                    break
                others = [owners[row, n] for n in cell.columns if (row, n) in owners]
                if not all(self._runs_on(cell, other) for other in others if step > 0) or (
                    others and step < 0
                ):
                    break
                for other in others:
                    cell.pieces += other.pieces
                    other.pieces = []
                owners.update({(row, n): cell for n in cell.columns})
                cell.rows = range(min(row, cell.rows.start), max(row + 1, cell.rows.stop))

    def _runs_on(self, cell: Cell, below: Cell) -> bool:
        """Whether text with no line through it is one cell's, and not a value for each row."""
        if below.columns != cell.columns or not below.pieces:
            return not below.pieces and below.columns == cell.columns
        last, first = max(cell.pieces, key=lambda p: p.y), min(below.pieces, key=lambda p: p.y)
        if last.is_value and first.is_value:
            return False
        return not (last.words and first.words) or first.y - last.y < 1.45 * first.size


def _index(edges: list[float], at: float) -> int:
    return min(max(bisect(edges, at) - 1, 0), len(edges) - 2)
