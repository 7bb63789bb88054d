"""The `record` command."""

from pathlib import Path

import click

from livingrules.cli.messages import (
    note_windows_1252,
    page_progress,
    report,
    say,
    written,
)
from livingrules.cli.options import (
    encoding_option,
    game_argument,
    json_option,
    new_sheet_options,
)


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
    from livingrules.jobs.record import record_data, record_edits
    from livingrules.publish.show.data import to_json
    from livingrules.store.files import Decoding

    decoding = Decoding(encoding, note_windows_1252)
    new = NewSheet(date, name, force, dry_run)
    found, files = record_edits(
        project, game, source, new, page_progress(source), remove_absent, decoding
    )
    data = record_data(found, files)
    if as_json:
        say(to_json(data).rstrip())
        return
    changes = [one["summary"] for one in data["changes"]]
    say("\n".join([*changes, f"{len(changes)} change{'s' * (len(changes) != 1)}"]))
    report(found.warnings)
    say(written(files))
