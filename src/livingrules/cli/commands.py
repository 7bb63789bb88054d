"""The commands on a project."""

from pathlib import Path

import click

from livingrules.cli.messages import (
    build_progress,
    finish,
    problem_data,
    report,
    say,
    sightings,
    tally,
)
from livingrules.cli.options import (
    game_argument,
    games_argument,
    json_option,
    split_documents,
    view_options,
)
from livingrules.model.diagnostics import LivingRulesError
from livingrules.model.game import DOCUMENTS, LATEST, PAPERS, View

_OUTCOMES = {"written": "wrote", "kept": "up to date:", "removed": "removed"}


@click.command(epilog="Example: livingrules build my-game --with night-raids --marks none")
@games_argument
@view_options
@click.option(
    "--only",
    metavar="NAMES",
    multiple=True,
    callback=split_documents,
    help=f"Only these files: {', '.join(DOCUMENTS)}.",
)
@click.option("--marks", metavar="VERSION|none", help="Mark what changed since that version.")
@click.option("--printing", metavar="NAME", help="Mark what that printing lacks.")
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False))
@click.option("--no-cache", is_flag=True, help="Typeset everything afresh.")
@click.pass_obj
def build(
    project: Path,
    games: tuple[str, ...],
    at: str | None,
    variants: tuple[str, ...],
    keep_going: bool,
    only: tuple[str, ...],
    marks: str | None,
    printing: str | None,
    paper: str | None,
    no_cache: bool,
) -> None:
    """Publish the games' editions into output/.

    With --at, --with, --marks, --printing or --paper, it publishes one edition, "custom".
    """
    from livingrules.jobs.build import command as building

    if marks and printing:
        raise click.UsageError("give --marks or --printing, not both")
    custom = building.custom_edition(at, variants, marks, printing, paper)
    lines = []

    def on_file(path: Path, outcome: building.Outcome) -> None:
        lines.append(f"{_OUTCOMES[outcome]} {path}")

    try:
        with build_progress() as progress:
            built = building.build(
                project, games, custom, only, keep_going, not no_cache, on_file, progress
            )
    finally:  # without Pango, some files are written and then it fails
        for line in lines:
            say(line)
    report(built.diagnostics)
    finish(built.diagnostics)


@click.command(epilog="Example: livingrules check --strict")
@games_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@json_option
@click.pass_obj
def check(project: Path, games: tuple[str, ...], strict: bool, as_json: bool) -> None:
    """List every problem of every version, edition and variant."""
    from livingrules.jobs import check as checking
    from livingrules.publish.show.data import to_json

    try:
        problems = checking.check(project, games)
    except LivingRulesError as fault:
        problems = fault.diagnostics
    report(problems)
    data = {"problems": [problem_data(problem) for problem in problems]}
    say(to_json(data).rstrip() if as_json else tally(problems))
    finish(problems, strict)


@click.command(epilog="Example: livingrules show my-game 8.3 --at base")
@game_argument
@click.argument("rule", required=False)
@view_options
@json_option
@click.pass_obj
def show(
    project: Path,
    game: str,
    rule: str | None,
    at: str | None,
    variants: tuple[str, ...],
    keep_going: bool,
    as_json: bool,
) -> None:
    """Print the corrected rules, or one rule or table."""
    from livingrules.jobs.show import open_view
    from livingrules.publish.show.data import edition_data, to_json
    from livingrules.publish.show.excerpt import excerpt_of
    from livingrules.publish.show.markdown import edition_markdown

    edition, problems = open_view(project, game, View(at or LATEST, variants), keep_going)
    excerpt = excerpt_of(edition, rule)
    text = (
        to_json(edition_data(edition, excerpt)) if as_json else edition_markdown(edition, excerpt)
    )
    report([problem for problem in problems if problem.severity != "remark"])
    say(text.rstrip("\n"))
    finish(problems)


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
