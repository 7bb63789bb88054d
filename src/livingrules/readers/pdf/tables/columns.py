"""A chart's columns, from the way in which its pieces stand under one another."""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import median

from livingrules.pdf.geometry import Box
from livingrules.readers.pdf.tables.pieces import Piece, TextLine


@dataclass
class Column:
    """Its `pieces` are those that reach into no other column."""

    left: float
    right: float
    pieces: list[Piece]

    def meets(self, box: Box) -> bool:
        return self.left < box.right and box.left < self.right

    def joined(self, other: "Column") -> "Column":
        left, right = min(self.left, other.left), max(self.right, other.right)
        return Column(left, right, self.pieces + other.pieces)

    @cached_property
    def anchors(self) -> list[float]:
        """Where its pieces usually start, have their middle, and end."""
        return [median(xs) for xs in zip(*(_anchors(one) for one in self.pieces), strict=True)]

    def aligns(self, piece: Piece) -> bool:
        pairs = zip(_anchors(piece), self.anchors, strict=True)
        return any(abs(own - usual) < 0.35 * piece.size for own, usual in pairs)


def _anchors(piece: Piece) -> tuple[float, float, float]:
    return piece.box.left, piece.box.middle[0], piece.box.right


def columns_of(lines: list[TextLine]) -> list[Column]:
    """The fullest lines are believed first, so that a piece which spans columns does not join them."""
    columns: list[Column] = []
    for line in sorted(lines, key=lambda one: (-len(one), max(p.box.width for p in one))):
        for piece in line:
            own = Column(piece.box.left, piece.box.right, [piece])
            met = [n for n, column in enumerate(columns) if column.meets(piece.box)]
            if not met:
                columns.insert(bisect(columns, own.left, key=lambda one: one.left), own)
            elif len(met) == 1:
                columns[met[0]] = columns[met[0]].joined(own)
    line_of = {piece: n for n, line in enumerate(lines) for piece in line}
    while doubtful := [
        (b.left - a.right, n)
        for n, (a, b) in enumerate(pairwise(columns))
        if _are_one(a, b, line_of)
    ]:
        _, n = min(doubtful)
        both = columns[n].joined(columns[n + 1])
        others = columns[:n] + columns[n + 2 :]
        for piece in line_of.keys() - both.pieces:
            if both.meets(piece.box) and not any(other.meets(piece.box) for other in others):
                both = both.joined(Column(piece.box.left, piece.box.right, [piece]))
        columns[n : n + 2] = [both]
    return columns


def _are_one(a: Column, b: Column, line_of: dict[Piece, int]) -> bool:
    """A stray piece, or a gap that most lines write across, makes no column."""
    first, second = ({line_of[piece] for piece in column.pieces} for column in (a, b))
    if not first & second:
        return min(len(first), len(second)) == 1 and b.left - a.right < 3 * a.pieces[0].size
    across = sum(a.meets(piece.box) and b.meets(piece.box) for piece in line_of)
    return across > len(first & second) or across == len(first & second) == 1


def recut(line: TextLine, columns: list[Column]) -> TextLine:
    """With heads parted that stand too close for their gap to show."""
    cut = []
    for piece in line:
        words, met = piece.words, [column for column in columns if column.meets(piece.box)]
        gaps = {n: (a.right, b.left) for n, (a, b) in enumerate(pairwise(words), 1) if not b.glued}
        cuts = [
            max(within, key=lambda n: gaps[n][1] - gaps[n][0])
            for a, b in pairwise(met)
            if (within := [n for n, gap in gaps.items() if gap[0] < b.left and a.right < gap[1]])
        ]
        parts = [
            Piece(
                part,
                piece.box._replace(left=part[0].left, right=part[-1].right),
                piece.baseline,
                piece.size,
            )
            for start, end in pairwise([0, *cuts, None])
            if (part := words[start:end])
        ]
        fits = len(parts) == len(met) > 1 and all(map(Column.aligns, met, parts))
        cut += (
            parts
            if fits and len(line) + len(parts) > len(columns) / 2 and not piece.is_sideways
            else [piece]
        )
    return cut
