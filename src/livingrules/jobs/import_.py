"""`import`: a rulebook's file to a game's folder."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from itertools import count
from pathlib import Path
from typing import Any

from livingrules.importer.book import import_book
from livingrules.importer.files import game_files, kept_header
from livingrules.importer.report import ImportReport, report_on
from livingrules.jobs.output import check_inside, taking_turns, write_inside
from livingrules.model.diagnostics import LivingRulesError, failure
from livingrules.readers.files import OnPage, read_document
from livingrules.store.files import AUTOMATIC, Decoding, read_text, yaml_files
from livingrules.store.project import UNFINISHED_IMPORT

_GAME_NAME = re.compile(r"\w[\w .-]{0,79}(?<![ .])")


@dataclass(frozen=True)
class Imported:
    """The `replaced` files are kept in the folder `backup`.

    `settings` are the lines changed in a `game.yaml` that was kept, and None if none was.
    """

    files: list[Path]
    report: ImportReport
    replaced: list[str]
    backup: Path
    settings: list[str] | None

    def lines(self) -> Iterator[str]:
        yield f"wrote {len(self.files)} files to {self.files[0].parent}"
        if self.settings is not None:
            changed = f", but set {' and '.join(self.settings)}" * bool(self.settings)
            yield f"kept the settings in {self.files[0].name}{changed}; check that they fit this book"
        if self.replaced:
            yield f"replaced {', '.join(self.replaced)}; the old files are in {self.backup}"
        yield from self.report.lines()

    def as_data(self) -> dict[str, Any]:
        return {
            "files": [path.name for path in self.files],
            **asdict(self.report),
            "findings": [asdict(finding) for finding in self.report.findings],
            "replaced": self.replaced,
            "backup": self.backup.name if self.replaced else None,
        }


def import_game(
    project: Path,
    source: Path,
    game: str,
    pages: range | None = None,
    force: bool = False,
    on_page: OnPage = lambda done, total: None,
    decoding: Decoding = AUTOMATIC,
) -> Imported:
    check_game_name(game)
    folder = project / "rules" / game
    check_inside(project, folder, *yaml_files(folder))
    if yaml_files(folder) and not force:
        hint = "choose another name, or add --force to replace its rules (the rest stays)"
        raise failure(None, f"there is already a game in {folder}", hint)
    book = import_book(read_document(source, pages, on_page, decoding))
    if not book.rules:
        hint = "choose the pages that hold the rules"
        raise failure(None, f"{source} holds nothing but a table of contents", hint)
    texts, settings = game_files(book, game, source.name), None
    with taking_turns(project):
        old = {path: _content(path) for path in yaml_files(folder)}
        files = {folder / name: text.encode() for name, text in texts.items()}
        header = next((path for path in old if path.stem.lower() == "game"), None)
        if header and (kept := kept_header(_text(project, header), book, game)):
            text, settings = kept
            del files[folder / "game.yaml"]
            files = {header: text.encode() if settings else old[header], **files}
        replaced = {path.name: data for path, data in old.items() if files.get(path) != data}
        backups = (folder / f".replaced-{number}" for number in count(1))
        backup = next(path for path in backups if not os.path.lexists(path))
        # Wherever this is killed, each old file is in one of its two places, and the game says so.
        write_inside(
            project,
            {backup / name: data for name, data in replaced.items()},
            {folder / UNFINISHED_IMPORT: b""},
            {path: None for path in old if path not in files},
            {path: data for path, data in files.items() if old.get(path) != data},
            {folder / UNFINISHED_IMPORT: None},
        )
    return Imported(list(files), report_on(book), list(replaced), backup, settings)


def check_game_name(game: str) -> None:
    if not _GAME_NAME.fullmatch(game):
        hint = "use letters, digits and hyphens, such as harbor-lights"
        raise failure(None, f'"{game}" cannot name a game’s folder', hint)


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as fault:
        message = f"cannot keep a copy of {path}: {fault.strerror}"
        raise failure(None, message, "check its permissions, or move it away") from fault


def _text(project: Path, path: Path) -> str:
    """Empty if it cannot be read as text."""
    with suppress(LivingRulesError):
        return read_text(project, path)
    return ""
