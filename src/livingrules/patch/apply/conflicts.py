"""Edits of one sheet that get in each other's way."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence

from livingrules.model.diagnostics import Diagnostic, error
from livingrules.model.errata import Insert, Set
from livingrules.patch.miss import quoted
from livingrules.patch.state import Owner, Slot, State
from livingrules.patch.steps import (
    Drop,
    DropRow,
    MoveRule,
    NewRow,
    NewTable,
    Plan,
    Rewrite,
    Step,
    Suspend,
)
from livingrules.prose.structure import inside

_Planned = tuple[Plan, Step]


def find_conflicts(plans: Sequence[Plan], state: State) -> dict[str, Diagnostic]:
    """An error for each change that is in a conflict. The two sides share one message."""
    by_owner: dict[Hashable, list[_Planned]] = {}
    for plan in plans:
        for step in plan.steps:
            if owner := owner_touched(step):
                by_owner.setdefault(owner, []).append((plan, step))
    found: dict[str, Diagnostic] = {}
    for first, second in _pairs(by_owner):
        if subject := _clash(first, second, state) or _clash(second, first, state):
            problem = conflict(first[0], second[0], subject)
            found.setdefault(first[0].change.ref, problem)
            found.setdefault(second[0].change.ref, problem)
    return found


def conflict(first: Plan, second: Plan, subject: str) -> Diagnostic:
    one, other = first.change.ref, second.change.ref
    who = f"two edits of {one}" if one == other else f"{one} and {other}"
    return error(
        second.edit.place,
        f"conflict: {who} both change {subject}",
        "a sheet's edits all address the text before it: join these two, or move one to a later sheet",
        f"the other edit is at {first.edit.place}",
    )


def owner_touched(step: Step) -> Owner | None:
    """The existing rule or table that a step alters. Notes alter nothing."""
    match step:
        case Rewrite():
            return step.slot.owner
        case Drop():
            return step.owner
        case Suspend():
            return "rule", step.uid
        case MoveRule() if step.uid == step.head:
            return "rule", step.uid
        case NewRow() | DropRow():
            return "table", step.table
        case NewTable():
            return "table", step.table.id
    return None


def _pairs(by_owner: dict[Hashable, list[_Planned]]) -> Iterator[tuple[_Planned, _Planned]]:
    """Those steps of different edits that could clash, in file order."""
    for planned in by_owner.values():
        steps = [step for _, step in planned]
        pairs = set(_meeting_rewrites(steps))
        for index, step in enumerate(steps):
            if not isinstance(step, Rewrite | NewRow):
                pairs.update((min(index, n), max(index, n)) for n in range(len(steps)))
        for first, second in sorted(pairs):
            if planned[first][0] is not planned[second][0]:
                yield planned[first], planned[second]


def _meeting_rewrites(steps: list[Step]) -> Iterator[tuple[int, int]]:
    """By index, those whose words touch. Additions take no words, so two of them never clash."""
    by_slot: dict[Slot, list[tuple[int, int, bool, int]]] = {}
    for index, step in enumerate(steps):
        if isinstance(step, Rewrite):
            reach = (*step.quoted, *(step.anchor or ()))
            adds = step.quoted[0] == step.quoted[1] and step.splice.spacing != "kept"
            by_slot.setdefault(step.slot, []).append((min(reach), max(reach), adds, index))
    for rewrites in by_slot.values():
        rewrites.sort()
        takers = [one for one in rewrites if not one[2]]
        for start, end, adds, index in rewrites:
            others = takers if adds else rewrites
            first = bisect_left(others, start, key=lambda one: one[0])
            last = bisect_right(others, end, key=lambda one: one[0])
            yield from ((min(index, n), max(index, n)) for *_, n in others[first:last])


def _clash(mine: _Planned, theirs: _Planned, state: State) -> str | None:
    """What the first step takes from the second, in words."""
    (plan, step), (other_plan, other) = mine, theirs
    if isinstance(step, Rewrite) and isinstance(other, Rewrite) and step.slot == other.slot:
        if _overlap(plan, step, other_plan, other):
            words = state.read(step.slot).text[slice(*step.quoted)]
            return f"{quoted(words)} in {plan.target}"
    elif isinstance(step, NewTable):
        return f"table {step.table.id}"
    elif isinstance(step, Drop):
        kind, _ = step.owner
        return f"{kind} {state.holder(step.owner).id}"
    elif isinstance(step, DropRow):
        in_row = isinstance(other, Rewrite) and (other.slot.part, other.slot.row) == (
            step.part,
            step.row,
        )
        if in_row or other == step:
            return f"row {plan.target.row} of table {step.table}"
    elif isinstance(step, MoveRule | Suspend) and type(other) is type(step):
        return str(plan.target)
    return None


def _overlap(plan: Plan, step: Rewrite, other_plan: Plan, other: Rewrite) -> bool:
    (start, end), (other_start, other_end) = step.quoted, other.quoted
    if start < other_end and other_start < end:
        return True
    is_set = isinstance(plan.edit.operation, Set)
    if is_set and isinstance(other_plan.edit.operation, Set):
        return step.quoted == other.quoted
    if other.anchor is None or start == end or not inside(other.anchor, step.quoted):
        return False
    return not step.splice.new or (is_set and isinstance(other_plan.edit.operation, Insert))
