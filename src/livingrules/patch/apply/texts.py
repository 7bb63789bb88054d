"""Carrying out a sheet's rewrites."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from livingrules.model.diagnostics import error
from livingrules.model.tracked import Tracked
from livingrules.patch.miss import Rejected, quoted
from livingrules.patch.state import Slot, State, paragraph_uids
from livingrules.patch.steps import Plan, Rewrite, steps_of
from livingrules.prose.misprints import Misprint
from livingrules.prose.splicing import Overwrite, Spliced, overwritten, splice
from livingrules.prose.structure import Item, structure_of

_TURNS_INTO_MARKUP = (
    "would not print as typed",
    r"replace the whole phrase, with its * marks; write \* or \> for one that should print",
)
_MOVES_WORDS = (
    "would change the layout of other words",
    'they would join or leave a list, quotation or paragraph; write that part anew with "set:"',
)


def rewrite_texts(state: State, plans: Sequence[Plan]) -> None:
    by_slot: dict[Slot, list[tuple[Plan, Rewrite]]] = {}
    for plan, step in steps_of(plans, Rewrite):
        by_slot.setdefault(step.slot, []).append((plan, step))
    for slot, rewrites in by_slot.items():
        old = state.read(slot)
        spliced = splice(old, [step.splice for _, step in rewrites], slot.is_markdown)
        text = spliced.text
        if spliced.misprint:
            raise _misprint(rewrites, spliced.misprint)
        if adders := {plan.change.ref for plan, step in rewrites if step.adds_item}:
            text = _with_items_counted_on(text, adders)
        if slot.is_markdown and slot.owner[0] == "rule":
            _carry_paragraphs(state, slot.owner[1], spliced, rewrites[0][0].change.sheet)
        state.write(slot, text)


def _misprint(rewrites: list[tuple[Plan, Rewrite]], found: Mapping[str, Misprint]) -> Rejected:
    """The last guard: joined to their neighbours, characters may turn into markup or out of it."""
    problems = {}
    for plan, _ in rewrites:
        if misprint := found.get(plan.change.ref):
            fault, hint = _MOVES_WORDS if misprint.moves_words else _TURNS_INTO_MARKUP
            message = f"{plan.target} {fault}, near {quoted(misprint.near)}"
            problems[plan.change.ref] = error(plan.edit.place, message, hint)
    return Rejected(problems)


def _with_items_counted_on(text: Tracked, adders: set[str]) -> Tracked:
    """Typed list numbers print as typed, so those after a new item must make room for it."""
    writers = [piece.added for piece in text.pieces if not piece.removed for _ in piece.text]
    latest: dict[int, tuple[int, str]] = {}  # by list: its last number, and who added an item last
    renumbered: list[Overwrite] = []
    for item in structure_of(text.text).items:
        start = item.span[0]
        highest, change = latest.get(item.list_id, (-1, ""))
        if (writer := writers[start]) and writer in adders:
            change = writer
        if not (change and item.marker[0].isdigit()):
            continue
        typed = int(item.marker[:-1])
        number = max(typed, highest + 1)
        latest[item.list_id] = number, change
        if number != typed:
            renumbered.append((start, start + len(item.marker) - 1, str(number), change))
        if (growth := len(f"{number}.") - len(item.marker)) > 0:  # as from 9 to 10
            renumbered += [(at, at, " " * growth, change) for at in _indents(text.text, item)]
    return overwritten(text, renumbered)


def _indents(source: str, item: Item) -> Iterator[int]:
    """Where the item's further lines are indented under its number."""
    column = item.span[0] - source.rfind("\n", 0, item.span[0]) - 1
    indent = re.compile(rf"\n[ >]{{{column}}}(?= +\S)")
    return (found.end() for found in indent.finditer(source, *item.span))


def _carry_paragraphs(state: State, uid: str, spliced: Spliced, sheet: str) -> None:
    """A paragraph keeps its identity unless it went, was split, or was joined to another."""
    rule = state.rules[uid]
    old = paragraph_uids(rule)
    count = len(structure_of(spliced.text.text).paragraphs)
    uids = [f"{sheet}#{len(rule.changes)}.{index}" for index in range(count)]
    landed = Counter(index for indexes in spliced.paragraphs.values() for index in indexes)
    for before, after in spliced.paragraphs.items():
        if len(after) == 1 and landed[after[0]] == 1:
            uids[after[0]] = old[before]
    state.put(replace(rule, paragraph_uids=tuple(uids)))
