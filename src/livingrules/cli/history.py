"""The `history` command."""

from pathlib import Path

import click

from livingrules.cli.messages import paint, say
from livingrules.cli.options import (
    game_argument,
    json_option,
    variant_option,
)
from livingrules.model.game import LATEST, View


@click.command(epilog="Example: livingrules history my-game 8.3")
@game_argument
@click.argument("rule")
@click.option("--at", metavar="VERSION", default=LATEST, help="Stop at that version.")
@variant_option
@json_option
@click.pass_obj
def history(
    project: Path, game: str, rule: str, at: str, variants: tuple[str, ...], as_json: bool
) -> None:
    """Show each wording of a rule, and the change that made it."""
    from livingrules.jobs import history as job
    from livingrules.publish.diff.history import history_data, history_report
    from livingrules.publish.diff.text import terminal_text
    from livingrules.publish.show.data import to_json

    wordings = job.history(project, game, rule, View(at, variants))
    say(
        to_json(history_data(wordings)).rstrip()
        if as_json
        else terminal_text(history_report(wordings), paint)
    )
