"""After a sheet: citations and placeholders follow what it moved."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from livingrules.model.diagnostics import Diagnostic, error, warning
from livingrules.model.game import Game
from livingrules.model.tracked import Tracked
from livingrules.patch.conflicts import owner_touched
from livingrules.patch.miss import Rejected
from livingrules.patch.state import Owner, State
from livingrules.patch.steps import Move, NewRule, Plan, steps_of
from livingrules.patch.translation import Translation, Unbound
from livingrules.prose.citations import Citation, find_citations
from livingrules.prose.placeholders import find_placeholders

_RANGE = re.compile(r"\s*(?:[-–—]|to|through)\s*")
_Rewording = tuple[int, int, str, str]  # start, end, new words, change


class Follower:
    def __init__(self, game: Game, before: State, after: State, plans: Sequence[Plan]) -> None:
        self._game, self._before, self._after, self._plans = game, before, after, plans
        self._translation = Translation(game, before, after)
        self._has_moves = bool(steps_of(plans, Move))
        self._own_changes = {plan.change.ref for plan in plans}
        self._own_numbers = {step.rule.id for _, step in steps_of(plans, NewRule) if step.rule.held}
        self.warnings: list[Diagnostic] = []

    def follow(self) -> None:
        after = self._after
        for slot, text in list(after.slots("" if self._has_moves else "{{")):
            citations = [] if after.holds_a_value(slot) else list(self._citations(text))
            if rewordings := citations + list(self._placeholders(text)):
                after.write(slot, _reworded(text, rewordings))
            for *_, change in citations:
                after.credit(slot.owner, change)
        after.reword_notes(lambda note: self._followed(note.text))
        for rule in list(after.rules.values()):
            number = rule.superseded_by
            if number and not self._is_own(rule.suspended_by, number):
                followed = self._translation.number(number)
                after.put(replace(rule, superseded_by=followed or number))
                if followed is None and not rule.deleted_by:
                    message = f"rule {rule.id} was superseded by a deleted {number}, whose number is in use again"
                    place = self._game.changes[rule.suspended_by or ""].place
                    self.warnings.append(
                        warning(place, message, "withdraw this, or state it again in that sheet")
                    )

    def _followed(self, text: Tracked) -> Tracked:
        return _reworded(text, [*self._citations(text), *self._placeholders(text)])

    def _is_own(self, writer: str | None, number: str) -> bool:
        """A sheet that adds a rule means that rule by its number."""
        return writer in self._own_changes and number in self._own_numbers

    def _citations(self, text: Tracked) -> Iterator[_Rewording]:
        if not self._has_moves:
            return
        citations = find_citations(text.text, self._game.not_rules)
        for first, last in pairwise(citations):
            is_range = _RANGE.fullmatch(text.text, first.end, last.start)
            if (
                is_range
                and text.writer_at(last.start) not in self._own_changes
                and self._breaks(first, last)
            ):
                message = (
                    f"{first.number} to {last.number} covers other rules after the renumbering"
                )
                self._warn(text, first, message, "replace the range in the same sheet")
        for citation in citations:
            old, writer = citation.number, text.writer_at(citation.start)
            new = self._translation.number(old)
            if new == old or self._is_own(writer, old):
                continue
            if new is None:
                if writer not in self._own_changes:
                    hint = "change or delete the citation in the same sheet"
                    self._warn(
                        text,
                        citation,
                        f"{old} cited a deleted rule, and another has its number now",
                        hint,
                    )
                continue
            mover = self._mover(old)
            if not citation.sure:
                hint = f'if it cites the rule, replace it with {new}; if not, list its phrase under "not_rules" in game.yaml'
                self._warn(
                    text,
                    citation,
                    f'"{old}" was left as it is, though {mover} made that rule {new}',
                    hint,
                )
                continue
            if writer in self._own_changes and old in self._after.numbered:
                hint = "a sheet uses the numbers from before it; to mean the new one, move this to a later sheet"
                self._warn(
                    text, citation, f"{old} is taken as the rule that this sheet makes {new}", hint
                )
            yield citation.start, citation.end, new, mover

    def _breaks(self, first: Citation, last: Citation) -> bool:
        ends = [self._before.numbered.get(citation.number) for citation in (first, last)]
        covered = []
        for state in (self._before, self._after):
            uids = [
                uid for uid in state.rules if uid in self._before.rules and uid in self._after.rules
            ]
            spots = [uids.index(end.uid) for end in ends if end and end.uid in uids]
            covered.append(set(uids[spots[0] : spots[1] + 1]) if len(spots) == 2 else None)
        return covered[0] != covered[1]

    def _mover(self, number: str) -> str:
        rule = self._translation.cited(number)
        if rule is None or rule.uid not in self._after.rules:
            rule = self._translation.moved_rule_above(number)
        assert rule is not None
        return self._after.rules[rule.uid].moved_by or ""

    def _warn(self, text: Tracked, citation: Citation, message: str, hint: str) -> None:
        self.warnings.append(warning(self._game.place_in(text, citation.start), message, hint))

    def _placeholders(self, text: Tracked) -> Iterator[_Rewording]:
        for found in find_placeholders(text.text):
            if not found.kind or self._is_own(text.writer_at(found.start), found.name):
                continue
            try:
                followed, owner = self._translation.placeholder(found)
            except Unbound as fault:
                place = self._game.place_in(text, found.start)
                message = f"this removes, splits or joins {fault.what}, which {found} stands for"
                hint = f"change that placeholder, at {place}, in the same sheet"
                blamed = blame(self._plans, fault.owner)
                raise Rejected(
                    {p.change.ref: error(p.edit.place, message, hint) for p in blamed}
                ) from fault
            if owner and followed != found:
                # The opening braces keep their writer, who is credited with what they stand for.
                change = blame(self._plans, owner)[0].change.ref
                yield found.start + 2, found.end, str(followed)[2:], change


def blame(plans: Sequence[Plan], owner: Owner) -> Sequence[Plan]:
    """The edits that altered a rule or table; failing those, the ones that moved rules, or all."""
    touching = [plan for plan in plans if owner in map(owner_touched, plan.steps)]
    moving = [plan for plan, move in steps_of(plans, Move) if owner == ("rule", move.uid)]
    return touching or moving or plans


def _reworded(text: Tracked, rewordings: list[_Rewording]) -> Tracked:
    for start, end, new, change in sorted(rewordings, reverse=True):
        text = text.spliced(start, end, new, change)
    return text
