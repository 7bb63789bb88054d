"""`show`: one view of one game."""

from pathlib import Path

from livingrules.jobs.editions import prepare_games
from livingrules.model.diagnostics import Diagnostic
from livingrules.model.edition import Edition
from livingrules.model.game import NO_MARKS, EditionSpec, View


def open_view(
    project: Path, game: str, view: View, keep_going: bool = False
) -> tuple[Edition, tuple[Diagnostic, ...]]:
    spec = EditionSpec("custom", view, marks=NO_MARKS)
    [(_, edition)], problems = prepare_games(project, [game], lambda _: [spec], keep_going)
    return edition, problems
