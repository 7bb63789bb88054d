"""Detects edits whose counted position (“second sentence”) points at other words in another text."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from livingrules.model.book import Row, Rule, Table
from livingrules.model.diagnostics import Diagnostic, error
from livingrules.model.errata import (
    Change,
    Delete,
    Edit,
    Extend,
    Insert,
    Remove,
    Replace,
    ReplacePicture,
    Set,
)
from livingrules.model.game import Game
from livingrules.patch import timeline
from livingrules.patch.miss import Miss, quoted
from livingrules.patch.operations import OPERATIONS
from livingrules.patch.state import Slot, State
from livingrules.patch.steps import Plan, Rewrite
from livingrules.patch.targets import Context, find_holder, find_passages, find_row
from livingrules.patch.tracing import Trace, TracedText, TracedWord
from livingrules.prose.markdown import Span

_Hit = tuple[Slot, Span]
_CONTEXT = 30  # characters shown on either side of a hit


@dataclass(frozen=True)
class Addressed:
    """The changes of a batch, with the rule numbers and row keys of one state of the book."""

    changes: Sequence[Change]
    state: State


@dataclass(frozen=True)
class _Aim:
    """What an edit arrives at: a rule or table, perhaps a row, and its quoted words or its scope."""

    state: State
    holder: Rule | Table
    row: Row | None
    hits: list[_Hit]


def strayed(game: Game, now: Addressed, sources: Iterable[Addressed]) -> dict[str, Diagnostic]:
    """An error for each change that would land on other words than it first met.

    An edit first met its words in the first of the `sources` that has them.
    """
    waiting = [(c, e) for c, change in enumerate(now.changes) for e in range(len(change.edits))]
    problems: dict[str, Diagnostic] = {}
    for then in sources:
        comparison, unmet = _Comparison(game), []
        for c, e in waiting:
            change = now.changes[c]
            meant = _aim(game, then.changes[c], e, then.state)
            if meant is None:
                unmet.append((c, e))
            elif (aim := _aim(game, change, e, now.state)) and (
                problem := comparison.problem(change, change.edits[e], meant, aim)
            ):
                problems.setdefault(change.ref, problem)
        if not (waiting := unmet):
            break
    return problems


def _aim(game: Game, change: Change, index: int, state: State) -> _Aim | None:
    """None if it misses, which is reported when the edit is applied."""
    edit, context = change.edits[index], Context(game, state, {}, frozenset())
    target = edit.target
    if target is None or target.kind == "component":
        return None
    try:
        holder, row = find_holder(context, target), None
        if isinstance(holder, Table) and target.row is not None:
            row = find_row(holder, target.part, target.row)
        return _Aim(state, holder, row, _hits(context, Plan(change, edit)))
    except Miss:
        return None


def _hits(context: Context, plan: Plan) -> list[_Hit]:
    operation, target, at = plan.edit.operation, plan.target, plan.target.at
    if not _has_own_span(plan.edit) and not (at and isinstance(operation, Extend | Set | Remove)):
        return []
    OPERATIONS[type(operation)](operation, context, plan)
    if _has_own_span(plan.edit):
        return [(s.slot, s.anchor or s.quoted) for s in plan.steps if isinstance(s, Rewrite)]
    if at and isinstance(operation, Extend) and operation.unit != "sentence":
        # An item after the last one is at the end of its list, whichever item is last.
        edge = "last" if operation.side == "append" else 1
        if operation.unit == "item" and at.item == edge:
            target = replace(target, at=replace(at, item=None, sentence=None))
        elif operation.unit == "paragraph" and at.paragraph == edge:
            return []
    passage = find_passages(context, target)[0]
    return [] if passage.selection.unit == "text" else [(passage.slot, passage.selection.span)]


def _has_own_span(edit: Edit) -> bool:
    """Whether it aims at quoted words or a picture, rather than at its whole scope."""
    return bool(quote_of(edit)) or isinstance(edit.operation, ReplacePicture)


def quote_of(edit: Edit) -> str:
    """The words that it looks for, if it is that kind of edit."""
    match edit.operation:
        case Replace(old=words) | Delete(old=words) | Insert(anchor=words):
            return words
    return ""


class _Comparison:
    """Of aims in one state of the book with aims in another."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._traces: dict[Slot, Trace] = {}

    def problem(self, change: Change, edit: Edit, meant: _Aim, aim: _Aim) -> Diagnostic | None:
        if self._is_namesake(meant.holder, aim.holder) or self._is_namesake(meant.row, aim.row):
            row = f", row {edit.target.row}," if edit.target and aim.row else ""
            message = f"{edit.target}{row} is not the one that this was written for"
            return error(edit.place, message, _hint(change))
        # With "occurrence: all", some of the words may be gone; but none may be new.
        for hit in aim.hits:
            if not self._was_met(edit, meant, aim, hit):
                return error(
                    edit.place_of("occurrence", "at", "replace", "delete", "after", "before"),
                    f"{_way(edit)} in {edit.target} leads to other words than when this was written",
                    _hint(change),
                    f"it was written for: {_in_context(meant.state, meant.hits[0])}",
                    f"it would change: {_in_context(aim.state, hit)}",
                )
        return None

    def _is_namesake(self, old: Rule | Table | Row | None, new: Rule | Table | Row | None) -> bool:
        """What is added takes its uid from its name, so one may inherit that of a withdrawn one."""
        if not (isinstance(old, Rule | Row) and isinstance(new, Rule | Row) and old.uid == new.uid):
            return False
        adders = old.added_by, new.added_by
        return all(adders) and adders[0] != adders[1] and not self._reissues(*adders)

    def _reissues(self, one: str | None, other: str | None) -> bool:
        if one is None or other is None:
            return False
        sheets = (self._game.changes[ref].sheet for ref in (one, other))
        return not set.isdisjoint(*(timeline.stands_for(self._game, name) for name in sheets))

    def _was_met(self, edit: Edit, meant: _Aim, aim: _Aim, hit: _Hit) -> bool:
        slot, span = hit
        spans = [old for there, old in meant.hits if there == slot]
        if not spans:
            return False
        texts = meant.state.read(slot), aim.state.read(slot)
        if texts[0] is texts[1]:
            return span in spans
        if slot not in self._traces:
            old, new = (TracedText(text, slot.is_markdown) for text in texts)
            self._traces[slot] = Trace(old, new, self._reissues)
        trace = self._traces[slot]
        now = [trace.earlier.get(word) for word in trace.new.within(span)]
        if _has_own_span(edit):
            return any(trace.old.within(old) == now for old in spans)
        then = [word for word in trace.old.within(spans[0]) if word in trace.later]
        return _is_same_scope(edit, then, list(filter(None, now)))


def _is_same_scope(edit: Edit, then: list[TracedWord], now: list[TracedWord]) -> bool:
    """By the words that both versions have: a sentence is still itself if some were corrected."""
    then, now = ([word for word in words if word.text.isalnum()] for words in (then, now))
    if not then or not now:
        return False
    if isinstance(edit.operation, Extend):
        edge = -1 if edit.operation.side == "append" else 0
        return then[edge] is now[edge]
    return set(then) == set(now)


def counts(edit: Edit) -> bool:
    """Whether it finds its words by their position or occurrence."""
    at = edit.target.at if edit.target else None
    occurrence = getattr(edit.operation, "occurrence", None)
    which = getattr(edit.operation, "which", "")
    if isinstance(which, int) or which == "last":
        return True
    return occurrence not in (None, "all") or bool(at and at.counts_positions)


def _way(edit: Edit) -> str:
    return "counting" if counts(edit) else quoted(quote_of(edit)) if quote_of(edit) else '"at:"'


def _hint(change: Change) -> str:
    if change.variant:
        return (
            "another change has altered that text: quote enough words to need no counting; "
            "or, if these are meant, give the variant a later date or list the other under its "
            '"requires"'
        )
    return (
        f"a change before it is left out or replaced: quote more words, withdraw {change.ref} and "
        "state it again in a later sheet, or add the missing change to the printing"
    )


def _in_context(state: State, hit: _Hit) -> str:
    slot, (start, end) = hit
    text = state.read(slot).text
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    row = f"row {slot.row.rstrip('~')}, {slot.column}: " if slot.row else ""
    return row + " ".join(f"…{before}[{quoted(text[start:end])[1:-1]}]{after}…".split())
