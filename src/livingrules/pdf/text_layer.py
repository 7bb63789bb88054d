"""A page's characters as the file holds them, and the objects that draw them."""

import ctypes
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from livingrules.pdf.geometry import Box, upright_box
from livingrules.pdf.shapes import Address, clipped, matrix_of

UNREADABLE = "\ufffd"

_LINE_END_HYPHENS = (0x2, 0xAD, 0xFFFE)


@dataclass(frozen=True, slots=True)
class TextObject:
    """One instruction that draws text. `outer` is the matrix of the forms that it is in.

    On the unturned page, `bounds` are its ink's, and `window` is what clipping leaves, if anything.
    """

    raw: Any
    address: Address
    outer: PdfMatrix
    bounds: Box
    window: Box | None

    @property
    def is_optional(self) -> bool:
        """Whether it is on a layer, which may be switched off."""
        name, size = (ctypes.c_ushort * 3)(), ctypes.c_ulong()
        return any(
            pdfium.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), size)
            and list(name) == [*b"OC", 0]
            for mark in self.marks()
        )

    @property
    def is_clipped_to_a_shape(self) -> bool:
        """To any but one of four sides, which `window` stands for."""
        paths = pdfium.FPDFPageObj_GetClipPath(self.raw)
        count = pdfium.FPDFClipPath_CountPaths(paths) if paths else 0
        return any(pdfium.FPDFClipPath_CountPathSegments(paths, n) != 5 for n in range(count))

    def box(self, turns: int) -> Box:
        return self.bounds.turned(0, turns) if turns else self.bounds

    def marks(self) -> list[Any]:
        """The marked content that it is in."""
        count = pdfium.FPDFPageObj_CountMarks(self.raw)
        return [pdfium.FPDFPageObj_GetMark(self.raw, index) for index in range(count)]


class TextLayer:
    """Of use only while its page is open."""

    def __init__(self, page: Any) -> None:
        self.page, self.text = page, page.get_textpage()
        self.raw = self.text.raw
        self.objects = {one.address: one for one in text_objects(page)}
        self.by_handle = {bytes(one.raw): one for one in self.objects.values()}

    def object_at(self, index: int) -> TextObject:
        return self.by_handle[bytes(pdfium.FPDFText_GetTextObject(self.raw, index))]

    def outline(self, index: int, turns: int | None) -> Box:
        """The box of a character's ink."""
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        pdfium.FPDFText_GetCharBox(self.raw, index, left, right, bottom, top)
        return upright_box((left.value, bottom.value, right.value, top.value), turns or 0)

    def characters(self) -> Iterator[tuple[int, str]]:
        """Each with its index. A ligature is several letters."""
        high = 0
        for index in range(pdfium.FPDFText_CountChars(self.raw)):
            code = pdfium.FPDFText_GetUnicode(self.raw, index)
            if 0x20 <= code < 0x7F:
                yield index, chr(code)
            elif code in (0x9, 0xA, 0xD):  # or else a glyph's number, where the file has no letter
                is_unmapped = pdfium.FPDFText_HasUnicodeMapError(self.raw, index) == 1
                yield index, UNREADABLE if is_unmapped and self.outline(index, 0).area > 1 else " "
            elif 0xD800 <= code < 0xDC00:
                high = code
            elif 0xDC00 <= code < 0xE000 and high:
                yield index, chr(0x10000 + ((high - 0xD800) << 10) + code - 0xDC00)
            elif code in _LINE_END_HYPHENS:
                is_glyph = code == 0x2 and not pdfium.FPDFText_IsHyphen(self.raw, index)
                yield index, UNREADABLE if is_glyph else "-"
            elif 0xFB00 <= code <= 0xFB06:
                yield index, unicodedata.normalize("NFKC", chr(code))
            elif code > 0x10FFFF or unicodedata.category(chr(code)) in ("Cc", "Cs", "Cn"):
                yield index, UNREADABLE
            elif unicodedata.category(chr(code)) != "Cf":
                yield index, chr(code)


def text_objects(page: Any) -> Iterator[TextObject]:
    """In the order in which they are drawn, also within forms."""
    count = pdfium.FPDFPage_CountObjects(page.raw)
    drawn = (pdfium.FPDFPage_GetObject(page.raw, n) for n in range(count))
    return _text_objects(drawn, PdfMatrix(), upright_box(page.get_bbox(), 0), ())


def _text_objects(
    objects: Iterator[Any], outer: PdfMatrix, window: Box | None, form: Address
) -> Iterator[TextObject]:
    sides = [ctypes.c_float() for _ in range(4)]
    for index, drawn in enumerate(objects):
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind not in (pdfium.FPDF_PAGEOBJ_TEXT, pdfium.FPDF_PAGEOBJ_FORM):
            continue
        own = window and clipped(drawn, outer, window, 0)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT:
            pdfium.FPDFPageObj_GetBounds(drawn, *sides)
            bounds = tuple(side.value for side in sides)
            box = upright_box(outer.on_rect(*bounds) if form else bounds, 0)
            yield TextObject(drawn, (*form, index), outer, box, own)
        else:  # pdfium limits their depth
            count = pdfium.FPDFFormObj_CountObjects(drawn)
            inner = (pdfium.FPDFFormObj_GetObject(drawn, n) for n in range(count))
            yield from _text_objects(inner, matrix_of(drawn, outer), own, (*form, index))
