"""Finding a project's files, and reading them however they were saved."""

import codecs
import re
from collections.abc import Callable
from dataclasses import dataclass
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
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u200b\ufeff]")
# Mac Roman's accents, quotes and dashes, where Windows-1252 would have nonsense.
_MAC_LETTER = re.compile(rb"[a-z][\x80-\x83\x88-\x90\x9a-\x9f][a-z]|[a-z .,][\xd0-\xd5]|[a-z]\x8e")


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
    line = 1
    for encoding in _likely_encodings(data, declared):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as fault:
            before = data[: fault.start].decode(encoding, "replace")
            line = _with_plain_line_ends(before).count("\n") + 1
        else:
            if encoding == "cp1252" and not text.isascii():
                decoding.on_windows_1252()
            return _with_plain_line_ends(text)
    raise failure(
        Place(place.file, line),
        "this line is in an unknown encoding, or in another than the rest of the file",
        "retype its accents, dashes and quotes, and save the file as UTF-8",
    )


def _decode_as(data: bytes, place: Place, encoding: str) -> str:
    try:
        return _with_plain_line_ends(data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeError as fault:
        hint = "name the encoding that it was saved in, or save it as UTF-8"
        raise failure(place, f"this file is not in the encoding {encoding}", hint) from fault
    except (LookupError, ValueError) as fault:
        hint = "use a name such as utf-8, windows-1250 (Polish) or windows-1251 (Russian)"
        raise failure(None, f'there is no encoding "{encoding}"', hint) from fault


def without_invisibles(text: str) -> str:
    """Without control characters, zero-width spaces and a terminal's colour codes."""
    return _INVISIBLE.sub("", text)


def evident_encoding(data: bytes) -> str | None:
    """What a byte order mark shows, or the zero in every other byte of UTF-16."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    start = data[:4096]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) / 20, 8 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _likely_encodings(data: bytes, declared: str | None) -> list[str]:
    if evident := evident_encoding(data):
        return [evident]
    if not data.decode("utf-8", "ignore").isascii():
        # It holds real UTF-8, which Windows-1252 would turn into wrong letters.
        return ["utf-8", declared] if declared else ["utf-8"]
    if declared:
        return [declared, "cp1252"]
    is_from_a_mac = b"\r" in data and b"\n" not in data and _MAC_LETTER.search(data)
    return ["utf-8", "mac-roman" if is_from_a_mac else "cp1252"]


def _with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r(?:\r?\n)?", "\n", text)
