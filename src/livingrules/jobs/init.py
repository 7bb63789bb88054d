"""A new project: a copy of the small game in `starter_files/`."""

import contextlib
import os
from pathlib import Path

from livingrules.jobs.output import check_inside
from livingrules.jobs.schemas import modeline, schema_files
from livingrules.model.diagnostics import failure

_STARTER_FILES = Path(__file__).with_name("starter_files")


def create_project(folder: Path) -> list[Path]:
    """Write the starter's files under `folder`, all or none, and return their paths."""
    names = [
        source.relative_to(_STARTER_FILES) for source in sorted(_STARTER_FILES.rglob("*.yaml"))
    ]
    sources = {
        folder / name: modeline(name) + (_STARTER_FILES / name).read_bytes() for name in names
    }
    sources |= {
        path: data for path, data in schema_files(folder).items() if not os.path.lexists(path)
    }
    if taken := [str(path) for path in sources if os.path.lexists(path)]:
        raise failure(
            None,
            f"the starter project would overwrite files in {folder}",
            "choose another folder, or move these files away",
            *taken,
        )
    check_inside(folder, *sources)
    written: list[Path] = []
    try:
        for path, content in sources.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
    except OSError as problem:
        for path in written:  # or they would block the next attempt
            with contextlib.suppress(OSError):
                path.unlink()
        raise failure(
            None,
            f"cannot write {problem.filename or folder}: {problem.strerror}",
            "choose a folder that you can write to",
        ) from problem
    return written
