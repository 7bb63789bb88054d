"""Pictures as they are typed: `![labels](file.png){width=212pt place=beside}`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote

PLACES = ("column", "page", "beside", "inline")
FILLER = "\ufffc"  # stands for a picture where only words count
PICTURE = "[picture]"  # stands for one in a quote

# Each gives up at the next "![", or a run of them would be searched again from every one.
IMAGE_WORDS = r"!\[(?:\\.|[^\]\\!]|!(?!\[))*+\]"
_ADDRESS = r"\((?:[^()!]|!(?!\[)|\([^()!]*+\))*+\)"
SETTINGS = r"\{[ ]*(?:width|place)[ ]*=[^{}\n]*+\}"
IMAGE = rf"{IMAGE_WORDS}{_ADDRESS}(?:{SETTINGS})?"

_PICTURE = re.compile(rf"(?<!\\)({IMAGE_WORDS})({_ADDRESS})({SETTINGS})?")
_ALONE = re.compile(rf"^[ >]*{FILLER} *(?:\n[ >]*$)?\n?", re.M)
_IN_LINE = re.compile(
    rf"(?<![^\s(]){FILLER}(?: ?{FILLER})* | ?{FILLER}(?: ?{FILLER})*(?!\w)|{FILLER}"
)
_FILE = re.compile(r"\(\s*(?:<([^<>]*)>|(\S*))")
_SETTING = re.compile(r"(\S+?) *= *(\S*(?: (?:pt|mm|cm|in|px)\b)?)|\S+")
_WIDTH = re.compile(r"([0-9]{1,4}(?:\.[0-9]+)?|\.[0-9]+) ?(pt|mm|cm|in|px)")
_POINTS = {"pt": 1, "mm": 72 / 25.4, "cm": 72 / 2.54, "in": 72, "px": 0.75}


@dataclass(frozen=True)
class Settings:
    """What a picture's braces say. `width` is in points; each fault is a message and a hint."""

    width: float | None = None
    place: str = ""
    faults: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class TypedPicture:
    """A picture in a text. `braces` is empty for a plain Markdown image."""

    span: tuple[int, int]
    labels: str
    file: str
    braces: str

    @property
    def name(self) -> str:
        """Its file's, without the folders."""
        return "" if self.file.startswith("data:") else self.file.rpartition("/")[2]

    @property
    def is_icon(self) -> bool:
        return read_settings(self.braces).place == "inline"


@lru_cache(maxsize=1024)
def find_pictures(text: str, markdown: bool = True) -> tuple[TypedPicture, ...]:
    """In plain text, such as a title or a cell, only an image with braces is a picture."""
    return tuple(
        TypedPicture(found.span(), unescaped(found[1][2:-1]), _file(found[2]), found[3] or "")
        for found in (_PICTURE.finditer(text) if "![" in text else ())
        if markdown or found[3]
    )


def without_labels(text: str) -> str:
    """With FILLER for each character of a picture that has braces, so that offsets still hold."""
    if "){" not in text:
        return text
    return _PICTURE.sub(lambda found: FILLER * len(found[0]) if found[3] else found[0], text)


def with_pictures_as(words: str, text: str, markdown: bool = True) -> str:
    """With those words in the place of each picture."""
    if "![" not in text:
        return text
    return _PICTURE.sub(lambda found: words if markdown or found[3] else found[0], text)


def without_pictures(text: str, markdown: bool = True) -> str:
    """Without the lines and spaces that held them, too. Captions stay."""
    if not find_pictures(text, markdown):
        return text
    text = _ALONE.sub("", with_pictures_as(FILLER, text, markdown))
    return _IN_LINE.sub("", text).strip()


def unescaped(labels: str) -> str:
    return " ".join(re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", labels).split())


@lru_cache(maxsize=1024)
def read_settings(braces: str) -> Settings:
    width, place, faults = None, "", []
    for setting in _SETTING.finditer(braces[1:-1]):
        key, value = setting[1], (setting[2] or "").strip("\"'")
        length = _WIDTH.fullmatch(value)
        if key == "width" and length and float(length[1]):
            width = float(length[1]) * _POINTS[length[2]]
        elif key == "width":
            hint = "give a length in pt, mm, cm or in, such as width=40mm"
            faults.append((f'"{value}" is not a width for a picture', hint))
        elif key == "place" and value in PLACES:
            place = value
        elif key == "place":
            hint = f"the places are {', '.join(PLACES)}"
            faults.append((f'"{value}" is not a place for a picture', hint))
        else:
            hint = "the braces take width= and place=, with a space between them"
            faults.append((f'a picture has no setting "{setting[0]}"', hint))
    return Settings(width, place, tuple(faults))


def _file(address: str) -> str:
    found = _FILE.match(address[:-1])
    return unquote(found[1] or found[2] or "") if found else ""
