"""Putting an import's files in place, with a copy kept of each file that they displace."""

import os
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path

from livingrules.importer.pictures import FOLDER
from livingrules.jobs.output import check_inside, write_inside
from livingrules.model.diagnostics import LivingRulesError, failure
from livingrules.store.files import read_text, visible_entries, yaml_files
from livingrules.store.project import UNFINISHED_IMPORT

_IMPORTED_PICTURE = re.compile(r"[0-9a-f]{10}")


def replace_files(
    project: Path,
    game: str,
    files: Mapping[Path, bytes],
    outdated: Iterable[Path],
    amended: Container[Path] = (),
    has_rules: bool = True,
) -> tuple[list[str], Path]:
    """Writes `files` and removes the `outdated`. Gives the names of the copies, and their folder.

    A file that is only `amended` loses nothing, and needs no copy.
    """
    folder = project / "rules" / game
    paths = list(dict.fromkeys([*outdated, *files]))
    check_inside(project, *paths)
    old = {path: _content(path) for path in paths if os.path.lexists(path)}
    replaced = {
        _backup_name(project, path): data
        for path, data in old.items()
        if files.get(path) != data and path not in amended
    }
    backups = (folder / f".replaced-{number}" for number in count(1))
    backup = next(path for path in backups if not os.path.lexists(path))
    unfinished = [folder / UNFINISHED_IMPORT] * has_rules
    # Wherever this is killed, each old file is in one of its two places, and the game says so.
    write_inside(
        project,
        {backup / name: data for name, data in replaced.items()},
        dict.fromkeys(unfinished, b""),
        {path: None for path in old if path not in files},
        {path: data for path, data in files.items() if old.get(path) != data},
        dict.fromkeys(unfinished),
    )
    return list(replaced), backup


def unused_pictures(project: Path, game: str, outdated: Iterable[Path]) -> Iterator[Path]:
    """The imported pictures that the `outdated` files show, and no other file of the game."""
    leaving = set(outdated)
    paths = (p for top in ("rules", "tables", "errata") for p in yaml_files(project / top / game))
    staying = "".join(text_or_nothing(project, path) for path in paths if path not in leaving)
    shown = "".join(text_or_nothing(project, path) for path in leaving)
    folders = (project / top / game / FOLDER for top in ("rules", "tables"))
    for path in (path for folder in folders for path in visible_entries(folder)):
        if (
            _IMPORTED_PICTURE.fullmatch(path.stem)
            and path.name in shown
            and path.name not in staying
        ):
            yield path


def text_or_nothing(project: Path, path: Path) -> str:
    with suppress(LivingRulesError):
        return read_text(project, path)
    return ""


def _backup_name(project: Path, path: Path) -> str:
    """rules/GAME/a.yaml is kept as a.yaml, and tables/GAME/a.yaml as tables/a.yaml."""
    top, _, *rest = path.relative_to(project).parts
    return "/".join(rest if top == "rules" else [top, *rest])


def _content(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as fault:
        message = f"cannot keep a copy of {path}: {fault.strerror}"
        raise failure(None, message, "check its permissions, or move it away") from fault
