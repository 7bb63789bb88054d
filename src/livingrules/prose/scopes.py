"""The part of a text that an `at:` picks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from livingrules.model.errata import Position, Scope
from livingrules.prose.markdown import Span
from livingrules.prose.structure import Item, inside, structure_of
from livingrules.prose.words import find_words, plain_text

_Unit = TypeVar("_Unit")


class ScopeError(Exception):
    """`problem` goes on from the text's name: "has no paragraph 3"."""

    def __init__(self, problem: str, hint: str) -> None:
        super().__init__(problem, hint)
        self.problem = problem
        self.hint = hint


@dataclass(frozen=True)
class Selection:
    """`span` leaves out an item's bullet. `item` is the innermost item that holds the span."""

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
    items = [item for item in structure.items if inside(item.span, selection.span)]
    if scope.item:
        item = _pick([item for item in items if item.depth == 1], scope.item, "item")
        selection = Selection(item.words, "item", item)
    elif scope.item_start:
        paragraphs = [
            span
            for span in structure.paragraphs
            if inside(span, selection.span) and all(item.span[0] != span[0] for item in items)
        ]
        candidates = [Selection(item.words, "item", item) for item in items]
        candidates += [Selection(span, "paragraph") for span in paragraphs]
        selection = _starting_with(scope.item_start, candidates, source, markdown)
    if scope.sentence:
        sentences = [span for span in structure.sentences if inside(span, selection.span)]
        span = _pick(sentences, scope.sentence, "sentence")
        holders = [item for item in items if inside(span, item.span)]
        selection = Selection(span, "sentence", holders[-1] if holders else None)
    return selection


def _pick(units: Sequence[_Unit], position: Position, name: str) -> _Unit:
    number = len(units) if position == "last" else position
    if not 1 <= number <= len(units):
        count = f"is only 1 {name}" if len(units) == 1 else f"are {len(units) or 'no'} {name}s"
        wanted = f"last {name}" if position == "last" else f"{name} {position}"
        raise ScopeError(f"has no {wanted}", f"there {count} there, counting from 1")
    return units[number - 1]


def _starting_with(
    quote: str, candidates: list[Selection], source: str, markdown: bool
) -> Selection:
    def starts_so(span: Span) -> bool:
        matches = find_words(quote, source, span, markdown)
        return bool(matches) and not source[span[0] : matches[0][0]].strip("*_[>#| ")

    found = [candidate for candidate in candidates if starts_so(candidate.span)]
    if len(found) > 1:
        problem = f'has {len(found)} items or paragraphs that start "{quote}"'
        raise ScopeError(problem, "quote more of the first words")
    if not found:
        texts = (plain_text(source[slice(*one.span)], markdown) for one in candidates[:8])
        starts = ", ".join(f'"{" ".join(text.split()[:3])}"' for text in texts)
        problem = f'has no item or paragraph that starts "{quote}"'
        raise ScopeError(problem, f"they start: {starts}" if starts else "it is empty")
    return found[0]
