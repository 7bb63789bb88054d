"""The `check` command."""

from pathlib import Path

import click

from livingrules.cli.messages import (
    finish,
    report,
    say,
    tally,
)
from livingrules.cli.options import (
    games_argument,
    json_option,
)
from livingrules.model.diagnostics import LivingRulesError, problem_data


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
