"""Numbers and placeholders of one state of the book, as they are written in another."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from livingrules.model.book import Rule
from livingrules.model.game import Game
from livingrules.model.ids import Key, keys_above, moved_along, sort_key
from livingrules.patch.state import Owner, State, paragraph_uids
from livingrules.prose.citations import find_citations
from livingrules.prose.placeholders import Placeholder, find_placeholders


class Unbound(Exception):
    """What a placeholder stood for is gone from `owner`."""

    def __init__(self, owner: Owner, what: str) -> None:
        super().__init__(owner, what)
        self.owner = owner
        self.what = what


@dataclass(frozen=True)
class Translation:
    game: Game
    source: State
    target: State

    def number(self, number: str) -> str | None:
        """None where that rule is gone and another has its number."""
        if rule := self.source.numbered.get(number):
            if moved := self.target.rules.get(rule.uid):
                return moved.id
            if number in self.target.numbered:
                return None
        if above := self.moved_rule_above(number):
            return moved_along(
                number, above.id, self.target.rules[above.uid].id, self.game.numbering
            )
        return number

    def moved_rule_above(self, number: str) -> Rule | None:
        """A number that is not held goes where the nearest held rule above it goes."""
        for key in keys_above(sort_key(number, self.game.numbering)):
            if (above := self._by_key.get(key)) and above.uid in self.target.rules:
                return above if self.target.rules[above.uid].id != above.id else None
        return None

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
        if found.kind == "cell" and (key := self._row_key(*found.arguments[:2])):
            return replace(found, arguments=(found.name, key, found.arguments[2])), (
                "table",
                found.name,
            )
        return found, None

    def words(self, text: str, own_numbers: Container[str] = ()) -> str:
        """New words of a change, with their sure citations and placeholders translated."""
        for start, end, new in sorted(self._rewordings(text, own_numbers), reverse=True):
            text = text[:start] + new + text[end:]
        return text

    def _rewordings(self, text: str, own_numbers: Container[str]) -> Iterator[tuple[int, int, str]]:
        for citation in find_citations(text, self.game.not_rules):
            if citation.sure and citation.number not in own_numbers:
                yield citation.start, citation.end, self.number(citation.number) or citation.number
        for found in find_placeholders(text):
            if found.kind and (followed := self.placeholder(found)[0]) != found:
                yield found.start, found.end, str(followed)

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

    def _row_key(self, table: str, key: str) -> str | None:
        """The old key serves as long as it still leads to the same row."""
        if table not in self.source.tables or table not in self.target.tables:
            return None
        row, grid = self.source.tables[table].grid.row(key), self.target.tables[table].grid
        answering = grid.row(key)
        if row is None or (answering is None and not any(r.uid == row.uid for r in grid.live_rows)):
            return None
        if answering and answering.uid == row.uid:
            return key
        same = next((other for other in grid.live_rows if other.uid == row.uid), None)
        return grid.key_of(same) if same else key
