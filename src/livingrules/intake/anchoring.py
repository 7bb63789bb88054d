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


def anchored(source: str, span: Span, new: str, room: Span | None = None) -> Keys | None:
    """`new` is Markdown with its own spaces. The quote stays within `room`.

    It leaves emphasis out, so that the book's own survives. None if no words can be quoted there.
    """
    structure, whole = structure_of(source), (0, len(source))
    run, room = next((run for run in structure.runs if inside(span, run)), span), room or whole
    start, end = max(run[0], room[0]), min(run[1], room[1])
    befores = [span[0], *[m.start() for m in _CHUNK.finditer(source, start, span[0])][::-1]]
    afters = [span[1], *(m.end() for m in _CHUNK.finditer(source, span[1], end))]
    marks = {at for one in structure.emphases for m in (one.opener, one.closer) for at in range(*m)}

    def words(first: int, last: int) -> str:
        return "".join(source[at] for at in range(first, last) if at not in marks)

    quotes = [
        (befores[left], afters[size - left])
        for size in range(_MOST_CONTEXT + 1)
        for left in range(size, -1, -1)
        if left < len(befores) and size - left < len(afters)
    ]
    counted: Keys | None = None
    for first, last in quotes:
        matches = (
            find_words(words(first, last), source, whole) if words(first, last).strip() else []
        )
        own = [n for n, match in enumerate(matches, 1) if inside(match, (first, last))]
        if len(own) == 1:
            keys = _keys(words(first, span[0]), words(*span), words(span[1], last), new)
            if len(matches) == 1:
                return keys
            counted = counted or keys | {"occurrence": own[0]}
    return counted


def _keys(before: str, old: str, after: str, new: str) -> Keys:
    if not old and not after and new[:1] == " ":
        return {"insert": _line(new), "after": _line(before)}
    if not old and not before and new[-1:] == " ":
        return {"insert": _line(new), "before": _line(after)}
    if not _line(before + new + after):
        return {"delete": _line(old)}
    kept = before.rstrip() if not new and re.match(r"[,.;:)]", after) else before
    return {"replace": _line(before + old + after), "with": _line(kept + new + after)}


def _line(words: str) -> str:
    return " ".join(words.split())
