"""Where a reader would cut a text into clauses and the entries of a list in running words."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from livingrules.prose.markdown import Span
from livingrules.prose.structure import structure_of

_MARKS = r"""[)\]"'”’»*_]*"""
_STRONG = rf";{_MARKS}(?=\s)|[；。！？]"
_COMMA = rf"{_STRONG}|,{_MARKS}(?=\s)|[，、]"
_ANY = rf"{_COMMA}|[:.?!]{_MARKS}(?!\S)|：|[()—]|(?<=\s)(?:and|or|[–&/])(?=\s)"
# From the finest cut to the coarsest: "Brill: 1, Corfe: 1" needs the second, "Brill, 1; …" the third.
_PARTINGS = [re.compile(rf"(?:{signs})(?![^{{}}]*\}}\}})") for signs in (_ANY, _COMMA, _STRONG)]


def run_at(source: str, at: int) -> Span:
    """The paragraph's, item's or cell's words that hold that spot, or the last before it."""
    runs = structure_of(source).runs
    return runs[max(bisect_right(runs, (at, len(source))) - 1, 0)] if runs else (at, at)


def clauses_around(source: str, span: Span, room: Span) -> Iterator[Span]:
    """The span grown to its clause, cut ever more coarsely, and never past `room` or its sentence.

    A spot between two clauses belongs to the first.
    """
    sentences = structure_of(source).sentences
    own = bisect_right(sentences, (span[0], len(source)))
    last = max(bisect_right(sentences, (span[1], 0)), own)
    start = max(room[0], sentences[own - 1][0] if own else 0)
    end = max(min(room[1], sentences[last - 1][1] if last else 0), span[1])
    for parting in _PARTINGS:
        cuts = [cut.span() for cut in parting.finditer(source, start, end)]
        before = (to for _, to in cuts if to <= span[0] and to < span[1])
        after = (max(at, span[1]) for at, to in cuts if at >= span[1] or to == span[0] == span[1])
        yield max(before, default=min(start, span[0])), min(after, default=end)


def clause_starts(source: str) -> Iterator[int]:
    """Where the words after each parting sign begin."""
    return (cut.end() for cut in re.finditer(rf"(?:{_ANY})\s*", source))
