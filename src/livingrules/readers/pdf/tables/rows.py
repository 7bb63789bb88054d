"""Which lines of text make one row, where nothing is drawn between the rows."""

from itertools import pairwise

from livingrules.readers.pdf.tables.columns import PrintedColumn, nearest
from livingrules.readers.pdf.tables.pieces import CellPiece, TextLine

OVERLAPPING = 0.85  # ems between baselines
_LOOSEST_LEADING = 1.6


class RowFinder:
    """Groups a chart's lines into rows, given its columns."""

    def __init__(self, columns: list[PrintedColumn]) -> None:
        self._columns = columns

    def rows(self, lines: list[TextLine]) -> list[list[TextLine]]:
        return self._centred(lines) or self._by_spacing(lines) or self._by_wording(lines)

    def filled(self, lines: list[TextLine]) -> dict[int, list[CellPiece]]:
        """The pieces in each column that has any, counting each to the first that it meets."""
        found: dict[int, list[CellPiece]] = {}
        for piece in (piece for line in lines for piece in line):
            found.setdefault(nearest(self._columns, piece), []).append(piece)
        return found

    def is_values(self, line: TextLine) -> bool:
        return len(line) > 1 and 2 * sum(piece.is_value for piece in line) >= len(line)

    def stacked_values(self, row: list[TextLine]) -> int:
        """How many of its cells have one value under another."""
        return sum(
            any(a.is_value and b.is_value and b.y - a.y > a.size / 2 for a, b in pairwise(cell))
            for cell in self.filled(row).values()
        )

    def is_muddled(self, row: list[TextLine]) -> bool:
        """Whether it looks like several rows after all."""
        return self.stacked_values(row) > (0 if sum(len(line) > 1 for line in row) > 1 else 1)

    def _wraps(self, above: CellPiece, piece: CellPiece, column: int) -> bool:
        """Whether the piece's first word would not have fitted on the line above."""
        if above.is_value or piece.y - above.y > _LOOSEST_LEADING * piece.size:
            return False
        room = self._columns[column].right - self._columns[column].left - above.box.width
        first = piece.words[0]
        return room < first.right - first.left + 0.5 * piece.size

    def _runs_on(self, line: TextLine) -> bool:
        return line[0].starts_small and all(piece.starts_small or piece.is_value for piece in line)

    def _continues(self, row: list[TextLine], line: TextLine) -> bool:
        above, own = self.filled(row), self.filled([line])
        step = (line[0].y - row[-1][0].y) / line[0].size
        if step < OVERLAPPING:
            return True
        if step > 2 * _LOOSEST_LEADING:
            return False
        if any(
            n in above and above[n][-1].is_value and cell[0].is_value for n, cell in own.items()
        ):
            return False
        if 0 not in own:
            n, (piece, *_) = next(iter(own.items()))
            is_under = self._columns[n].meets(piece.box) and not (
                n in above and above[n][-1].is_value and piece.text[0].isupper()
            )
            return (
                (len(own) == 1 and is_under)
                or any(cell[0].starts_small for cell in own.values())
                or (1 < len(own) < len(above) - 1 and not self.is_values(line))
            )
        if (
            0 in above
            and own[0][0].starts_small
            and not above[0][0].starts_small
            and step < _LOOSEST_LEADING
            and not self.is_values(line)
            and all(cell[0].starts_small for cell in own.values())
        ):
            return True
        if not all(n in above and self._wraps(above[n][-1], own[n][0], n) for n in own):
            return False
        key, last = own[0][0], above[0][-1]
        if len(own) == 1 < len(above) and key.style == last.style and len(last.words) > 2:
            return not key.text.endswith(":")
        is_broken = last.text.endswith(("-", "/", ",", "&")) or key.text[0] == "("
        if is_broken or (key.starts_small and not above[0][0].starts_small):
            return True
        return any(
            cell[0].starts_small and not above[n][0].starts_small and len(above[n][-1].words) > 2
            for n, cell in own.items()
        )

    def _by_wording(self, lines: list[TextLine]) -> list[list[TextLine]]:
        rows: list[list[TextLine]] = []
        for line in lines:
            if rows and self._continues(rows[-1], line):
                rows[-1].append(line)
            else:
                rows.append([line])
        return rows

    def _by_spacing(self, lines: list[TextLine]) -> list[list[TextLine]]:
        """Rows often stand further apart than the lines of a cell do."""
        steps = [_baseline(b) - _baseline(a) for a, b in pairwise(lines)]
        size = lines[0][0].size
        for close, far in pairwise(sorted(steps)):
            if far - close < 0.09 * size or far < size or close > _LOOSEST_LEADING * size:
                continue
            rows = [[lines[0]]]
            for step, line in zip(steps, lines[1:], strict=True):
                rows += [[]] if step > close else []
                rows[-1].append(line)
            if all(self._is_one_row(row) for row in rows) and not any(
                0 not in self.filled(row) and self._continues(above, row[0])
                for above, row in pairwise(rows)
            ):
                return rows
        return []

    def _is_one_row(self, row: list[TextLine]) -> bool:
        keys = self.filled(row).get(0, [])
        is_wrapped = all(
            b.y - a.y < 1 or b.starts_small or self._wraps(a, b, 0) for a, b in pairwise(keys)
        )
        return is_wrapped and not self.stacked_values(row)

    def _centred(self, lines: list[TextLine]) -> list[list[TextLine]]:
        """Rows in which the middles of all the cells are level, where their tops are not."""
        rows: list[list[TextLine]] = []
        row: list[TextLine] = []
        for line, following in pairwise([*lines, []]):
            row.append(line)
            cells = self.filled(row)
            middles = [(cell[0].y + cell[-1].y) / 2 for cell in cells.values()]
            is_level = 0 in cells and max(middles) - min(middles) < 0.2 * line[0].size
            runs_on = following and (
                following[0].y - line[0].y < OVERLAPPING * line[0].size
                or (self._runs_on(following) and not cells[min(cells)][0].starts_small)
            )
            if is_level and not runs_on:
                rows.append(row)
                row = []
        is_shown = any(len(self.filled(one[:1])) < len(self.filled(one)) for one in rows)
        return rows if not row and is_shown and not any(map(self.stacked_values, rows)) else []


def _baseline(line: TextLine) -> float:
    return max(line, key=lambda piece: piece.size).baseline
