"""draft, record and stamp."""

import sys
from dataclasses import asdict
from pathlib import Path

import click

from livingrules.cli.messages import (
    finish,
    note_windows_1252,
    page_progress,
    problem_data,
    report,
    say,
)
from livingrules.cli.options import (
    encoding_option,
    game_argument,
    json_option,
    new_sheet_options,
    split_names,
    view_options,
)
from livingrules.model.game import LATEST, EditionSpec, View

_FILE = click.Path(path_type=Path, allow_dash=True)


@click.command(epilog="Example: livingrules draft my-game errata.pdf --date 2024-06-10")
@game_argument
@click.argument("source", metavar="SHEET", type=_FILE)
@new_sheet_options
@encoding_option
@click.option(
    "--replaces", metavar="SHEET", multiple=True, callback=split_names,
    help="The sheet of which this is a cumulative reissue.",
)  # fmt: skip
@json_option
@click.pass_obj
def draft(
    project: Path, game: str, source: Path, replaces: tuple[str, ...], as_json: bool,
    date: str, name: str | None, force: bool, dry_run: bool, encoding: str | None,
) -> None:  # fmt: skip
    """Turn a published errata sheet into checked patches.

    SHEET is text, PDF, Word or HTML, or - for what you paste.
    """
    from livingrules.authoring.draft.report import draft_data, draft_lines
    from livingrules.jobs.draft import draft_errata
    from livingrules.jobs.new_sheet import NewSheet
    from livingrules.publish.show.data import to_json
    from livingrules.readers.files import MAX_BYTES, read_bytes, read_document
    from livingrules.store.files import Decoding

    decoding = Decoding(encoding, note_windows_1252)
    is_pasted = str(source) == "-"
    if is_pasted:
        document = read_bytes(
            sys.stdin.buffer.read(MAX_BYTES + 1), "the pasted text", decoding=decoding
        )
    else:
        document = read_document(source, on_page=page_progress(source), decoding=decoding)
    new = NewSheet(date, name, force, dry_run)
    named = "Pasted text" if is_pasted else source.name
    found, files = draft_errata(project, game, document, named, new, replaces)
    if as_json:
        say(
            to_json(
                {"files": [str(path) for path in files], **draft_data(found, bool(replaces))}
            ).rstrip()
        )
        return
    say("\n".join(draft_lines(found, bool(replaces))))
    say(_written(files))


@click.command(epilog="Example: livingrules record my-game edited.md --date 2024-06-10")
@game_argument
@click.argument("source", metavar="EDITED", type=click.Path(path_type=Path))
@new_sheet_options
@encoding_option
@click.option(
    "--remove-absent", is_flag=True, help="The file is the whole book: remove what it lacks."
)
@json_option
@click.pass_obj
def record(
    project: Path, game: str, source: Path, remove_absent: bool, as_json: bool,
    date: str, name: str | None, force: bool, dry_run: bool, encoding: str | None,
) -> None:  # fmt: skip
    """Turn an edited text, or a new printing, into patches.

    EDITED is what `show GAME` printed, with your edits; or a rulebook's file, whole or in part.
    """
    from livingrules.jobs.new_sheet import NewSheet
    from livingrules.jobs.record import record_edits
    from livingrules.patch.wording import effect_in_words
    from livingrules.publish.show.data import to_json
    from livingrules.store.files import Decoding

    decoding = Decoding(encoding, note_windows_1252)
    new = NewSheet(date, name, force, dry_run)
    found, files = record_edits(
        project, game, source, new, page_progress(source), remove_absent, decoding
    )
    changes = {
        applied.change.id: "; ".join(effect_in_words(one, found.edition) for one in applied.effects)
        for applied in found.edition.log
        if applied.change.sheet == found.name
    }
    if as_json:
        data = {
            "files": [str(path) for path in files],
            "changes": [{"id": name, "summary": words} for name, words in changes.items()],
            "problems": [problem_data(problem) for problem in found.warnings],
            "absent": [asdict(one) for one in found.absent],
        }
        say(to_json(data).rstrip())
        return
    say("\n".join([*changes.values(), f"{len(changes)} change{'s' * (len(changes) != 1)}"]))
    report(found.warnings)
    say(_written(files))


@click.command(epilog="Example: livingrules stamp my-game rulebook.pdf")
@game_argument
@click.argument("book", metavar="BOOK.pdf", type=click.Path(path_type=Path))
@view_options
@click.option("--printing", metavar="NAME", help="The printing that BOOK.pdf is, if not the first.")
@click.option(
    "-o", "--output", metavar="FILE", type=click.Path(path_type=Path),
    help="Default: output/GAME/BOOK-with-errata.pdf.",
)  # fmt: skip
@json_option
@click.pass_obj
def stamp(
    project: Path, game: str, book: Path, at: str | None, variants: tuple[str, ...],
    keep_going: bool, printing: str | None, output: Path | None, as_json: bool,
) -> None:  # fmt: skip
    """Mark the errata on a copy of the publisher's PDF."""
    from livingrules.jobs.stamp import stamp_book, stamp_data, stamp_lines
    from livingrules.publish.show.data import to_json

    spec = EditionSpec("custom", View(at or LATEST, variants), printing=printing)
    path, placed, problems = stamp_book(
        project, game, book, spec, output, keep_going, page_progress(book)
    )
    if as_json:
        data = {
            "files": [str(path)],
            "marks": stamp_data(placed),
            "problems": [*map(problem_data, problems)],
        }
        say(to_json(data).rstrip())
    else:
        report(problems)
        say("\n".join([*stamp_lines(placed), _written([path])]))
    finish(problems)


def _written(files: list[Path]) -> str:
    return "\n".join(f"wrote {path}" for path in files) or "wrote nothing"
