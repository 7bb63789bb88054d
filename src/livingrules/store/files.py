"""Finding a project's files, and reading them however they were saved."""

import codecs
import re
from pathlib import Path

from livingrules.model.diagnostics import Place, failure

MAX_FILE_BYTES = 16 * 2**20
_YAML_SUFFIXES = (".yaml", ".yml")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def natural_key(name: str) -> list[str | int]:
    """Orders 2-… before 10-…."""
    runs = re.split(r"([0-9]+)", name.casefold())
    return [int(run) if index % 2 else run for index, run in enumerate(runs)]


def visible_entries(folder: Path) -> list[Path]:
    """What a folder holds in natural order, without editors' hidden, lock and backup files."""
    if not folder.is_dir():
        return []
    try:
        entries = [path for path in folder.iterdir() if not path.name.startswith((".", "~", "#"))]
    except OSError as fault:
        raise failure(
            None, f"cannot read {folder}: {fault.strerror}", "check its permissions"
        ) from fault
    return sorted(entries, key=lambda path: (natural_key(path.stem), path.name))


def yaml_files(folder: Path) -> list[Path]:
    return [path for path in visible_entries(folder) if path.suffix.lower() in _YAML_SUFFIXES]


def read_text(project: Path, path: Path) -> str:
    """A project file's text, with plain line ends."""
    place = Place(path.relative_to(project).as_posix())
    try:
        if not path.resolve().is_relative_to(project.resolve()):
            raise failure(place, "this file is a link out of the project", "copy the file in")
        if not path.is_file():
            raise failure(place, "this is not a file that can be read", "rename or remove it")
        if path.stat().st_size > MAX_FILE_BYTES:
            limit = f"{MAX_FILE_BYTES // 2**20} MB"
            raise failure(place, f"this file is larger than {limit}", "split it into several")
        data = path.read_bytes()
    except (OSError, RuntimeError) as fault:
        raise failure(place, f"cannot read this file: {fault}", "check its permissions") from fault
    return re.sub(r"\r*\n|\r", "\n", _decode(data, place))


def _decode(data: bytes, place: Place) -> str:
    marked = [encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)]
    if marked:
        encodings = marked[:1]
    elif b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    elif data.decode("utf-8", "ignore").isascii():
        encodings = ["utf-8", "cp1252"]
    else:  # it holds real UTF-8, which Windows-1252 would turn into wrong letters
        encodings = ["utf-8"]
    line = 1
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as fault:
            line = data.count(b"\n", 0, fault.start) + 1
    raise failure(
        Place(place.file, line),
        "this line is in an unknown encoding, or in another than the rest of the file",
        "retype its accents, dashes and quotes, and save the file as UTF-8",
    )
