"""What a page draws besides text: its images, paths and shadings, also inside form XObjects."""

import ctypes
import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import islice
from typing import Any, Literal

import pypdfium2.raw as pdfium
from pypdfium2 import PdfMatrix

from livingrules.pdf.geometry import Box, around, upright, upright_box

Colour = tuple[int, int, int]
Address = tuple[int, ...]  # an object's place among the page's, and then within each form

_MOST_PIXELS = 80_000_000  # more than a page scanned at 800 dpi
_MOST_SHAPES = 20_000  # a map drawn in strokes can have many more
_MOST_POINTS = 2000
DEEPEST_FORM = 12
_THIN = 2.5
_STRAIGHT = 0.3


@dataclass(frozen=True, slots=True)
class Shape:
    """An image, a path or a shading. Its `box` is cut to its clip.

    `rulings` are a path's level and upright lines, and its thin filled bars. A path `is_square` if
    it has no curve or slant. An image has `pixels` in all, and `resolution` of them to a point;
    the `length` of its data tells it from others.
    """

    kind: Literal["image", "path", "shading"]
    box: Box
    fill: Colour | None = None
    stroke: Colour | None = None
    rulings: tuple[Box, ...] = ()
    is_square: bool = True
    address: Address = ()
    pixels: int = 0
    resolution: float = 0
    length: int = 0

    @property
    def is_huge(self) -> bool:
        """Too large an image to be decoded."""
        return self.pixels > _MOST_PIXELS


def shapes_of(page: Any, shown: Box, turns: int) -> list[Shape]:
    """In the order in which they are drawn."""
    objects = (
        pdfium.FPDFPage_GetObject(page, n) for n in range(pdfium.FPDFPage_CountObjects(page))
    )
    return list(islice(_shapes(objects, PdfMatrix(), shown, turns, ()), _MOST_SHAPES))


def object_at(page: Any, address: Address) -> Any:
    return reduce(
        pdfium.FPDFFormObj_GetObject, address[1:], pdfium.FPDFPage_GetObject(page, address[0])
    )


def _shapes(
    objects: Iterator[Any], outer: PdfMatrix, clip: Box, turns: int, form: Address
) -> Iterator[Shape]:
    bounds = [ctypes.c_float() for _ in range(4)]
    for index, drawn in enumerate(objects):
        kind = pdfium.FPDFPageObj_GetType(drawn)
        if kind == pdfium.FPDF_PAGEOBJ_TEXT or not pdfium.FPDFPageObj_GetBounds(drawn, *bounds):
            continue
        window = clipped(drawn, outer, clip, turns)
        whole = upright_box(outer.on_rect(*(bound.value for bound in bounds)), turns)
        if not (box := window and window.overlap(whole)):
            continue
        address = (*form, index)
        if kind == pdfium.FPDF_PAGEOBJ_FORM:
            count = pdfium.FPDFFormObj_CountObjects(drawn) if len(form) < DEEPEST_FORM else 0
            inner = (pdfium.FPDFFormObj_GetObject(drawn, n) for n in range(count))
            yield from _shapes(inner, matrix_of(drawn, outer), box, turns, address)
        elif kind == pdfium.FPDF_PAGEOBJ_PATH:
            yield _path(drawn, matrix_of(drawn, outer), box, turns, address)
        elif kind == pdfium.FPDF_PAGEOBJ_IMAGE:
            yield _image(drawn, matrix_of(drawn, outer), box, address)
        else:
            yield Shape("shading", box, address=address)


def _image(drawn: Any, matrix: PdfMatrix, box: Box, address: Address) -> Shape:
    width, height = ctypes.c_uint(), ctypes.c_uint()
    pdfium.FPDFImageObj_GetImagePixelSize(drawn, width, height)
    pixels, area = width.value * height.value, abs(matrix.a * matrix.d - matrix.b * matrix.c)
    resolution = math.sqrt(pixels / area) if area else 0
    length = pdfium.FPDFImageObj_GetImageDataRaw(drawn, None, 0)
    return Shape("image", box, address=address, pixels=pixels, resolution=resolution, length=length)


def matrix_of(drawn: Any, outer: PdfMatrix) -> PdfMatrix:
    own = pdfium.FS_MATRIX()
    pdfium.FPDFPageObj_GetMatrix(drawn, own)
    return PdfMatrix.from_raw(own).multiply(outer)


def clipped(drawn: Any, outer: PdfMatrix, clip: Box, turns: int) -> Box | None:
    """The part of `clip` that the object's own clipping paths leave."""
    paths = pdfium.FPDFPageObj_GetClipPath(drawn)
    for path in range(pdfium.FPDFClipPath_CountPaths(paths) if paths else 0):
        count = pdfium.FPDFClipPath_CountPathSegments(paths, path)
        if not 0 < count <= _MOST_POINTS:
            continue
        steps = (pdfium.FPDFClipPath_GetPathSegment(paths, path, n) for n in range(count))
        points = (_point(step, outer, turns) for step in steps)
        if not (left := clip.overlap(around(Box(*point, *point) for point in points))):
            return None
        clip = left
    return clip


def _point(step: Any, matrix: PdfMatrix, turns: int) -> tuple[float, float]:
    x, y = ctypes.c_float(), ctypes.c_float()
    pdfium.FPDFPathSegment_GetPoint(step, x, y)
    at_x, at_y = matrix.on_point(x.value, y.value)
    return upright(at_x, at_y, turns)


def _path(drawn: Any, matrix: PdfMatrix, box: Box, turns: int, address: Address) -> Shape:
    fills, strokes = ctypes.c_int(), ctypes.c_int()
    pdfium.FPDFPath_GetDrawMode(drawn, fills, strokes)
    fill = colour_of(pdfium.FPDFPageObj_GetFillColor, drawn) if fills.value else None
    stroke = colour_of(pdfium.FPDFPageObj_GetStrokeColor, drawn) if strokes.value else None
    outlines = _square_outlines(drawn, matrix, turns)
    lines: list[Box] = []
    for sides in outlines or ():
        whole = around(sides)
        lines += [whole] if min(whole.width, whole.height) < _THIN else sides if stroke else []
    shown = (box.overlap(line) for line in lines if fill or stroke)
    rulings = tuple(line for line in shown if line and max(line.width, line.height) > _THIN)
    return Shape("path", box, fill, stroke, rulings, outlines is not None, address)


def _square_outlines(drawn: Any, matrix: PdfMatrix, turns: int) -> list[list[Box]] | None:
    """The sides of each outline of a path; None if any is curved or slants."""
    count = pdfium.FPDFPath_CountSegments(drawn)
    if count > _MOST_POINTS:
        return None
    outlines: list[list[Box]] = [[]]
    last = (0.0, 0.0)
    for step in (pdfium.FPDFPath_GetPathSegment(drawn, n) for n in range(count)):
        kind = pdfium.FPDFPathSegment_GetType(step)
        if kind == pdfium.FPDF_SEGMENT_BEZIERTO:
            return None
        point = _point(step, matrix, turns)
        if kind == pdfium.FPDF_SEGMENT_MOVETO:
            outlines.append([])
        else:
            side = around((Box(*last, *last), Box(*point, *point)))
            if min(side.width, side.height) > _STRAIGHT:
                return None
            outlines[-1].append(side)
        last = point
    return [sides for sides in outlines if sides]


def colour_of(getter: Any, drawn: Any) -> Colour | None:
    """None if it is wholly transparent."""
    red, green, blue, alpha = (ctypes.c_uint() for _ in range(4))
    if not getter(drawn, red, green, blue, alpha):
        return 128, 128, 128  # a pattern
    return (red.value, green.value, blue.value) if alpha.value else None
