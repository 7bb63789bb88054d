"""The parts of a text round each change, so that a long text is not read whole for every one."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace

from livingrules.model.tracked import Piece, Tracked
from livingrules.prose.markdown import Span

_REACH = 500  # characters to either side, which hold more words than `sentence_around` takes


class Excerpts:
    """The parts of one text round its changes.

    Offsets count through the text in force.
    """

    def __init__(self, text: Tracked) -> None:
        self._located = list(text.located())
        self._touched: dict[str | None, list[int]] = {}
        for index, piece in enumerate(text.pieces):
            for change in {piece.added, piece.removed}:
                self._touched.setdefault(change, []).append(index)

    def edits(self, change: str, apart: int) -> Iterable[tuple[Tracked, Tracked, Tracked]]:
        """What leads up to each spot that it reworded, the spot, and what follows."""
        spots: list[list[int]] = []
        for index in self._touched[change]:
            if spots and self._located[index][0] - self._located[spots[-1][-1]][1] < apart:
                spots[-1].append(index)
            else:
                spots.append([index])
        for spot in spots:
            first, last = spot[0], spot[-1] + 1
            reach = self._located[first][0] - _REACH, self._located[last - 1][1] + _REACH
            low, high = self._indexes(reach)
            parts = [(low, first), (first, last), (last, high)]
            left, middle, right = (Tracked(self._pieces(part, reach)) for part in parts)
            yield left, middle, right

    def abridged(self, change: str, also: Iterable[Span]) -> Tracked:
        """The text round the change and round those spans, with a blank line for what is left out."""
        reaches: list[Span] = []
        for start, end in sorted([*(self._located[n][:2] for n in self._touched[change]), *also]):
            if reaches and start - _REACH <= reaches[-1][1]:
                reaches[-1] = reaches[-1][0], max(reaches[-1][1], end + _REACH)
            else:
                reaches.append((start - _REACH, end + _REACH))
        parts = ((*self._pieces(self._indexes(reach), reach), Piece("\n\n")) for reach in reaches)
        return Tracked(tuple(piece for part in parts for piece in part))

    def _indexes(self, reach: Span) -> Span:
        return (
            bisect_left(self._located, reach[0], key=lambda one: one[1]),
            bisect_right(self._located, reach[1], key=lambda one: one[0]),
        )

    def _pieces(self, indexes: Span, reach: Span) -> tuple[Piece, ...]:
        return tuple(
            piece
            if reach[0] <= start and end <= reach[1]
            else replace(piece, text=piece.text[max(reach[0] - start, 0) : reach[1] - start])
            for start, end, piece in self._located[slice(*indexes)]
        )
