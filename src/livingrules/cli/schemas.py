"""The `schemas` command."""

from pathlib import Path

import click

from livingrules.cli.messages import say


@click.command(epilog="Example: livingrules -C my-rules schemas")
@click.pass_obj
def schemas(project: Path) -> None:
    """Write the JSON Schemas with which editors complete the YAML."""
    from livingrules.jobs.schemas import write_schemas

    for path in write_schemas(project):
        say(f"wrote {path}")
