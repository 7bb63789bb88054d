"""`import`: a rulebook's file to a game's folder."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from livingrules.importer.book import import_book
from livingrules.importer.files import (
    kept_header,
    new_header,
    original_path,
    pictures_of,
    rule_files,
)
from livingrules.importer.pictures import FOLDER, file_name
from livingrules.importer.report import ImportReport, report_on
from livingrules.jobs.output import check_inside, taking_turns
from livingrules.jobs.replacing import replace_files, text_or_nothing, unused_pictures
from livingrules.model.diagnostics import failure
from livingrules.readers.blocks import Picture
from livingrules.readers.files import OnPage, pdf_content, read_document
from livingrules.store.files import AUTOMATIC, Decoding, yaml_files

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
    pictures: list[Picture]
    original: str | None

    def lines(self) -> Iterator[str]:
        yield f"wrote {len(self.files)} files to {self.files[0].parent}"
        if count := len({picture.data for picture in self.pictures}):
            yield f"kept {count} picture{'s' * (count > 1)}"
        if self.original:
            yield f"copied the PDF to {self.original}"
        if self.settings is not None:
            changed = f", but set {' and '.join(self.settings)}" * bool(self.settings)
            yield f"kept the settings in {self.files[0].name}{changed}; check that they fit this book"
        if self.replaced:
            named = [name for name in self.replaced if not name.startswith(f"{FOLDER}/")]
            if count := len(self.replaced) - len(named):
                named.append(f"{count} picture{'s' * (count > 1)}")
            yield f"replaced {', '.join(named)}; the old files are in {self.backup}"
        yield from self.report.lines()

    def as_data(self) -> dict[str, Any]:
        return {
            "files": [path.name for path in self.files],
            **asdict(self.report),
            "findings": [asdict(finding) for finding in self.report.findings],
            "replaced": self.replaced,
            "backup": self.backup.name if self.replaced else None,
            "figures": [self._figure(picture) for picture in self.pictures],
            "original": self.original,
        }

    def _figure(self, picture: Picture) -> dict[str, Any]:
        return {
            "page": picture.where if self.report.unit == "page" else None,
            "box": picture.box and [round(side, 1) for side in picture.box],
            "file": f"rules/{self.backup.parent.name}/{file_name(picture)}",
            "place": picture.placement,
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
    pdf, pictures = pdf_content(source), pictures_of(book)
    original = original_path(game, source.name) if pdf else None
    with taking_turns(project):
        old = yaml_files(folder)
        header = next((path for path in old if path.stem.lower() == "game"), None)
        kept = header and kept_header(text_or_nothing(project, header), book, game, original)
        if header and kept:
            files = {header: kept[0].encode() if kept[1] else header.read_bytes()}
        else:
            text = new_header(book, game, source.name, [original] if original else [])
            files = {folder / "game.yaml": text.encode()}
        files |= {folder / name: text.encode() for name, text in rule_files(book).items()}
        written = list(files)
        files |= {folder / file_name(picture): picture.data for picture in pictures}
        files |= {project / original: pdf} if original and pdf else {}
        old += unused_pictures(project, game, [path for path in old if path != header or not kept])
        replaced, backup = replace_files(project, game, files, old)
    settings = kept[1] if kept else None
    return Imported(written, report_on(book), replaced, backup, settings, pictures, original)


def check_game_name(game: str) -> None:
    if not _GAME_NAME.fullmatch(game):
        hint = "use letters, digits and hyphens, such as harbor-lights"
        raise failure(None, f'"{game}" cannot name a game’s folder', hint)
