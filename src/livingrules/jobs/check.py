"""`check`: every problem of every version, printing, variant and edition."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from livingrules.jobs.editions import prepare
from livingrules.jobs.variant_groups import Group, VariantTrial, problems_of_variants
from livingrules.model.diagnostics import Diagnostic, LivingRulesError
from livingrules.model.edition import Edition
from livingrules.model.game import NO_MARKS, EditionSpec, Game, View
from livingrules.patch.compiler import Compiler
from livingrules.patch.expand import expand
from livingrules.patch.timeline import versions
from livingrules.prose.markdown import parse, span_of
from livingrules.prose.pictures import find_pictures
from livingrules.publish.files import Files
from livingrules.store.project import game_names, read_game, unread_files


def check(project: Path, games: Sequence[str] = ()) -> tuple[Diagnostic, ...]:
    problems = list(unread_files(project))
    for name in dict.fromkeys(games or game_names(project)):
        reading = read_game(project, name)
        problems += reading.with_problems(tuple(_problems(reading.game, Files(project))))
    return tuple(problems)


def _problems(game: Game, files: Files) -> Iterator[Diagnostic]:
    compiler = Compiler(game, lists_off_variants=False)

    def trial(spec: EditionSpec) -> VariantTrial:
        try:
            edition, problems = prepare(compiler, spec, keep_going=True)
        except LivingRulesError as fault:
            return VariantTrial(None, tuple(fault.diagnostics))
        return VariantTrial(edition, (*problems, *_missing_images(edition, files)))

    def with_variants(names: Group) -> VariantTrial:
        place = game.variants[names[-1]].place
        return trial(EditionSpec(names[-1], View(variants=names), marks=NO_MARKS, place=place))

    official = trial(EditionSpec("latest", marks=NO_MARKS)).problems
    yield from official
    for spec in game.editions.values():
        yield from trial(spec).problems
    yield from problems_of_variants(game, official, compiler.variants_that_meet(), with_variants)
    for version in versions(game):
        yield from compiler.version_problems(version)
    for name in game.printings:
        yield from compiler.printing(name).problems


def _missing_images(edition: Edition, files: Files) -> Iterator[Diagnostic]:
    for owned in edition.texts():
        if "![" not in owned.text.text:
            continue
        text = expand(owned.text, edition, owned.is_markdown)
        for source, offset in _images(text.text, owned.is_markdown):
            try:
                files.image_url(source, edition.game.place_in(text, offset))
            except LivingRulesError as fault:
                yield from fault.diagnostics


def _images(text: str, markdown: bool) -> list[tuple[str, int]]:
    """The address and offset of each."""
    if not markdown:
        return [(quote(one.file), one.span[0]) for one in find_pictures(text, markdown)]
    children = (child for token in parse(text) for child in token.children or ())
    return [(str(one.attrs["src"]), span_of(one)[0]) for one in children if one.type == "image"]
