"""A PDF's pages as words with their boxes and type, turned so that the text reads upright."""

import ctypes
import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from livingrules.pdf.geometry import Box, upright, upright_box
from livingrules.pdf.shapes import Colour, Shape, shapes_of

UNREADABLE = "\ufffd"

_BOLD = re.compile(r"bold|black|heavy|demi|semib|[-,]bd|cmbx|sfbx|-medi(ital)?$", re.I)
_ITALIC = re.compile(r"ital|obli|slant|kursiv|[-,](bold|bd|semibold)?it$|cmti|sfti", re.I)
_PLAIN = re.compile(r"regular|roman|book|light", re.I)
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_LINE_END_HYPHENS = (0x2, 0xAD, 0xFFFE)


class Face(NamedTuple):
    """`turns` counts quarter turns from upright; it is None for slanting text."""

    size: float
    bold: bool
    italic: bool
    turns: int | None


@dataclass(slots=True)
class Word:
    """Characters of one face with no space among them. It is `glued` if none precedes it either.

    `lefts` are where its characters start, and `font` is its font's name. A word `is_drawing` if its
    glyphs are pictures, such as icons or the squares of a diagram, whatever its text says.
    """

    text: str
    left: float
    right: float
    baseline: float
    face: Face
    glued: bool = False
    lefts: list[float] = field(default_factory=list)
    font: str = ""
    colour: Colour = (0, 0, 0)
    is_drawing: bool = False


@dataclass(frozen=True)
class Page:
    """Words come in the order in which they are drawn. `turns` is the way that most of them run."""

    number: int
    label: str
    turns: int
    box: Box
    words: list[Word]
    sideways: list[Word]
    shapes: list[Shape]
    rotation: int = 0  # the quarter turns that a viewer gives it
    raw_text: str = ""  # all its characters, seen or not, as pdfium gives them

    @property
    def rulings(self) -> list[Box]:
        """Its level and upright lines."""
        return [ruling for shape in self.shapes for ruling in shape.rulings]

    def box_of(self, word: Word) -> Box:
        """Where an upright or a sideways word stands."""
        size = word.face.size
        box = Box(word.left, word.baseline - 0.8 * size, word.right, word.baseline + 0.2 * size)
        return box.turned(word.face.turns, self.turns)

    def as_shown(self, box: Box) -> Box:
        """In points from the top left corner of the page as a viewer shows it."""
        (x, y, _, _), part = (one.turned(self.turns, self.rotation) for one in (self.box, box))
        return Box(part.left - x, part.top - y, part.right - x, part.bottom - y)

    def in_file(self, x: float, y: float) -> tuple[float, float]:
        """A point in the PDF's own coordinates."""
        return upright(x, y, self.turns)  # the mapping is its own inverse


def read_page(page: Any, number: int, label: str) -> Page:
    text = page.get_textpage()
    try:
        words = list(_words(text.raw))
        raw_text = text.get_text_range()
    finally:
        text.close()
    ways: Counter[int] = Counter()
    for word in words:
        if word.face.turns is not None:
            ways[word.face.turns] += len(word.text)
    turns = max(ways, key=ways.__getitem__, default=0)
    box = upright_box(page.get_bbox(), turns)
    shown = [
        word
        for word in words
        if word.face.turns == turns
        and box.left <= word.right
        and word.left <= box.right
        and box.top <= word.baseline <= box.bottom
    ]
    sideways = [word for word in words if word.face.turns != turns]
    shapes = shapes_of(page.raw, box, turns)
    return Page(
        number, label, turns, box, shown, sideways, shapes, page.get_rotation() // 90, raw_text
    )


def _words(text: Any) -> Iterator[Word]:
    rect, x, y = pdfium.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    word: Word | None = None
    face, drawn_by, baseline = Face(0, False, False, None), b"", 0.0
    font, colour = "", (0, 0, 0)
    for index, char in _characters(text):
        if char.isspace():
            if word:
                yield word
            word = None
            continue
        if (address := bytes(pdfium.FPDFText_GetTextObject(text, index))) != drawn_by:
            face, drawn_by = face_at(text, index), address
            font, colour = _font_at(text, index), _colour_at(text, index)
            pdfium.FPDFText_GetCharOrigin(text, index, x, y)
            baseline = upright(x.value, y.value, face.turns)[1]
        pdfium.FPDFText_GetLooseCharBox(text, index, rect)
        left, right = rect.left, rect.right
        if face.turns:
            left, _, right, _ = upright_box((left, rect.bottom, right, rect.top), face.turns)
        touches = (
            word is not None
            and word.left - face.size / 2 <= left <= word.right + face.size / 4
            and abs(baseline - word.baseline) < max(face.size, word.face.size) * 0.6
        )
        if word and touches and (word.face, word.font, word.colour) == (face, font, colour):
            word.text += char
            word.right = max(word.right, right)
        else:
            if word:
                yield word
            word = Word(char, left, right, baseline, face, touches, [], font, colour)
        word.lefts += [left] * len(char)
    if word:
        yield word


def _characters(text: Any) -> Iterator[tuple[int, str]]:
    high = 0
    for index in range(pdfium.FPDFText_CountChars(text)):
        code = pdfium.FPDFText_GetUnicode(text, index)
        if 0x20 <= code < 0x7F or code in (0x9, 0xA, 0xD):
            yield index, chr(code)
        elif 0xD800 <= code < 0xDC00:
            high = code
        elif 0xDC00 <= code < 0xE000 and high:
            yield index, chr(0x10000 + ((high - 0xD800) << 10) + code - 0xDC00)
        elif code in _LINE_END_HYPHENS:
            yield index, "-"
        elif 0xFB00 <= code <= 0xFB06:  # ligatures
            yield index, unicodedata.normalize("NFKC", chr(code))
        elif code > 0x10FFFF or unicodedata.category(chr(code)) in ("Cc", "Cs", "Cn"):
            yield index, UNREADABLE
        elif unicodedata.category(chr(code)) != "Cf":
            yield index, chr(code)


def _font_at(text: Any, index: int) -> str:
    name = ctypes.create_string_buffer(256)
    pdfium.FPDFText_GetFontInfo(text, index, name, len(name), None)
    return name.value.decode("latin-1").split("+")[-1]


def _colour_at(text: Any, index: int) -> Colour:
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    pdfium.FPDFText_GetFillColor(text, index, red, green, blue, alpha)
    return red.value, green.value, blue.value


def face_at(text: Any, index: int) -> Face:
    name, flags, matrix = ctypes.create_string_buffer(256), ctypes.c_int(), pdfium.FS_MATRIX()
    pdfium.FPDFText_GetFontInfo(text, index, name, len(name), flags)
    pdfium.FPDFText_GetMatrix(text, index, matrix)
    font = name.value.decode("latin-1").split("+")[-1]
    along = math.hypot(matrix.a, matrix.b) or 1
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / along
    slant = (matrix.a * matrix.c + matrix.b * matrix.d) / along / (height or 1)
    angle = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    # A weight is only a guess from the stems, so the font's name comes first.
    is_heavy = not _PLAIN.search(font) and 700 <= pdfium.FPDFText_GetFontWeight(text, index) <= 900
    return Face(
        size=max(round(abs(pdfium.FPDFText_GetFontSize(text, index)) * height, 1), 0.1),
        bold=bool(_BOLD.search(font) or flags.value & _BOLD_FLAG or is_heavy),
        italic=bool(_ITALIC.search(font) or flags.value & _ITALIC_FLAG or slant > 0.1),
        turns=round(angle) % 4 if abs(angle - round(angle)) < 0.04 else None,
    )
