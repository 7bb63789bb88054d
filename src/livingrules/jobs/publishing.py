"""A build that has work to do: every document of every edition is made before any is published."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from livingrules.jobs.cache import Cache
from livingrules.jobs.editions import Prepared, compile_games
from livingrules.jobs.leftovers import leftovers, tidy
from livingrules.jobs.making import make
from livingrules.jobs.output import output_folder, publish_files
from livingrules.jobs.provenance import RECORD, digest, file_digest, inputs_digest, updated_record
from livingrules.jobs.shop import OnProgress
from livingrules.jobs.workers import Workers
from livingrules.model.diagnostics import Diagnostic, LivingRulesError, in_order
from livingrules.model.game import DOCUMENTS, FILES, EditionSpec, Game
from livingrules.store.project import game_names, unread_files


@dataclass
class Published:
    """`files` are the build's, of which those that are `kept` were up to date. `entries` are for the cache."""

    files: list[Path]
    kept: set[Path]
    problems: tuple[Diagnostic, ...]
    lacks_pango: bool
    entries: dict[str, Any] = field(default_factory=dict)


def publish(
    project: Path,
    chosen: Sequence[str],
    custom: EditionSpec | None,
    only: Sequence[str],
    keep_going: bool,
    cache: Cache,
    workers: Workers,
    on_progress: OnProgress,
) -> Published:
    def specs_of(game: Game) -> Iterable[EditionSpec]:
        return [custom] if custom else game.editions.values()

    names = chosen or game_names(project)
    editions, problems = compile_games(project, names, specs_of, keep_going)
    problems += tuple(unread_files(project))
    built = {output_folder(project, one.edition.game.name, one.spec.name): one for one in editions}
    inputs = {
        folder: inputs_digest(project, one.edition.game.name, one.spec)
        for folder, one in built.items()
    }
    keys = {
        folder / FILES[name]: cache.key(str(folder), inputs[folder], name, keep_going)
        for folder, one in built.items()
        for name in one.spec.only or DOCUMENTS
        if name in (only or DOCUMENTS)
    }
    kept = {path for path, key in keys.items() if cache.get(key) == [file_digest(path)]}
    made = make(
        project,
        {path: built[path.parent] for path in keys if path not in kept},
        cache,
        workers,
        on_progress,
    )
    if made.faults:
        raise LivingRulesError(*in_order((*problems, *made.faults)))
    games = {one.edition.game.name: one.edition.game for one in editions}
    gone = dict.fromkeys(leftovers(project, games, game_names(project)))
    files = gone | made.files | {path: path.read_bytes() for path in kept if path.is_file()}
    for folder, one in built.items():
        own = {path.name: content for path, content in files.items() if path.parent == folder}
        files[folder / RECORD] = updated_record(folder, one.spec, inputs[folder], own)
    written = [path for path in keys if files.get(path) is not None]
    _add_front_page(project, files, written, built)
    publish_files(project, {path: content for path, content in files.items() if path not in kept})
    tidy(project, gone)
    digests = {
        keys[path]: ["" if data is None else digest(data)] for path, data in made.files.items()
    }
    return Published(written, kept, problems, made.lacks_pango, made.parts | digests)


def _add_front_page(
    project: Path,
    files: dict[Path, bytes | None],
    written: list[Path],
    built: Mapping[Path, Prepared],
) -> None:
    front = project / "output" / FILES["index"]
    if any(path.name == front.name for path in written):
        written.append(front)
    if front in written or front.is_file():  # once there, its list must stay true
        from livingrules.jobs.site import front_page

        files[front] = front_page(project, files, built)
