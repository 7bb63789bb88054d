"""What an edit is about, and where that stands in the sheet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from livingrules.model import errata
from livingrules.model.book import Rule
from livingrules.model.edition import Edition, Landing
from livingrules.model.errata import Edit
from livingrules.model.ids import sort_key
from livingrules.publish.erratasheet.quoting import plain, table_title

GROUPS = ("Rules", "Charts and Tables", "Map and Other Components", "Counters", "General")
_RULES, _CHARTS, _COMPONENTS, _COUNTERS, _GENERAL = range(len(GROUPS))


@dataclass(frozen=True, order=True)
class Subject:
    """They sort as they print. `group` is a position in GROUPS."""

    group: int
    position: int
    number: str = ""
    title: str = ""
    number_in_copy: str = ""  # only where that is another


GENERAL = Subject(_GENERAL, 0)


class Subjects:
    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        copy = edition.marks.copy.rules if edition.marks else edition.game.rules
        self._copy = {rule.uid: rule for rule in copy}
        self._rule_order = {rule.uid: n for n, rule in enumerate(edition.rules)}
        self._table_order = {name: n for n, name in enumerate(edition.tables)}

    def of_edits(self, landing: Landing) -> Iterator[tuple[Subject, Edit]]:
        """A change that did not land has no effects, and its rules are found by number."""
        uids = _rule_uids(landing)
        added = (e.name for e in landing.effects if (e.action, e.kind) == ("add", "rule"))
        for edit in landing.change.edits:
            operation, target = edit.operation, edit.target
            if isinstance(operation, errata.AddRule):
                yield self._rule(next(added, None), operation.rule.id, operation.rule), edit
            elif isinstance(operation, errata.AddTable):
                yield self._table(operation.table.id), edit
            elif target is None:
                yield GENERAL, edit
            elif target.kind == "rule":
                yield self._rule(uids.get(target.name), target.name), edit
            elif target.kind == "component":
                yield self._component(target.name), edit
            elif target.name in self._table_order or not landing.effects:  # else its variant is off
                yield self._table(target.name), edit

    def name_of(self, rule: Rule) -> str:
        subject = self._rule(rule.uid, rule.id)
        was = f" (your {subject.number_in_copy})" if subject.number_in_copy else ""
        return (subject.number or f"“{subject.title}”") + was

    def _rule(self, uid: str | None, number: str, added: Rule | None = None) -> Subject:
        edition = self._edition
        rule = edition.rule_by_uid.get(uid) if uid else None if added else edition.rule(number)
        rule = rule or added or self._copy.get(uid or "")
        if rule is None:
            return Subject(_RULES, len(edition.rules), number)
        title, old = plain(edition, rule.title.text), self._copy.get(rule.uid, rule).id
        return Subject(
            _RULES,
            self._rule_order.get(rule.uid, len(edition.rules)),
            rule.id if sort_key(rule.id, edition.game.numbering) or not title else "",
            title,
            old if old != rule.id and not added else "",
        )

    def _table(self, name: str) -> Subject:
        table = self._edition.tables.get(name)
        group = _COUNTERS if table and table.kind == "counters" else _CHARTS
        position = self._table_order.get(name, len(self._table_order))
        return Subject(group, position, title=table_title(self._edition, name))

    def _component(self, name: str) -> Subject:
        words = name.lower().split()
        group = _COUNTERS if {"counter", "counters"} & set(words) else _COMPONENTS
        return Subject(group, -1 if "map" in words else len(self._table_order), title=name)


def _rule_uids(landing: Landing) -> Mapping[str, str | None]:
    """Edits name rules by their numbers at the time; effects, in the same order, by identity."""
    numbers = (
        edit.target.name
        for edit in landing.change.edits
        if edit.target and edit.target.kind == "rule"
        if not isinstance(edit.operation, errata.AddRule | errata.AddTable | errata.Withdraw)
    )
    uids = (e.name for e in landing.effects if e.kind == "rule" and e.action != "add")
    return dict(zip(dict.fromkeys(numbers), dict.fromkeys(uids), strict=False))
