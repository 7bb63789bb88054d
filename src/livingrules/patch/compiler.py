"""From a game and a view to an edition."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise

from livingrules.model.diagnostics import (
    Diagnostic,
    LivingRulesError,
    Place,
    error,
    failure,
    in_order,
    unknown,
    warning,
)
from livingrules.model.edition import Edition
from livingrules.model.errata import Change, Sheet, Withdraw
from livingrules.model.game import LATEST, Game, View
from livingrules.patch import timeline
from livingrules.patch.assembly import assemble, variant_touches
from livingrules.patch.embeds import broken_embeds
from livingrules.patch.miss import Miss
from livingrules.patch.outline import parent_loop, with_parents
from livingrules.patch.reframing import reframe
from livingrules.patch.sheet import Outcome, apply_sheet
from livingrules.patch.state import State
from livingrules.patch.timeline import Batch
from livingrules.patch.translation import Translation


@dataclass(frozen=True)
class Compiled:
    """Unless it `can_publish`, the edition has faults that no open erratum can stand for."""

    edition: Edition
    problems: tuple[Diagnostic, ...]
    can_publish: bool


@dataclass
class _Node:
    """One sheet applied. Views that start with the same sheets share the work."""

    outcome: Outcome
    next: dict[tuple[Batch, bool, frozenset[str]], "_Node"] = field(default_factory=dict)


class Compiler:
    def __init__(self, game: Game) -> None:
        self.game = game
        rules = with_parents(game.rules, game.numbering)
        base = State({rule.uid: rule for rule in rules}, {table.id: table for table in game.tables})
        self._root = _Node(Outcome(base, tuple(_base_problems(game, base))))
        self._official: dict[str, Outcome] = {}

    def view(self, view: View, place: Place | None = None) -> Compiled:
        """`place` is where the view was asked for, if in a file. Raises at an unknown name."""
        game = self.game
        sheets = timeline.sheets_until(game, view.at, place)
        asked = timeline.with_requirements(game, view.variants, place)
        existing = {change.variant for sheet in sheets for change in sheet.changes}
        existing |= {variant.name for sheet in sheets for variant in sheet.variants}
        variants = [name for name in asked if name in existing]
        outcome = self._run(sheets, variants)
        early = [
            warning(
                place,
                f'variant "{name}" is left out: it is later than {view.at}',
                "use a later version",
            )
            for name in asked
            if name not in variants
        ]
        if outcome.failed and variants and view.at != LATEST:
            self._refuse_if_only_early(view, outcome, variants, place)
        return self._compiled(
            replace(outcome, problems=(*outcome.problems, *early)), sheets, variants
        )

    def printing(self, name: str, place: Place | None = None) -> Compiled:
        game = self.game
        if name not in game.printings:
            raise LivingRulesError(unknown(place, "printing", name, game.printings))
        includes = game.printings[name].includes
        only = {
            ref
            for ref, change in game.changes.items()
            if ref in includes or change.sheet in includes
        }
        named = {game.changes[ref].sheet for ref in only}
        # A single change from a cumulative sheet does not do away with the sheets that it replaces.
        sheets = [
            s if s.name in includes else replace(s, replaces=())
            for s in game.sheets
            if s.name in named
        ]
        return self._compiled(self._run(sheets, (), only), sheets, ())

    def version_problems(self, version: str) -> tuple[Diagnostic, ...]:
        """What goes wrong on the way to a version, without the cost of an edition."""
        return self._at(version).problems

    def _compiled(
        self, outcome: Outcome, sheets: Sequence[Sheet], variants: Sequence[str]
    ) -> Compiled:
        edition, faults = assemble(self.game, outcome.state, sheets, variants)
        off = [
            change
            for sheet in timeline.in_force(sheets)
            for change in sheet.changes
            if change.variant and change.variant not in variants
        ]
        readdressed, _ = self._reframed(off, outcome.state)
        edition = replace(edition, off_variants=variant_touches(edition, readdressed))
        can_publish = not faults and not self._root.outcome.problems
        return Compiled(edition, in_order((*outcome.problems, *faults)), can_publish)

    def _at(self, version: str) -> Outcome:
        if version not in self._official:
            self._official[version] = self._run(timeline.sheets_until(self.game, version), ())
        return self._official[version]

    def _run(
        self, sheets: Sequence[Sheet], variants: Sequence[str], only: Container[str] | None = None
    ) -> Outcome:
        void: dict[str, Diagnostic] = {}
        while True:
            node, problems, failed = self._root, list(self._root.outcome.problems), set[str]()
            undone = dict(void)
            for batch in timeline.batches(self.game, sheets, variants, only, void):
                node = self._after(node, batch, only is not None, void)
                problems += node.outcome.problems
                failed |= node.outcome.failed
                # A change lands whole or not at all, so one that fails must not withdraw either.
                for ref in filter(self._withdraws, node.outcome.failed):
                    undone[ref] = next(p for p in node.outcome.problems if p.severity == "error")
            if undone.keys() == void.keys():
                return Outcome(node.outcome.state, tuple(problems), frozenset(failed))
            void = undone

    def _withdraws(self, ref: str) -> bool:
        return any(isinstance(edit.operation, Withdraw) for edit in self.game.changes[ref].edits)

    def _after(
        self, node: _Node, batch: Batch, is_printing: bool, void: dict[str, Diagnostic]
    ) -> _Node:
        refused = {ref: void[ref] for ref in batch.changes if ref in void}
        key = (batch, is_printing, frozenset(refused))
        if key not in node.next:
            state, changes = node.outcome.state, [self.game.changes[ref] for ref in batch.changes]
            if batch.variant or is_printing:
                readdressed, lost = self._reframed(changes, state)
                by_ref = {change.ref: change for change in readdressed}
                changes, refused = [by_ref.get(c.ref, c) for c in changes], refused | lost
            node.next[key] = _Node(apply_sheet(self.game, state, changes, refused))
        return node.next[key]

    def _reframed(
        self, changes: Sequence[Change], state: State
    ) -> tuple[list[Change], dict[str, Diagnostic]]:
        """The changes with the rule numbers of `state`, and an error for each where that fails."""
        readdressed, lost = [], {}
        translations: dict[tuple[str, bool], list[Translation]] = {}
        for change in changes:
            key = (change.sheet, change.variant is not None)
            if key not in translations:
                states = [*(self._at(version).state for version in self._frames(change)), state]
                translations[key] = [Translation(self.game, *pair) for pair in pairwise(states)]
            try:
                readdressed.append(reduce(reframe, translations[key], change))
            except Miss as fault:
                lost[change.ref] = replace(fault.problem, place=change.place)
        return readdressed, lost

    def _frames(self, change: Change) -> list[str]:
        """The version whose numbers a change uses and, for a variant in it, the sheet that follows."""
        sheet = self.game.sheet_named[change.sheet]
        if not timeline.is_official(sheet):
            return [str(sheet.date) if sheet.date else LATEST]
        versions = timeline.versions(self.game)
        previous = versions[versions.index(sheet.name) - 1]
        return [previous, sheet.name] if change.variant else [previous]

    def _refuse_if_only_early(
        self, view: View, outcome: Outcome, variants: Sequence[str], place: Place | None
    ) -> None:
        at_latest = self._run(timeline.sheets_until(self.game, LATEST), variants).failed
        for ref in sorted(outcome.failed - at_latest):
            if variant := self.game.changes[ref].variant:
                reasons = (p.message for p in outcome.problems if p.severity == "error")
                raise failure(
                    place,
                    f'variant "{variant}" is unavailable at {view.at}',
                    "use a later version, or leave the variant out",
                    f"{ref} does not fit the text of that version: {next(reasons)}",
                )


def _base_problems(game: Game, base: State) -> Iterator[Diagnostic]:
    yield from (broken.problem for broken in broken_embeds(game, base))
    for rule in base.rules.values():
        if not rule.parent_is_stated or rule.parent is None:
            continue
        if rule.parent not in base.numbered and not game.is_digest:
            yield unknown(rule.place, "parent rule", rule.parent, base.numbered)
        elif parent_loop(rule, base.numbered):
            yield error(rule.place, f"rule {rule.id} stands under itself", 'check its "parent"')
