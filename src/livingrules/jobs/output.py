"""Putting finished files into `output/`, so that each is either the old one or the new one."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from livingrules.model.diagnostics import failure


def output_folder(project: Path, game: str, edition: str) -> Path:
    return project / "output" / game / edition


def publish_files(project: Path, files: Mapping[Path, bytes | None]) -> None:
    """Writes them all aside before any takes its place. None removes a file that no longer applies."""
    root = (project / "output").resolve()
    for path in files:
        if not path.parent.resolve().is_relative_to(root):
            raise failure(None, f"{path.parent} is a link out of output/", "remove the link")
    _replace_all(files)


def write_file(path: Path, content: bytes) -> None:
    """A file that the user named, wherever it is."""
    _replace_all({path: content})


def _replace_all(files: Mapping[Path, bytes | None]) -> None:
    staged: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if content is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                staged[path] = path.with_name(f".{path.name}.{os.urandom(6).hex()}.part")
                with staged[path].open("xb") as file:
                    file.write(content)
        for path in files:
            if path in staged:
                staged[path].replace(path)
            else:
                path.unlink(missing_ok=True)
    except OSError as fault:
        hint = "close it if it is open in another program, and check the free space and permissions"
        raise failure(None, f"cannot write {path}: {fault.strerror}", hint) from fault
    finally:
        for part in staged.values():
            with suppress(OSError):
                part.unlink(missing_ok=True)
