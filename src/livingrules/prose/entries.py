"""A text's words as a reader meets them, and the entries into which a reader cuts a sentence."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from livingrules.prose.markdown import Span
from livingrules.prose.pictures import IMAGE
from livingrules.prose.placeholders import PLACEHOLDER
from livingrules.prose.structure import structure_of
from livingrules.prose.words import printed

BREAK = "\n"  # ends a paragraph, an item or a cell
UNQUOTABLE = "\ufffc"  # stands for a placeholder or an image
COMMAS, SEMICOLONS, COLONS = frozenset(",，、"), frozenset(";；"), frozenset(":：")
SEPARATORS = COMMAS | SEMICOLONS | COLONS | {BREAK}
CLOSERS = frozenset("”’»")  # they may follow the comma that ends their entry
_STOPS = frozenset(".!?。！？")
_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
_LETTERS = rf"(?:[^\W{_UNSPACED}]|[\u0300-\u036f])+"
_WORD = re.compile(
    rf"(?:(?<![\w)])[-+−–±])?{_LETTERS}(?:(?:[-–'’/]|(?<=\d)[.,:](?=\d)){_LETTERS})*%?|\n|\S"
)
_FILLED_IN = re.compile(f"{PLACEHOLDER.pattern}|{IMAGE}")
_CONJUNCTIONS = ("and", "or", "&")
_DEPTHS = {"(": 1, "[": 1, "（": 1, ")": -1, "]": -1, "）": -1}
_LONGEST_ENTRY = 7  # words; more are a clause, which is not quoted whole


@dataclass(frozen=True)
class EntryWord:
    """A word, a sign or a BREAK. `at` is its offset in the source."""

    text: str
    at: int
    is_spaced: bool

    @property
    def is_sign(self) -> bool:
        return not any(map(str.isalnum, self.text))


@dataclass(frozen=True)
class Entry:
    """One entry or clause of a sentence.

    Positions in a text's words. `is_listed` tells a short entry of a list from a clause.
    """

    start: int
    end: int
    is_listed: bool


@lru_cache(maxsize=256)
def characters(source: str, markdown: bool) -> tuple[tuple[int, str], ...]:
    """Those that print, each with its offset."""
    ends = {end for _, end in structure_of(source, markdown).runs} if markdown else set()
    shown = {
        at: BREAK if at in ends else c.replace("\n", " ") for at, c in printed(source, markdown)
    }
    for found in _FILLED_IN.finditer(source):
        shown |= dict.fromkeys(range(*found.span()), "") | {found.start(): UNQUOTABLE}
    return tuple(sorted((at, char) for at, char in shown.items() if char))


def words_in(shown: Sequence[tuple[int, str]]) -> list[EntryWord]:
    """With one BREAK after each block, also the last."""
    text = "".join(char for _, char in shown) + BREAK
    offsets = [at for at, _ in shown] + [shown[-1][0] + 1 if shown else 0]
    words: list[EntryWord] = []
    for found in _WORD.finditer(text):
        if found[0] != BREAK or (words and words[-1].text != BREAK):
            start = found.start()
            words.append(EntryWord(found[0], offsets[start], text[start - 1].isspace()))
    return words


def spelt(words: Iterable[EntryWord]) -> str:
    """The words on one line, with a stroke between two blocks."""
    text = ""
    for word in words:
        runs_on = re.fullmatch(_LETTERS, text[-1:] + word.text[:1])
        is_spaced = bool(runs_on or (word.is_spaced and word.text not in ",."))
        text += " /" if word.text == BREAK else " " * is_spaced + word.text
    return text.removeprefix(" /").removesuffix(" /").strip()


def length(words: Iterable[EntryWord]) -> int:
    return sum(not word.is_sign for word in words)


def entries_of(words: Sequence[EntryWord], sentence: Span, near: int, is_item: bool) -> list[Entry]:
    """The sentence's entries, cut as finely as a reader would around the word `near`.

    `is_item` says that the sentence is all of a list item or a cell, and so an entry itself.
    """
    start, end = sentence
    while end - start > 1 and words[end - 1].text in SEPARATORS | _STOPS:
        end -= 1
    if inner := _bracketed_list(words, (start, end), near):
        (start, end), is_item = inner, False
    found: list[Entry] = []
    parts = _cut(words, (start, end), SEMICOLONS)
    lead = _lead_in(words, parts[0], (start, end))
    found += [Entry(start, lead, False)] if lead > start else []
    parts[0] = (lead + 1 if lead > start else start, parts[0][1])
    for part in parts:
        is_whole = len(parts) > 1 and _is_short(words, part)
        spans = [part] if is_whole else _cut_at_commas(words, part)
        is_list = len(spans) > 2 or (len(spans) == 2 and _all_have_figures(words, spans))
        is_list |= is_whole or lead > start or (is_item and len(spans) == 1)
        for first, last in spans:
            first += last - first > 1 and words[first].text in CLOSERS
            first += last - first > 1 and words[first].text in _CONJUNCTIONS and first > start
            found.append(Entry(first, last, is_list and _is_short(words, (first, last))))
    return found


def _is_short(words: Sequence[EntryWord], span: Span) -> bool:
    return length(words[slice(*span)]) <= _LONGEST_ENTRY


def _all_have_figures(words: Sequence[EntryWord], spans: Iterable[Span]) -> bool:
    return all(re.search(r"\d", spelt(words[slice(*span)])) for span in spans)


def _cut(words: Sequence[EntryWord], span: Span, signs: Iterable[str]) -> list[Span]:
    """At those signs, outside brackets."""
    cuts, depth = [span[0] - 1], 0
    for at in range(*span):
        depth = max(depth + _DEPTHS.get(words[at].text, 0), 0)
        cuts += [at] if not depth and words[at].text in signs else []
    return [(first + 1, last) for first, last in pairwise([*cuts, span[1]])]


def _cut_at_commas(words: Sequence[EntryWord], span: Span) -> list[Span]:
    *spans, last = _cut(words, span, COMMAS)
    pair = _cut(words, last, _CONJUNCTIONS)
    is_pair = len(pair) == 2 and all(first < end for first, end in pair)
    return spans + (pair if is_pair and (spans or _all_have_figures(words, pair)) else [last])


def _lead_in(words: Sequence[EntryWord], part: Span, sentence: Span) -> int:
    """The colon that opens the list, or else the start. In "Ashby: 1, Brill: 1" none does."""
    first = _cut(words, part, COMMAS)[0]
    colons = [end for _, end in _cut(words, first, COLONS)[:-1]]
    if len(_cut(words, (first[1], sentence[1]), COLONS)) > 1:
        colons = colons[:-1]
    elif not colons:  # the lead-in has commas of its own
        colons = [end for _, end in _cut(words, part, COLONS)[:-1]]
    return colons[-1] if colons else part[0]


def _bracketed_list(words: Sequence[EntryWord], span: Span, near: int) -> Span | None:
    opened: list[int] = []
    for at in range(*span):
        depth = _DEPTHS.get(words[at].text, 0)
        if depth > 0:
            opened.append(at + 1)
        elif depth and opened:
            inner = opened.pop(), at
            if inner[0] <= near < at and len(_cut(words, inner, COMMAS | SEMICOLONS)) > 2:
                return inner
    return None
