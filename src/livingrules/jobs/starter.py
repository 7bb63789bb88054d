"""A new project: a copy of the small game in `starter_files/`."""

import contextlib
import os
from pathlib import Path

from livingrules.model.diagnostics import failure

_STARTER_FILES = Path(__file__).with_name("starter_files")


def create_project(folder: Path) -> list[Path]:
    """Write the starter's files under `folder`, all or none, and return their paths."""
    sources = {
        folder / source.relative_to(_STARTER_FILES): source
        for source in sorted(_STARTER_FILES.rglob("*.yaml"))
    }
    if taken := [str(path) for path in sources if os.path.lexists(path)]:
        raise failure(
            None,
            f"the starter project would overwrite files in {folder}",
            "choose another folder, or move these files away",
            *taken,
        )
    written: list[Path] = []
    try:
        for path, source in sources.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(source.read_bytes())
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
