"""A sheet's own words. Placeholders are named and never filled, as that would copy the book."""

from dataclasses import replace

from livingrules.model.book import Table
from livingrules.model.edition import Edition
from livingrules.model.tracked import Tracked
from livingrules.patch.operations.rewrites import for_log
from livingrules.prose.markdown import escape
from livingrules.prose.pictures import PICTURE
from livingrules.prose.placeholders import Placeholder, find_placeholders
from livingrules.prose.words import plain_text
from livingrules.publish.compose.naming import cited_name


def unfilled(edition: Edition, source: str, markdown: bool = True) -> str:
    for found in reversed(list(find_placeholders(source))):
        name = "" if found.kind == "column" else f"[{_name_of(edition, found)}]"
        name = (escape(name) if markdown else name).replace("{{", r"\{{")
        source = source[: found.start] + name + source[found.end :]
    return source


def plain(edition: Edition, source: str, markdown: bool = False) -> str:
    return plain_text(unfilled(edition, source, markdown), markdown, PICTURE)


def unfilled_table(edition: Edition, table: Table) -> Table:
    def text(typed: Tracked, markdown: bool = False) -> Tracked:
        return Tracked.of(unfilled(edition, typed.text, markdown), typed.place)

    parts = {}
    for name, grid in table.parts.items():
        kept = (row for row in grid.rows if not row.deleted_by)
        rows = (replace(r, cells={k: text(v) for k, v in r.cells.items()}) for r in kept)
        parts[name] = replace(grid, rows=tuple(rows))
    legend = text(table.text, True)
    return replace(table, title=Tracked(), text=legend, parts=parts, notes=(), variant=None)


def gap_of(source: str) -> str:
    """What the gap stands for, if the words are one gap and nothing else."""
    words = source.strip().rstrip(".")
    found = next(find_placeholders(words), None)
    is_all = found and found.kind == "gap" and (found.start, found.end) == (0, len(words))
    return found.name if found and is_all else ""


def table_title(edition: Edition, name: str) -> str:
    table = edition.tables.get(name)
    return (for_log(table.title.text, markdown=False) if table else "") or name


def _name_of(edition: Edition, found: Placeholder) -> str:
    match found.kind:
        case "table":
            part = f": {found.part}" if found.part else ""
            return f"see the table “{table_title(edition, found.name)}”{part}"
        case "cell":
            return f"{table_title(edition, found.name)}: {', '.join(found.arguments[1:])}"
        case "rule":
            return f"the text of rule {', '.join((cited_name(edition, found.name), *found.arguments[1:]))}"
    return found.name if found.kind else "…"
