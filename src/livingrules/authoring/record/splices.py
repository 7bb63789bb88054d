"""Putting a printing's words into our Markdown, each in the paragraph, item or cell that has it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from livingrules.authoring.record.hunks import Token, starts_in
from livingrules.importer.markdown import inline_markdown
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.patch.expand import fill
from livingrules.prose.markdown import Span
from livingrules.prose.pictures import find_pictures
from livingrules.prose.splicing import Splice
from livingrules.prose.structure import holding, inside, overlapping, structure_of
from livingrules.prose.words import TOKEN, words_of
from livingrules.readers.blocks import Run

_WORDS = re.compile(r"[^\s>](?:.*\S)?", re.S)


@dataclass(frozen=True)
class MarkdownText:
    """Markdown, with the words that it prints."""

    source: str
    tokens: list[Token]

    def span(self, which: range) -> Span:
        return self.tokens[which[0]].span[0], self.tokens[which[-1]].span[1]

    def keys(self, which: range, margin: int = 0) -> str:
        return "".join(
            token.key for token in self.tokens[max(which.start - margin, 0) : which.stop + margin]
        )

    def plain(self, span: Span) -> str:
        return "".join(self.source[at] for at in range(*span) if at not in self._markup)

    def is_spaced(self, at: int) -> bool:
        """Whether a space stands before that spot, emphasis aside."""
        return self.source[max(at - 8, 0) : at].rstrip("*_")[-1:].isspace()

    def run(self, token: int) -> Span:
        start, end = self.tokens[token].span
        return holding(structure_of(self.source).runs, (end - 1, end)) or (start, end)

    def parts(self, which: range) -> list[range]:
        """The stretch, cut wherever a run ends. The first or last is empty if one ends beside it."""
        cuts = [
            n
            for n in range(which.start, which.stop + 1)
            if n in (0, len(self.tokens)) or self.run(n - 1) != self.run(n)
        ]
        return [range(*edges) for edges in pairwise([which.start, *cuts, which.stop])]

    @cached_property
    def _markup(self) -> set[int]:
        structure = structure_of(self.source)
        return {at for mark in structure.marks + structure.hidden for at in range(*mark)}


def text_of(source: str, edition: Edition | None = None) -> MarkdownText:
    """The words that a placeholder prints all have its span. A picture with braces is no word."""
    words, tokens, starts = words_of(source), [], starts_in(source)
    for found in TOKEN.finditer(words.signs):
        span = words.source_span(*found.span(), source)
        keys = [words.text[slice(*found.span())]]
        if edition and found[0].startswith("{{"):
            printed = words_of(fill(Tracked.of(source[slice(*span)]), edition).text)
            keys = [printed.text[slice(*one.span())] for one in TOKEN.finditer(printed.signs)]
        tokens += [
            Token(key, span, starts.get(span[0], 0))
            for key in keys
            if not find_pictures(key, False)
        ]
    return MarkdownText(source, tokens)


def splices_for(
    ours: MarkdownText, gone: range, theirs: MarkdownText, added: range
) -> Iterator[Splice]:
    """Where only one side has a break, that may be its layout, so the words run on."""
    olds, news = ours.parts(gone), theirs.parts(added)
    if len(olds) == 1 or len(news) == 1:
        yield from _words(ours, gone, theirs, added)
        return
    shared = min(len(olds), len(news)) - 1
    for old, new in zip(olds[:shared], news, strict=False):
        yield from _words(ours, old, theirs, new)
    yield from (Splice(ours.span(old), "", "new") for old in olds[shared:-1])
    if blocks := news[shared:-1]:
        yield _blocks(ours, olds[-1].start, theirs, range(blocks[0].start, blocks[-1].stop))
    yield from _words(ours, olds[-1], theirs, news[-1], leads=True)


def around_pictures(source: str, splice: Splice, figures: list[Span]) -> list[Splice]:
    """The splice, cut so that it leaves the pictures in its span, and the captions of those figures."""
    pictures = (holding(figures, one.span) or one.span for one in find_pictures(source, False))
    kept = [span for span in dict.fromkeys(pictures) if inside(span, splice.span)]
    if not kept:
        return [splice]
    edges = [splice.span[0], *(at for span in kept for at in span), splice.span[1]]
    parts = (
        (max(start, run[0]), min(end, run[1]))
        for start, end in zip(edges[::2], edges[1::2], strict=True)
        for run in overlapping(structure_of(source).runs, (start, end))
    )
    worded = (_WORDS.search(source, *part) for part in parts)
    return [
        replace(splice, span=found.span(), new="" if index else splice.new)
        for index, found in enumerate(filter(None, worded))
    ]


def _blocks(ours: MarkdownText, before: int, theirs: MarkdownText, added: range) -> Splice:
    end = theirs.run(added[-1])[1]
    if before and added.start:
        at, start = ours.run(before - 1)[1], theirs.run(added.start - 1)[1]
        return Splice((at, at), theirs.source[start:end], "new", "block", rank=1)
    rest = theirs.source[end:]
    return Splice((0, 0), theirs.source[: -len(rest.lstrip()) or None], "new", "block", rank=-1)


def _words(
    ours: MarkdownText, gone: range, theirs: MarkdownText, added: range, leads: bool = False
) -> Iterator[Splice]:
    """Added words join those before them, or those after them if they `lead` their run."""
    if not added:
        yield from [Splice(ours.span(gone), "", "new")] if gone else []
        return
    if gone:
        span = ours.span(gone)
    elif leads or not gone.start:
        span = (ours.run(gone.start)[0],) * 2
    else:
        span = (ours.tokens[gone.start - 1].span[1],) * 2
    (start, end), first, last = theirs.span(added), theirs.run(added[0]), theirs.run(added[-1])
    words = inline_markdown((Run(theirs.plain((start, min(end, first[1])))),))
    if first != last:
        words += theirs.source[first[1] : last[0]]
        words += inline_markdown((Run(theirs.plain((last[0], end))),))
    is_spaced = theirs.is_spaced(start)
    was_spaced = ours.is_spaced(span[0])
    yield Splice(span, words, "new", "kept" if gone and is_spaced == was_spaced else "prose")
