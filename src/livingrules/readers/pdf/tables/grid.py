"""A chart's cells: its pieces, placed between the lines that are drawn and those that gaps imply."""

from bisect import bisect
from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise, product
from statistics import median

from livingrules.pdf.geometry import Box, around
from livingrules.readers.pdf.tables.columns import PrintedColumn, columns_of, recut
from livingrules.readers.pdf.tables.pieces import CellPiece, TextLine
from livingrules.readers.pdf.tables.rows import OVERLAPPING, RowFinder
from livingrules.readers.pdf.tables.rulings import Rulings, places

_LEADING = 1.35  # ems; the lines of one head stand closer
_OVERHANG = 2  # points by which a piece may pass a line


@dataclass
class Cell:
    """A cell: the rows and columns that it covers, and what stands in it."""

    rows: range
    columns: range
    pieces: list[CellPiece]

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces).strip()


class ChartGrid:
    """`xs` and `ys` are the edges of its columns and rows. Only `cells` that hold something are listed.

    It `is_doubtful` if some piece might belong to another cell than it was given to.
    """

    def __init__(
        self, box: Box, lines: list[TextLine], icons: list[CellPiece], rulings: Rulings
    ) -> None:
        self.box, self.rulings, self.is_doubtful = box, rulings, False
        self.size = median(piece.size for line in lines for piece in line)
        apart = 0.6 * self.size
        self._walls = places((u.left for u in rulings.uprights), box.left, box.right, apart)
        alone = [[icon] for icon in icons]
        self.columns, self.xs = self._columns(lines + alone)
        self.lines = [recut(line, self.columns) for line in lines]
        if self.lines != lines:
            self.columns, self.xs = self._columns(self.lines + alone)
        self._uprights = [
            [u for u in rulings.uprights if abs(u.left - x) <= apart] for x in self.xs
        ]
        self.pieces = [*(piece for line in self.lines for piece in line), *icons]
        self._levels = self._dividing_levels()
        self.floors = places((line.top for line in self._levels), box.top, box.bottom, apart)
        self._finder = RowFinder(self.columns)
        self.ys = self._rows(icons)
        self.cells = self._cells()

    def _columns(self, lines: list[TextLine]) -> tuple[list[PrintedColumn], list[float]]:
        columns, xs = [], [self.box.left]
        for left, right in pairwise(self._walls):
            strip = Box(left, self.box.top, right, self.box.bottom).grown(_OVERHANG)
            own = [part for line in lines if (part := [p for p in line if strip.encloses(p.box)])]
            inner = columns_of(own)
            if len(inner) < 2 or (len(self._walls) > 2 and not self._is_divided(own, inner)):
                pieces = [piece for line in own for piece in line]
                used = around(piece.box for piece in pieces) if pieces else strip.grown(-_OVERHANG)
                inner = [PrintedColumn(used.left, used.right, pieces)]
            columns += inner
            xs += [*((a.right + b.left) / 2 for a, b in pairwise(inner)), right]
        return columns, xs

    def _is_divided(self, lines: list[TextLine], columns: list[PrintedColumn]) -> bool:
        """Whether the text between two upright lines is plainly in several columns."""
        counts = [sum(1 if piece.words else -1 for piece in column.pieces) for column in columns]
        parted = sum(len(line) > 1 for line in lines)
        if len(self._walls) > 4 and parted < 0.9 * len(lines):
            return False
        is_clear = sum(len(column.pieces) for column in columns) > 0.85 * sum(map(len, lines))
        return is_clear and min(counts) >= max(3, 0.25 * max(counts))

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

    def _rows(self, icons: list[CellPiece]) -> list[float]:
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
                is_open = self._is_open(found, used) or (is_first and not self._is_ruled_above())
                rows += found if is_open else [rest]
                self.is_doubtful |= is_open and any(map(self._finder.is_muddled, found))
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
            over = [one for one in (rows[-1] if rows else ()) if self._spans(one, lines[index:])]
            is_under = (
                over and line[0].y - over[-1][0].y > OVERLAPPING * self.size and len(line) > 1
            )
            rows += [[]] if not rows or is_under else []
            rows[-1].append(line)
        return rows

    def _spans(self, line: TextLine, below: list[TextLine]) -> bool:
        is_sparse = len(line) < sum(map(len, below))
        return is_sparse and any(len(columns) > 1 for columns in self._ranges(line, True))

    def _is_open(self, rows: list[list[TextLine]], bands: list[list[TextLine]]) -> bool:
        """Whether a band holds several rows, as it does where a chart has few level lines."""
        full = [row for row in rows if len(self._finder.filled(row)) > 1]
        if len(bands) <= 2:
            return True
        if any(row[0][0].starts_small > rows[0][0][0].starts_small for row in rows):
            return False
        if len(full) > 1 and all(any(map(self._finder.is_values, row)) for row in full):
            return (
                len(full) > 2
                or self._finder.stacked_values(list(chain(*full))) > 1
                or len(bands) < 5
            )
        return len(full) > 2 and (len(bands) <= 4 or len(self._walls) == 2)

    def _is_ruled_above(self) -> bool:
        lines = (*self.rulings.levels, *self.rulings.shades)
        return any(line.grown(self.size).holds(self.box.middle[0], self.box.top) for line in lines)

    def _between(self, above: TextLine, below: TextLine, icons: list[CellPiece]) -> float:
        top, bottom = max(p.y for p in above) + 1, min(p.y for p in below) - 1
        edges = [y for icon in icons for y in (icon.box.top, icon.box.bottom) if top < y < bottom]
        for y in ((top + bottom) / 2, *edges):
            if not any(one.box.top + _OVERHANG < y < one.box.bottom - _OVERHANG for one in icons):
                return y
        self.is_doubtful = True
        return (top + bottom) / 2

    def _reach(self, piece: CellPiece) -> range:
        inset = min(_OVERHANG, piece.box.width / 2)
        first, last = (
            _index(self.xs, x) for x in (piece.box.left + inset, piece.box.right - inset)
        )
        return range(first, last + 1)

    def _has_wall(self, column: int, y: float) -> bool:
        """At the column's left."""
        return any(line.top < y < line.bottom for line in self._uprights[column])

    def _has_floor(self, row: int, column: int) -> bool:
        """Above the row. One that only the text implies runs all the way."""
        y, x = self.ys[row], (self.columns[column].left + self.columns[column].right) / 2
        return y not in self.floors or any(
            abs(line.top - y) <= 0.6 * self.size and line.left < x < line.right
            for line in self._levels
        )

    def _cells(self) -> list[Cell]:
        by_row: list[list[CellPiece]] = [[] for _ in self.ys[1:]]
        for piece in self.pieces:
            by_row[_index(self.ys, piece.y)].append(piece)
        cells = [cell for row, pieces in enumerate(by_row) for cell in self._row(row, pieces)]
        owners = {(cell.rows[0], column): cell for cell in cells for column in cell.columns}
        for cell in cells:
            if cell.pieces:
                self._heighten(cell, owners)
        cells = [cell for cell in cells if cell.pieces]
        self.is_doubtful |= self._has_loose_labels(cells)
        return cells

    def _has_loose_labels(self, cells: list[Cell]) -> bool:
        """A label that is centred beside several rows does not say which of them it is for."""
        if self.rulings.uprights and len(self.ys) < len(self.floors) + 2:
            return False
        start = 2 if any(cell.rows.start == 0 and len(cell.columns) > 1 for cell in cells) else 1
        labelled = {row for cell in cells if cell.columns.start == 0 for row in cell.rows}
        counts = Counter(cell.rows.start for cell in cells)
        bare = [
            row for row in range(start, len(self.ys) - 1) if row not in labelled and counts[row] > 1
        ]
        is_between = any(
            len(line) == 1 < len(above)
            and self._reach(line[0]).stop == 1
            and below[0].y - above[0].y < 2 * self.size
            for above, line, below in zip(self.lines, self.lines[1:], self.lines[2:], strict=False)
        )
        return bool(bare) and (
            is_between or (bare[0] == start and len(bare) > max(1, len(self.ys) / 4))
        )

    def _row(self, row: int, pieces: list[CellPiece]) -> list[Cell]:
        groups = self._groups(pieces)
        widest = [max(group, key=lambda one: one.box.width) for group, _ in groups]
        is_head = (
            row == 0
            and len(groups) <= (len(self.columns) + 1) / 2
            and any(own.start for _, own in groups)
        )
        cells: list[Cell] = []
        for (group, own), columns in zip(groups, self._ranges(widest, is_head), strict=True):
            columns = (
                range(min(own.start, columns.start), max(own.stop, columns.stop))
                if len(group) > 1
                else columns
            )
            is_astray = (
                row and len(columns) == 1 and not self.columns[own.start].meets(group[0].box)
            )
            is_shared = cells and columns.start < cells[-1].columns.stop
            held = {
                reach.start
                for piece in group
                if len(reach := self._reach(piece)) == 1 and piece.words
            }
            is_joined = len(held) > 1 and self.xs[max(held)] not in self._walls
            self.is_doubtful |= bool(is_astray or is_shared or is_joined) or any(
                self._has_wall(n, group[0].y) for n in own[1:]
            )
            cells.append(Cell(range(row, row + 1), columns, group))
        return cells

    def _groups(self, pieces: list[CellPiece]) -> list[tuple[list[CellPiece], range]]:
        """Those that share a column, with the columns that they reach."""
        groups: list[tuple[list[CellPiece], range]] = []
        for piece in sorted(pieces, key=lambda one: one.box.left):
            reach = self._reach(piece)
            if groups and (
                reach.start < groups[-1][1].stop or self._goes_on(groups[-1][0], piece, reach.start)
            ):
                group, own = groups.pop()
                groups.append(([*group, piece], range(own.start, max(own.stop, reach.stop))))
            else:
                groups.append(([piece], reach))
        return groups

    def _goes_on(self, group: list[CellPiece], piece: CellPiece, column: int) -> bool:
        """Whether it is more of a sentence, where other rows have a line between the two."""
        if self.xs[column] not in self._walls or self._has_wall(column, piece.y):
            return False
        line = [one for one in group if abs(one.y - piece.y) < 1]
        is_worded = min(sum(len(one.words) for one in line), len(piece.words)) > 2
        return is_worded and piece.box.left - line[-1].box.right < piece.size

    def _ranges(self, line: TextLine, is_head: bool) -> list[range]:
        """The columns that each piece stands for, which may be more than it reaches."""
        reaches, count = [self._reach(piece) for piece in line], len(self.columns)
        if is_head and (shares := self._even_shares(line, reaches)):
            return shares
        found: list[range] = []
        for index, (piece, own) in enumerate(zip(line, reaches, strict=True)):
            walls = [0, *(n for n in range(1, count) if self._has_wall(n, piece.y)), count]
            room = range(
                max(n for n in walls if n <= own.start), min(n for n in walls if n >= own.stop)
            )
            start = max(room.start, found[-1].stop if found else 0)
            free = range(start, min([room.stop, *(one.start for one in reaches[index + 1 :][:1])]))
            is_placed = (own.start == 0 and not is_head) or (
                abs(piece.box.middle[0] - self.box.middle[0]) < piece.size and not is_head
            )
            is_unlike = piece.style != self.columns[own.start].usual_style and not piece.is_value
            is_subhead = len(line) == 1 and len(room) == count and is_placed and is_unlike
            if free == room and (is_subhead or all(self.xs[n] in self._walls for n in room)):
                found.append(room)
            else:
                found.append(self._widened(piece, own, free, is_head) if len(free) > 1 else own)
        return found

    def _even_shares(self, line: TextLine, reaches: list[range]) -> list[range]:
        """Heads that each stand over as many of the columns as the others do."""
        stub = [reach for reach in reaches[:1] if reach.stop == 1]
        heads, count = line[len(stub) :], len(self.columns)
        width = (count - 1) // max(len(heads), 1)
        if width < 2 or width * len(heads) != count - 1 or any(self._uprights[2:count]):
            return []
        y = max(piece.y for piece in heads)
        under = [
            min((p.y for p in one.pieces if p.y > y + 1), default=y) for one in self.columns[1:]
        ]
        if max(under) - min(under) > 1.3 * self.size:  # some column has no head of its own there
            return []
        shares = [range(n, n + width) for n in range(1, count, width)]
        for piece, share in zip(heads, shares, strict=True):
            left, right = self.xs[share.start], self.xs[share.stop]
            is_at_home = any(column.holds(piece) for column in self.columns)
            centres = (left + right, self.columns[share.start].left + self.columns[share[-1]].right)
            miss = min(abs(piece.box.middle[0] - centre / 2) for centre in centres)
            if miss > (0.4 * piece.size if is_at_home else 0.3 * (right - left)):
                return []
        return stub + shares

    def _widened(self, piece: CellPiece, own: range, room: range, is_head: bool) -> range:
        """The columns, among those that are free, that a piece is centred on or is ruled over."""
        x = piece.box.middle[0]
        for line in self.rulings.levels if is_head else ():
            if 0 < line.top - piece.baseline < piece.size and line.left < x < line.right:
                under = [n for n in room if self.columns[n].meets(line)]
                if own.start in under and own[-1] in under and line.width < 0.9 * self.box.width:
                    return range(under[0], under[-1] + 1)
        column = self.columns[own.start]
        drop = min((one.y - piece.y for one in column.pieces if one.y > piece.y + 1), default=0)
        is_over = is_head and _LEADING < drop / piece.size < 2.2
        is_at_home = len(own) == 1 and column.holds(piece) and not is_over
        fits = []
        for first, last in product(range(room.start, own.start + 1), range(own[-1], room.stop)):
            a, b = self.columns[first], self.columns[last]
            if a.pieces and b.pieces and first < last and not is_at_home:
                middles = (
                    a.left + b.right,
                    a.anchors[1] + b.anchors[1],
                    self.xs[first] + self.xs[last + 1],
                    a.left + [*(one.left for one in self.columns), self.box.right][last + 1],
                )
                miss = min(abs(middle / 2 - x) for middle in middles)
                if miss < piece.size:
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
                if not all(step > 0 and self._runs_on(cell, other) for other in others):
                    # Nothing says which of the two the rows between them belong to.
                    self.is_doubtful |= len(cell.rows) > 1 and cell.rows.start > 0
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
