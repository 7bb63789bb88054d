"""An edition as Markdown with its placeholders, for `show`.

A rule is its heading and its text as it would be typed. All else about it is in quoted lines that
start with a bracketed label, so that the two can be told apart again.
"""

import textwrap
from collections.abc import Iterable, Iterator

from livingrules.model.book import MAIN_PART, Grid, Note, Rule, Table
from livingrules.model.edition import Edition
from livingrules.publish.compose.labels import ROLES
from livingrules.publish.show.excerpt import Excerpt


def edition_markdown(edition: Edition, excerpt: Excerpt) -> str:
    return "\n\n".join(filter(None, _blocks(edition, excerpt))) + "\n"


def _blocks(edition: Edition, excerpt: Excerpt) -> Iterator[str]:
    if excerpt.is_whole:
        variants = ", ".join(variant.name for variant in edition.variants)
        yield f"# {edition.game.title}"
        yield _aside("Version", edition.version + (f", with {variants}" if variants else ""))
    if edition.game.is_errata_only:
        yield _aside("Errata only", "The rules themselves are not here.")
    elif edition.game.is_digest:
        yield _aside(
            "Digest", "Only some of the rules, in the editor's words, not the publisher's."
        )
    yield from _notes(excerpt.notes, edition)
    for rule in excerpt.rules:
        yield from _rule(rule, edition)
    for table in excerpt.tables:
        yield from _table(table, edition)
    for component in excerpt.components:
        yield f"## Component: {component.name}"
        yield from _notes(component.notes, edition)


def _rule(rule: Rule, edition: Edition) -> Iterator[str]:
    if rule.deleted_by:
        yield f"## {rule.id}"
        yield _aside("Deleted", f"By {rule.deleted_by}.")
        return
    yield f"## {rule.id} {rule.title.text}".rstrip()
    if rule.superseded_by:
        yield _aside("Not in force", f"Superseded by {rule.superseded_by}.")
    yield rule.text.text
    yield from _notes(rule.notes, edition)


def _table(table: Table, edition: Edition) -> Iterator[str]:
    yield f"## Table {table.id}: {table.title.text}".rstrip(": ")
    for name, grid in table.parts.items():
        if grid.live_rows:
            yield "" if name == MAIN_PART else f"### {name.capitalize()}"
            yield _grid(grid)
    yield table.text.text
    yield from _notes(table.notes, edition)


def _grid(grid: Grid) -> str:
    rows = [[column.title for column in grid.columns]]
    rows += [[row.cells[column.id].text for column in grid.columns] for row in grid.live_rows]
    rows = [[cell.replace("|", r"\|") for cell in row] for row in rows]
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def note_label(note: Note, edition: Edition) -> str:
    return ROLES.get(note.role) or edition.game.changes[note.change].kind.capitalize()


def _notes(notes: Iterable[Note], edition: Edition) -> Iterator[str]:
    for note in notes:
        label = note_label(note, edition)
        yield _aside(", ".join(filter(None, (label, note.where, note.change))), note.text.text)


def _aside(label: str, text: str) -> str:
    return textwrap.indent(f"[{label}] {text}", "> ", lambda line: True)
