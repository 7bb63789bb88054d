"""Finding a project's files, and reading them however they were saved."""

import codecs
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from livingrules.model.diagnostics import Place, failure

MAX_FILE_BYTES = 16 * 2**20
_YAML_SUFFIXES = (".yaml", ".yml")
_LINE_END = re.compile(r"(\r(?:\r?\n)?|\n)")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\ufeff]")


@dataclass(frozen=True)
class Decoding:
    """The encoding that the user named, if any, and what to call if Windows-1252 is assumed."""

    encoding: str | None = None
    on_windows_1252: Callable[[], None] = lambda: None


AUTOMATIC = Decoding()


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
    return decode(data, place)


def decode(
    data: bytes, place: Place, declared: str | None = None, decoding: Decoding = AUTOMATIC
) -> str:
    """Text with plain line ends. `declared` is the encoding that the file claims to be in."""
    if decoding.encoding is not None:
        return _decode_as(data, place, decoding.encoding)
    text, encoding = best_reading(data, declared)
    # Windows-1252 would turn the UTF-8 in a half-converted file into wrong letters.
    is_mixed = encoding == "cp1252" and not data.decode("utf-8", "ignore").isascii()
    if encoding is None or is_mixed:
        before = re.split("[\udc80-\udcff]", data.decode("utf-8", "surrogateescape"))[0]
        raise failure(
            Place(place.file, _with_plain_line_ends(before).count("\n") + 1),
            "this line is in an unknown encoding, or in another than the rest of the file",
            "retype its accents, dashes and quotes, and save the file as UTF-8",
        )
    if encoding == "cp1252":
        decoding.on_windows_1252()
    return _with_plain_line_ends(text)


def best_reading(data: bytes, declared: str | None = None) -> tuple[str, str | None]:
    """The text and its encoding, which is None if none that we take fits."""
    from charset_normalizer import from_bytes

    allowed = _allowed_encodings(data, declared)
    readings = from_bytes(
        data, threshold=math.inf, cp_isolation=allowed, preemptive_behaviour=False
    )
    # The library's own first choice would read some valid UTF-8, such as "£5", as Windows-1252.
    best = min(
        readings,
        key=lambda one: (one.encoding != "utf_8", one.chaos, one.encoding == "cp1252"),
        default=None,
    )
    return (str(best), best.encoding) if best else ("", None)


def _allowed_encodings(data: bytes, declared: str | None) -> list[str]:
    if data.count(0) > len(data) / 20:  # without zeros, any text could pass for unmarked UTF-16
        return ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]
    is_macintosh_csv = b"\r" in data and b"\n" not in data
    legacy = codecs.lookup(declared).name if declared else "cp1252"
    return ["utf_8", "utf_16", legacy, *["mac_roman"] * is_macintosh_csv]


def _decode_as(data: bytes, place: Place, encoding: str) -> str:
    try:
        return _with_plain_line_ends(data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeError as fault:
        hint = "name the encoding that it was saved in, or save it as UTF-8"
        raise failure(place, f"this file is not in the encoding {encoding}", hint) from fault
    except (LookupError, ValueError) as fault:
        hint = "use a name such as utf-8, windows-1250 (Polish) or windows-1251 (Russian)"
        raise failure(None, f'there is no encoding "{encoding}"', hint) from fault


def saved_like(old: bytes, text: str) -> bytes:
    """A file's new text in its old encoding, with the line ends that its unchanged lines had."""
    typed, encoding = best_reading(old)
    parts = _LINE_END.split(typed)
    ends = dict(zip(parts[::2], parts[1::2], strict=False))
    usual = parts[1] if len(parts) > 1 else "\n"
    text = re.sub("(.*)\n", lambda line: line[1] + ends.get(line[1], usual), text)
    for name in ("utf-8", "utf-16-le", "utf-16-be"):
        if old.startswith(mark := "\ufeff".encode(name)):
            return mark + text.encode(name)
    try:
        return text.encode(encoding or "utf-8")
    except UnicodeEncodeError:  # a new letter that Windows-1252 lacks
        return text.encode()


def without_invisibles(text: str) -> str:
    """Without control characters, zero-width spaces and a terminal's colour codes."""
    return _INVISIBLE.sub("", text)


def _with_plain_line_ends(text: str) -> str:
    return _LINE_END.sub("\n", text)
