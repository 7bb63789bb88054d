"""Applying sheets one after another, sharing the work between views that start alike."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from livingrules.model.diagnostics import Diagnostic
from livingrules.model.errata import Change, Sheet, Withdraw
from livingrules.model.game import LATEST, Game
from livingrules.patch import timeline
from livingrules.patch.apply.sheet import Outcome, apply_sheet
from livingrules.patch.position_drift import Addressed, strayed
from livingrules.patch.readdress import Readdressed, readdress
from livingrules.patch.state import State
from livingrules.patch.timeline import Batch


@dataclass
class _Node:
    outcome: Outcome
    next: dict[tuple[Batch, frozenset[str]], "_Node"] = field(default_factory=dict)


class Replay:
    """A runner of batches of changes, which keeps each state that it reaches for reuse."""

    def __init__(self, game: Game, base: Outcome) -> None:
        self._game = game
        self._root = _Node(base)
        self._versions: dict[str, Outcome] = {}
        self._before: dict[str, State] = {}
        self._withdrawing = {
            ref
            for ref, change in game.changes.items()
            if any(isinstance(edit.operation, Withdraw) for edit in change.edits)
        }
        self._rewrites_history = bool(self._withdrawing) or any(s.replaces for s in game.sheets)

    def version(self, name: str) -> Outcome:
        """The official text at a version."""
        if name not in self._versions:
            self._versions[name] = self.run(timeline.sheets_until(self._game, name), newest=name)
        return self._versions[name]

    def run(
        self,
        sheets: Sequence[Sheet],
        variants: Sequence[str] = (),
        only: Container[str] | None = None,
        newest: str | None = None,
        until: Batch | None = None,
    ) -> Outcome:
        """`newest` names the sheet, if any, that meets the very text it was written for.

        With `until`, it stops when that batch's turn has come.
        """
        void: dict[str, Diagnostic] = {}
        while True:
            node, problems, failed = self._root, list(self._root.outcome.problems), set[str]()
            undone = dict(void)
            for batch in timeline.batches(self._game, sheets, variants, only, void):
                if until and (batch.sheet, batch.variant) == (until.sheet, until.variant):
                    break
                if batch.sheet == newest:
                    self._before[newest] = node.outcome.state
                may_differ = bool(batch.variant) or only is not None or self._rewrites_history
                node = self._after(node, batch, may_differ and batch.sheet != newest, void)
                problems += node.outcome.problems
                failed |= node.outcome.failed
                # A change lands whole or not at all, so one that fails must not withdraw either.
                for ref in node.outcome.failed & self._withdrawing:
                    undone[ref] = next(p for p in node.outcome.problems if p.severity == "error")
            if undone.keys() == void.keys():
                return Outcome(node.outcome.state, tuple(problems), frozenset(failed))
            void = undone

    def readdressed(self, changes: Sequence[Change], state: State) -> Readdressed:
        """Changes of one batch, with the rule numbers and row keys of `state`."""
        sheet = self._game.sheet_named[changes[0].sheet]
        if not timeline.is_official(sheet):
            dated = self.version(str(sheet.date) if sheet.date else LATEST).state
            return readdress(self._game, changes, [dated, state])
        before = self._written_for(sheet.name)
        if before is state:
            return Readdressed(list(changes))
        # A variant may also name the rules that the official part of its sheet adds.
        between = [self.version(sheet.name).state] if changes[0].variant else []
        return readdress(self._game, changes, [before, *between, state])

    def _replayed(self, batch: Batch, changes: Sequence[Change], state: State) -> Readdressed:
        """Readdressed, and refused where they would meet other words than they first did."""
        now = self.readdressed(changes, state)
        sources = (
            Addressed(self.readdressed(changes, source).changes, source)
            for source in takewhile(lambda source: source is not state, self._sources(batch))
        )
        problems = strayed(self._game, Addressed(now.changes, state), sources)
        return replace(now, refused=problems | now.refused)

    def _sources(self, batch: Batch) -> Iterator[State]:
        """The text that a batch was written for; then, for a variant, others that it may quote."""
        game, sheet = self._game, self._game.sheet_named[batch.sheet]
        if batch.variant is None:
            yield self._written_for(sheet.name)
            return
        variants = timeline.with_requirements(game, [batch.variant])
        is_official = timeline.is_official(sheet)
        dated = [sheet.name if is_official else str(sheet.date)] if sheet.date else []
        for version in (*dated, LATEST):
            state = self.run(timeline.sheets_until(game, version), variants, until=batch).state
            if is_official and state is self.version(sheet.name).state:
                yield self._written_for(sheet.name)
            yield state

    def _written_for(self, sheet: str) -> State:
        after = self.version(sheet).state
        return self._before.get(sheet, after)

    def _after(
        self, node: _Node, batch: Batch, may_differ: bool, void: dict[str, Diagnostic]
    ) -> _Node:
        refused = {ref: void[ref] for ref in batch.changes if ref in void}
        key = (batch, frozenset(refused))
        if key not in node.next:
            state, changes = node.outcome.state, [self._game.changes[ref] for ref in batch.changes]
            now = self._replayed(batch, changes, state) if may_differ else Readdressed(changes)
            if key not in node.next:  # finding what it was written for may have applied it
                outcome = apply_sheet(self._game, state, now.changes, refused | now.refused)
                node.next[key] = _Node(
                    replace(outcome, problems=(*outcome.problems, *now.warnings))
                )
        return node.next[key]
