"""Writes a swap of words as a patch that quotes just enough to find its place."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

from livingrules.prose.clauses import clauses_around
from livingrules.prose.markdown import Span
from livingrules.prose.rewording import CHUNK
from livingrules.prose.structure import holding, inside, overlapping, structure_of
from livingrules.prose.words import find_words
from livingrules.store.yaml.writing import Data

Keys = dict[str, Data]
_MOST_CONTEXT = 5  # words; past that, a count is easier to check


def anchored(
    source: str, span: Span, new: str, room: Span | None = None, with_marks: bool = False
) -> Keys | None:
    """`new` is Markdown with its own spaces. The quote stays within `room`, and its own clause.

    Unless `with_marks`, it leaves emphasis out, so that the book's own survives.
    None if no words can be quoted there.
    """
    whole = (0, len(source))
    run, room = holding(structure_of(source).runs, span) or span, room or whole

    def words(first: int, last: int) -> str:
        return source[first:last] if with_marks else _unmarked(source, first, last)

    counted: Keys | None = None
    for first, last in dict.fromkeys(
        _quotes(source, span, (max(run[0], room[0]), min(run[1], room[1])))
    ):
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


def _quotes(source: str, span: Span, room: Span) -> Iterator[Span]:
    """The span with ever more of the words around it."""
    is_sign = span[0] < span[1] and not re.search(r"\w", source[slice(*span)])
    for start, end in clauses_around(source, span, room):
        befores = [span[0], *[m.start() for m in CHUNK.finditer(source, start, span[0])][::-1]]
        afters = [span[1], *(m.end() for m in CHUNK.finditer(source, span[1], end))]
        quotes = [
            (befores[left], afters[size - left])
            for size in range(_MOST_CONTEXT + 1)
            for left in range(size, -1, -1)
            if left < len(befores) and size - left < len(afters)
        ]
        if is_sign:  # alone, it is hard to read
            quotes.sort(key=lambda quote: quote[0] == span[0] or quote[1] == span[1])
        yield from quotes


def first_words(source: str, span: Span) -> str:
    """For `was:`. Empty if none can be quoted, as of a table."""
    first = next(
        (one for one in overlapping(structure_of(source).sentences, span) if inside(one, span)),
        span,
    )
    words = CHUNK.finditer(source, *first)
    ends = [word.end() for word, _ in zip(words, range(_MOST_CONTEXT + 1), strict=False)]
    quotes = (_line(_unmarked(source, first[0], end)) for end in reversed(ends))
    return next((quote for quote in quotes if quote and find_words(quote, source, span)), "")


def unused_id(place: str, taken: set[str]) -> str:
    """A change's id, after its place, so that it stays when another is put above it. It is then taken."""
    stem = "-".join(re.findall(r"\w+(?:\.\w+)*", place.lower()))[:40].strip(".-") or "item"
    name = next(one for n in count(1) if (one := stem if n == 1 else f"{stem}-{n}") not in taken)
    taken.add(name)
    return name


@lru_cache(maxsize=16)
def marks_in(source: str) -> frozenset[int]:
    """Where the characters of its marks of emphasis stand."""
    return frozenset(at for mark in structure_of(source).marks for at in range(*mark))


def _unmarked(source: str, start: int, end: int) -> str:
    hidden = marks_in(source)
    return "".join(source[at] for at in range(start, end) if at not in hidden)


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
