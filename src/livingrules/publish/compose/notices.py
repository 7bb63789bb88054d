"""What the reader's copy has and the edition has no place to mark, said in words where it stood."""

import textwrap
from collections.abc import Iterator
from dataclasses import replace

from livingrules.compare.marks import withdrawals
from livingrules.compare.rebasing import last_numbered, stub_of, with_lost_rules
from livingrules.model.book import FORMULA, Component, Grid, Note, Rule, Table
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.patch.expand import fill
from livingrules.prose.markdown import escape
from livingrules.prose.readable import readable
from livingrules.publish.compose.labels import within_quotes

_LONGEST_QUOTE = 80


def as_book(edition: Edition) -> Edition:
    """With its notices, and a title and a notice in the place of each table that is deleted."""
    if edition.marks is None or not edition.marks.changes:
        return edition
    writer = _Writer(edition, edition.marks.copy)
    stubs = {name: writer.stub(one) for name, one in edition.tables.items() if one.deleted_by}
    edition = with_notices(edition)
    return replace(edition, tables={**edition.tables, **stubs})


def with_notices(edition: Edition) -> Edition:
    """The notices are for the reader of one copy, and no part of the edition's data."""
    if edition.marks is None or not edition.marks.changes:
        return edition
    writer = _Writer(edition, edition.marks.copy)
    return replace(
        edition,
        rules=writer.rules(),
        tables={name: writer.table(table) for name, table in edition.tables.items()},
        components=tuple(writer.components()),
        notes=writer.notes(edition.marks.copy.notes, edition.notes),
    )


class _Writer:
    def __init__(self, edition: Edition, copy: Edition) -> None:
        self._edition, self._copy, self._undoers = edition, copy, withdrawals(edition)

    def rules(self) -> tuple[Rule, ...]:
        olds = self._copy.rule_by_uid
        news = {
            rule.uid: rule if (old := olds.get(rule.uid)) is rule else self._rule(old, rule)
            for rule in self._edition.rules
        }
        if olds.keys() <= news.keys():
            return tuple(news.values())
        for old in (old for uid, old in olds.items() if uid not in news and not old.deleted_by):
            if old.held and (taker := self._edition.rule(old.id)):
                causes = self._undoers.get(old.added_by or ""), taker.moved_by, taker.added_by
                notice = self._notice(
                    f"The rule that your copy has as {old.id} is deleted.", *causes
                )
                news[taker.uid] = replace(news[taker.uid], notes=(*news[taker.uid].notes, *notice))
        return with_lost_rules(news, self._copy, self._lost_number)

    def table(self, new: Table) -> Table:
        old = self._copy.tables.get(new.id)
        if old is None or old is new or old.deleted_by or new.deleted_by:
            return new
        causes = (*map(self._undoers.get, reversed(old.changes)), *reversed(new.changes))
        notice = self._notice(" ".join(_column_news(old.grid, new.grid)), *causes)
        return replace(new, notes=self.notes(old.notes, new.notes) + notice)

    def stub(self, deleted: Table) -> Table:
        old = self._copy.tables.get(deleted.id)
        if old is None or old.deleted_by:
            return deleted
        title = Tracked.of(self._words(old.title, self._copy, markdown=False) or old.id)
        notice = self._notice("This table is deleted.", deleted.deleted_by)
        return Table(old.id, "chart", title, Tracked(), deleted.place, notes=notice)

    def components(self) -> Iterator[Component]:
        olds, news = (
            {one.name.lower(): one for one in edition.components}
            for edition in (self._copy, self._edition)
        )
        for key, component in (news | {k: v for k, v in olds.items() if k not in news}).items():
            was, now = (side[key].notes if key in side else () for side in (olds, news))
            if notes := self.notes(was, now):
                yield Component(component.name, notes)

    def notes(self, olds: tuple[Note, ...], news: tuple[Note, ...]) -> tuple[Note, ...]:
        """`news`, and a notice for each old one that is withdrawn. One that is said again is no news."""
        lost = [note for note in olds if note.change in self._undoers]
        listed = list(news)
        for old in lost:
            words = self._words(old.text, self._copy)
            again = (
                n
                for n, new in enumerate(listed)
                if (new.role, new.where) == (old.role, old.where)
                and self._words(new.text, self._edition) == words
            )
            if (position := next(again, None)) is None:
                quote = within_quotes(textwrap.shorten(words, _LONGEST_QUOTE, placeholder=" …"))
                listed += self._notice(f"This is withdrawn: “{quote}”", self._undoers[old.change])
            elif not self._edition.variant_of(listed[position].change):
                listed[position] = replace(listed[position], change=old.change)
        return tuple(listed)

    def _rule(self, old: Rule | None, new: Rule) -> Rule:
        if old is None or old.deleted_by or new.deleted_by:
            return new
        if old.id != new.id:
            new = last_numbered(new, old.id)
        if not (old.notes or old.superseded_by):
            return new
        notes = self.notes(old.notes, new.notes)
        if old.superseded_by and not new.superseded_by:
            cause = self._undoers.get(old.suspended_by or "")
            notes += self._notice("This rule is in force again.", cause)
        return replace(new, notes=notes)

    def _lost_number(self, old: Rule) -> Rule | None:
        """A digest's number that was there only to carry its notes."""
        notes = () if old.held or self._edition.rule(old.id) else self.notes(old.notes, ())
        return replace(stub_of(old, self._edition, self._copy), notes=notes) if notes else None

    def _notice(self, words: str, *causes: str | None) -> tuple[Note, ...]:
        """It is the work of the first cause that is marked; without one, or words, there is none."""
        cause = next(filter(self._edition.is_marked, causes), None)
        if not (words and cause):
            return ()
        return (Note("notice", Tracked.of(escape(words).replace("{{", r"\{{")), cause),)

    @staticmethod
    def _words(text: Tracked, edition: Edition, markdown: bool = True) -> str:
        return readable(fill(text, edition, markdown).text, markdown)


def _column_news(old: Grid, new: Grid) -> Iterator[str]:
    titles = {column.id: column.title for column in new.columns}
    for column in (column for column in old.columns if column.type != FORMULA):
        if column.id not in titles:
            yield f"The column “{column.label}” is deleted."
        elif titles[column.id] != column.title:
            yield f"The column “{titles[column.id]}” was “{column.title}”."
