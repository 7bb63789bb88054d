"""The book between two sheets, and the addresses of its texts."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from livingrules.model.book import Component, Note, Row, Rule, Table
from livingrules.model.edition import AppliedChange, rules_by_number
from livingrules.model.errata import TargetKind
from livingrules.model.tracked import Tracked
from livingrules.prose.structure import structure_of

Owner = tuple[Literal["rule", "table"], str]  # a rule's uid, or a table's id


@dataclass(frozen=True)
class Slot:
    """One editable text: a title, a body, or a cell of a row, named by its uid."""

    owner: Owner
    field: Literal["title", "text", "cell"]
    part: str = ""
    row: str = ""
    column: str = ""

    @property
    def is_markdown(self) -> bool:
        return self.field == "text"


@dataclass
class State:
    """The book as it stands between two sheets.

    `rules` is keyed by uid, in book order. A sheet works on a copy; a state is never altered after.
    """

    rules: dict[str, Rule]
    tables: dict[str, Table]
    components: dict[str, Component] = field(default_factory=dict)
    notes: tuple[Note, ...] = ()
    log: tuple[AppliedChange, ...] = ()
    unsettled: frozenset[str] = frozenset()  # numbers that a failed change should have moved

    def copy(self) -> "State":
        return replace(
            self, rules=dict(self.rules), tables=dict(self.tables), components=dict(self.components)
        )

    @cached_property
    def numbered(self) -> Mapping[str, Rule]:
        """Rules by their present numbers."""
        return {rule.id: rule for rule in self.rules.values()}

    @cached_property
    def _ever_numbered(self) -> Mapping[str, Rule]:
        return rules_by_number(tuple(self.rules.values()))

    def rule(self, number: str) -> Rule | None:
        """The rule that has this number or, if none does, the one that last had it."""
        return self._ever_numbered.get(number)

    def unused_uid(self, number: str) -> str:
        """The uid for a new rule. A cumulative sheet that adds the rule again arrives at the same."""
        while number in self.rules:
            number += "~"
        return number

    def holder(self, owner: Owner) -> Rule | Table:
        return self.rules[owner[1]] if owner[0] == "rule" else self.tables[owner[1]]

    def put(self, holder: Rule | Table) -> None:
        if isinstance(holder, Rule):
            self.rules[holder.uid] = holder
        else:
            self.tables[holder.id] = holder

    def row(self, table: str, part: str, uid: str) -> Row:
        return next(row for row in self.tables[table].parts[part].rows if row.uid == uid)

    def put_rows(self, name: str, part: str, rows: list[Row]) -> None:
        table = self.tables[name]
        grid = replace(table.parts[part], rows=tuple(rows))
        self.put(replace(table, parts={**table.parts, part: grid}))

    def put_row(self, table: str, part: str, row: Row) -> None:
        rows = self.tables[table].parts[part].rows
        self.put_rows(table, part, [row if other.uid == row.uid else other for other in rows])

    def read(self, slot: Slot) -> Tracked:
        if slot.field == "cell":
            return self.row(slot.owner[1], slot.part, slot.row).cells[slot.column]
        holder = self.holder(slot.owner)
        return holder.title if slot.field == "title" else holder.text

    def holds_a_value(self, slot: Slot) -> bool:
        """Whether it is a cell of a typed column, where no number is a citation."""
        columns = (
            self.tables[slot.owner[1]].parts[slot.part].columns if slot.field == "cell" else ()
        )
        return any(column.type for column in columns if column.id == slot.column)

    def write(self, slot: Slot, text: Tracked) -> None:
        if slot.field == "title":
            self.put(replace(self.holder(slot.owner), title=text))
        elif slot.field == "text":
            self.put(replace(self.holder(slot.owner), text=text))
        else:
            row = self.row(slot.owner[1], slot.part, slot.row)
            if slot.column == self.tables[slot.owner[1]].parts[slot.part].key:
                row = replace(row, former_keys=(*row.former_keys, row.cells[slot.column].text))
            cells = {**row.cells, slot.column: text}
            self.put_row(slot.owner[1], slot.part, replace(row, cells=cells))

    def credit(self, owner: Owner, change: str) -> None:
        holder = self.holder(owner)
        if change not in holder.changes:
            self.put(replace(holder, changes=(*holder.changes, change)))

    def attach(self, kind: TargetKind | None, name: str, note: Note) -> None:
        """Adds a note, unless the same words of the same change are there already."""

        def extended(notes: tuple[Note, ...]) -> tuple[Note, ...]:
            # Comparing whole notes is slow, and their changes mostly differ.
            is_there = any(one.change == note.change and one == note for one in notes)
            return notes if is_there else (*notes, note)

        if kind is None:
            self.notes = extended(self.notes)
        elif kind == "component":
            known = next((old for old in self.components if old.lower() == name.lower()), name)
            notes = self.components[known].notes if known in self.components else ()
            self.components[known] = Component(known, extended(notes))
        else:
            holder = self.holder((kind, name))
            self.put(replace(holder, notes=extended(holder.notes)))

    def all_notes(self) -> Iterator[Note]:
        yield from self.notes
        yield from (note for holder in self.holders() for note in holder.notes)
        yield from (note for component in self.components.values() for note in component.notes)

    def reword_notes(self, reword: Callable[[Note], Tracked]) -> None:
        def reworded(notes: tuple[Note, ...]) -> tuple[Note, ...]:
            return tuple(replace(note, text=reword(note)) for note in notes)

        self.notes = reworded(self.notes)
        for name, component in self.components.items():
            self.components[name] = Component(name, reworded(component.notes))
        for holder in self.holders():
            if holder.notes:
                self.put(replace(holder, notes=reworded(holder.notes)))

    def holders(self) -> list[Rule | Table]:
        return [*self.rules.values(), *self.tables.values()]

    def slots(self, holding: str = "") -> Iterator[tuple[Slot, Tracked]]:
        """Every editable text in force, or those that hold some characters."""
        for holder in self.holders():
            if holder.deleted_by:
                continue
            if holding in holder.title.text:
                yield Slot(owner_of(holder), "title"), holder.title
            if holding in holder.text.text:
                yield Slot(owner_of(holder), "text"), holder.text
            if isinstance(holder, Table):
                for part, grid in holder.parts.items():
                    for row in grid.live_rows:
                        for column, cell in row.cells.items():
                            if holding in cell.text:
                                yield Slot(owner_of(holder), "cell", part, row.uid, column), cell


def owner_of(holder: Rule | Table) -> Owner:
    return ("rule", holder.uid) if isinstance(holder, Rule) else ("table", holder.id)


def paragraph_uids(rule: Rule) -> tuple[str, ...]:
    if rule.paragraph_uids is not None:
        return rule.paragraph_uids
    return tuple(str(n) for n, _ in enumerate(structure_of(rule.text.text).paragraphs, 1))
