"""The `completion` command."""

import click
from click.shell_completion import get_completion_class

from livingrules.cli.messages import say


@click.command(epilog='Example, for ~/.bashrc: eval "$(livingrules completion bash)"')
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a shell's script for completing commands and games."""
    script = get_completion_class(shell)
    assert script
    say(script(context.find_root().command, {}, "livingrules", "_LIVINGRULES_COMPLETE").source())
