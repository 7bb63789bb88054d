"""The record that each output folder keeps of its view, and of what its files were built from."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from livingrules.model.game import FORMAT, EditionSpec, View

RECORD = ".view.json"


@dataclass(frozen=True)
class Stamp:
    """Digests of a file's inputs, and of the file."""

    inputs: str
    content: str


@dataclass(frozen=True)
class Record:
    spec: EditionSpec
    stamps: Mapping[str, Stamp]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def inputs_digest(project: Path, game: str, spec: EditionSpec) -> str:
    """Of the view, and of every file of the game and of the project's templates."""
    parts = [json.dumps(_options(spec)).encode()]
    for folder in (f"rules/{game}", f"tables/{game}", f"errata/{game}", "templates"):
        for path in sorted((project / folder).rglob("*")):
            name = path.relative_to(project)
            is_visible = not any(
                part[0] in ".~#" or part.endswith(("~", ".bak")) for part in name.parts
            )
            if is_visible and path.is_file() and path.resolve().is_relative_to(project.resolve()):
                with suppress(OSError), path.open("rb") as file:  # the build reports what it needs
                    parts += [
                        os.fsencode(name.as_posix()),
                        hashlib.file_digest(file, "sha256").digest(),
                    ]
    return digest(b"\0".join(parts))


def read_record(folder: Path) -> Record | None:
    try:
        data = json.loads((folder / RECORD).read_bytes())
        view = View(str(data["at"]), tuple(map(str, data["variants"])))
        options = (data[key] and str(data[key]) for key in ("marks", "printing", "paper"))
        marks, printing, paper = options
        stamps = {name: Stamp(**stamp) for name, stamp in data["files"].items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None
    return Record(EditionSpec(folder.name, view, marks, printing, paper), stamps)


def updated_record(
    folder: Path, spec: EditionSpec, inputs: str, files: Mapping[str, bytes | None]
) -> bytes:
    """The folder's record once those files are written, or removed."""
    old = read_record(folder)
    stamps = {
        name: stamp for name, stamp in (old.stamps if old else {}).items() if name not in files
    }
    stamps |= {
        name: Stamp(inputs, digest(data)) for name, data in files.items() if data is not None
    }
    listed = {name: asdict(stamps[name]) for name in sorted(stamps)}
    return json.dumps({"format": FORMAT, **_options(spec), "files": listed}, indent=2).encode()


def _options(spec: EditionSpec) -> dict[str, object]:
    view = spec.view
    return {
        "at": view.at,
        "variants": view.variants,
        "marks": spec.marks,
        "printing": spec.printing,
        "paper": spec.paper,
    }
