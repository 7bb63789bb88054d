"""init, schemas and completion."""

import shlex
from pathlib import Path

import click
from click.shell_completion import get_completion_class

from livingrules.cli.messages import say


@click.command(epilog="Example: livingrules init my-rules")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.pass_obj
def init(project: Path, folder: Path) -> None:
    """Start a project, with a small game to learn from."""
    from livingrules.jobs.init import create_project

    for path in create_project(project / folder):
        say(f"wrote {path}")
    say(f"next: livingrules -C {shlex.quote(str(project / folder))} build")


@click.command(epilog="Example: livingrules -C my-rules schemas")
@click.pass_obj
def schemas(project: Path) -> None:
    """Write the JSON Schemas with which editors complete the YAML."""
    from livingrules.jobs.schemas import write_schemas

    for path in write_schemas(project):
        say(f"wrote {path}")


@click.command(epilog='Example, for ~/.bashrc: eval "$(livingrules completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a shell's script for completing commands and games."""
    script = get_completion_class(shell)
    assert script
    say(script(context.find_root().command, {}, "livingrules", "_LIVINGRULES_COMPLETE").source())
