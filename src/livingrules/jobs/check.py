"""`check`: every problem of every version, printing, variant and edition."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from livingrules.jobs.editions import prepare
from livingrules.model.diagnostics import Diagnostic, LivingRulesError
from livingrules.model.game import NO_MARKS, EditionSpec, Game, View
from livingrules.patch.compiler import Compiler
from livingrules.patch.timeline import versions
from livingrules.store.project import game_names, read_game, unread_files


def check(project: Path, games: Sequence[str] = ()) -> tuple[Diagnostic, ...]:
    problems = list(unread_files(project))
    for name in dict.fromkeys(games or game_names(project)):
        reading = read_game(project, name)
        problems += reading.with_problems(tuple(_problems(reading.game)))
    return tuple(problems)


def _problems(game: Game) -> Iterator[Diagnostic]:
    compiler = Compiler(game)
    specs = [EditionSpec("latest", marks=NO_MARKS), *game.editions.values()]
    specs += [
        EditionSpec(name, View(variants=(name,)), marks=NO_MARKS, place=variant.place)
        for name, variant in game.variants.items()
    ]
    for spec in specs:
        try:
            yield from prepare(compiler, spec)[1]
        except LivingRulesError as fault:
            yield from fault.diagnostics
    for version in versions(game):
        yield from compiler.version_problems(version)
    for name in game.printings:
        yield from compiler.printing(name).problems
