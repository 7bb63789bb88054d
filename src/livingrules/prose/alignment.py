"""Word diff and likeness: where two sequences differ, and how much they share."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

Opcode = tuple[str, int, int, int, int]
_FEW_PAIRS = 250_000  # up to here, difflib is quick
_MOST_PAIRS = 4_000_000  # past this, common words no longer anchor a match
_PHRASE = 4  # so many in a row, found once on each side, are surely the same


def likeness(one: Sequence[str], other: Sequence[str]) -> float:
    """The share of their letters or words that two sequences have in common, from 0 to 1."""
    return SequenceMatcher(None, one, other, autojunk=False).ratio()


def aligned(old: Sequence[str], new: Sequence[str]) -> list[Opcode]:
    """As difflib's opcodes. Long sequences are cut at phrases that they share, and done in parts."""
    cuts = _shared_phrases(old, new) if len(old) * len(new) > _FEW_PAIRS else []
    found: list[Opcode] = []
    i = j = 0
    for next_i, next_j in [*cuts, (len(old), len(new))]:
        for tag, a, b, c, d in _opcodes(old[i:next_i], new[j:next_j]):
            first, start = i + a, j + c
            if found and (found[-1][0] == "equal") == (tag == "equal"):
                earlier, first, _, start, _ = found.pop()
                found.append((tag if tag == earlier else "replace", first, i + b, start, j + d))
            else:
                found.append((tag, first, i + b, start, j + d))
        i, j = next_i, next_j
    return found


def _opcodes(old: Sequence[str], new: Sequence[str]) -> Sequence[Opcode]:
    if old == new:
        return [("equal", 0, len(old), 0, len(new))] if old else []
    is_long = len(old) * len(new) > _MOST_PAIRS
    return SequenceMatcher(None, old, new, autojunk=is_long).get_opcodes()


def _shared_phrases(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The middles of the most phrases that stand once in each, and in the same order."""
    theirs = dict(_lone_phrases(new))
    pairs = [(at, theirs[phrase]) for phrase, at in _lone_phrases(old) if phrase in theirs]
    ends: list[int] = []  # the least end of a rising run of each length
    lengths = []
    for _, at in pairs:
        lengths.append(length := bisect_left(ends, at))
        ends[length : length + 1] = [at]
    rising: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - 1 - len(rising):
            rising.append(pair)
    return rising[::-1]


def _lone_phrases(keys: Sequence[str]) -> Iterator[tuple[tuple[str, ...], int]]:
    phrases = [tuple(keys[n : n + _PHRASE]) for n in range(len(keys) - _PHRASE + 1)]
    counts = Counter(phrases)
    return ((one, n + _PHRASE // 2) for n, one in enumerate(phrases) if counts[one] == 1)
