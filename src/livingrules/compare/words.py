"""The words that differ between two wordings."""

import re
from collections.abc import Iterator

from livingrules.prose.alignment import aligned
from livingrules.prose.markdown import Span
from livingrules.prose.words import TOKEN, fold


def tokens_of(text: str) -> list[str]:
    """Words and punctuation, with styles of quote and dash folded."""
    return [match[0] for match in TOKEN.finditer(fold(text))]


def differences(old: str, new: str) -> Iterator[tuple[Span, Span]]:
    """Each stretch of `old` that is not in `new`, with what stands for it.

    Spacing and styles of quote and dash are ignored.
    """
    if old == new:
        return
    before, after = (list(TOKEN.finditer(fold(text))) for text in (old, new))
    words = [[token[0] for token in tokens] for tokens in (before, after)]
    if words[0] == words[1]:
        return
    stretches: list[list[int]] = []
    for tag, *bounds in aligned(words[0], words[1]):
        if tag == "equal":
            continue
        # A lone "the" that two rewritten phrases share would only chop them up.
        if (
            stretches
            and bounds[0] - stretches[-1][1] == 1
            and min(_size(stretches[-1]), _size(bounds)) > 1
        ):
            stretches[-1][1::2] = bounds[1::2]
        else:
            stretches.append(bounds)
    for old_first, old_last, new_first, new_last in stretches:
        yield _span(before, old_first, old_last), _span(after, new_first, new_last)


def _size(bounds: list[int]) -> int:
    return max(bounds[1] - bounds[0], bounds[3] - bounds[2])


def _span(tokens: list[re.Match[str]], first: int, last: int) -> Span:
    if first < last:
        return tokens[first].start(), tokens[last - 1].end()
    at = tokens[first - 1].end() if first else 0
    return at, at
