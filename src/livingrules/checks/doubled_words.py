"""Added words that were already there, as when an erratum meets a printing that has it."""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

from livingrules.checks.reading.history import History
from livingrules.checks.reading.passages import changed_passages, how_to_settle
from livingrules.checks.reading.words import (
    excerpt,
    folded,
    holds,
    positions,
    spans_in,
    typed_words,
    words_in,
)
from livingrules.model.diagnostics import Diagnostic, warning
from livingrules.model.edition import Edition, Effect
from livingrules.model.tracked import Piece, Tracked

_SENTENCE_END = re.compile(r"[.?!][)\]\"'”’*_]*(?:\s|$)|\n\s*(?:\n|[-+*] )")
_LETTER = re.compile(r"[^\W_]")
_TELLING_IN_A_SENTENCE = 3  # words; fewer may well be meant twice
_TELLING_ANYWHERE = 7


def check(edition: Edition) -> Iterator[Diagnostic]:
    history = History(edition)
    for passage in changed_passages(edition):
        if passage.deleted_by or passage.is_formula:
            continue
        for ref in history.writers(passage.text, passage.owner):
            change = edition.game.changes[ref]
            additions = list(filter(_only_adds, history.rewordings(ref, passage.owner)))
            if not additions or passage.is_checked_for(change):
                continue
            before, spots = _without(passage.text, ref, history.before(ref))
            for effect in additions:
                if any(_was_there(effect, before, *spot) for spot in spots):
                    yield warning(
                        change.place,
                        f"{ref} adds {excerpt(effect.after)} to {passage.label}, "
                        "which already has those words",
                        "remove the change if this printing has it already; or, if they are "
                        f"meant twice, {how_to_settle(change, passage.name)}",
                    )


def _only_adds(effect: Effect) -> bool:
    old, new = words_in(effect.before), words_in(effect.after)
    wraps = effect.action == "replace" and len(old) < len(new) and holds(new, old)
    return wraps or effect.action == "insert"


def _without(text: Tracked, ref: str, earlier: Container[str]) -> tuple[str, list[tuple[int, str]]]:
    """The older words but for those that others removed, and what the change added where."""
    before, spots = "", []
    for piece in text.pieces:
        if piece.added == ref:
            if not piece.removed:
                spots.append((len(before), piece.text))
        elif piece.added is None or piece.added in earlier:
            before += piece.text if piece.removed is None or _is_rewritten(piece, text, ref) else ""
    return before, spots


def _is_rewritten(piece: Piece, text: Tracked, ref: str) -> bool:
    """Whether the change put new words in its place, rather than moved it."""
    following = (after for one, after in pairwise(text.pieces) if one is piece)
    return piece.removed == ref and any(after.added == ref for after in following)


def _was_there(effect: Effect, before: str, spot: int, added: str) -> bool:
    new = words_in(effect.after)
    if not (holds(new, words_in(added)) or holds(words_in(added), new)):
        return False  # another edit of the same change wrote this piece
    found = zip(folded(typed_words(before)), spans_in(before), strict=True)
    located = [(word, span) for word, span in found if word]
    is_sentence = effect.after[:1].isupper() and _SENTENCE_END.search(effect.after) is not None
    for at in positions(new, tuple(word for word, _ in located)):
        start, end = located[at][1][0], located[at + len(new) - 1][1][1]
        between = before[end:spot] + before[spot:start]
        is_close = not _SENTENCE_END.search(between)
        if effect.action == "replace":
            if is_close and not _LETTER.search(between):
                return True
        elif (
            len(new) >= _TELLING_ANYWHERE
            or (is_close and (len(new) >= _TELLING_IN_A_SENTENCE or not _LETTER.search(between)))
            or ((is_sentence or "\n" in added) and _stands_alone(before, start, end))
        ):
            return True
    return False


def _stands_alone(text: str, start: int, end: int) -> bool:
    """Whether that is a whole sentence or item."""
    opening = _SENTENCE_END.split(text[:start])[-1]
    return not _LETTER.search(opening + _SENTENCE_END.split(text[end:])[0])
