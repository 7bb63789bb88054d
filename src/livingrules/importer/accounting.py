"""The count of where each of a file's words went, which shows whether an import lost any."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby, pairwise

from livingrules.prose.words import bare_words
from livingrules.readers.blocks import Document, Omission

_RUNS = (8, 4, 2, 1)


@dataclass(frozen=True)
class WordCounts:
    """A file's words by where they went. `lost` are the runs of those that are unaccounted for."""

    counts: dict[str, int]
    lost: list[Omission]


def count_words(document: Document, destinations: Mapping[str, str]) -> WordCounts:
    """`destinations` has all the text that went to each place, as it was written.

    Each word or letter there accounts for one of the file's, and no more.
    """
    places = list(_words_by_place(document))
    words = [word for _, word in places]
    written = {name: _words(text) for name, text in destinations.items()}
    spare = {name: Counter(some) for name, some in written.items()}
    went: list[str | None] = [None] * len(words)
    # Words in long runs go first, so that of many like words the one that was lost is named.
    for length in _RUNS:
        for name, some in written.items():
            known = set(_runs(some, length))
            starts = (at for at, run in enumerate(_runs(words, length)) if run in known)
            for at in (at for start in starts for at in range(start, start + length)):
                if not went[at] and spare[name][words[at]]:
                    went[at] = name
                    spare[name][words[at]] -= 1
    _account_for_halves(words, went, spare)
    _account_for_parts(words, went, spare)
    counts = Counter(went)
    lost = (
        Omission("run of words", where, " ".join(word for (_, word), _ in run))
        for (where, name), run in groupby(
            zip(places, went, strict=True), lambda pair: (pair[0][0], pair[1])
        )
        if name is None
    )
    by_place = {name: counts[name] for name in written}
    return WordCounts({**by_place, "unaccounted": counts[None]}, list(lost))


def _account_for_halves(
    words: list[str], went: list[str | None], spare: Mapping[str, Counter[str]]
) -> None:
    """Two neighbours that were joined take the whole word, before a stray part can take a half."""
    for at, (first, second) in enumerate(pairwise(words)):
        if went[at] and went[at + 1]:
            continue
        if name := next((name for name in spare if spare[name][first + second]), None):
            spare[name][first + second] -= 1
            for half in (at, at + 1):
                # A half may have been taken for a word of its own, which is then free again.
                if earlier := went[half]:
                    spare[earlier][words[half]] += 1
                went[half] = name


def _account_for_parts(
    words: list[str], went: list[str | None], spare: Mapping[str, Counter[str]]
) -> None:
    """Other words that were joined or divided are matched by their letters."""
    left = {name: " ".join(some.elements()) for name, some in spare.items()}
    waiting = sorted(
        (at for at, name in enumerate(went) if not name), key=lambda at: -len(words[at])
    )
    for at in waiting:
        if name := next((name for name in left if words[at] in left[name]), None):
            went[at], left[name] = name, left[name].replace(words[at], " ", 1)
    letters = {name: Counter(text) for name, text in left.items()}
    for at in (at for at in waiting if not went[at]):
        needed = Counter(words[at])
        if name := next((name for name in letters if needed <= letters[name]), None):
            went[at] = name
            letters[name] -= needed


def _runs(words: list[str], length: int) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start:] for start in range(length)), strict=False)


def _words_by_place(document: Document) -> Iterator[tuple[int, str]]:
    """The place is 0 where the file's text does not show it."""
    divider = {"page": "\f", "line": "\n"}.get(document.unit)
    parts = (
        enumerate(document.file_text.split(divider), 1) if divider else [(0, document.file_text)]
    )
    for where, text in parts:
        yield from ((where, word) for word in _words(text))


def _words(text: str) -> list[str]:
    return bare_words(unicodedata.normalize("NFKC", text))
