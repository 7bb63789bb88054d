"""The paragraphs and items that left one place in a book for another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from rapidfuzz import process
from rapidfuzz.distance import Indel, LCSseq

from livingrules.compare.words import tokens_of

_LEAST_WORDS = 6  # fewer are alike by chance
_LEAST_LIKENESS = 0.7
_MOST_THAT_STAYS = 0.7
_CANDIDATES = 3

Line = tuple[int, int]  # the position of a text, and of a line in it
_Words = tuple[str, ...]


@dataclass(frozen=True)
class LinesBeforeAndAfter:
    """A text's lines as they read, before and after."""

    old: Sequence[str]
    new: Sequence[str]


def moved_lines(texts: Sequence[LinesBeforeAndAfter]) -> dict[Line, Line]:
    """Each old line that moved, with the new one that it became."""
    gone: dict[Line, _Words] = {}
    came: dict[Line, _Words] = {}
    for index, text in enumerate(texts):
        old, new = ([_words(line) for line in lines] for lines in (text.old, text.new))
        for tag, i, i_end, j, j_end in SequenceMatcher(None, old, new, False).get_opcodes():
            if tag != "equal":
                gone |= {(index, n): old[n] for n in _strays(old, range(i, i_end), new[j:j_end])}
                came |= {(index, n): new[n] for n in _strays(new, range(j, j_end), old[i:i_end])}
    ranked = sorted(
        (-likeness, abs(source[0] - target[0]), source, target)
        for source, words in gone.items()
        for _, likeness, target in process.extract(
            words,
            came,
            scorer=Indel.normalized_similarity,
            limit=_CANDIDATES,
            score_cutoff=_LEAST_LIKENESS,
        )
    )
    moves: dict[Line, Line] = {}
    for _, _, source, target in ranked:
        if source not in moves and target in came:
            del came[target]
            moves[source] = target
    return moves


def _words(line: str) -> _Words:
    return tuple(token.casefold() for token in tokens_of(line) if token[-1].isalnum())


def _strays(lines: Sequence[_Words], changed: range, others: Sequence[_Words]) -> Iterator[int]:
    """Those that were not just edited, split or joined where they stand."""
    in_place = [word for line in others for word in line]
    for index in changed:
        words = lines[index]
        stays = LCSseq.similarity(words, in_place) >= _MOST_THAT_STAYS * len(words)
        if len(words) >= _LEAST_WORDS and not stays:
            yield index
