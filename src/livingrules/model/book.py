"""Rules, tables and notes: the same classes hold the printed book and the corrected one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from livingrules.model.diagnostics import Place
from livingrules.model.tracked import Tracked

UNKNOWN_CELL = "?"
MAIN_PART = "rows"
FORMULA = "formula"  # the type of a column that is for the engine, not for the reader

# note: a clarification or an answer. ruling: the editor's decision. open: an erratum that has not
# landed. instruction: what to do to printed text that the project does not hold.
# notice: what became of something in the reader's copy.
NoteRole = Literal["note", "ruling", "instruction", "open", "notice"]


@dataclass(frozen=True)
class Note:
    """Markdown that stands beside a rule, table or component. `where` narrows it, in words."""

    role: NoteRole
    text: Tracked
    change: str
    where: str = ""


@dataclass(frozen=True)
class Rule:
    """A rule. Its title is plain text and its text is Markdown.

    `uid` and `paragraph_uids` identify it and its paragraphs in every version of the game.
    `changes` lists those that altered it, oldest first; the `*_by` fields name changes too,
    except `superseded_by`, which is a rule's number.
    """

    id: str
    uid: str
    title: Tracked
    text: Tracked
    place: Place
    parent: str | None = None
    parent_is_stated: bool = False
    page: str = ""  # where it starts in the printed book, by the number printed there
    held: bool = True  # False for a digest's number that is only there to carry a note
    former_ids: tuple[str, ...] = ()
    paragraph_uids: tuple[str, ...] | None = None  # None until an edit: "1", "2", ...
    added_by: str | None = None
    moved_by: str | None = None
    deleted_by: str | None = None
    superseded_by: str | None = None
    suspended_by: str | None = None  # the change that set `superseded_by`
    changes: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()


@dataclass(frozen=True)
class Column:
    """A column of a table. It stands `under` heads that it may share, the topmost first."""

    id: str
    title: str
    type: str | None = None
    settings: Mapping[str, str] = field(default_factory=dict)
    under: tuple[str, ...] = ()
    style: str = ""
    is_printed: bool = True

    @property
    def label(self) -> str:
        """Its name in a sentence. A counter's two faces often have columns of the same title."""
        name = " ".join(filter(None, (*self.under, self.title))) or self.id.replace("-", " ")
        return name + " (back)" * (self.settings.get("face") == "back")


@dataclass(frozen=True)
class CellLook:
    """How a cell prints. `through` is the last column that it runs over.

    `bold` and `italic` are phrases in it, and `lines` those that start a line.
    """

    style: str = ""
    through: str = ""
    bold: tuple[str, ...] = ()
    italic: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()


@dataclass(frozen=True)
class Row:
    """A row of a table. Plain-text cells, one for every column. `uid` is the row's first key."""

    uid: str
    cells: Mapping[str, Tracked]
    place: Place
    former_keys: tuple[str, ...] = ()
    added_by: str | None = None
    deleted_by: str | None = None
    looks: Mapping[str, CellLook] = field(default_factory=dict)  # by column


@dataclass(frozen=True)
class Grid:
    """Rows under columns; `key` is the id of the column that names a row."""

    columns: tuple[Column, ...] = ()
    key: str = ""
    rows: tuple[Row, ...] = ()

    @property
    def live_rows(self) -> tuple[Row, ...]:
        return tuple(row for row in self.rows if not row.deleted_by)

    @property
    def printed_columns(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.is_printed)

    def key_of(self, row: Row) -> str:
        return row.cells[self.key].text

    def row(self, key: str) -> Row | None:
        """The row with that key, or else the only one that used to have it."""
        rows = self.live_rows
        found = [row for row in rows if self.key_of(row) == key]
        found = found or [row for row in rows if key in row.former_keys]
        return found[0] if len(found) == 1 else None


@dataclass(frozen=True)
class Table:
    """A table, dice table, player aid or set of counters.

    `parts` holds its grids by name, and `settings` the other keys of its kind. `text` is Markdown.
    """

    id: str
    kind: str
    title: Tracked
    text: Tracked
    place: Place
    parts: Mapping[str, Grid] = field(default_factory=dict)
    settings: Mapping[str, Tracked] = field(default_factory=dict)
    variant: str | None = None
    added_by: str | None = None
    deleted_by: str | None = None
    changes: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    has_heading: bool = True  # whether its title prints where it is embedded

    @property
    def grid(self) -> Grid:
        return self.parts.get(MAIN_PART, Grid())

    def setting(self, name: str, default: str = "") -> str:
        return self.settings[name].text if name in self.settings else default

    def cells(self) -> Iterator[Tracked]:
        """Every cell in force, of every part, but for formulas."""
        for grid in self.parts.values():
            shown = [column.id for column in grid.columns if column.type != FORMULA]
            yield from (row.cells[name] for row in grid.live_rows for name in shown)


@dataclass(frozen=True)
class Component:
    """Something in the box that the project holds only notes about, such as the map."""

    name: str
    notes: tuple[Note, ...] = ()
