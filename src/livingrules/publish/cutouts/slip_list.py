"""Which slips a printed copy needs, where each goes, and what must stand on it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from livingrules.model.book import UNKNOWN_CELL, Note, Rule, Table
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.patch.expand import fill
from livingrules.prose.pictures import with_pictures_as
from livingrules.prose.placeholders import PLACEHOLDER
from livingrules.publish.compose import directions, naming, news
from livingrules.publish.compose.paragraphs import Revision, placeholder_names, revisions, wordings
from livingrules.publish.cutouts.items import Cutout

PASTE_OVER, ADD, STRIKE_OUT, BESIDE = "Paste over", "Add", "Strike out", "Put beside"


@dataclass(frozen=True)
class Slip:
    """A piece of paper to cut out and put in the printed book.

    `action` and `where` label it, outside the cut; the rest is printed inside, in this order.
    `own_changes` leaves out those of its tables and notes.
    """

    action: str
    where: str
    owner: Rule | Table | None = None
    own_changes: frozenset[str] = frozenset()
    number: str = ""
    title: Tracked = field(default_factory=Tracked)
    status: str = ""
    text: Tracked = field(default_factory=Tracked)
    table: Table | None = None
    instructions: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


def item_of(edition: Edition, slip: Slip, anchor: str) -> Cutout:
    changes = slip.own_changes | {note.change for note in slip.notes}
    texts = [slip.number, *_plain(edition, slip.title), *wordings(slip.text.text)]
    notes = list(slip.notes)
    for table in tables_on(edition, slip):
        notes += [note for note in table.notes if news.is_new(edition, note.change)]
        changes |= table_changes(edition, table) | {note.change for note in notes}
        texts += _table_wordings(edition, table)
    texts += [words for note in notes for words in wordings(fill(note.text, edition).text)]
    return Cutout(anchor, changes, tuple(dict.fromkeys(filter(None, texts))))


def tables_on(edition: Edition, slip: Slip) -> list[Table]:
    """Its own table, those that it embeds, and theirs."""
    names = [slip.table.id] if slip.table else placeholder_names(slip.text.text, "table")
    tables: dict[str, Table] = {}
    while names:
        table = edition.tables.get(names.pop(0))
        if table and not table.deleted_by and table.id not in tables:
            tables[table.id] = table
            names += placeholder_names(fill(table.text, edition).text, "table")
    return list(tables.values())


def table_changes(edition: Edition, table: Table) -> frozenset[str]:
    grids = table.parts.values()
    cells = (cell for grid in grids for row in grid.live_rows for cell in row.cells.values())
    texts = [fill(text, edition, markdown=False) for text in (table.title, *cells)]
    texts += [fill(table.text, edition), *table.settings.values()]
    rows = (row for grid in grids for row in grid.rows if not news.is_new(edition, row.added_by))
    whole = news.new_among(edition, (table.added_by, *(row.deleted_by for row in rows)))
    return whole.union(*(news.changes_in(edition, text) for text in texts))


def is_partly_held(edition: Edition, table: Table) -> bool:
    texts = (table.title, fill(table.text, edition), *table.cells())
    return any(
        text.text == UNKNOWN_CELL
        or placeholder_names(text.text + news.old_wording(edition, text), "gap")
        for text in texts
    )


def _table_wordings(edition: Edition, table: Table) -> Iterator[str]:
    yield from _plain(edition, table.title)
    for row in table.grid.live_rows:
        for cell in (row.cells[column.id] for column in table.grid.printed_columns):
            if table.variant or news.changes_in(edition, fill(cell, edition, markdown=False)):
                yield from _plain(edition, cell)
    yield from wordings(fill(table.text, edition).text)


def _plain(edition: Edition, text: Tracked) -> list[str]:
    words = with_pictures_as("", fill(text, edition, markdown=False).text, markdown=False)
    parts = PLACEHOLDER.split(words)[::2]
    return [part.strip() for part in parts]


_PRINTED_ELSEWHERE = ("aid", "counters")


def slip_list(edition: Edition) -> list[Slip]:
    """In the book's order: a table follows the first rule that embeds it."""
    by_rule = [(rule, _rule_slips(edition, rule)) for rule in edition.rules]
    done = {t.id for _, slips in by_rule for slip in slips for t in tables_on(edition, slip)}
    found: list[Slip] = []
    for rule, slips in by_rule:
        found += slips
        for name in placeholder_names("" if rule.deleted_by else rule.text.text, "table"):
            if name not in done and name in edition.tables:
                done.add(name)
                found += _table_slips(edition, edition.tables[name], rule)
    for table in edition.tables.values():
        found += [] if table.id in done else _table_slips(edition, table, None)
    for component in edition.components:
        found += _note_slips(edition, Slip("Keep with", component.name), component.notes)
    return found + _note_slips(edition, Slip(ADD, "inside the front cover"), edition.notes)


def _rule_slips(edition: Edition, rule: Rule) -> list[Slip]:
    name, is_added = directions.rule_in_copy(edition, rule), news.is_new(edition, rule.added_by)
    head = Slip(BESIDE, name, rule, number=naming.shown_number(rule), title=rule.title)
    if rule.deleted_by:
        changes = news.new_among(edition, [rule.deleted_by])
        number = naming.shown_number(rule, directions.number_in_copy(edition, rule))
        gone = replace(head, action=STRIKE_OUT, own_changes=changes, number=number)
        return [replace(gone, status="This rule is deleted.")] if changes and not is_added else []
    if is_added:
        text = fill(rule.text, edition)
        changes = news.new_among(edition, (rule.added_by, rule.moved_by)).union(
            news.changes_in(edition, text), news.changes_in(edition, rule.title)
        )
        where = directions.place_for_new(edition, rule)
        slips = [replace(head, action=ADD, where=where, own_changes=changes, text=text)]
    else:
        slips = _rewording_slips(edition, rule, head)
    if changes := news.new_among(edition, [rule.suspended_by]):
        status = (
            f"Not in force: superseded by {naming.cited_name(edition, rule.superseded_by or '')}."
        )
        slips.append(replace(head, own_changes=changes, status=status))
    return _with_notes(edition, slips, head, rule.notes)


def _rewording_slips(edition: Edition, rule: Rule, head: Slip) -> list[Slip]:
    found = list(revisions(edition, fill(rule.text, edition)))
    slips = [_paragraph_slip(edition, rule, head, revision) for revision in found]
    old_number = directions.number_in_copy(edition, rule)
    changes = news.changes_in(edition, fill(rule.title, edition, markdown=False))
    if old_number != rule.id:
        changes |= news.new_among(edition, [rule.moved_by])
    if not changes:
        return slips
    was = naming.shown_number(rule, old_number) if old_number != rule.id else ""
    moved = (f"This was rule {was}.",) if was else ()
    if slips and (slips[0].number or slips[0].title.text):
        first, *rest = slips
        said = (*moved, *first.instructions) if first.action == BESIDE else ()
        return [replace(first, own_changes=first.own_changes | changes, instructions=said), *rest]
    if edition.game.is_digest:
        return [replace(head, own_changes=changes, instructions=moved), *slips]
    where = f"the heading of {head.where}"
    return [replace(head, action=PASTE_OVER, where=where, own_changes=changes), *slips]


def _paragraph_slip(edition: Edition, rule: Rule, head: Slip, revision: Revision) -> Slip:
    slip = Slip(PASTE_OVER, "", rule, revision.changes, text=revision.new)
    paragraphs = directions.paragraphs_in_copy(revision)
    where = f"{head.where}, {paragraphs}"
    is_unheld = placeholder_names(revision.old + revision.new.text, "gap") or any(
        is_partly_held(edition, table) for table in tables_on(edition, slip)
    )
    if edition.game.is_digest or (is_unheld and revision.count):
        return replace(
            head,
            # A digest's paragraphs are the editor's, not those of the printed book.
            where=head.where if edition.game.is_digest else where,
            own_changes=revision.changes,
            text=revision.new,
            instructions=tuple(dict.fromkeys(directions.instructions(edition, rule, revision))),
        )
    if not revision.count:
        after = where if revision.skipped else f"the heading of {head.where}"
        return replace(slip, action=ADD, where=f"after {after}")
    if not revision.new.text:
        status = "These paragraphs are deleted." if revision.count > 1 else "Paragraph deleted."
        return replace(
            slip, action=STRIKE_OUT, where=where, status=status if revision.numbers else "Deleted."
        )
    if revision.numbers[:1] != [1]:
        return replace(slip, where=where)
    # A book may run the heading into the first paragraph, where the slip would hide it.
    where = f"{head.where}, heading and {paragraphs}"
    return replace(slip, where=where, number=head.number, title=head.title)


def _table_slips(edition: Edition, table: Table, host: Rule | None) -> list[Slip]:
    title = news.old_wording(edition, table.title) or table.title.text or table.id
    place = f" in {directions.rule_in_copy(edition, host)}" if host else ""
    slip = Slip(BESIDE, f"the table “{title}”{place}", table)
    is_added = news.is_new_table(edition, table)
    if table.deleted_by:
        changes = news.new_among(edition, [table.deleted_by])
        gone = replace(slip, action=STRIKE_OUT, own_changes=changes, status="Table deleted.")
        return [gone] if changes and not is_added and table.kind != "counters" else []
    if table.kind in _PRINTED_ELSEWHERE and not host:
        if is_added or all(note.role == "ruling" for note in table.notes):
            return []
        if table.kind == "counters":
            remarks = {note.change for note in table.notes if note.role != "ruling"}
            notes = [note for note in table.notes if note.change in remarks]
            return _note_slips(edition, Slip("Keep with", "the counters", table), notes)
        return _note_slips(edition, replace(slip, where=f"the aid “{title}”"), table.notes)
    if is_added:
        return [Slip(ADD, place.strip() or "with the charts and tables", table, table=table)]
    if not table_changes(edition, table):
        return _note_slips(edition, slip, table.notes)
    slip = replace(slip, table=table)
    is_held = not any(is_partly_held(edition, shown) for shown in tables_on(edition, slip))
    return [replace(slip, action=PASTE_OVER) if is_held and not edition.game.is_digest else slip]


def _with_notes(
    edition: Edition, slips: list[Slip], head: Slip, notes: Iterable[Note]
) -> list[Slip]:
    """A note rides on a slip that covers nothing; one that is pasted over must stay small."""
    left = []
    for note in (note for note in notes if news.is_new(edition, note.change)):
        roomy = [n for n, slip in enumerate(slips) if slip.action in (BESIDE, ADD)]
        own = [n for n in roomy if note.change in slips[n].own_changes]
        # An official note must not come to look optional, nor an official slip.
        variant = news.options_of(edition, [note.change])
        alike = [n for n in roomy if news.options_of(edition, slips[n].own_changes) == variant]
        if fitting := own or alike[-1:]:
            slips[fitting[0]] = replace(slips[fitting[0]], notes=(*slips[fitting[0]].notes, note))
        else:
            left.append(note)
    return slips + _note_slips(edition, head, left)


def _note_slips(edition: Edition, slip: Slip, notes: Iterable[Note]) -> list[Slip]:
    by_variant: dict[str, list[Note]] = {}
    for note in notes:
        if news.is_new(edition, note.change):
            by_variant.setdefault(news.options_of(edition, [note.change]), []).append(note)
    if isinstance(slip.owner, Table):
        slip = replace(slip, title=slip.owner.title)
    elif slip.action == "Keep with":
        slip = replace(slip, title=Tracked.of(slip.where))
    return [replace(slip, notes=tuple(found)) for found in by_variant.values()]
