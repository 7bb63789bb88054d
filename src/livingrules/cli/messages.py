"""Problems on the terminal, and the exit status that they lead to."""

import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from livingrules.model.diagnostics import Diagnostic

if TYPE_CHECKING:
    from livingrules.jobs.verify import Verification

_LOOKS: dict[str, dict[str, Any]] = {
    "removed": {"fg": "red"},
    "added": {"fg": "green"},
    "heading": {"bold": True},
    "quiet": {"dim": True},
}
_QUIET_SECONDS = 3
_COLOURS = {"error": "red", "warning": "yellow", "remark": "cyan"}


def say(text: str, *, to_stderr: bool = False) -> None:
    click.echo(text, err=to_stderr, color=False if os.environ.get("NO_COLOR") else None)


def page_progress(source: Path) -> Callable[[int, int], None]:
    """One line that counts up in a terminal; elsewhere, a line now and then."""

    def show(done: int, total: int) -> None:
        line = f"reading {source.name}: page {done} of {total}"
        if sys.stderr.isatty():
            click.echo(f"\r{line}", err=True, nl=done == total)
        elif done == total or done % 50 == 0:
            say(line, to_stderr=True)

    return show


@contextmanager
def build_progress() -> Iterator[Callable[[int, int, str], None]]:
    """One line that counts up in a terminal; elsewhere, a line now and then."""
    shown = time.monotonic()

    def show(done: int, total: int, label: str) -> None:
        nonlocal shown
        line = f"typeset {done} of {total}: {label}"
        if sys.stderr.isatty():
            click.echo(f"\r\033[K{line[:78]}", err=True, nl=False)
        elif time.monotonic() - shown >= _QUIET_SECONDS:
            shown = time.monotonic()
            say(line, to_stderr=True)

    try:
        yield show
    finally:
        if sys.stderr.isatty():
            click.echo("\r\033[K", err=True, nl=False)


def paint(words: str, look: str) -> str:
    return click.style(words, **_LOOKS[look]) if look in _LOOKS else words


def report(problems: Sequence[Diagnostic]) -> None:
    for problem in problems:
        label = f" {problem.severity}:"
        coloured = click.style(label, fg=_COLOURS[problem.severity], bold=True)
        say(str(problem).replace(label, coloured, 1), to_stderr=True)


def note_windows_1252() -> None:
    say(
        "note: the text was read as Windows-1252 (Western European); if its letters are wrong, "
        "add --encoding NAME, such as windows-1250 (Polish) or windows-1251 (Russian)",
        to_stderr=True,
    )


def tally(problems: Sequence[Diagnostic]) -> str:
    counts = Counter(problem.severity for problem in problems)
    listed = [f"{n} {severity}{'s' * (n != 1)}" for severity, n in sorted(counts.items())]
    return ", ".join(listed) or "no problems"


def sightings(found: "Verification") -> str:
    width = max((len(change) for _, change in found.changes), default=0)
    lines = []
    for (_, change), seen in found.changes.items():
        places = [f"{file}  page {page}" for file, page in seen.places]
        places += [f"{file}  {click.style('MISSING', fg='red')}" for file in seen.missing]
        lines += [
            f"{change:{width}}  {place}" for place in places or ["(nothing of it is left to print)"]
        ]
    landed = sum(not seen.missing for seen in found.changes.values())
    stale = f"; {len(found.stale)} stale" if found.stale else ""
    return "\n".join([*lines, f"{landed} of {len(found.changes)} changes landed{stale}"])


def finish(problems: Sequence[Diagnostic], strict: bool = False) -> None:
    failing = ("error", "warning") if strict else ("error",)
    if any(problem.severity in failing for problem in problems):
        raise click.exceptions.Exit(1)


def written(files: Iterable[Path]) -> str:
    return "\n".join(f"wrote {path}" for path in files) or "wrote nothing"
