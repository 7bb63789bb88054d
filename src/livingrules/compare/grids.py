"""Which row and column of a table in one text is which in another."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from livingrules.compare.words import tokens_of
from livingrules.prose.grids import TypedGrid, grids_in

Match = tuple[int | None, int | None]  # positions, old and new; None on the side that lacks it
_Cells = tuple[str, ...]
_LEAST_LIKENESS = 0.3


@dataclass(frozen=True)
class GridPair:
    """Two versions of a table, with their rows and columns paired.

    The first of `rows` is the columns' titles.
    """

    old: TypedGrid
    new: TypedGrid
    columns: tuple[Match, ...]
    rows: tuple[Match, ...]


def paired_grids(old: str, new: str) -> list[GridPair]:
    """The tables that two Markdown texts share, in order."""
    olds, news = grids_in(old), grids_in(new)
    cells = [[tuple(c for row in _folded(g) for c in row) for g in side] for side in (olds, news)]
    return [
        _pair(olds[a], news[b])
        for a, b in _aligned(cells[0], cells[1], _overlap)
        if a is not None and b is not None
    ]


def _pair(old: TypedGrid, new: TypedGrid) -> GridPair:
    olds, news = _folded(old), _folded(new)
    old_columns, new_columns = (list(zip(*rows, strict=True)) for rows in (olds, news))
    columns = _aligned(old_columns, new_columns, _column_likeness)
    kept = [(a, b) for a, b in columns if a is not None and b is not None]
    rows = _aligned(
        [tuple(row[a] for a, _ in kept) for row in olds[1:]],
        [tuple(row[b] for _, b in kept) for row in news[1:]],
        _row_likeness,
    )
    body = ((None if a is None else a + 1, None if b is None else b + 1) for a, b in rows)
    return GridPair(old, new, tuple(columns), ((0, 0), *body))


def _folded(grid: TypedGrid) -> list[tuple[str, ...]]:
    return [tuple(" ".join(tokens_of(cell)) for cell in row) for row in grid.rows]


def _overlap(old: _Cells, new: _Cells) -> float:
    olds, news = Counter(filter(None, old)), Counter(filter(None, new))
    share = (olds & news).total() / (min(olds.total(), news.total()) or 1)
    return share if share >= _LEAST_LIKENESS else 0


def _column_likeness(old: _Cells, new: _Cells) -> float:
    """Titles decide; a retitled column is known by its cells."""
    share = _overlap(old[1:], new[1:])
    return 2 + share if old[0] == new[0] else share * (share > 0.5)


def _row_likeness(old: _Cells, new: _Cells) -> float:
    """First cells decide; a renamed row is known by the others."""
    same = [a == b for a, b in zip(old, new, strict=True) if a or b]
    share = sum(same) / (len(same) or 1)
    if old and old[0] and old[0] == new[0]:
        return 2 + share
    return share * (share > 0.5 or (len(same) > 1 and all(same[1:])))


def _aligned(
    old: Sequence[_Cells], new: Sequence[_Cells], likeness: Callable[[_Cells, _Cells], float]
) -> list[Match]:
    """Both sides in order, paired so that they are most alike. A likeness of 0 is no pair."""
    found: list[Match] = []
    for tag, i, i_end, j, j_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if tag == "equal":
            found += zip(range(i, i_end), range(j, j_end), strict=True)
            continue
        best = [[0.0] * (j_end - j + 1) for _ in range(i, i_end + 1)]
        for a in reversed(range(i_end - i)):
            for b in reversed(range(j_end - j)):
                paired = likeness(old[i + a], new[j + b]) + best[a + 1][b + 1]
                best[a][b] = max(paired, best[a + 1][b], best[a][b + 1])
        a = b = 0
        while i + a < i_end or j + b < j_end:
            if i + a < i_end and best[a][b] == best[a + 1][b]:
                found.append((i + a, None))
                a += 1
            elif j + b < j_end and best[a][b] == best[a][b + 1]:
                found.append((None, j + b))
                b += 1
            else:
                found.append((i + a, j + b))
                a, b = a + 1, b + 1
    return found
