"""Which counters need replacing, whole or by a sticker, and what stands on each."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from livingrules.model.book import UNKNOWN_CELL, Column, Row, Table
from livingrules.model.edition import Edition
from livingrules.model.lengths import parse_length
from livingrules.patch.expand import fill
from livingrules.publish.compose import news
from livingrules.publish.compose.anchors import anchor
from livingrules.publish.cutouts.items import Cutout
from livingrules.store.kinds.counters import side_colours


@dataclass(frozen=True)
class CounterValue:
    """A cell of a counter. `face` is front, back or both; `spot` is empty if none is stated."""

    title: str
    spot: str
    face: str
    text: str
    old: str
    changes: frozenset[str]


@dataclass(frozen=True)
class CounterFace:
    """The front or back of a counter."""

    anchor: str
    values: tuple[CounterValue, ...]


@dataclass(frozen=True)
class Counter:
    """A whole replacement. `colour` is #rrggbb, or empty where the table gives none."""

    name: str
    size: float
    colour: str
    front: CounterFace
    back: CounterFace | None
    corrected: tuple[CounterValue, ...]
    is_added: bool
    changes: frozenset[str]
    optional: str


@dataclass(frozen=True)
class Sticker:
    """One field, for the counter that the reader knows as `name`. `face` is as the table words it."""

    anchor: str
    name: str
    details: str
    face: str
    size: float | None
    colour: str
    value: CounterValue
    is_added: bool
    optional: str


@dataclass
class Replacements:
    """The counters and stickers that a printed copy needs.

    `withdrawn` names counters to take out of the game; `tables` are those drawn on.
    """

    counters: list[Counter] = field(default_factory=list)
    stickers: list[Sticker] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)


def counter_items(edition: Edition) -> list[Cutout]:
    found = replacements(edition)
    items = [
        Cutout(face.anchor, _changes_on(face, counter), _texts(face.values))
        for counter in found.counters
        for face in (counter.front, counter.back)
        if face
    ]
    return items + [Cutout(s.anchor, s.value.changes, _texts((s.value,))) for s in found.stickers]


def replacements(edition: Edition) -> Replacements:
    found = Replacements()
    for table in edition.tables.values():
        if table.kind != "counters":
            continue
        pieces = [
            piece
            for row in (() if table.deleted_by else table.grid.live_rows)
            for piece in _pieces(edition, table, row)
        ]
        found.counters += [piece for piece in pieces if isinstance(piece, Counter)]
        found.stickers += [piece for piece in pieces if isinstance(piece, Sticker)]
        found.tables += [table] if pieces else []
        found.withdrawn += [
            _withdrawn(edition, table, row)
            for row in table.grid.rows
            if news.is_new(edition, row.deleted_by or table.deleted_by)
            and not _is_added(edition, table, row)
        ]
    return found


def _pieces(edition: Edition, table: Table, row: Row) -> Iterator[Counter | Sticker]:
    columns = table.grid.columns
    values = {column.id: _value(edition, row, column) for column in columns}
    named = {c.settings["names"]: values[c.id] for c in columns if "names" in c.settings}
    placed = [c.id for c in columns if "print" in c.settings]
    printed = placed or [c.id for c in columns if "names" not in c.settings]
    side = [named["side"]] if "side" in named else []
    shown = list(dict.fromkeys([*(values[name] for name in printed), *side]))
    size = parse_length(table.setting("size"))
    colour = side_colours(table.setting("colours")).get(side[0].text, "") if side else ""
    is_added, key = _is_added(edition, table, row), values[table.grid.key]
    is_known = all(value.text != UNKNOWN_CELL for value in shown)
    # A row that names its face holds only that face.
    if size and placed and is_known and table.setting("whole") != "no" and "face" not in named:
        corrected = tuple(value for value in shown if value.changes)
        changes = frozenset[str]().union(*(value.changes for value in corrected))
        if corrected or is_added:
            front, back = _faces(f"{table.id}/{row.uid}", [values[name] for name in placed])
            optional = news.options_of(edition, changes, table)
            yield Counter(
                key.text, size, colour, front, back, corrected, is_added, changes, optional
            )
        return
    details = " ".join(value.text for value in side if value.text != UNKNOWN_CELL)
    for name in printed:
        value = values[name]
        if value.text != UNKNOWN_CELL and (value.changes or (is_added and value.text)):
            stated = [value.face] if placed or value.face != "front" else [""]
            face = named["face"].text if "face" in named else stated[0]
            for one in ("front", "back") if face == "both" else (face,):
                yield Sticker(
                    anchor=anchor("sticker", "/".join((table.id, row.uid, name, one))),
                    name=key.text if key.old in ("", UNKNOWN_CELL) else key.old,
                    details=details,
                    face=one,
                    size=size,
                    colour=colour,
                    value=value,
                    is_added=is_added,
                    optional=news.options_of(edition, value.changes, table),
                )


def _value(edition: Edition, row: Row, column: Column) -> CounterValue:
    cell = fill(row.cells[column.id], edition, markdown=False)
    return CounterValue(
        title=column.title,
        spot=column.settings.get("print", "").replace("center", "centre"),
        face=column.settings.get("face", "front"),
        text=cell.text,
        old=news.old_wording(edition, cell),
        changes=news.changes_in(edition, cell),
    )


def _faces(name: str, values: list[CounterValue]) -> tuple[CounterFace, CounterFace | None]:
    """A counter whose own back columns are all empty has a blank back."""
    front = CounterFace(anchor("counter", name), tuple(v for v in values if v.face != "back"))
    back = CounterFace(anchor("back", name), tuple(v for v in values if v.face != "front"))
    telling = [value for value in values if value.face == "back"] or back.values
    return front, back if any(value.text for value in telling) else None


def _changes_on(face: CounterFace, counter: Counter) -> frozenset[str]:
    """A change that shows on neither face, such as one of side, counts as the front's."""
    own = frozenset[str]().union(*(value.changes for value in face.values))
    if face is not counter.front:
        return own
    behind = _changes_on(counter.back, counter) if counter.back else frozenset()
    return own | (counter.changes - behind)


def _texts(values: tuple[CounterValue, ...]) -> tuple[str, ...]:
    return tuple(value.text for value in values if value.text)


def _is_added(edition: Edition, table: Table, row: Row) -> bool:
    return news.is_new_table(edition, table) or news.is_new(edition, row.added_by)


def _withdrawn(edition: Edition, table: Table, row: Row) -> str:
    name = news.old_wording(edition, row.cells[table.grid.key])
    optional = news.options_of(edition, filter(None, [row.deleted_by or table.deleted_by]))
    return f"{name} (only with {optional})" if optional else name
