"""The parts of an edition that a page swaps one by one, and what each is made from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from livingrules.model.book import Component, Rule, Table
from livingrules.model.edition import AppliedChange, Edition
from livingrules.model.tracked import Tracked
from livingrules.prose.citations import possible_numbers
from livingrules.prose.placeholders import find_placeholders


class Part(NamedTuple):
    """A piece of the page that is swapped as a whole.

    `name` is a rule's uid, or the name of the rest. The notes that have no target are one part.
    """

    kind: Literal["rule", "table", "component", "notes", "sheet"]
    name: str = ""


@dataclass(frozen=True)
class Log:
    """What one sheet did."""

    applied_changes: tuple[AppliedChange, ...]


Content = Rule | Table | Component | Log


def parts_of(edition: Edition) -> Iterator[Part]:
    """In the order of the book."""
    yield from (Part("rule", rule.uid) for rule in edition.rules)
    yield from (Part("table", name) for name in edition.tables)
    yield from (Part("component", component.name) for component in edition.components)
    yield Part("notes")
    yield from (Part("sheet", sheet.name) for sheet in edition.game.sheets)


def content_of(edition: Edition, part: Part) -> Content | None:
    match part.kind:
        case "rule":
            return edition.rule_by_uid.get(part.name)
        case "table":
            return edition.tables.get(part.name)
        case "component":
            return next((one for one in edition.components if one.name == part.name), None)
        case "notes":
            return Component("", edition.notes) if edition.notes else None
        case "sheet":
            return Log(tuple(one for one in edition.log if one.change.sheet == part.name))


def sources_of(edition: Edition, part: Part) -> list[Part]:
    """The part, and all that it embeds, however deeply."""
    found = [part]
    for source in found:
        embedded = _embedded(edition, content_of(edition, source))
        found += [one for one in dict.fromkeys(embedded) if one not in found]
    return found


def numbers_in(content: Content | None) -> Iterator[str]:
    """The rule numbers that its links and anchors hang on."""
    if isinstance(content, Rule):
        yield from filter(None, (*content.former_ids, content.parent, content.superseded_by))
    for text in _texts(content):
        yield from possible_numbers(text.text)


def authors_of(content: Content | None) -> Iterator[str | None]:
    """Every change that could leave a mark on it."""
    if isinstance(content, Log):
        yield from (applied.change.ref for applied in content.applied_changes)
    elif content:
        yield from (note.change for note in content.notes)
    if isinstance(content, Rule | Table):
        yield from (*content.changes, content.added_by, content.deleted_by)
    if isinstance(content, Rule):
        yield from (content.moved_by, content.suspended_by)
    if isinstance(content, Table):
        for grid in content.parts.values():
            yield from (by for row in grid.rows for by in (row.added_by, row.deleted_by))
    for text in _texts(content):
        yield from (by for piece in text.pieces for by in (piece.added, piece.removed))


def _texts(content: Content | None) -> Iterator[Tracked]:
    if isinstance(content, Rule | Table | Component):
        yield from (note.text for note in content.notes)
    if isinstance(content, Rule | Table):
        yield from (content.title, content.text)
    if isinstance(content, Table):
        yield from content.settings.values()
        for grid in content.parts.values():
            yield from (cell for row in grid.live_rows for cell in row.cells.values())


def _embedded(edition: Edition, content: Content | None) -> Iterator[Part]:
    if isinstance(content, Table) and (compared := content.setting("compare")):
        yield Part("table", compared)
    for text in _texts(content):
        for found in find_placeholders(text.text):
            if found.kind in ("table", "cell"):
                yield Part("table", found.name)
            elif found.kind == "rule" and (rule := edition.rule(found.name)):
                yield Part("rule", rule.uid)
