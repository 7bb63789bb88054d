"""The part of an edition that `show` was asked for."""

from dataclasses import dataclass

from livingrules.model.book import Component, Note, Rule, Table
from livingrules.model.diagnostics import LivingRulesError, unknown
from livingrules.model.edition import Edition
from livingrules.patch.expand import fill
from livingrules.patch.outline import family
from livingrules.prose.placeholders import find_placeholders


@dataclass(frozen=True)
class Excerpt:
    """The rules, tables, components and notes to be shown."""

    rules: tuple[Rule, ...] = ()
    tables: tuple[Table, ...] = ()
    components: tuple[Component, ...] = ()
    notes: tuple[Note, ...] = ()
    is_whole: bool = False


def excerpt_of(edition: Edition, name: str | None = None) -> Excerpt:
    """Everything; or a rule, with those under it and the tables that they draw on; or a table."""
    tables = {table.id: table for table in edition.tables.values() if not table.deleted_by}
    if name is None:
        return Excerpt(edition.rules, (*tables.values(),), edition.components, edition.notes, True)
    if rule := edition.rule(name):
        rules = family(rule, edition.rules, edition.game.numbering)
        texts = [
            text.text for r in rules if not r.deleted_by for text in (r.text, fill(r.text, edition))
        ]
        used = {
            f.name for text in texts for f in find_placeholders(text) if f.kind in ("table", "cell")
        }
        return Excerpt(tuple(rules), tuple(table for table in tables.values() if table.id in used))
    if name in tables:
        return Excerpt(tables=(tables[name],))
    raise LivingRulesError(unknown(None, "rule", name, [*(r.id for r in edition.rules), *tables]))
