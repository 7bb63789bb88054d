"""Where a reader would cut a text into clauses and the entries of a list in running words."""

import re
from collections.abc import Iterator

from livingrules.prose.markdown import Span
from livingrules.prose.structure import overlapping, structure_of

_REACH = 1000  # characters; no quote is as long
_MARKS = r"""[)\]"'”’»*_]*"""
_STRONG = rf";{_MARKS}(?=\s)|[；。！？]"
_COMMA = rf"{_STRONG}|,{_MARKS}(?=\s)|[，、]"
_ANY = rf"{_COMMA}|[:.?!]{_MARKS}(?!\S)|：|[()—]|(?<=\s)(?:and|or|[–&/])(?=\s)"
# From the finest cut to the coarsest: "Brill: 1, Corfe: 1" needs the second, "Brill, 1; …" the third.
_PARTINGS = [re.compile(rf"(?:{signs})(?![^{{}}]*\}}\}})") for signs in (_ANY, _COMMA, _STRONG)]


def clauses_around(source: str, span: Span, room: Span) -> Iterator[Span]:
    """The span grown to its clause, cut ever more coarsely, and never past `room` or its sentence.

    A spot between two clauses belongs to the first.
    """
    own = overlapping(structure_of(source).sentences, (span[0] - (span[0] == span[1]), span[1]))
    start, end = (own[0][0], own[-1][1]) if own else room
    start, end = (
        max(start, room[0], span[0] - _REACH),
        max(min(end, room[1], span[1] + _REACH), span[1]),
    )
    for parting in _PARTINGS:
        cuts = [cut.span() for cut in parting.finditer(source, start, end)]
        before = (to for _, to in cuts if to <= span[0] and to < span[1])
        after = (max(at, span[1]) for at, to in cuts if at >= span[1] or to == span[0] == span[1])
        yield max(before, default=min(start, span[0])), min(after, default=end)


def clause_starts(source: str) -> Iterator[int]:
    """Where the words after each parting sign begin."""
    return (cut.end() for cut in re.finditer(rf"(?:{_ANY})\s*", source))
