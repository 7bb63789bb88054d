"""Applying one sheet: every edit is placed in the book as it stood, then all are made at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from livingrules.model.book import Note, Rule
from livingrules.model.diagnostics import Diagnostic
from livingrules.model.edition import AppliedChange
from livingrules.model.errata import AddRule, AddTable, Change, Renumber
from livingrules.model.game import Game
from livingrules.model.tracked import Tracked
from livingrules.patch.apply.conflicts import find_conflicts, owner_touched
from livingrules.patch.apply.embeds import broken_embeds
from livingrules.patch.apply.numbering import left_behind, rearrange_rules
from livingrules.patch.apply.rows import rearrange_rows
from livingrules.patch.apply.texts import rewrite_texts
from livingrules.patch.apply.update_references import ReferenceUpdater, blame
from livingrules.patch.miss import Miss, Rejected
from livingrules.patch.operations import OPERATIONS
from livingrules.patch.state import State
from livingrules.patch.steps import Attach, Drop, Plan, Suspend, steps_of
from livingrules.patch.targets import Context
from livingrules.patch.wording import describe
from livingrules.prose.markdown import escape


@dataclass(frozen=True)
class Outcome:
    """The state of the book after a sheet, with the problems found.

    `failed` names the changes that did not land; they are in the state as open errata.
    """

    state: State
    problems: tuple[Diagnostic, ...] = ()
    failed: frozenset[str] = frozenset()


def apply_sheet(
    game: Game, before: State, changes: Sequence[Change], refused: Mapping[str, Diagnostic]
) -> Outcome:
    """`refused` are changes already known not to land."""
    errors = {ref: [problem] for ref, problem in refused.items()}
    while True:  # what is left is tried again, as it may have leaned on a change that failed
        count = len(errors)
        plans = _plan(game, before, [c for c in changes if c.ref not in errors], errors)
        errors |= {
            ref: [problem]
            for ref, problem in find_conflicts(plans, before).items()
            if ref not in errors
        }
        if len(errors) > count:
            continue
        try:
            after, warnings = _carry_out(game, before, plans)
            break
        except Rejected as rejected:
            errors |= {ref: [problem] for ref, problem in rejected.problems.items()}
    for change in changes:
        if change.ref in errors:
            _leave_open(change, errors[change.ref][0], before, after)
    problems = [problem for found in errors.values() for problem in found]
    problems += [problem for plan in plans for problem in plan.warnings] + warnings
    return Outcome(after, tuple(problems), frozenset(errors))


def _plan(
    game: Game, state: State, changes: Sequence[Change], errors: dict[str, list[Diagnostic]]
) -> list[Plan]:
    operations = [edit.operation for change in changes for edit in change.edits]
    context = Context(
        game,
        state,
        {op.rule.id: _with_uid(op.rule, state) for op in operations if isinstance(op, AddRule)},
        frozenset(op.table.id for op in operations if isinstance(op, AddTable)),
    )
    plans = []
    for change in changes:
        for edit in change.edits:
            plan = Plan(change, edit)
            try:
                OPERATIONS[type(edit.operation)](edit.operation, context, plan)
                plans.append(plan)
            except Miss as fault:
                place = fault.problem.place or edit.place_of(*fault.keys)
                errors.setdefault(change.ref, []).append(replace(fault.problem, place=place))
    return plans


def _with_uid(rule: Rule, state: State) -> Rule:
    stub = state.numbered.get(rule.id)
    return replace(rule, uid=stub.uid if stub and not stub.held else state.unused_uid(rule.id))


def _carry_out(game: Game, before: State, plans: Sequence[Plan]) -> tuple[State, list[Diagnostic]]:
    after = before.copy()
    rewrite_texts(after, plans)
    rearrange_rows(after, plans)
    for plan, drop in steps_of(plans, Drop):
        after.put(replace(after.holder(drop.owner), deleted_by=plan.change.ref))
    for plan, suspend in steps_of(plans, Suspend):
        rule = after.rules[suspend.uid]
        after.put(replace(rule, superseded_by=suspend.in_favour_of, suspended_by=plan.change.ref))
    for plan in plans:
        for owner in filter(None, map(owner_touched, plan.steps)):
            after.credit(owner, plan.change.ref)
    rearrange_rules(after, plans, game.numbering)
    applied_changes = _applied_changes(plans)
    after.log += applied_changes
    _attach_notes(after, plans, applied_changes)
    updater = ReferenceUpdater(game, before, after, plans)
    updater.follow()
    after = after.copy()  # drops the look-ups that were cached along the way
    _check_embeds(game, before, after, plans)
    return after, [*updater.warnings, *left_behind(before, after, plans, game.numbering)]


def _applied_changes(plans: Sequence[Plan]) -> tuple[AppliedChange, ...]:
    applied_changes: dict[str, AppliedChange] = {}
    for plan in plans:
        earlier = applied_changes.get(plan.change.ref, AppliedChange(plan.change, ())).effects
        applied_changes[plan.change.ref] = AppliedChange(
            plan.change, (*earlier, *dict.fromkeys(plan.effects))
        )
    return tuple(applied_changes.values())


def _attach_notes(
    state: State, plans: Sequence[Plan], applied_changes: Sequence[AppliedChange]
) -> None:
    attachments: dict[str, list[Attach]] = {applied.change.ref: [] for applied in applied_changes}
    for plan, attach in steps_of(plans, Attach):
        attachments[plan.change.ref].append(attach)
    for applied in applied_changes:
        change = applied.change
        ruling = Note("ruling", Tracked.of(change.ruling, change.place), change.ref)
        rulings = [Attach(e.kind, e.name or "", ruling) for e in applied.effects if change.ruling]
        for attach in attachments[change.ref] + rulings:
            is_gone = attach.kind == "rule" and attach.name not in state.rules
            state.attach(None if is_gone else attach.kind, attach.name, attach.note)


def _check_embeds(game: Game, before: State, after: State, plans: Sequence[Plan]) -> None:
    broken = broken_embeds(game, after)
    known = {one.problem for one in broken_embeds(game, before)} if broken else set()
    problems: dict[str, Diagnostic] = {}
    for one in broken:
        if one.problem not in known:
            writers = [plan for plan in plans if plan.change.ref in one.writers]
            touching = [] if writers else blame(plans, one.owner)
            # A fault that was there before, and merely reads differently now, is not this sheet's.
            if known and not writers and touching is plans:
                continue
            problems |= {plan.change.ref: one.problem for plan in writers or touching}
    if problems:
        raise Rejected(problems)


def _leave_open(change: Change, problem: Diagnostic, before: State, after: State) -> None:
    """Prints the change at its targets, as far as they can be found, for the reader to judge."""
    for edit in change.edits:
        words = f"{describe(edit)} Not applied: {problem.message}."
        if isinstance(edit.operation, Renumber) and edit.target:
            after.unsettled |= {edit.target.name, edit.operation.number}
        kind, name = (edit.target.kind, edit.target.name) if edit.target else (None, "")
        if kind == "rule":
            rule = before.rule(name)
            name = rule.uid if rule and rule.uid in after.rules else ""
        if not name or (kind == "table" and name not in after.tables):
            kind, words = None, f"For {edit.target}: {words}" if edit.target else words
        text = Tracked.of(escape(words).replace("{{", r"\{{"), edit.place)
        after.attach(kind, name, Note("open", text, change.ref))
