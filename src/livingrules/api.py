"""The public API: what the commands do, for Python programs."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from livingrules.jobs import diff, history
from livingrules.jobs.build.command import BuildReport, build, custom_edition
from livingrules.jobs.check import check
from livingrules.jobs.init import create_project
from livingrules.jobs.roll import natural_roll, set_up_roll
from livingrules.jobs.show import open_view
from livingrules.jobs.verify import verify
from livingrules.model.diagnostics import Diagnostic
from livingrules.model.game import LATEST, View
from livingrules.publish import rolls
from livingrules.publish.diff.data import diff_data
from livingrules.publish.diff.history import history_data
from livingrules.publish.show.data import edition_data
from livingrules.publish.show.excerpt import excerpt_of
from livingrules.publish.show.markdown import edition_markdown
from livingrules.store.project import game_names


class Project:
    """A project folder. Each call reads its files afresh, and raises LivingRulesError at errors."""

    def __init__(self, path: str | PathLike[str] = ".") -> None:
        self.path = Path(path)

    @classmethod
    def init(cls, path: str | PathLike[str]) -> "Project":
        """Writes a starter project that builds. It never overwrites a file."""
        create_project(Path(path))
        return cls(path)

    def games(self) -> list[str]:
        return game_names(self.path)

    def check(self, *games: str) -> tuple[Diagnostic, ...]:
        """Every problem of those games, or of all. Errors in them are returned, not raised."""
        return check(self.path, games)

    def verify(self, *games: str) -> dict[str, Any]:
        """What `verify --json` prints. All is well if its `errors` is empty."""
        return verify(self.path, games).as_data()

    def show(
        self,
        game: str,
        rule: str | None = None,
        *,
        at: str = LATEST,
        variants: Sequence[str] = (),
        keep_going: bool = False,
    ) -> str:
        """The consolidated text, as Markdown with its placeholders."""
        edition, _ = open_view(self.path, game, View(at, _names(variants)), keep_going)
        return edition_markdown(edition, excerpt_of(edition, rule))

    def data(
        self,
        game: str,
        rule: str | None = None,
        *,
        at: str = LATEST,
        variants: Sequence[str] = (),
        keep_going: bool = False,
    ) -> dict[str, Any]:
        """What `show --json` prints."""
        edition, _ = open_view(self.path, game, View(at, _names(variants)), keep_going)
        return edition_data(edition, excerpt_of(edition, rule))

    def diff(
        self,
        game: str,
        old: str | None = None,
        new: str | None = None,
        *,
        variants: Sequence[str] = (),
        old_variants: Sequence[str] = (),
    ) -> dict[str, Any]:
        """What `diff --json` prints. `variants` are for the new side."""
        return diff_data(
            diff.diff(self.path, game, old, new, _names(variants), _names(old_variants))[0]
        )

    def import_book(
        self,
        file: str | PathLike[str],
        game: str,
        *,
        pages: range | None = None,
        force: bool = False,
        encoding: str | None = None,
    ) -> dict[str, Any]:
        """Makes a game from a rulebook, and gives what `import --json` prints. Pages count from 1."""
        from livingrules.jobs.import_ import import_game
        from livingrules.store.files import Decoding

        return import_game(
            self.path, Path(file), game, pages, force, decoding=Decoding(encoding)
        ).as_data()

    def history(
        self, game: str, rule: str, *, at: str = LATEST, variants: Sequence[str] = ()
    ) -> dict[str, Any]:
        """What `history --json` prints."""
        return history_data(history.history(self.path, game, rule, View(at, _names(variants))))

    def roll(
        self,
        game: str,
        table: str,
        inputs: Mapping[str, str | int] | None = None,
        *,
        die: int | None = None,
        odds: bool = False,
        at: str = LATEST,
        variants: Sequence[str] = (),
    ) -> dict[str, Any]:
        """What `roll --json` prints: one roll, made here unless `die` gives it, or the odds."""
        edition, _ = open_view(self.path, game, View(at, _names(variants)))
        dice, before = set_up_roll(edition, table, {k: str(v) for k, v in (inputs or {}).items()})
        if odds:
            return rolls.odds_data(dice, before)
        return rolls.roll_data(dice, before, natural_roll(dice, None if die is None else str(die)))

    def build(
        self,
        *games: str,
        at: str | None = None,
        variants: Sequence[str] = (),
        only: Sequence[str] = (),
        marks: str | None = None,
        printing: str | None = None,
        paper: str | None = None,
        keep_going: bool = False,
        cache: bool = True,
    ) -> BuildReport:
        """Publishes those games, or all, into `output/`."""
        custom = custom_edition(at, _names(variants), marks, printing, paper)
        return build(self.path, games, custom, _names(only), keep_going, cache)


def _names(names: Sequence[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(names)
