"""`import`: a rulebook's file to a game's folder."""

import os
import re
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

from livingrules.intake.importing.book import import_book
from livingrules.intake.importing.files import game_files
from livingrules.intake.importing.report import ImportReport, report_on
from livingrules.intake.reading.files import OnPage, read_document
from livingrules.model.diagnostics import failure
from livingrules.store.files import yaml_files

_GAME_NAME = re.compile(r"\w[\w .-]{0,79}(?<![ .])")


def import_game(
    project: Path,
    source: Path,
    game: str,
    pages: range | None = None,
    force: bool = False,
    on_page: OnPage = lambda done, total: None,
) -> tuple[list[Path], ImportReport]:
    check_game_name(game)
    folder = project / "rules" / game
    if yaml_files(folder) and not force:
        hint = "choose another name, or add --force to replace its rules (errata and tables stay)"
        raise failure(None, f"there is already a game in {folder}", hint)
    book = import_book(read_document(source, pages, on_page))
    if not book.rules:
        hint = "choose the pages that hold the rules"
        raise failure(None, f"{source} holds nothing but a table of contents", hint)
    files = game_files(book, game, source.name)
    _replace_folder(folder, files)
    return [folder / name for name in files], report_on(book)


def check_game_name(game: str) -> None:
    if not _GAME_NAME.fullmatch(game):
        hint = "use letters, digits and hyphens, such as harbor-lights"
        raise failure(None, f'"{game}" cannot name a game’s folder', hint)


def import_data(files: list[Path], report: ImportReport) -> dict[str, Any]:
    findings = [asdict(finding) for finding in report.findings]
    return {"files": [path.name for path in files], **asdict(report), "findings": findings}


def _replace_folder(folder: Path, files: dict[str, str]) -> None:
    """The game is made aside and then renamed, so it is never half old. Its images stay."""
    new, old = (
        folder.with_name(f".{folder.name}.{os.urandom(6).hex()}.{end}") for end in ("part", "old")
    )
    try:
        if folder.exists():
            shutil.copytree(folder, new, symlinks=True)
        new.mkdir(parents=True, exist_ok=True)
        for path in yaml_files(new):
            path.unlink()
        for name, text in files.items():
            (new / name).write_bytes(text.encode())
        if folder.exists():
            folder.rename(old)
        new.rename(folder)
    except OSError as fault:
        hint = "close its files in other programs, and check the free space and permissions"
        raise failure(None, f"cannot write {folder}: {fault.strerror or fault}", hint) from fault
    finally:
        if old.exists() and not folder.exists():
            old.rename(folder)
        for spare in (new, old):
            shutil.rmtree(spare, ignore_errors=True)
