"""A text's paragraphs, list items and sentences, as spans of its source.

How these are counted is part of the file format: docs/format.md states it, and it must not change.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from markdown_it.token import Token

from livingrules.prose.markdown import Span, line_starts, parse, span_of
from livingrules.prose.pictures import read_settings, without_labels
from livingrules.prose.placeholders import PLACEHOLDER

ABBREVIATIONS = frozenset((
    "adm", "approx", "brig", "capt", "cf", "ch", "col", "cpl", "dr", "ex", "excl", "fig", "ft",
    "gen", "incl", "jr", "lt", "maj", "mr", "mrs", "ms", "mt", "para", "pg", "pp", "pvt", "sec",
    "sect", "sgt", "sr", "st", "viz", "vol", "vs",
))  # fmt: skip
_STOP = re.compile(r"""[.?!][)\]"'”’»*_]*(?=\s)""")
_WORD_BEFORE = re.compile(r"(?<![^\W_])(?:[^\W\d_]\.)*[^\W\d_]+$")
_ESCAPED_PIPE = re.compile(r"\\(?=\|)")
_MARKER = re.compile(r"(?:[-+*]|[0-9]{1,9}[.)])")
_QUOTE_MARKS = re.compile(r"[ \t]*\n[ \t]*>[ >]*")
_NESTING_TAGS = frozenset(("li", "blockquote", "th", "td", "h1", "h2", "h3", "h4", "h5", "h6"))
_TABLE_PLACEHOLDER = re.compile(r"\{\{\s*table\s*:[^{}]*\}\}")


@dataclass(frozen=True)
class Item:
    """A list item: `span` starts at its bullet, `words` after that. Siblings share `list_id`."""

    span: Span
    words: Span
    marker: str
    depth: int
    list_id: int


@dataclass(frozen=True)
class Emphasis:
    """A pair of marks around words: italics, bold, or a link's brackets."""

    opener: Span
    closer: Span


@dataclass
class Structure:
    """The parts of one text, as spans of its source.

    `runs` are the stretches of words: paragraphs, an item's words, headings and cells.

    `solids` are blocks that a sentence cannot be joined to: tables, headings, code, images.
    `nestings` has, for each run, the tags of the items, quotations and heading that it is in.
    `hidden` is markup within a run that does not print, other than emphasis.
    `figures` are the runs that are a picture with its caption; `asides` are quotations with a role.
    """

    paragraphs: list[Span] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    runs: list[Span] = field(default_factory=list)
    nestings: list[tuple[str, ...]] = field(default_factory=list)
    sentences: list[Span] = field(default_factory=list)
    solids: list[Span] = field(default_factory=list)
    emphases: list[Emphasis] = field(default_factory=list)
    hidden: list[Span] = field(default_factory=list)
    columns: dict[Span, int] = field(default_factory=dict)  # of the runs that are cells
    figures: list[Span] = field(default_factory=list)
    asides: dict[Span, str] = field(default_factory=dict)

    @property
    def marks(self) -> list[Span]:
        """Those that open and close its emphases."""
        return [mark for one in self.emphases for mark in (one.opener, one.closer)]

    @cached_property
    def closer_ends(self) -> dict[int, int]:
        """By where the mark starts."""
        return dict(one.closer for one in self.emphases)

    @cached_property
    def opener_starts(self) -> dict[int, int]:
        """By where the mark ends."""
        return {one.opener[1]: one.opener[0] for one in self.emphases}

    @cached_property
    def cells(self) -> list[Span]:
        return list(self.columns)

    @cached_property
    def outer_items(self) -> list[Item]:
        return [item for item in self.items if item.depth == 1]

    def items_holding(self, span: Span) -> Iterator[Item]:
        """The innermost first."""
        for index in reversed(range(bisect_right(self.items, span[0], key=_item_start))):
            item = self.items[index]
            if inside(span, item.span):
                yield item
            if item.depth == 1:
                return

    def emphases_from(self, at: int) -> Iterator[Emphasis]:
        """Those that close there or later, in that order."""
        first = bisect_left(self.emphases, at, key=lambda one: one.closer[0])
        return (self.emphases[index] for index in range(first, len(self.emphases)))


@lru_cache(maxsize=2048)
def structure_of(source: str, markdown: bool = True) -> Structure:
    """The structure of Markdown or, for titles and cells, of plain text. Do not alter it."""
    found = _read_markdown(source) if markdown else _read_plain(source)
    masked = PLACEHOLDER.sub(lambda match: "0" * len(match[0]), without_labels(source))
    if hidden := {at for span in found.hidden for at in range(*span)}:
        masked = "".join(")" if at in hidden else char for at, char in enumerate(masked))
    found.sentences = [sentence for run in found.runs for sentence in _sentences(masked, run)]
    return found


@lru_cache(maxsize=256)
def structure_within(source: str, span: Span, markdown: bool = True) -> Structure:
    """The paragraphs, items and sentences that lie wholly in a part of the text."""
    whole = structure_of(source, markdown)
    first, last = (bisect_left(whole.items, at, key=_item_start) for at in span)
    return Structure(
        paragraphs=[one for one in overlapping(whole.paragraphs, span) if inside(one, span)],
        items=[item for item in whole.items[first:last] if inside(item.span, span)],
        sentences=[one for one in overlapping(whole.sentences, span) if inside(one, span)],
    )


def overlapping(spans: Sequence[Span], span: Span) -> Sequence[Span]:
    """Of spans that follow one another, those that reach into this one."""
    first = bisect_right(spans, span[0], key=lambda one: one[1])
    return spans[first : bisect_left(spans, span[1], key=lambda one: one[0])]


def holding(spans: Sequence[Span], span: Span) -> Span | None:
    """Of spans that follow one another, the one that this lies in."""
    index = bisect_right(spans, span[0], key=lambda one: one[0]) - 1
    return spans[index] if index >= 0 and inside(span, spans[index]) else None


def inside(inner: Span, outer: Span) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _item_start(item: Item) -> int:
    return item.span[0]


def _read_plain(source: str) -> Structure:
    whole = [(0, len(source))] if source else []
    return Structure(paragraphs=whole, runs=whole)


def _read_markdown(source: str) -> Structure:
    found, starts, cursor = Structure(), line_starts(source), 0
    open_lists: list[int] = []
    nesting: tuple[str, ...] = ()
    column = None
    for index, token in enumerate(parse(source)):
        if token.tag in _NESTING_TAGS:
            nesting = (*nesting, token.tag) if token.nesting == 1 else nesting[:-1]
        if token.type in ("tr_open", "tr_close"):
            column = 0 if token.nesting == 1 else None
        elif token.type == "inline" and column is not None:
            column += 1
            found.columns[span_of(token)] = column
            escapes = _ESCAPED_PIPE.finditer(source, *span_of(token))
            found.hidden += [escape.span() for escape in escapes]
        if token.type.endswith("_list_open"):
            open_lists.append(index)
        elif token.type.endswith("_list_close"):
            open_lists.pop()
        if token.map is None:
            continue
        span = _trimmed(source, starts[token.map[0]], starts[token.map[1]] - 1)
        if token.level == 0:
            _add_block(found.paragraphs, span, source)
        if token.type == "blockquote_open" and token.info:
            found.asides[span] = token.info
        elif token.type == "list_item_open":
            marker = _MARKER.search(source, max(span[0], cursor))
            if marker:
                cursor = marker.end()
                words = _trimmed(source, cursor, span[1])
                whole = (marker.start(), span[1])
                found.items.append(Item(whole, words, marker[0], len(open_lists), open_lists[-1]))
        elif token.type in ("table_open", "heading_open", "fence", "hr"):
            found.solids.append(span)
            if token.type == "fence":
                found.runs.append(span)
                found.nestings.append((*nesting, token.tag))
        elif token.type == "inline" and token.content:
            _add_run(found, token)
            found.nestings.append(nesting)
    return found


def _add_block(paragraphs: list[Span], span: Span, source: str) -> None:
    """Blocks with no blank line between them, such as a list and its lead-in, are one paragraph."""
    if paragraphs and source.count("\n", paragraphs[-1][1], span[0]) < 2:
        span = (paragraphs.pop()[0], span[1])
    paragraphs.append(span)


def is_figure(inline: Token) -> bool:
    """Whether a paragraph's first line is a picture with braces. Any further lines are its caption."""
    children: Sequence[Token] = inline.children or ()
    if not children or children[0].type != "image" or not children[0].markup:
        return False
    is_alone = len(children) == 1 or children[1].type.endswith("break")
    return is_alone and read_settings(children[0].markup).place != "inline"


def _add_run(found: Structure, inline: Token) -> None:
    children: Sequence[Token] = inline.children or ()
    found.runs.append(span_of(inline))
    is_picture = is_figure(inline) or [c.type for c in children] == ["image"]
    if is_picture and span_of(inline) not in found.columns:
        found.figures.append(span_of(inline))
    if is_picture or _TABLE_PLACEHOLDER.fullmatch(inline.content):
        found.solids.append(span_of(inline))
    openers: list[Span] = []
    for child in children:
        start, end = span_of(child)
        if child.nesting == 1:
            openers.append((start, end))
        elif child.nesting == -1:
            found.emphases.append(Emphasis(openers.pop(), (start, end)))
        elif child.type == "text_special" and child.markup == "\\" + child.content:
            found.hidden.append((start, start + 1))


def _trimmed(source: str, start: int, end: int) -> Span:
    text = source[start:end]
    start += len(text) - len(text.lstrip())
    return start, start + len(text.strip())


def _sentences(text: str, run: Span) -> Iterator[Span]:
    start, end = run
    for stop in _STOP.finditer(text, start, end):
        if not is_abbreviation(text, stop.start()):
            yield _trimmed(text, start, stop.end())
            start = (_QUOTE_MARKS.match(text, stop.end()) or stop).end()
    if text[start:end].strip():
        yield _trimmed(text, start, end)


def is_abbreviation(text: str, stop: int) -> bool:
    """Whether the full stop there leaves its sentence open."""
    word = _WORD_BEFORE.search(text, max(stop - 20, 0), stop)
    if text[stop] != "." or not word:
        return False
    following = text[stop + 1 : stop + 12].lstrip(")]\"'”’»*_ \n\t")[:1]
    if word[0] in ("No", "no", "Nos", "nos", "p"):
        return following.isdigit()
    if word[0] in ("etc", "max", "min"):
        return not following.isupper()
    if re.fullmatch(r"(?:[^\W\d_]\.)+[^\W\d_]", word[0]):
        return True
    # In capitals these are game terms, such as DR for a die roll, and can end a sentence.
    return word[0].lower() in ABBREVIATIONS and not word[0].isupper()
