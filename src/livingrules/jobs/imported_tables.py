"""The tables that a game has when something is imported into it."""

from dataclasses import dataclass
from pathlib import Path

from livingrules.importer.files import fields_in
from livingrules.jobs.replacing import text_or_nothing
from livingrules.model.book import Table
from livingrules.model.errata import AddTable
from livingrules.model.game import Game
from livingrules.prose.placeholders import find_placeholders
from livingrules.store.files import yaml_files
from livingrules.store.project import read_game


@dataclass(frozen=True)
class HeldTables:
    """The files of an `earlier` import give way, but for those that other texts still show.

    The `staying` tables are all others. No new one may have a name that is `taken`.
    """

    game: Game | None
    earlier: list[Path]
    outdated: list[Path]
    staying: list[Table]
    taken: set[str]


def held_tables(project: Path, name: str, comment: str, keeps_rules: bool) -> HeldTables:
    """The earlier import's files have a comment that starts so."""
    paths = yaml_files(project / "tables" / name)
    files = {path: text_or_nothing(project, path) for path in paths}
    earlier = [path for path in paths if f"\n# {comment}" in f"\n{files[path]}"]
    others = {path: fields_in(text) for path, text in files.items() if path not in earlier}
    taken = {path.stem for path in others} | {one.line("id") for one in others.values() if one}
    if not yaml_files(project / "rules" / name):
        return HeldTables(None, earlier, earlier, [], taken)
    game = read_game(project, name).game
    staying = [table for table in game.tables if project / table.place.file not in earlier]
    texts = [table.text.text for table in staying]
    texts += [rule.text.text for rule in game.rules if keeps_rules]
    embeds = (found for text in texts for found in find_placeholders(text))
    shown = {found.name for found in embeds if found.kind in ("table", "cell")}
    needed = {project / table.place.file for table in game.tables if table.id in shown}
    edits = (edit.operation for change in game.changes.values() for edit in change.edits)
    added = {edit.table.id for edit in edits if isinstance(edit, AddTable)}
    taken |= added - {table.id for table in game.tables}
    return HeldTables(game, earlier, [p for p in earlier if p not in needed], staying, taken)
