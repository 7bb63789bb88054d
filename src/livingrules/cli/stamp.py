"""The `stamp` command."""

from pathlib import Path

import click

from livingrules.cli.messages import (
    finish,
    page_progress,
    report,
    say,
    written,
)
from livingrules.cli.options import (
    game_argument,
    json_option,
    view_options,
)
from livingrules.model.game import LATEST, EditionSpec, View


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
        say(to_json(stamp_data(path, placed, problems)).rstrip())
    else:
        report(problems)
        say("\n".join([*stamp_lines(placed), written([path])]))
    finish(problems)
