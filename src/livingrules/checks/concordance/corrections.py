"""The values that changes replaced, found by comparing the words before and after each."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from livingrules.checks.concordance.excerpts import Excerpts
from livingrules.checks.concordance.history import History
from livingrules.checks.concordance.passages import BookText, changed_passages
from livingrules.checks.concordance.words import (
    BREAK,
    Words,
    folded,
    holds,
    sentence_around,
    spans_in,
    typed_words,
)
from livingrules.model.edition import Edition
from livingrules.model.errata import Change
from livingrules.prose.alignment import aligned
from livingrules.prose.markdown import Span

HEX = re.compile(r"[0-9]{4}|[0-9]{6}|[0-9]{0,2}[a-z]{1,2}[0-9]{1,4}")
FACTORS = re.compile(r"[0-9]+(?:/[0-9]+)+|[0-9]+(?:-[0-9]+){2,}")
_APART = 100  # unchanged characters between two edits that are compared each on its own
_LONGEST_DELETION = 3  # more than this is more likely a repetition taken out than a wrong value


@dataclass(frozen=True)
class CorrectedPhrase:
    """Words in their sentence. `typed` is the whole sentence in its own letter case."""

    passage: BookText
    left: Words
    words: Words
    right: Words
    typed: Words

    @property
    def sentence(self) -> Words:
        return self.left + self.words + self.right


@dataclass(frozen=True)
class Correction:
    """A value that a change replaced, with the words that took its place."""

    change: Change
    old: CorrectedPhrase
    new: Words
    old_text: str
    new_text: str


def phrase_at(
    passage: BookText, typed: list[str], words: Words, start: int, end: int
) -> CorrectedPhrase:
    first, last = sentence_around(words, start, end)
    return CorrectedPhrase(
        passage, words[first:start], words[start:end], words[end:last], tuple(typed[first:last])
    )


def corrections(edition: Edition) -> Iterator[Correction]:
    """Variants' too. Within a passage they come in their turns."""
    history = History(edition)
    for passage in changed_passages(edition):
        excerpts = Excerpts(passage.text)
        standing = f" {' '.join(folded(typed_words(passage.text.text)))} "
        for ref in history.writers(passage.text, passage.owner):
            actions = {effect.action for effect in history.rewordings(ref, passage.owner)}
            if passage.is_formula or not actions & {"replace", "add"}:
                continue
            earlier = history.before(ref)
            for left, spot, right in excerpts.edits(ref, _APART):
                head, tail = left.as_of(earlier), right.as_of(earlier)
                before = head + spot.as_of(earlier) + tail
                after = head + spot.as_of(history.before(ref, inclusive=True)) + tail
                for one in _compared(edition.game.changes[ref], passage, before, after):
                    if one.new or f" {' '.join(one.old.words)} " not in standing:
                        yield one


def _compared(change: Change, passage: BookText, before: str, after: str) -> Iterator[Correction]:
    typed = typed_words(before)
    old, new = folded(typed), folded(typed_words(after))
    old_spans, new_spans = spans_in(before), spans_in(after)
    pairs = list(_differences(old, new))
    if passage.cell and passage.cell.column.id == passage.cell.grid.key and old and old != new:
        pairs.append(((0, len(old)), (0, len(new))))
    for (start, end), (first, last) in dict.fromkeys(pairs):
        yield Correction(
            change,
            phrase_at(passage, typed, old, start, end),
            new[first:last],
            before[old_spans[start][0] : old_spans[end - 1][1]],
            after[new_spans[first][0] : new_spans[last - 1][1]] if first < last else "",
        )


def _differences(old: Words, new: Words) -> Iterator[tuple[Span, Span]]:
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    opcodes = aligned(old[head : len(old) - tail], new[head : len(new) - tail])
    for tag, *bounds in opcodes:
        start, end, first, last = (head + bound for bound in bounds)
        (start, end), (first, last) = _trimmed(old, start, end), _trimmed(new, first, last)
        if tag == "equal" or start == end:
            continue
        if first < last or (end - start <= _LONGEST_DELETION and not holds(new, old[start:end])):
            yield (start, end), (first, last)
        # A hex or factors stand out even among other reworded words.
        for form in (HEX, FACTORS) if end - start > 1 else ():
            gone = [n for n in range(start, end) if form.fullmatch(old[n]) and old[n] not in new]
            come = [n for n in range(first, last) if form.fullmatch(new[n])]
            yield from (((a, a + 1), (b, b + 1)) for a, b in zip(gone, come, strict=False))


def _common(one: Words, other: Words) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


def _trimmed(words: Words, start: int, end: int) -> Span:
    while start < end and words[start] == BREAK:
        start += 1
    while start < end and words[end - 1] == BREAK:
        end -= 1
    return start, end
