"""A chart's columns, from the way in which its pieces stand under one another."""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median, mode

from livingrules.pdf.geometry import Box
from livingrules.readers.pdf.tables.pieces import CellPiece, TextLine, piece_of


@dataclass
class PrintedColumn:
    """Its `pieces` are those that reach into no other column."""

    left: float
    right: float
    pieces: list[CellPiece]

    def meets(self, box: Box) -> bool:
        return self.left < box.right and box.left < self.right

    def joined(self, other: "PrintedColumn") -> "PrintedColumn":
        left, right = min(self.left, other.left), max(self.right, other.right)
        return PrintedColumn(left, right, self.pieces + other.pieces)

    @cached_property
    def anchors(self) -> list[float]:
        """Where its pieces usually start, have their middle, and end."""
        return [median(xs) for xs in zip(*(_anchors(one) for one in self.pieces), strict=True)]

    @cached_property
    def usual_style(self) -> tuple[bool, bool, float] | None:
        return mode(piece.style for piece in self.pieces) if self.pieces else None

    def holds(self, piece: CellPiece) -> bool:
        """Whether the piece stands in it as its others do, and as the next of them does."""
        others = [one for one in self.pieces if one is not piece]
        if not 0 < len(others) < len(self.pieces):
            return False
        neighbour = min(others, key=lambda one: abs(one.y - piece.y))
        return self.aligns(piece) and PrintedColumn(0, 0, [neighbour]).aligns(piece)

    def aligns(self, piece: CellPiece) -> bool:
        pairs = zip(_anchors(piece), self.anchors, strict=True)
        return any(abs(own - usual) < 0.35 * piece.size for own, usual in pairs)


def _anchors(piece: CellPiece) -> tuple[float, float, float]:
    return piece.box.left, piece.box.middle[0], piece.box.right


def columns_of(lines: list[TextLine]) -> list[PrintedColumn]:
    """Narrow pieces in full lines come first, so that a piece which spans columns does not join them."""
    columns: list[PrintedColumn] = []
    line_of = {piece: n for n, line in enumerate(lines) for piece in line}
    most = max(map(len, lines), default=0)
    for piece in sorted(
        line_of, key=lambda one: (len(lines[line_of[one]]) < most / 2 > 1.5, one.box.width)
    ):
        own = PrintedColumn(piece.box.left, piece.box.right, [piece])
        met = [n for n, column in enumerate(columns) if column.meets(piece.box)]
        if not met:
            columns.insert(bisect(columns, own.left, key=lambda one: one.left), own)
        elif len(met) == 1:
            columns[met[0]] = columns[met[0]].joined(own)
    while crossed := [n for n, (a, b) in enumerate(pairwise(columns)) if _are_one(a, b, line_of)]:
        n = crossed[0]
        both = columns[n].joined(columns[n + 1])
        others = columns[:n] + columns[n + 2 :]
        for piece in [one for one in line_of if one not in both.pieces]:
            if both.meets(piece.box) and not any(other.meets(piece.box) for other in others):
                both = both.joined(PrintedColumn(piece.box.left, piece.box.right, [piece]))
        columns[n : n + 2] = [both]
    return [one for one in columns if not _is_stray(one, columns, line_of)] or columns[:1]


def nearest(columns: list[PrintedColumn], piece: CellPiece) -> int:
    """The first column that it meets, or else the one that it stands closest to."""
    box = piece.box
    apart = [max(one.left - box.right, box.left - one.right, 0) for one in columns]
    return apart.index(min(apart))


def _is_stray(
    column: PrintedColumn, columns: list[PrintedColumn], line_of: dict[CellPiece, int]
) -> bool:
    """A head that is centred between two columns makes no third."""
    own = {line_of[piece] for piece in column.pieces}
    at = next(n for n, one in enumerate(columns) if one is column)
    beside = columns[max(at - 1, 0) : at] + columns[at + 1 : at + 2]
    shares = [any(line_of[piece] in own for piece in one.pieces) for one in beside]
    if len(own) == 1:
        return not all(shares) or column.pieces[0].starts_small
    return (
        len(beside) == 2
        and sum(n in own for n in line_of.values()) == len(own) < len(beside[0].pieces) / 2
    )


def _are_one(a: PrintedColumn, b: PrintedColumn, line_of: dict[CellPiece, int]) -> bool:
    """A gap that many lines write across parts no columns, nor does one within a sentence."""
    fewer = min(len(a.pieces), len(b.pieces))
    across = sum(a.meets(piece.box) and b.meets(piece.box) for piece in line_of)
    runs_on = all(piece.starts_small for piece in b.pieces)
    return across >= fewer or (across > 0 and runs_on)


def recut(line: TextLine, columns: list[PrintedColumn]) -> TextLine:
    """With cells parted that stand too close for their gap to show."""
    cut = [part for piece in line for part in _parts(piece, columns)]
    return cut if len(cut) > len(columns) / 2 else line


def _parts(piece: CellPiece, columns: list[PrintedColumn]) -> list[CellPiece]:
    words, met = piece.words, [column for column in columns if column.meets(piece.box)]
    if len(met) < 2 or piece.is_sideways:
        return [piece]
    gaps = {n: b.left - a.right for n, (a, b) in enumerate(pairwise(words), 1) if not b.glued}
    cuts = sorted(
        {
            max(within, key=lambda n: (abs(words[n].left - b.left) < 0.2, gaps[n]))
            for a, b in pairwise(met)
            if (
                within := [
                    n for n in gaps if words[n - 1].right < b.left and a.right < words[n].left
                ]
            )
        }
    )
    spaces = sorted(gap for n, gap in gaps.items() if n not in cuts)
    starts = [column.anchors[0] for column in met[1:] if len(column.pieces) > 2]
    narrow = [words[n] for n in cuts if spaces and gaps[n] < 1.15 * spaces[len(spaces) // 2]]
    if not all(
        word.text[0].isupper() and any(abs(word.left - x) < 0.2 for x in starts) for word in narrow
    ):
        return [piece]
    parts = [piece_of(words[start:end]) for start, end in pairwise([0, *cuts, None])]
    is_plain = all(gaps[n] > 0.4 * piece.size for n in cuts)
    fits = len(parts) == len(met) and (is_plain or all(map(PrintedColumn.aligns, met, parts)))
    return parts if fits and (is_plain or not parts[0].starts_small) else [piece]
