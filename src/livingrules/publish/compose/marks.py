"""Which words of a text to flag, and where words were taken out."""

from bisect import bisect_right
from collections import deque
from dataclasses import dataclass
from typing import Literal

from livingrules.model.edition import Edition
from livingrules.model.errata import Variant
from livingrules.model.tracked import Tracked

Mark = Literal["", "change", "variant"]


def mark_of(edition: Edition, change: str | None) -> Mark:
    """How to flag a change's work. Optional rules are flagged even in a clean book."""
    if edition.variant_of(change):
        return "variant"
    return "change" if edition.is_marked(change) else ""


@dataclass(frozen=True)
class Origin:
    """The change or variant that brought a whole rule, table, row or note.

    That is flagged once, as a whole, which spares the reader pages of underlining.
    """

    change: str | None = None
    variant: Variant | None = None

    def mark_of(self, edition: Edition, change: str | None) -> Mark:
        """How to flag a change's work inside that whole."""
        if change == self.change or (self.variant and edition.variant_of(change) is self.variant):
            return ""
        return mark_of(edition, change)


class TextMarks:
    """The marks of one text, by offset."""

    def __init__(self, edition: Edition, text: Tracked, origin: Origin) -> None:
        self._starts: list[int] = []
        self._marks: list[Mark] = []
        cuts: dict[int, Mark] = {}
        edges_of_new_words: set[int] = set()
        for start, end, piece in text.located():
            if not piece.removed:
                mark = origin.mark_of(edition, piece.added)
                self._starts.append(start)
                self._marks.append("")
                if mark and piece.text.strip():  # the spaces around new words are not flagged
                    self._starts += [
                        end - len(piece.text.lstrip()),
                        start + len(piece.text.rstrip()),
                    ]
                    self._marks += [mark, ""]
                    edges_of_new_words |= {start, end}
            elif piece.text.strip() and edition.is_marked(piece.removed):
                was_in_readers_copy = not edition.is_marked(piece.added)
                if was_in_readers_copy:
                    cuts[start] = mark_of(edition, piece.removed)
        self._cuts = deque(cut for cut in cuts.items() if cut[0] not in edges_of_new_words)
        self.boundaries = frozenset((*self._starts, *cuts))

    def at(self, offset: int) -> Mark:
        return self._marks[bisect_right(self._starts, offset) - 1] if self._marks else ""

    def take_cut(self, offset: int) -> Mark:
        """The mark for words deleted up to that offset; each deletion is given out once."""
        mark: Mark = ""
        while self._cuts and self._cuts[0][0] <= offset:
            mark = self._cuts.popleft()[1]
        return mark
