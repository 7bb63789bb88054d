"""Where rules stand in the book: under which parent, and in what order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from livingrules.model.book import Rule
from livingrules.model.ids import Key, Numbering, is_under, keys_above, sort_key


def with_parents(rules: Sequence[Rule], numbering: Numbering) -> list[Rule]:
    """Each rule under the nearest held one above it by number, unless it states its parent."""
    heads: dict[Key, str] = {}
    for rule in rules:
        if rule.held:
            heads.setdefault(sort_key(rule.id, numbering), rule.id)
    placed = []
    for rule in rules:
        if not rule.parent_is_stated:
            above = keys_above(sort_key(rule.id, numbering))
            parent = next((heads[key] for key in above if key in heads), None)
            rule = rule if parent == rule.parent else replace(rule, parent=parent)
        placed.append(rule)
    return placed


def family(head: Rule, rules: Iterable[Rule], numbering: Numbering) -> list[Rule]:
    """The rule and all those under it, in book order."""
    rules = list(rules)
    children: dict[str | None, list[Rule]] = {}
    for rule in rules:
        # An unheld number is nobody's parent, yet the rules under it still belong to it.
        is_orphan = (
            not head.held and not rule.parent_is_stated and is_under(rule.id, head.id, numbering)
        )
        children.setdefault(head.id if is_orphan else rule.parent, []).append(rule)
    members, waiting = {head.uid}, [head]
    while waiting:
        found = [rule for rule in children.get(waiting.pop().id, ()) if rule.uid not in members]
        members.update(rule.uid for rule in found)
        waiting += found
    return [rule for rule in rules if rule.uid in members]


def position_by_number(rule: Rule, rules: Sequence[Rule], numbering: Numbering) -> int:
    """Where a rule belongs in `rules`: after the next lower number, or else last under its parent."""
    key = sort_key(rule.id, numbering)
    numbered = [(other, n) for n, one in enumerate(rules) if (other := sort_key(one.id, numbering))]
    if not key:
        parent = next((one for one in rules if one.id == rule.parent), None)
        return position_after(parent, rule, rules, numbering) if parent else len(rules)
    lower = max((entry for entry in numbered if entry[0] <= key), default=None)
    if lower is None:
        return numbered[0][1] if numbered else len(rules)
    # Named rules, such as examples, stay with the numbered rule that they are under.
    position, heads = lower[1] + 1, {rules[lower[1]].id}
    while position < len(rules) and rules[position].parent in heads:
        if sort_key(rules[position].id, numbering):
            break
        heads.add(rules[position].id)
        position += 1
    return position


def position_after(anchor: Rule, rule: Rule, rules: Sequence[Rule], numbering: Numbering) -> int:
    """After the anchor and those under it; but a numbered rule of its own comes straight after it."""
    members = (
        [anchor] if is_under(rule.id, anchor.id, numbering) else family(anchor, rules, numbering)
    )
    uids = {member.uid for member in members}
    return max(n for n, one in enumerate(rules) if one.uid in uids) + 1


def parent_loop(rule: Rule, numbered: Mapping[str, Rule]) -> bool:
    seen: set[str] = set()
    above: Rule | None = rule
    while above and above.id not in seen:
        seen.add(above.id)
        above = numbered.get(above.parent or "")
    return above is rule
