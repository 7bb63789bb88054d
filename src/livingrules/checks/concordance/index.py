"""Where each word of the book stands."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from livingrules.checks.concordance.corrections import CorrectedPhrase, phrase_at
from livingrules.checks.concordance.passages import BookText
from livingrules.checks.concordance.words import (
    BREAK,
    Words,
    folded,
    positions,
    sentence_around,
    spans_in,
    typed_words,
    words_in,
)
from livingrules.prose.markdown import Span

_MOST_FOUND = 60  # words that stand in more places tell nothing, and would make the work quadratic


class Concordance:
    """An index of the book's words.

    Positions count through the words of all the passages.
    """

    def __init__(self, passages: Iterable[BookText]) -> None:
        self._passages = list(passages)
        self._starts: list[int] = []
        self._typed: list[str] = []
        self._rows: dict[Words, list[range]] = defaultdict(list)
        for passage in self._passages:
            self._starts.append(len(self._typed))
            self._typed += typed_words(passage.text.text)
            if passage.cell:
                cell = range(self._starts[-1], len(self._typed))
                self._rows[words_in(passage.cell.key)].append(cell)
            self._typed.append(BREAK)
        self.words = folded(self._typed)
        self._positions: dict[str, list[int]] = defaultdict(list)
        for at, word in enumerate(self.words):
            self._positions[word].append(at)
        self._pairs: dict[tuple[str, int], dict[str, list[int]]] = {}
        self._spans: dict[int, list[Span]] = {}

    def count(self, word: str) -> int:
        return len(self._positions.get(word, ()))

    def find(self, words: Words) -> list[int]:
        """Where they stand; nowhere, if that is in too many places."""
        if not words:
            return []
        rarest = min(range(len(words)), key=lambda n: self.count(words[n]))
        spots = self._positions.get(words[rarest], [])
        if len(words) > 1 and len(spots) > _MOST_FOUND:
            step = -1 if rarest else 1
            spots = self._beside(words[rarest], step).get(words[rarest + step], [])
        if len(spots) > (_MOST_FOUND if len(words) == 1 else 10 * _MOST_FOUND):
            return []
        starts = (at - rarest for at in spots)
        found = [at for at in starts if self.words[at : at + len(words)] == words]
        return found if len(found) <= _MOST_FOUND else []

    def find_near(self, words: Words, name: Words) -> list[int]:
        """Where they stand in a sentence with that name, or in a row that has it as its key."""
        stretches = [range(*sentence_around(self.words, at, at)) for at in self.find(name)]
        return [
            stretch.start + at
            for stretch in stretches + self._rows.get(name, [])[:_MOST_FOUND]
            for at in positions(words, self.words[stretch.start : stretch.stop])
        ]

    def is_key(self, words: Words) -> bool:
        return words in self._rows

    def phrase(self, at: int, length: int) -> CorrectedPhrase:
        passage = self._passages[bisect_right(self._starts, at) - 1]
        return phrase_at(passage, self._typed, self.words, at, at + length)

    def offset(self, at: int) -> int:
        """Where a word starts in the text of its passage."""
        index = bisect_right(self._starts, at) - 1
        if index not in self._spans:
            self._spans[index] = spans_in(self._passages[index].text.text)
        return self._spans[index][at - self._starts[index]][0]

    def _beside(self, word: str, step: int) -> dict[str, list[int]]:
        if (word, step) not in self._pairs:
            by_neighbour = self._pairs[word, step] = defaultdict[str, list[int]](list)
            for at in self._positions[word]:
                by_neighbour[self.words[(at + step) % len(self.words)]].append(at)
        return self._pairs[word, step]
