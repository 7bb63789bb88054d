"""Carrying out a sheet's moves and new rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from livingrules.model.book import Rule
from livingrules.model.diagnostics import Diagnostic, error, warning
from livingrules.model.ids import Numbering, is_under, sort_key
from livingrules.patch.apply.conflicts import conflict
from livingrules.patch.miss import Rejected
from livingrules.patch.outline import parent_loop, position_after, position_by_number, with_parents
from livingrules.patch.state import State
from livingrules.patch.steps import MoveRule, NewRule, Plan, steps_of

_Moves = dict[str, tuple[Plan, MoveRule]]


def rearrange_rules(state: State, plans: Sequence[Plan], numbering: Numbering) -> None:
    moves, new = _nearest_moves(state, plans), _new_rules(plans)
    if not moves and not new:
        return
    arrivals = [
        (plan, m.uid, m.number) for plan, m in moves.values() if not state.rules[m.uid].deleted_by
    ]
    arrivals += [(plan, step.rule.uid, step.rule.id) for plan, step in new]
    _check_numbers(state, arrivals, moves)
    renamed = {state.rules[uid].id: move.number for uid, (_, move) in moves.items()}
    added = {step.rule.id for _, step in new}
    rules = [_after_moves(rule, moves, renamed, added) for rule in state.rules.values()]
    # A deleted rule gives its number up to a rule that needs it.
    taken = {rule.id for rule in rules if not rule.deleted_by} | added
    rules = [rule for rule in rules if not (rule.deleted_by and rule.id in taken)]
    rules = with_parents(_in_new_order(rules, moves, numbering), numbering)
    fresh = [
        (plan, replace(step, rule=_after_moves(step.rule, {}, renamed, added)))
        for plan, step in new
    ]
    state.rules = {rule.uid: rule for rule in _with_new(rules, fresh, numbering)}
    numbered = {rule.id: rule for rule in state.rules.values()}
    for plan, step in new:
        if parent_loop(state.rules[step.rule.uid], numbered):
            message = f"rule {step.rule.id} would stand under itself"
            raise Rejected({plan.change.ref: error(plan.edit.place, message, 'check its "parent"')})


def left_behind(
    before: State, after: State, plans: Sequence[Plan], numbering: Numbering
) -> Iterator[Diagnostic]:
    """Warnings for new rules whose number puts them under one that the same sheet takes away."""
    for plan, step in steps_of(plans, NewRule):
        rule = after.rules[step.rule.uid]
        above = [
            r
            for r in before.rules.values()
            if not r.deleted_by and is_under(rule.id, r.id, numbering)
        ]
        for old in above[-1:]:
            now = after.numbered.get(old.id)
            if now is None or now.deleted_by:
                message = (
                    f"rule {rule.id} is added under {old.id}, which this sheet moves or removes"
                )
                yield warning(
                    plan.edit.place,
                    message,
                    "a new rule takes the number that it has after the sheet",
                )


def _nearest_moves(state: State, plans: Sequence[Plan]) -> _Moves:
    """A rule goes by its own move, or else by that of the nearest rule above it that moves."""
    planned = steps_of(plans, MoveRule)
    size = {id(plan): len(plan.steps) for plan, _ in planned}
    return {move.uid: (plan, move) for plan, move in sorted(planned, key=lambda p: -size[id(p[0])])}


def _new_rules(plans: Sequence[Plan]) -> list[tuple[Plan, NewRule]]:
    """Several notes on one number that a digest does not hold share one empty rule."""
    planned = steps_of(plans, NewRule)
    stubs = {step.rule.uid: (plan, step) for plan, step in planned if not step.rule.held}
    held = [(plan, step) for plan, step in planned if step.rule.held]
    return held + list(stubs.values())


def _check_numbers(state: State, arrivals: list[tuple[Plan, str, str]], moves: _Moves) -> None:
    staying = {r.id: r for r in state.rules.values() if r.uid not in moves and not r.deleted_by}
    arrived: dict[str, Plan] = {}
    problems: dict[str, Diagnostic] = {}
    for plan, uid, number in arrivals:
        holder = staying.get(number)
        if holder and (holder.held or holder.uid != uid):
            origin = (
                f"{holder.added_by} added it" if holder.added_by else f"it is at {holder.place}"
            )
            hint = f'{origin}; use a free number, renumber that rule too, or change it with "set:"'
            place = plan.edit.place_of("add", "renumber")
            problems[plan.change.ref] = error(
                place, f"duplicate rule id: there is a rule {number} already", hint
            )
        elif other := arrived.get(number):
            problem = conflict(other, plan, f"which rule is {number}")
            problems |= {other.change.ref: problem, plan.change.ref: problem}
        arrived[number] = plan
    if problems:
        raise Rejected(problems)


def _after_moves(rule: Rule, moves: _Moves, renamed: dict[str, str], added: set[str]) -> Rule:
    def followed(number: str | None, is_fresh: bool) -> str | None:
        return (
            number
            if number is None or (is_fresh and number in added)
            else renamed.get(number, number)
        )

    if rule.parent_is_stated:
        rule = replace(
            rule, parent=followed(rule.parent, rule.id in added and rule.uid not in moves)
        )
    if rule.uid in moves:
        plan, move = moves[rule.uid]
        if move.number != rule.id:
            former = (*rule.former_ids, rule.id)
            changes = tuple(dict.fromkeys((*rule.changes, plan.change.ref)))
            rule = replace(
                rule, id=move.number, former_ids=former, moved_by=plan.change.ref, changes=changes
            )
    return rule


def _in_new_order(rules: list[Rule], moves: _Moves, numbering: Numbering) -> list[Rule]:
    number_of = {rule.uid: rule.id for rule in rules}
    # A rule that takes a word for its id has no place by number, so it stays where it is.
    moving = {
        uid for uid, (_, move) in moves.items() if sort_key(number_of.get(move.head, ""), numbering)
    }
    placed = with_parents([rule for rule in rules if rule.uid not in moving], numbering)
    arriving = [rule for rule in rules if rule.uid in moving]
    for rule in sorted(arriving, key=lambda rule: _numbers_first(rule, numbering)):
        placed.insert(position_by_number(rule, placed, numbering), rule)
    return placed


def _numbers_first(rule: Rule, numbering: Numbering) -> tuple[bool, object]:
    key = sort_key(rule.id, numbering)
    return not key, key


def _with_new(
    rules: list[Rule], new: list[tuple[Plan, NewRule]], numbering: Numbering
) -> list[Rule]:
    latest_after: dict[str, str] = {}
    waiting = list(new)
    while waiting:
        _, step = waiting.pop(_next_ready(waiting))
        rule, by_uid = step.rule, {one.uid: one for one in rules}
        if stub := by_uid.get(rule.uid):
            rule = replace(rule, notes=stub.notes)
            rules.remove(stub)
        anchor = by_uid.get(latest_after.get(step.after or "", step.after or ""))
        if anchor and anchor is not stub:
            rules.insert(position_after(anchor, rule, rules, numbering), rule)
            latest_after[step.after or ""] = rule.uid
        else:
            rules.insert(position_by_number(rule, rules, numbering), rule)
        rules = with_parents(rules, numbering)
    return rules


def _next_ready(waiting: list[tuple[Plan, NewRule]]) -> int:
    """The first new rule whose place does not hang on one that is still to be placed."""
    uids, numbers = {s.rule.uid for _, s in waiting}, {s.rule.id for _, s in waiting}
    for index, (_, step) in enumerate(waiting):
        if step.after not in uids and step.rule.parent not in numbers:
            return index
    message = "these new rules are each placed after or under another of them"
    hint = 'give one of them an "after" or a "parent" that is in the book'
    raise Rejected({plan.change.ref: error(plan.edit.place, message, hint) for plan, _ in waiting})
