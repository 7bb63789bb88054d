"""The `verify` command."""

from pathlib import Path

import click

from livingrules.cli.messages import (
    finish,
    report,
    say,
    sightings,
)
from livingrules.cli.options import (
    games_argument,
    json_option,
)


@click.command(epilog="Example: livingrules verify my-game")
@games_argument
@json_option
@click.pass_obj
def verify(project: Path, games: tuple[str, ...], as_json: bool) -> None:
    """Read the built PDFs back, and find each change in them."""
    from livingrules.jobs import verify as verifying
    from livingrules.publish.show.data import to_json

    found = verifying.verify(project, games)
    say(to_json(found.as_data()).rstrip() if as_json else sightings(found))
    report(found.problems)
    finish(found.problems)
