"""`check`: every problem of every version, printing, variant and edition."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path

from livingrules.jobs.editions import prepare
from livingrules.model.diagnostics import Diagnostic, LivingRulesError
from livingrules.model.edition import Edition
from livingrules.model.game import NO_MARKS, EditionSpec, Game, View
from livingrules.patch.compiler import Compiler
from livingrules.patch.expand import expand
from livingrules.patch.timeline import versions, with_requirements
from livingrules.prose.markdown import parse, span_of
from livingrules.publish.files import Files
from livingrules.store.project import game_names, read_game, unread_files


def check(project: Path, games: Sequence[str] = ()) -> tuple[Diagnostic, ...]:
    problems = list(unread_files(project))
    for name in dict.fromkeys(games or game_names(project)):
        reading = read_game(project, name)
        problems += reading.with_problems(tuple(_problems(reading.game, Files(project))))
    return tuple(problems)


def _problems(game: Game, files: Files) -> Iterator[Diagnostic]:
    compiler = Compiler(game)
    specs = [EditionSpec("latest", marks=NO_MARKS), *game.editions.values()]
    specs += [
        EditionSpec(name, View(variants=(name,)), marks=NO_MARKS, place=variant.place)
        for name, variant in game.variants.items()
    ]
    for spec in [*specs, *_pairs_that_meet(compiler)]:
        try:
            edition, problems = prepare(compiler, spec)
            yield from problems
            yield from _missing_images(edition, files)
        except LivingRulesError as fault:
            yield from fault.diagnostics
    for version in versions(game):
        yield from compiler.version_problems(version)
    for name in game.printings:
        yield from compiler.printing(name).problems


def _pairs_that_meet(compiler: Compiler) -> Iterator[EditionSpec]:
    """Each two variants that touch one rule or table, and may be on together."""
    touching = compiler.view(View()).edition.off_variants.values()
    for first, second in dict.fromkeys(
        pair for found in touching for pair in combinations(found, 2)
    ):
        try:
            with_requirements(compiler.game, (first.name, second.name))
        except LivingRulesError:
            continue
        yield EditionSpec(
            second.name,
            View(variants=(first.name, second.name)),
            marks=NO_MARKS,
            place=second.place,
        )


def _missing_images(edition: Edition, files: Files) -> Iterator[Diagnostic]:
    for owned in edition.texts():
        if not owned.is_markdown or "![" not in owned.text.text:
            continue
        text = expand(owned.text, edition)
        for image in (
            c for token in parse(text.text) for c in token.children or () if c.type == "image"
        ):
            try:
                files.image_url(
                    str(image.attrs["src"]), edition.game.place_in(text, span_of(image)[0])
                )
            except LivingRulesError as fault:
                yield from fault.diagnostics
