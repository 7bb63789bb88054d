"""A pytest test for each correction of your own game."""

from collections.abc import Callable
from functools import cache
from os import PathLike
from pathlib import Path

from livingrules.api import Project
from livingrules.jobs.editions import prepare_games
from livingrules.jobs.verify import Verification, verify

__all__ = ["correction_tests"]


def correction_tests(
    path: str | PathLike[str], *games: str, build: bool = False
) -> Callable[[str, str], None]:
    """A test with a case for each change of each edition, which fails unless `verify` finds it.

    Give it a name that pytest collects: `test_corrections = correction_tests(".")`.
    With `build`, the games are built once before the first case.
    """
    import pytest

    project = Path(path).resolve()
    names = games or Project(project).games()
    editions, _ = prepare_games(project, names, lambda game: game.editions.values())
    cases = dict.fromkeys(
        (edition.game.name, one.change.ref) for _, edition in editions for one in edition.log
    )

    @cache
    def verified(game: str) -> Verification:
        if build:
            Project(project).build(game)
        return verify(project, [game])

    def test(game: str, change: str) -> None:
        found = verified(game)
        # A problem with no place, such as a stale file, spoils every case.
        reasons = [
            p
            for p in found.problems
            if p.severity == "error" and (p.place is None or p.message.startswith(f"{change} "))
        ]
        if reasons or (game, change) not in found.changes or found.changes[game, change].missing:
            pytest.fail(
                "\n".join(map(str, reasons)) or f"no built edition has {change}", pytrace=False
            )

    return pytest.mark.parametrize(("game", "change"), list(cases))(test)
