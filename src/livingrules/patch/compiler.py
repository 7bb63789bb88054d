"""The compiler, which makes an edition from a game and a view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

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
from livingrules.model.errata import Change, Sheet
from livingrules.model.game import LATEST, Game, View
from livingrules.patch import timeline
from livingrules.patch.apply.embeds import broken_embeds
from livingrules.patch.apply.sheet import Outcome
from livingrules.patch.assembly import assemble, variant_touches
from livingrules.patch.outline import parent_loop, with_parents
from livingrules.patch.replay import Replay
from livingrules.patch.state import State


@dataclass(frozen=True)
class Compiled:
    """An edition, with the problems found in compiling it.

    Unless it `can_publish`, the edition has faults that no open erratum can stand for.
    """

    edition: Edition
    problems: tuple[Diagnostic, ...]
    can_publish: bool


class Compiler:
    """The maker of one game's editions, which shares work between them."""

    def __init__(self, game: Game, lists_off_variants: bool = True) -> None:
        """Editions that are only checked need not list the variants that are off, which is slow."""
        self.game, self._lists_off_variants = game, lists_off_variants
        rules = with_parents(game.rules, game.numbering)
        base = State({rule.uid: rule for rule in rules}, {table.id: table for table in game.tables})
        self._base_problems = tuple(_base_problems(game, base))
        self._replay = Replay(game, Outcome(base, self._base_problems))

    def view(self, view: View, place: Place | None = None) -> Compiled:
        """`place` is where the view was asked for, if in a file. Raises at an unknown name."""
        game = self.game
        sheets = timeline.sheets_until(game, view.at, place)
        asked = timeline.with_requirements(game, view.variants, place)
        existing = {change.variant for sheet in sheets for change in sheet.changes}
        existing |= {variant.name for sheet in sheets for variant in sheet.variants}
        variants = [name for name in asked if name in existing]
        outcome = self._replay.run(sheets, variants)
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
        return self._compiled(self._replay.run(sheets, (), only), sheets, ())

    def version_problems(self, version: str) -> tuple[Diagnostic, ...]:
        """What goes wrong on the way to a version, without the cost of an edition."""
        return self._replay.version(version).problems

    def latest_state(self) -> State:
        """What one more sheet would be applied to."""
        return self._replay.version(LATEST).state

    def variants_that_meet(self) -> list[tuple[str, ...]]:
        """For each rule and table of the latest text, the variants that touch it."""
        sheets, state = timeline.sheets_until(self.game, LATEST), self.latest_state()
        edition, _ = assemble(self.game, state, sheets, ())
        touching = variant_touches(edition, self._off_changes(state, sheets, ()))
        return [tuple(variant.name for variant in found) for found in touching.values()]

    def _off_changes(
        self, state: State, sheets: Sequence[Sheet], variants: Sequence[str]
    ) -> Iterator[Change]:
        off = [name for name in self.game.variants if name not in variants]
        for batch in timeline.batches(self.game, sheets, off):
            if batch.variant:
                changes = [self.game.changes[ref] for ref in batch.changes]
                yield from self._replay.readdressed(changes, state).changes

    def _compiled(
        self, outcome: Outcome, sheets: Sequence[Sheet], variants: Sequence[str]
    ) -> Compiled:
        edition, faults = assemble(self.game, outcome.state, sheets, variants)
        if self._lists_off_variants:
            off = self._off_changes(outcome.state, sheets, variants)
            edition = replace(edition, off_variants=variant_touches(edition, off))
        can_publish = not faults and not self._base_problems
        return Compiled(edition, in_order((*outcome.problems, *faults)), can_publish)

    def _refuse_if_only_early(
        self, view: View, outcome: Outcome, variants: Sequence[str], place: Place | None
    ) -> None:
        at_latest = self._replay.run(timeline.sheets_until(self.game, LATEST), variants).failed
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
