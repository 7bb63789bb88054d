"""Numbers and placeholders of one state of the book, as they are written in another."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from livingrules.model.book import MAIN_PART, Grid, Rule
from livingrules.model.game import Game
from livingrules.model.ids import Key, keys_above, moved_along, sort_key
from livingrules.patch.state import Owner, State, paragraph_uids
from livingrules.prose.citations import (
    Citation,
    cited_rule,
    find_citations,
    find_named,
    find_ranges,
    range_end,
)
from livingrules.prose.placeholders import Placeholder

_LETTERED_PART = re.compile(r"[a-z]+[0-9]+[a-z]")  # r205b, of an id that has no order


class Unbound(Exception):
    """The failure to translate a placeholder, as what it stood for is gone from `owner`."""

    def __init__(self, owner: Owner, what: str) -> None:
        super().__init__(owner, what)
        self.owner = owner
        self.what = what


@dataclass(frozen=True)
class Translation:
    """A map of rule numbers, row keys and placeholders from one state of the book to another."""

    game: Game
    source: State
    target: State

    def number(self, number: str) -> str | None:
        """None where that rule is gone and another has its number."""
        if rule := self.cited(number):
            if moved := self.target.rules.get(rule.uid):
                return number if moved.id == rule.id else _spelled_like(number, rule.id, moved.id)
            if rule.id in self.target.numbered:
                return None
        if above := self.moved_rule_above(number):
            new = self.target.rules[above.uid].id
            if not sort_key(number, self.game.numbering):
                return new + number[-1]
            return moved_along(number, above.id, new, self.game.numbering)
        return number

    def cited(self, number: str) -> Rule | None:
        return cited_rule(number, self.source.numbered.get)

    def moved_rule_above(self, number: str) -> Rule | None:
        """A number that is not held goes where the nearest held rule above it goes."""
        key = sort_key(number, self.game.numbering)
        rules = [self._by_key.get(above) for above in keys_above(key)]
        if _LETTERED_PART.fullmatch(number):
            rules.append(self.source.numbered.get(number[:-1]))
        for above in rules:
            if above and above.uid in self.target.rules:
                return above if self.target.rules[above.uid].id != above.id else None
        return None

    def citations(self, text: str) -> list[Citation]:
        """Those of a text that was written for the source, in reading order."""
        not_rules, rule = self.game.not_rules, self.source.numbered.get
        found = find_citations(text, not_rules, rule)
        if self._moves_a_name:
            found += tuple(find_named(text, not_rules, rule))
        return sorted(found, key=lambda citation: citation.start)

    def words(self, text: str, citation: Citation) -> str | None:
        """What takes a citation's place. A range's short end stays short where that reads right."""
        new, typed = self.number(citation.number), text[citation.start : citation.end]
        if first := citation.short_after:
            first = (citation.sure and self.number(first)) or first
            return typed if new and range_end(first, typed) == new else new
        return new

    def broken_ranges(
        self, text: str, citations: Sequence[Citation]
    ) -> Iterator[tuple[Citation, Citation]]:
        """The ranges that cover other rules in the target, though their ends follow."""
        for first, last in find_ranges(text, citations):
            old = first.number, last.number
            held = [number for number in old if self.cited(number)]
            if not (held or first.sure):
                continue
            new = self.number(old[0]) or old[0], self.number(old[1]) or old[1]
            # Of the rules that a digest lacks, we only know that they go with those above them.
            is_torn = len(held) < 2 and self.mover(old[0]) != self.mover(old[1])
            if is_torn or self._covered(self.source, *old) != self._covered(self.target, *new):
                yield first, last

    def mover(self, number: str) -> str:
        """The change that gave a number another, if any did."""
        rule = self.cited(number)
        if rule is None or rule.uid not in self.target.rules:
            rule = self.moved_rule_above(number)
        moved = rule and self.target.rules[rule.uid]
        return (moved.moved_by or "") if rule and moved and moved.id != rule.id else ""

    def _covered(self, state: State, first: str, last: str) -> set[str]:
        def key(number: str) -> Key:  # in capitals, r209 has a place in the order too
            return sort_key(number.upper(), self.game.numbering)

        low, high = key(first), key(last)
        both = self.source.rules.keys() & self.target.rules.keys()
        return {uid for uid in both if low <= key(state.rules[uid].id) <= high}

    @cached_property
    def _moves_a_name(self) -> bool:
        names = (rule.id for rule in self.source.rules.values() if not rule.id[0].isdigit())
        return any(self.number(name) != name for name in names)

    @cached_property
    def _by_key(self) -> dict[Key, Rule]:
        return {sort_key(rule.id, self.game.numbering): rule for rule in self.source.rules.values()}

    def placeholder(self, found: Placeholder) -> tuple[Placeholder, Owner | None]:
        """The placeholder that stands for the same words, and the rule or table that holds them."""
        if found.kind == "rule" and (rule := self.source.rule(found.name)):
            return replace(found, arguments=self._rule_arguments(found, rule)), ("rule", rule.uid)
        if found.kind == "rule" and (above := self.moved_rule_above(found.name)):
            arguments = (self.number(found.name) or found.name, *found.arguments[1:])
            return replace(found, arguments=arguments), ("rule", above.uid)
        if found.kind == "cell":
            table, key, column = found.arguments
            arguments = (table, self.row_key(table, MAIN_PART, key), column)
            return replace(found, arguments=arguments), ("table", table)
        return found, None

    def _rule_arguments(self, found: Placeholder, rule: Rule) -> tuple[str, ...]:
        moved = self.target.rules.get(rule.uid)
        if moved is None:
            raise Unbound(("rule", rule.uid), f"rule {rule.id}")
        if len(found.arguments) == 1:
            return (moved.id,)
        before, after = paragraph_uids(rule), paragraph_uids(moved)
        position = found.paragraph(len(before)) or 0
        if not 1 <= position <= len(before):
            return moved.id, found.arguments[1]
        if before[position - 1] not in after:
            raise Unbound(("rule", rule.uid), f"paragraph {position} of rule {rule.id}")
        now = after.index(before[position - 1]) + 1
        return moved.id, found.arguments[1] if now == found.paragraph(
            len(after)
        ) else f"paragraph {now}"

    def row_key(self, table: str, part: str, key: str) -> str:
        """The old key serves as long as it leads to the same row, or to none because that is gone."""
        before, after = (
            state.tables[table].parts.get(part, Grid()) if table in state.tables else Grid()
            for state in (self.source, self.target)
        )
        row, answering = before.row(key), after.row(key)
        if row is None or (answering and answering.uid == row.uid):
            return key
        if same := next((other for other in after.live_rows if other.uid == row.uid), None):
            return after.key_of(same)
        if answering and any(other.uid == answering.uid for other in before.rows):
            raise Unbound(("table", table), f"row {key} of table {table}")
        return key


def _spelled_like(cited: str, old: str, new: str) -> str:
    """A chapter's new number, with or without ".0" as the citation had it."""
    if cited == old:
        return new
    if cited.endswith(".0"):
        return f"{new}.0" if new.isdigit() else new
    return new.removesuffix(".0")
