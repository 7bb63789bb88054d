"""The `roll` command."""

from pathlib import Path

import click

from livingrules.cli.messages import (
    finish,
    report,
    say,
)
from livingrules.cli.options import (
    game_argument,
    json_option,
    view_options,
)
from livingrules.model.game import LATEST, View


@click.command(epilog="Example: livingrules roll my-game combat attack=9 defense=4 --odds")
@game_argument
@click.argument("table")
@click.argument("inputs", metavar="[NAME=VALUE]...", nargs=-1)
@view_options
@click.option(
    "--die", type=int, metavar="N", help="The roll that you made. Without it, one is made for you."
)
@click.option("--odds", is_flag=True, help="Give the exact chance of each result instead.")
@json_option
@click.pass_obj
def roll(
    project: Path,
    game: str,
    table: str,
    inputs: tuple[str, ...],
    at: str | None,
    variants: tuple[str, ...],
    keep_going: bool,
    die: int | None,
    odds: bool,
    as_json: bool,
) -> None:
    """Resolve a roll on a dice table, and explain it."""
    from livingrules.dice.rolling import read_pairs
    from livingrules.jobs.roll import natural_roll, set_up_roll
    from livingrules.jobs.show import open_view
    from livingrules.publish import rolls
    from livingrules.publish.show.data import to_json

    if odds and die is not None:
        raise click.UsageError("give --die or --odds, not both")
    edition, problems = open_view(project, game, View(at or LATEST, variants), keep_going)
    dice, before = set_up_roll(edition, table, read_pairs(inputs))
    if odds:
        text = to_json(rolls.odds_data(dice, before)) if as_json else rolls.odds_text(dice, before)
    else:
        rolled = natural_roll(dice, None if die is None else str(die))
        text = (
            to_json(rolls.roll_data(dice, before, rolled))
            if as_json
            else rolls.roll_text(dice, before, rolled)
        )
    report([problem for problem in problems if problem.severity == "error"])
    say(text.rstrip("\n"))
    finish(problems)
