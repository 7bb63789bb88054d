"""What the work of each change reads like in a text, taken from the record and not from the pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from livingrules.model.tracked import Tracked
from livingrules.prose.markdown import Span
from livingrules.prose.pictures import IMAGE
from livingrules.prose.placeholders import PLACEHOLDER, find_placeholders
from livingrules.prose.structure import inside, structure_of
from livingrules.prose.words import printed

_NOT_WORDS = re.compile(rf"{PLACEHOLDER.pattern}|{IMAGE}|&#?\w+;|`+|~~~")
_CONTEXT_WORDS = 2


@dataclass(frozen=True)
class ExpectedText:
    """What one change should read like on a page.

    The parts of `wording` stand in order; `gone` does not stand. With neither, the place exists.
    """

    change: str
    wording: tuple[str, ...] = ()
    gone: str = ""


def text_expectations(
    text: Tracked, markdown: bool, author: str | None = None
) -> Iterator[ExpectedText]:
    """For each change, the sentences that it touched. `author` wrote all that no other change did."""
    source = text.text
    sentences = _units(source, markdown)
    for start, end, piece in text.located():
        writer = None if piece.removed else piece.added or author
        if writer and piece.text.strip():
            for span in (one for one in sentences if one[0] < end and start < one[1]):
                yield ExpectedText(writer, wording_of(source, span, markdown))
    for remover, group in groupby(text.located(), key=lambda located: located[2].removed):
        cuts = list(group)
        at, words = cuts[0][0], "".join(piece.text for *_, piece in cuts if piece.added != remover)
        if (
            remover
            and words.strip()
            and remover not in (text.writer_at(at), text.writer_at(at - 1))
        ):
            beside = [one for one in sentences if one[0] <= at <= one[1]]
            yield from (
                ExpectedText(remover, wording_of(source, span, markdown)) for span in beside
            )
            yield ExpectedText(remover, gone=_in_context(words, text, at, markdown))


def wording_of(source: str, span: Span, markdown: bool) -> tuple[str, ...]:
    """The words of that span, cut wherever the page has something else: a gap, a table, an image."""
    words = "".join(char for at, char in printed(source, markdown) if span[0] <= at < span[1])
    parts = _NOT_WORDS.sub("\0", words).split("\0")
    return tuple(" ".join(part.split()) for part in parts if part.strip(" .\n"))


def _units(source: str, markdown: bool) -> list[Span]:
    """Sentences; but in a table whole rows, since a lone cell could be found anywhere."""
    structure = structure_of(source, markdown)
    rows = [
        list(row)
        for _, row in groupby(structure.columns, key=lambda cell: source.rfind("\n", 0, cell[0]))
    ]
    whole = [(row[0][0], row[-1][1]) for row in rows]
    return whole + [
        span for span in structure.sentences if not any(inside(span, row) for row in whole)
    ]


def _in_context(words: str, text: Tracked, at: int, markdown: bool) -> str:
    """How the page read where words were taken out."""
    if gap := next((found for found in find_placeholders(words) if found.kind == "gap"), None):
        return f"[{gap.name}:"
    source = text.text
    run = next(
        (run for run in structure_of(source, markdown).runs if inside((at, at), run)), (at, at)
    )
    # The context reaches as far as the next spot that any change has touched.
    touched = [
        (s, e)
        for s, e, piece in text.located()
        if (piece.added or piece.removed) and (s, e) != (at, at)
    ]
    run = (
        max([run[0], *(min(e, at) for s, e in touched if s < at)]),
        min([run[1], *(max(s, at) for s, e in touched if e > at)]),
    )
    before = "".join(wording_of(source, (run[0], at), markdown)[-1:]).split()[-_CONTEXT_WORDS:]
    after = "".join(wording_of(source, (at, run[1]), markdown)[:1]).split()[:_CONTEXT_WORDS]
    parts = [
        part
        for run in structure_of(words, markdown).runs
        for part in wording_of(words, run, markdown)
    ]
    return (
        " ".join([*before, *parts, *after]) if len(parts) == 1 else max(parts, key=len, default="")
    )
