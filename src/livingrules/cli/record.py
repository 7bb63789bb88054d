"""The `record` command."""

from dataclasses import asdict
from pathlib import Path

import click

from livingrules.cli.messages import (
    note_windows_1252,
    page_progress,
    problem_data,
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
    say(written(files))
