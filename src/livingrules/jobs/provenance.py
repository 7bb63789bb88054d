"""The record that each output folder keeps of its view, and of what its files were built from."""

import hashlib
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from livingrules.model.game import FORMAT, EditionSpec, View

RECORD = ".view.json"
SOURCES = ("rules", "tables", "errata", "templates")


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


def file_digest(path: Path) -> str:
    """Empty if it cannot be read; the build reports that, where it needs the file."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()
    return ""


def inputs_digest(project: Path, game: str, spec: EditionSpec) -> str:
    """Of the view, and of every file of the game and of the project's templates."""
    folders = (f"rules/{game}", f"tables/{game}", f"errata/{game}", "templates")
    return folders_digest(project, folders, json.dumps(_options(spec)))


def folders_digest(project: Path, folders: Sequence[str], lead: str = "") -> str:
    parts, root = [lead.encode()], project.resolve()
    for folder in folders:
        for path in _visible_files(project / folder, root):
            if content := file_digest(path):
                parts += [os.fsencode(path.relative_to(project).as_posix()), bytes.fromhex(content)]
    return digest(b"\0".join(parts))


def _visible_files(folder: Path, root: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """It follows links, as the loader does, but not out of the project or in a circle."""
    real = Path(os.path.realpath(folder))
    if (
        real.is_relative_to(root)
        and real not in above
        and real.is_dir()
        and os.access(real, os.R_OK)
    ):
        for path in sorted(folder.iterdir()):
            if path.name[0] in ".~#" or path.name.endswith(("~", ".bak")):
                continue
            if path.is_dir():
                yield from _visible_files(path, root, (*above, real))
            elif Path(os.path.realpath(path)).is_relative_to(root):
                yield path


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
