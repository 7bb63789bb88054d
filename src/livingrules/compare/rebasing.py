"""An edition's record, rewritten to lead from a copy that the edition did not go on from.

What the copy has and the edition lacks becomes a deletion, and the reverse an addition, by the
change that undid it. Every output can then read its marks off the record as usual.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import TypeVar

from livingrules.compare.words import differences
from livingrules.model.book import Grid, Note, Row, Rule, Table
from livingrules.model.edition import Edition
from livingrules.model.ids import sort_key
from livingrules.model.tracked import Piece, Tracked
from livingrules.patch.expand import fill
from livingrules.prose.placeholders import PLACEHOLDER

_Item = TypeVar("_Item", bound=Rule | Table | Row)
_Holder = TypeVar("_Holder", Rule, Table)


def rebased(edition: Edition, copy: Edition, undoers: Mapping[str, str]) -> Edition:
    """`edition` has some marks. `undoers` gives, for a withdrawn change, the one that withdraws it."""
    rebaser = _Rebaser(edition, copy, undoers)
    rules = {rule.uid: rebaser.rule(rule) for rule in edition.rules}
    tables = _interleaved(
        {name: rebaser.table(table) for name, table in edition.tables.items()},
        copy.tables,
        rebaser.lost_table,
    )
    return replace(
        edition,
        rules=with_lost_rules(rules, copy, rebaser.lost_rule),
        tables={table.id: table for table in tables},
    )


def misrecorded(edition: Edition, copy: Edition) -> Iterator[Rule | Table]:
    """The copy's rules and tables that do not read as the edition's record says they do."""
    pairs: list[tuple[Rule | Table, Rule | Table | None]] = [
        *((old, edition.rule_by_uid.get(old.uid)) for old in copy.rules),
        *((old, edition.tables.get(old.id)) for old in copy.tables.values()),
    ]
    for old, new in pairs:
        if new is None or not old.changes or old.deleted_by or new.deleted_by:
            continue
        was, now = dict(_texts(old)), dict(_texts(new))
        if any(
            was.get(key, Tracked()).text != _as_in_copy(edition, now.get(key, Tracked()))
            for key in was | now
        ):
            yield old


def with_lost_rules(
    rules: Mapping[str, Rule], copy: Edition, lost: Callable[[Rule], Rule | None]
) -> tuple[Rule, ...]:
    """`rules`, by uid, with what `lost` makes of each of the copy's that they lack."""
    listed = _interleaved(rules, copy.rule_by_uid, lost)
    if all(copy.rule_by_uid.get(uid, rule).id == rule.id for uid, rule in rules.items()):
        return tuple(listed)
    # Its old neighbours may have moved, so it goes by its number.
    keys = {rule.uid: sort_key(rule.id, copy.game.numbering) for rule in listed}
    for stub in [rule for rule in listed if rule.uid not in rules and keys[rule.uid]]:
        lower = [rule for rule in listed if () < keys[rule.uid] < keys[stub.uid]]
        listed.remove(stub)
        last = max(lower, key=lambda rule: keys[rule.uid], default=None)
        listed.insert(listed.index(last) + 1 if last else 0, stub)
    return tuple(listed)


def _interleaved(
    news: Mapping[str, _Item], olds: Mapping[str, _Item], lost: Callable[[_Item], _Item | None]
) -> list[_Item]:
    """`news`, with what `lost` makes of each old one that they lack, after the one it followed."""
    after: dict[str | None, list[_Item]] = {}
    latest: str | None = None
    for name, old in olds.items():
        if name in news:
            latest = name
        elif not old.deleted_by and (stub := lost(old)):
            after.setdefault(latest, []).append(stub)
    listed = after.get(None, [])
    for name, new in news.items():
        listed += [new, *after.get(name, ())]
    return listed


def last_numbered(rule: Rule, number: str) -> Rule:
    """The rule with that as the last of its former numbers, which is the one that is printed."""
    return replace(rule, former_ids=(*(one for one in rule.former_ids if one != number), number))


def stub_of(old: Rule, edition: Edition, copy: Edition) -> Rule:
    """A rule of the copy with nothing in it, to stand in the edition, which lacks it."""
    parent = copy.rule(old.parent or "")
    parent = parent and edition.rule_by_uid.get(parent.uid, parent)
    number = parent.id if parent else None
    return Rule(old.id, old.uid, Tracked(), Tracked(), old.place, number, held=old.held)


def _texts(holder: Rule | Table) -> Iterator[tuple[object, Tracked]]:
    yield from (("title", holder.title), ("text", holder.text))
    if isinstance(holder, Table):
        yield from ((("setting", name), text) for name, text in holder.settings.items())
        for part, grid in holder.parts.items():
            for row in grid.live_rows:
                yield from (((part, row.uid, name), cell) for name, cell in row.cells.items())


def _as_in_copy(edition: Edition, text: Tracked) -> str:
    return text.as_of({by for by in _authors(text) if by and not edition.is_marked(by)})


def _authors(text: Tracked) -> Iterator[str | None]:
    return (by for piece in text.pieces for by in (piece.added, piece.removed))


class _Rebaser:
    def __init__(self, edition: Edition, copy: Edition, undoers: Mapping[str, str]) -> None:
        self._edition, self._copy, self._undoers = edition, copy, undoers

    def rule(self, new: Rule) -> Rule:
        old = self._copy.rule_by_uid.get(new.uid)
        if old is new:
            return new
        if old is None or old.deleted_by or new.deleted_by or not (old.held and new.held):
            return self._came_or_went(old if old and old.held else None, new) if new.held else new
        rule = self._kept(old, new)
        if old.id == new.id:
            rule = replace(rule, moved_by=self._unmarked(new.moved_by, old.moved_by))
        else:
            mover = self._cause([], [new.moved_by, self._undoers.get(old.moved_by or "")])
            rule = replace(last_numbered(rule, old.id), moved_by=mover)
        if _successor(old, self._copy) == _successor(new, self._edition):
            return replace(rule, suspended_by=self._unmarked(new.suspended_by, old.suspended_by))
        if new.superseded_by and not self._edition.is_marked(new.suspended_by):
            return replace(rule, suspended_by=self._cause([old.suspended_by], new.changes))
        return rule

    def lost_rule(self, old: Rule) -> Rule | None:
        """Its number stays, marked deleted, unless that leads to another rule."""
        if not old.held or self._edition.rule(old.id):
            return None
        cause = self._cause([old.added_by])
        return replace(
            stub_of(old, self._edition, self._copy),
            title=Tracked.of(old.title.text, old.title.place),
            text=Tracked.of(old.text.text, old.text.place),
            deleted_by=cause,
            changes=(cause,),
        )

    def table(self, new: Table) -> Table:
        old = self._copy.tables.get(new.id)
        if old is new or (old is None and new.variant):
            return new
        if old is None or old.deleted_by or new.deleted_by:
            return self._came_or_went(old, new)
        settings = {
            name: self._text(old.settings.get(name, Tracked()), text, old, new)
            for name, text in new.settings.items()
        }
        parts = {name: self._grid(name, old, new) for name in new.parts}
        return replace(self._kept(old, new), settings=settings, parts=parts)

    def lost_table(self, old: Table) -> Table:
        cause = self._cause([old.added_by, *old.changes])
        return replace(old, deleted_by=cause, changes=(cause,), notes=())

    def _grid(self, part: str, old: Table, new: Table) -> Grid:
        grid = new.parts[part]
        olds = {row.uid: row for row in old.parts.get(part, Grid()).rows}

        def compared(row: Row) -> Row:
            was = olds.get(row.uid)
            if was is None or was.deleted_by or row.deleted_by:
                return self._came_or_went(was, row, old.changes)
            cells = {
                name: self._text(was.cells.get(name, Tracked()), cell, old, new)
                for name, cell in row.cells.items()
            }
            return replace(row, cells=cells, added_by=self._unmarked(row.added_by, was.added_by))

        def lost(row: Row) -> Row:
            cells = {column.id: row.cells.get(column.id, Tracked()) for column in grid.columns}
            cause = self._cause([row.added_by, *old.changes], new.changes)
            return replace(row, cells=cells, deleted_by=cause)

        rows = _interleaved({row.uid: compared(row) for row in grid.rows}, olds, lost)
        return replace(grid, rows=tuple(rows))

    def _came_or_went(self, old: _Item | None, new: _Item, others: Iterable[str] = ()) -> _Item:
        """For one that the copy or the edition lacks, or that both have deleted."""
        is_in_copy = old is not None and not old.deleted_by
        if new.deleted_by and not is_in_copy:
            return replace(new, deleted_by=old.deleted_by if old else new.deleted_by)
        if self._edition.is_marked(new.deleted_by or new.added_by):
            return new
        cause = self._cause([old.deleted_by if old else None, *others])
        return replace(new, deleted_by=cause) if new.deleted_by else replace(new, added_by=cause)

    def _kept(self, old: _Holder, new: _Holder) -> _Holder:
        return replace(
            new,
            title=self._text(old.title, new.title, old, new),
            text=self._text(old.text, new.text, old, new),
            added_by=self._unmarked(new.added_by, old.added_by),
            notes=tuple(self._note(note, old, new) for note in new.notes),
        )

    def _note(self, note: Note, old: Rule | Table, new: Rule | Table) -> Note:
        """Its citations may have followed a move that is undone."""
        same = [one for one in old.notes if replace(one, text=note.text) == note]
        if len(same) != 1 or sum(one.change == note.change for one in new.notes) != 1:
            return note
        return replace(note, text=self._text(same[0].text, note.text, old, new))

    def _unmarked(self, change: str | None, in_copy: str | None) -> str | None:
        """Who to credit with something that the copy has too. An optional rule stays one."""
        is_news = self._edition.is_marked(change) and not self._edition.variant_of(change)
        return in_copy if is_news else change

    def _cause(self, olds: Iterable[str | None], news: Iterable[str | None] = ()) -> str:
        """The marked change behind a difference: what undid one of `olds`, or else one of `news`."""
        undoers = (self._undoers.get(ref or "") for ref in olds)
        last_resort = (applied.change.ref for applied in self._edition.log)
        suspects = chain(undoers, news, last_resort)
        return next(ref for ref in suspects if ref and self._edition.is_marked(ref))

    def _text(self, old: Tracked, new: Tracked, was: Rule | Table, now: Rule | Table) -> Tracked:
        if _as_in_copy(self._edition, new) == old.text:
            return new
        cause = self._cause([*_authors(old), *was.changes], [*_authors(new), *now.changes])
        return Tracked.joined(self._compared(old, new, cause), new.place)

    def _compared(self, old: Tracked, new: Tracked, cause: str) -> Iterator[Piece]:
        edition = self._edition

        def unchanged(start: int, end: int) -> Iterator[Piece]:
            for piece in new.between(start, end).pieces:
                if not piece.removed:
                    yield Piece(piece.text, self._unmarked(piece.added, None))

        position = 0
        for (first, last), (start, end) in differences(old.text, new.text):
            if self._stand_for_the_same(old.between(first, last), new.between(start, end)):
                continue
            if start == end:  # words that only went take along the space that set them off
                first = len(old.text[:first].rstrip())
                last = last if first else len(old.text) - len(old.text[last:].lstrip())
            pieces = new.between(start, end).pieces
            authors = (piece.removed or piece.added for piece in pieces)
            yield from unchanged(position, start)
            yield Piece(old.text[first:last], None, next(filter(edition.is_marked, authors), cause))
            for piece in pieces:
                if not piece.removed:
                    yield Piece(
                        piece.text, piece.added if edition.is_marked(piece.added) else cause
                    )
            position = end
        yield from unchanged(position, len(new.text))

    def _stand_for_the_same(self, old: Tracked, new: Tracked) -> bool:
        """Whether they are one placeholder, which followed a move."""
        if not (PLACEHOLDER.fullmatch(old.text) and PLACEHOLDER.fullmatch(new.text)):
            return False
        return fill(old, self._copy).text == fill(new, self._edition).text


def _successor(rule: Rule, edition: Edition) -> str | None:
    """By uid, where the edition holds it."""
    found = edition.rule(rule.superseded_by or "")
    return found.uid if found else rule.superseded_by
