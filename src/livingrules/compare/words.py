"""The words that differ between two wordings."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from livingrules.prose.markdown import Span
from livingrules.prose.words import TOKEN


def differences(old: str, new: str) -> Iterator[tuple[Span, Span]]:
    """Each stretch of `old` that is not in `new`, with what stands for it. Spacing is ignored."""
    before, after = list(TOKEN.finditer(old)), list(TOKEN.finditer(new))
    matcher = SequenceMatcher(None, [t[0] for t in before], [t[0] for t in after], autojunk=False)
    for tag, old_first, old_last, new_first, new_last in matcher.get_opcodes():
        if tag != "equal":
            yield _span(before, old_first, old_last), _span(after, new_first, new_last)


def _span(tokens: list[re.Match[str]], first: int, last: int) -> Span:
    if first < last:
        return tokens[first].start(), tokens[last - 1].end()
    at = tokens[first - 1].end() if first else 0
    return at, at
