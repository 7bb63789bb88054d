"""The splices for swapping and adding words, placed so that the emphasis around them survives."""

import re
from dataclasses import replace
from itertools import takewhile

from livingrules.prose.markdown import Span
from livingrules.prose.pictures import IMAGE
from livingrules.prose.placeholders import PLACEHOLDER
from livingrules.prose.splicing import Splice
from livingrules.prose.structure import Emphasis, holding, inside, overlapping, structure_of
from livingrules.prose.words import printed

CHUNK = re.compile(rf"(?:{PLACEHOLDER.pattern}|{IMAGE}|\S)+")


def swap(source: str, span: Span, quote: str, new: str, change: str, markdown: bool) -> Splice:
    """Puts `new` for the matched words. What both start or end with is left as it stands."""
    if markdown and (_emphases(quote) or _emphases(new)):
        span = with_marks(source, span)
        return Splice(span, _without_nesting(source, span, new), change)
    if "\n" in new:
        return Splice(span, new, change)
    shown = list(printed(source, markdown, span))
    old = list(CHUNK.finditer("".join(char for _, char in shown)))
    fresh = list(CHUNK.finditer(new))
    head = _common(old, fresh)
    if head == len(old) == len(fresh) and "\n\n" in quote:  # only to join two paragraphs
        return Splice(span, new, change)
    if 0 < head < len(fresh) and fresh[head][0][0] in ";:!?»%":  # the space before it is as typed
        head -= 1
    tail = _common(old[head:][::-1], fresh[head:][::-1])
    if 0 < tail < len(fresh) - head and fresh[-tail - 1][0] == "«":
        tail -= 1
    gone, added = old[head : len(old) - tail], fresh[head : len(fresh) - tail]
    words = new[added[0].start() : added[-1].end()] if added else ""
    if gone:
        start = shown[gone[0].start()][0] if head else span[0]
        return Splice((start, shown[gone[-1].end() - 1][0] + 1), words, change)
    at = past_marks(source, shown[old[head - 1].end() - 1][0] + 1, markdown) if head else span[0]
    return Splice((min(at, span[1]),) * 2, words, change, "prose", rank=-1 if head else 1)


def block_by_block(source: str, splice: Splice) -> list[Splice]:
    """A splice of whole sentences from several blocks, cut so that the rest of the last keeps its own."""
    structure, (start, end) = structure_of(source), splice.span
    runs, sentence = (
        overlapping(structure.runs, splice.span),
        holding(structure.sentences, (end, end)),
    )
    stop = past_marks(source, end, True)
    if len(runs) < 2 or not sentence or sentence[1] != stop or stop == runs[-1][1]:
        return [splice]
    return [
        replace(splice, span=(max(start, first), min(end, last)), new="" if index else splice.new)
        for index, (first, last) in enumerate(runs)
    ]


def over_items(source: str, span: Span, new: str) -> tuple[Span, str] | None:
    """Lines that replace several items are typed from the list's margin, with or without a first bullet."""
    item = next(structure_of(source).items_holding((span[0], span[0])), None)
    if not item or span[1] <= item.span[1] or "\n" not in new:
        return None
    has_bullet = span[0] == item.words[0] and any(structure_of(new).items_holding((0, 0)))
    return (item.span[0] if has_bullet else span[0], span[1]), indented(new, source, item.span[0])


def fitted_at(new: str, source: str, at: int) -> str:
    """New words as they must stand there: on one line in a table, indented in an item or quotation."""
    structure = structure_of(source)
    if holding(structure.cells, (at, at)):
        return re.sub(r"(?<!\\)\|", r"\\|", re.sub(r"\s*\n\s*", " ", new))
    run = holding(structure.runs, (at, at))
    if run and ">" in margin(source, run[0]):
        return indented(new, source, run[0])
    holders = [item for item in structure.items_holding((at, at)) if inside((at, at), item.words)]
    return indented(new, source, holders[0].words[0]) if holders else new


def indented(new: str, source: str, at: int) -> str:
    """Later lines of `new` start in the column of `source[at]`."""
    lead = margin(source, at)
    return re.sub(r"\n(?=(\n)?)", lambda end: "\n" + (lead.rstrip() if end[1] else lead), new)


def margin(source: str, at: int) -> str:
    return re.sub(r"[^>\t]", " ", source[source.rfind("\n", 0, at) + 1 : at])


def past_marks(source: str, at: int, markdown: bool) -> int:
    """The spot after any emphasis that closes at `at`."""
    closers = structure_of(source, markdown).closer_ends
    while at in closers:
        at = closers[at]
    return at


def ahead_of_marks(source: str, at: int, markdown: bool) -> int:
    """The spot before any emphasis that opens at `at`."""
    openers = structure_of(source, markdown).opener_starts
    while at in openers:
        at = openers[at]
    return at


def with_marks(source: str, span: Span) -> Span:
    """The span, grown over the emphasis that covers nothing outside it."""
    for one in structure_of(source).emphases_from(span[0]):  # inner pairs come first
        if one.closer[0] > span[1]:
            break
        if inside((one.opener[1], one.closer[0]), span):
            span = (min(span[0], one.opener[0]), max(span[1], one.closer[1]))
    return span


def _emphases(words: str) -> list[Emphasis]:
    return structure_of(words).emphases


def _without_nesting(source: str, span: Span, new: str) -> str:
    """New words that stand within italics need none of their own, and likewise for bold."""
    structure = structure_of(source)
    _, end = holding(structure.runs, span) or span
    later = takewhile(lambda one: one.closer[0] < end, structure.emphases_from(span[1]))
    around = [one for one in later if one.opener[1] <= span[0]]
    styles = {source[slice(*one.opener)].replace("_", "*") for one in around}
    doubled = [one for one in _emphases(new) if new[slice(*one.opener)].replace("_", "*") in styles]
    dropped = {at for one in doubled for mark in (one.opener, one.closer) for at in range(*mark)}
    return "".join(char for at, char in enumerate(new) if at not in dropped)


def _common(old: list[re.Match[str]], new: list[re.Match[str]]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((n for n, (a, b) in pairs if a[0] != b[0]), min(len(old), len(new)))
