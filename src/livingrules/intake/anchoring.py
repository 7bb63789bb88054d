"""A stretch of text and its new words as a patch that quotes just enough to find it."""

import re

from livingrules.prose.markdown import Span
from livingrules.prose.placeholders import PLACEHOLDER
from livingrules.prose.structure import inside, structure_of
from livingrules.prose.words import find_words
from livingrules.store.writing import Data

Keys = dict[str, Data]
_CHUNK = re.compile(rf"(?:{PLACEHOLDER.pattern}|\S)+")
_MOST_CONTEXT = 5  # words; past that, a count is easier to check


def anchored(
    source: str, span: Span, new: str, scope: Span, room: Span | None = None
) -> Keys | None:
    """`new` is Markdown with its own spaces. The quote is unique in `scope`, and stays within `room`.

    None if no words can be quoted there.
    """
    runs = (run for run in structure_of(source).runs if inside(span, run))
    run, room = next(runs, span), room or scope
    start, end = max(run[0], room[0]), min(run[1], room[1])
    befores = [span[0], *[m.start() for m in _CHUNK.finditer(source, start, span[0])][::-1]]
    afters = [span[1], *(m.end() for m in _CHUNK.finditer(source, span[1], end))]
    quotes = [
        (befores[left], afters[size - left])
        for size in range(_MOST_CONTEXT + 1)
        for left in range(size, -1, -1)
        if left < len(befores) and size - left < len(afters)
    ]
    counted: Keys | None = None
    for quote in quotes:
        matches = find_words(source[slice(*quote)], source, scope)
        own = [n for n, match in enumerate(matches, 1) if inside(match, quote)]
        if len(own) == 1 and len(matches) == 1:
            return _keys(source, span, new, quote)
        if len(own) == 1 and counted is None:
            counted = _keys(source, span, new, quote) | {"occurrence": own[0]}
    return counted


def _keys(source: str, span: Span, new: str, quote: Span) -> Keys:
    before, old, after = (
        source[quote[0] : span[0]],
        source[slice(*span)],
        source[span[1] : quote[1]],
    )
    if not old and not after and new[:1] == " ":
        return {"insert": _line(new), "after": _line(before)}
    if not old and not before and new[-1:] == " ":
        return {"insert": _line(new), "before": _line(after)}
    if not _line(before + new + after):
        return {"delete": _line(old)}
    if old and not new and (not after or re.match(r"[,.;:)]", after)):
        before_new = before.rstrip()
        return {"replace": _line(before + old + after), "with": _line(before_new + after)}
    return {"replace": _line(before + old + after), "with": _line(before + new + after)}


def _line(words: str) -> str:
    return " ".join(words.split())
