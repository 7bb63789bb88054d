"""The part of a text that an `at:` picks."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, TypeVar

from livingrules.model.errata import Position, Scope
from livingrules.prose.markdown import ROLE, Span
from livingrules.prose.structure import Item, holding, overlapping, structure_of, structure_within
from livingrules.prose.words import find_words, plain_text

_Unit = TypeVar("_Unit")
_DOUBTFUL_STOP = re.compile(
    r"""(?:[。｡！？؟۔।॥։።။។\u037e]|．(?!\d))(?=\W*\w)   # another script's, with words after it
    | [.?!][“‘«‹›](?=\s+\S) | [.?!]\s+»(?!\w)           # within German or French quotation marks
    | (?<![\w.'’])(?:[a-z]\.\s[A-Za-z]|bzw|evtl|ggf|inkl|vgl|Nr)\.\s+(?=\S)  # as in z. B.
    """,
    re.X,
)
_LEAD_IN = re.compile(rf"(?:> *{ROLE.pattern}\s*)?[*_\[>#| ]*", re.I)


class ScopeError(Exception):
    """The error for an `at:` that picks no part of the text.

    `problem` goes on from the text's name: "has no paragraph 3".
    """

    def __init__(self, problem: str, hint: str) -> None:
        super().__init__(problem, hint)
        self.problem = problem
        self.hint = hint


@dataclass(frozen=True)
class Selection:
    """The part of a text that an `at:` picked.

    `span` leaves out an item's bullet. `item` is the innermost item that holds the span.
    """

    span: Span
    unit: Literal["text", "paragraph", "item", "sentence"]
    item: Item | None = None


def select(source: str, scope: Scope | None, markdown: bool = True) -> Selection:
    selection = Selection((0, len(source)), "text")
    if scope is None:
        return selection
    structure = structure_of(source, markdown)
    if scope.paragraph:
        selection = Selection(
            _pick(structure.paragraphs, scope.paragraph, "paragraph"), "paragraph"
        )
    if scope.item:
        items = structure_within(source, selection.span, markdown).outer_items
        item = _pick(items, scope.item, "item")
        selection = Selection(item.words, "item", item)
    elif scope.item_start:
        selection = _starting_with(scope.item_start, selection.span, source, markdown)
    if scope.sentence:
        sentences = structure_within(source, selection.span, markdown).sentences
        _refuse_doubtful_count(source, selection.span, scope.sentence, markdown)
        span = _pick(sentences, scope.sentence, "sentence")
        selection = Selection(span, "sentence", next(structure.items_holding(span), None))
    return selection


def _refuse_doubtful_count(source: str, within: Span, position: Position, markdown: bool) -> None:
    """The fixed way of counting knows English punctuation only."""
    sentences = structure_within(source, within, markdown).sentences
    if position == "last":
        start, end = sentences[-1] if sentences else within
    else:
        start, end = (
            within[0],
            sentences[position - 1][1] if 0 < position <= len(sentences) else within[1],
        )
    for doubt in overlapping(_doubtful_stops(source, markdown), (start, end))[:1]:
        raise ScopeError(
            f'has sentences that cannot be counted, because of "{source[slice(*doubt)].strip()}"',
            'leave out "sentence:", and quote the words with "replace:", "delete:" or "insert:"',
        )


@lru_cache(maxsize=256)
def _doubtful_stops(source: str, markdown: bool) -> list[Span]:
    runs = structure_of(source, markdown).runs
    return [stop.span() for run in runs for stop in _DOUBTFUL_STOP.finditer(source, *run)]


def _pick(units: Sequence[_Unit], position: Position, name: str) -> _Unit:
    number = len(units) if position == "last" else position
    if not 1 <= number <= len(units):
        count = f"is only 1 {name}" if len(units) == 1 else f"are {len(units) or 'no'} {name}s"
        wanted = f"last {name}" if position == "last" else f"{name} {position}"
        raise ScopeError(f"has no {wanted}", f"there {count} there, counting from 1")
    return units[number - 1]


def _starting_with(quote: str, within: Span, source: str, markdown: bool) -> Selection:
    part, found = structure_within(source, within, markdown), []
    for match in find_words(quote, source, within, markdown):
        items = list(part.items_holding(match))
        holders = [Selection(item.words, "item", item) for item in items]
        paragraph = holding(part.paragraphs, match)
        if paragraph and not any(part.items_holding((paragraph[0], paragraph[0]))):
            holders.append(Selection(paragraph, "paragraph"))
        found += [one for one in holders if _LEAD_IN.fullmatch(source, one.span[0], match[0])]
    if len(found) > 1:
        problem = f'has {len(found)} items or paragraphs that start "{quote}"'
        raise ScopeError(problem, "quote more of the first words")
    if not found:
        bullets = {item.span[0] for item in part.items}
        spans = [item.words for item in part.items]
        spans += [span for span in part.paragraphs if span[0] not in bullets]
        texts = (plain_text(source[slice(*span)], markdown) for span in spans[:8])
        starts = ", ".join(f'"{" ".join(text.split()[:3])}"' for text in texts)
        problem = f'has no item or paragraph that starts "{quote}"'
        raise ScopeError(problem, f"they start: {starts}" if starts else "it is empty")
    return found[0]
