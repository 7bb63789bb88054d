"""One slip, and the wordings that must stand on it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from livingrules.model.book import UNKNOWN_CELL, Note, Rule, Table
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.patch.expand import fill
from livingrules.prose.placeholders import PLACEHOLDER
from livingrules.publish.compose import news
from livingrules.publish.compose.paragraphs import placeholder_names, wordings
from livingrules.publish.cutouts.items import Cutout

PASTE_OVER, ADD, STRIKE_OUT, BESIDE = "Paste over", "Add", "Strike out", "Put beside"


@dataclass(frozen=True)
class Slip:
    """`action` and `where` label it, outside the cut; the rest is printed inside, in this order.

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
        for cell in row.cells.values():
            if table.variant or news.changes_in(edition, fill(cell, edition, markdown=False)):
                yield from _plain(edition, cell)
    yield from wordings(fill(table.text, edition).text)


def _plain(edition: Edition, text: Tracked) -> list[str]:
    parts = PLACEHOLDER.split(fill(text, edition, markdown=False).text)[::2]
    return [part.strip() for part in parts]
