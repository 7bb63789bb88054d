"""Which words of a text are the very same words in another version of it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile

from livingrules.model.tracked import Tracked
from livingrules.prose.markdown import Span
from livingrules.prose.structure import structure_of

# Each sign is a word, as is each character of a script without spaces. Emphasis is left out.
_WORD = re.compile(r"[^\W_\u2e80-\ud7ff]+|[^\s*_]")


@dataclass(frozen=True, eq=False)
class TracedWord:
    """One word of a text, with the change that wrote it.

    `start` is None once it is removed. `displaced` are the words that its writer took out there.
    """

    text: str
    writer: str | None
    start: int | None
    sentence: int
    displaced: str


_Words = Sequence[TracedWord]
_Pairs = Iterable[tuple[TracedWord, TracedWord]]


class TracedText:
    """The words that a text ever held, and those in force."""

    def __init__(self, text: Tracked, markdown: bool) -> None:
        starts = [start for start, _ in structure_of(text.text, markdown).sentences]
        self.written: dict[str | None, list[TracedWord]] = {}
        self.in_force: list[TracedWord] = []
        self._starts: list[int] = []
        self.sentences: dict[int, list[TracedWord]] = {}
        taken: dict[str | None, str] = {}
        for at, _, piece in text.located():
            displaced = taken.pop(piece.added, "")
            for found in _WORD.finditer(piece.text):
                start = at + found.start()
                sentence = bisect_right(starts, start)
                word = TracedWord(
                    found[0], piece.added, None if piece.removed else start, sentence, displaced
                )
                self.written.setdefault(piece.added, []).append(word)
                if piece.removed:
                    taken[piece.removed] = taken.get(piece.removed, "") + word.text
                else:
                    self.in_force.append(word)
                    self._starts.append(start)
                    self.sentences.setdefault(sentence, []).append(word)

    def within(self, span: Span) -> list[TracedWord]:
        start, end = (bisect_left(self._starts, at) for at in span)
        return self.in_force[start:end]

    def whole_sentences(self, words: _Words) -> list[list[TracedWord]]:
        runs = (list(run) for _, run in groupby(words, key=lambda word: word.sentence))
        return [run for run in runs if run == self.sentences[run[0].sentence]]

    def fragments(self, words: _Words) -> list[TracedWord]:
        """Those words whose sentences have others too."""
        whole = {run[0].sentence for run in self.whole_sentences(words)}
        return [word for word in words if word.sentence not in whole]


class Trace:
    """A pairing of the same words in two versions of a text.

    `later` and `earlier` lead from a word in force in one version to itself in the other.

    Words are the same if they were written once, by the book or by one change. So are words that
    were only typed again where they stood. `reissues` says whether one change may repeat another.
    """

    def __init__(
        self, old: TracedText, new: TracedText, reissues: Callable[[str | None, str | None], bool]
    ) -> None:
        self.old, self.new, self._reissues = old, new, reissues
        self.later: dict[TracedWord, TracedWord] = {}
        self.earlier: dict[TracedWord, TracedWord] = {}
        for writer, words in old.written.items():
            self._add(_alike(words, new.written.get(writer, [])))
        for retyped in (_alike, self._reissued, self._sentences, _alike, self._ends):
            for gap in self._gaps():
                self._add(retyped(*gap))

    def _add(self, pairs: _Pairs) -> None:
        for old, new in pairs:
            if old.start is not None and new.start is not None:
                self.later[old], self.earlier[new] = new, old

    def _gaps(self) -> list[tuple[_Words, _Words]]:
        """What each version has between the same two words, where both have something."""
        old = _between(self.old.in_force, {word: word for word in self.later})
        new = _between(self.new.in_force, self.earlier)
        return [(words, new[edges]) for edges, words in old.items() if edges in new]

    def _reissued(self, old: _Words, new: _Words) -> _Pairs:
        """A cumulative sheet puts the same words in the place of the same words."""

        def edits(words: _Words) -> Iterator[tuple[Hashable, _Words]]:
            for (_, displaced), run in groupby(words, key=lambda w: (w.writer, w.displaced)):
                written = list(run)
                yield (displaced, _spelling(written)), written

        pairs = _sole_matches(edits(old), edits(new))
        return (pair for pair in pairs if self._reissues(pair[0].writer, pair[1].writer))

    def _sentences(self, old: _Words, new: _Words) -> _Pairs:
        """A passage was written anew, but these sentences read as they did."""
        return _sole_matches(
            ((_spelling(words), words) for words in self.old.whole_sentences(old)),
            ((_spelling(words), words) for words in self.new.whole_sentences(new)),
        )

    def _ends(self, old: _Words, new: _Words) -> _Pairs:
        """Words that a replacement merely quotes, before and after those that it alters."""
        parts = self.old.fragments(old), self.new.fragments(new)
        if any(parts):
            return _same_ends(*parts)
        # Two sentences may well start or end alike by chance, unless one is all in the other.
        pairs = _same_ends(old, new)
        return pairs if len(pairs) == min(len(old), len(new)) else []


def _spelling(words: _Words) -> tuple[str, ...]:
    return tuple(word.text for word in words)


def _alike(old: _Words, new: _Words) -> _Pairs:
    return zip(old, new, strict=True) if _spelling(old) == _spelling(new) else ()


def _between(words: _Words, traced: dict[TracedWord, TracedWord]) -> dict[Hashable, _Words]:
    """The runs of words that are not traced, by the traced ones on either side."""
    runs: dict[Hashable, _Words] = {}
    before, run = None, list[TracedWord]()
    for word in (*words, None):
        if word and word not in traced:
            run.append(word)
            continue
        after = traced[word] if word else None
        if run:
            runs[before, after] = run
        before, run = after, []
    return runs


def _sole_matches(*sides: Iterable[tuple[Hashable, _Words]]) -> _Pairs:
    """The words of runs whose key is on each of the two sides just once."""
    found: dict[Hashable, tuple[list[_Words], list[_Words]]] = {}
    for side, runs in enumerate(sides):
        for key, words in runs:
            found.setdefault(key, ([], []))[side].append(words)
    for old, new in found.values():
        if len(old) == len(new) == 1:
            yield from zip(old[0], new[0], strict=True)


def _same_ends(old: _Words, new: _Words) -> list[tuple[TracedWord, TracedWord]]:
    head = _same_start(old, new)
    return head + _same_start(old[len(head) :][::-1], new[len(head) :][::-1])


def _same_start(old: _Words, new: _Words) -> list[tuple[TracedWord, TracedWord]]:
    """Nothing if those words come again, as it is then open which of them stayed."""
    pairs = list(takewhile(lambda pair: pair[0].text == pair[1].text, zip(old, new, strict=False)))
    start = "".join(f" {word.text} " for word, _ in pairs)
    rests = ("".join(f" {word.text} " for word in words[1:]) for words in (old, new))
    return [] if any(start in rest for rest in rests) else pairs
