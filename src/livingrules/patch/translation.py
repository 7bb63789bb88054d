"""Numbers and placeholders of one state of the book, as they are written in another."""

from dataclasses import dataclass, replace
from functools import cached_property

from livingrules.model.book import MAIN_PART, Grid, Rule
from livingrules.model.game import Game
from livingrules.model.ids import Key, keys_above, moved_along, sort_key
from livingrules.patch.state import Owner, State, paragraph_uids
from livingrules.prose.placeholders import Placeholder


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
        if rule := self.cited(number):
            if moved := self.target.rules.get(rule.uid):
                return (
                    moved.id
                    if rule.id == number
                    else number
                    if moved.id == rule.id
                    else moved.id.removesuffix(".0")
                )
            if number in self.target.numbered:
                return None
        if above := self.moved_rule_above(number):
            return moved_along(
                number, above.id, self.target.rules[above.uid].id, self.game.numbering
            )
        return number

    def cited(self, number: str) -> Rule | None:
        """ "Rule 8" cites 8.0."""
        return self.source.numbered.get(number) or self.source.numbered.get(
            f"{number}.0" if number.isdigit() else number
        )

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
