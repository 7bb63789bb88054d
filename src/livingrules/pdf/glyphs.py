"""What a glyph looks like, for when the file's word for it cannot be trusted."""

import ctypes
import math
import re
from functools import cache
from statistics import median
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image, ImageFilter, ImageStat

from livingrules.pdf.text_layer import TextLayer, TextObject
from livingrules.pdf.words import DrawnWord

EM = 96  # pixels

_MOST_PIXELS = 4_000_000
_SKETCH = 16  # pixels a side
_MODELS = (b"Helvetica", b"Helvetica-Bold", b"Times-Roman", b"Times-Bold", b"Times-BoldItalic")
_IN_SYMBOL = "≠∞≤≥∂∑∏π∫√≈◊"  # the signs of the Macintosh's text fonts
_INK = re.compile(rb"[\x80-\xff]+")


def glyph_at(layer: TextLayer, word: DrawnWord, index: int) -> Image.Image | None:
    """The upright ink of one of a word's characters, as a mask of `EM` pixels to the em."""
    drawn, turns = layer.object_at(index), word.face.turns or 0
    whole = drawn.box(turns)
    own, scale = layer.outline(index, turns), EM / word.face.size
    if not (own.area and 0 < whole.area * scale**2 < _MOST_PIXELS):
        return None
    outer = drawn.outer
    mask = _mask(layer.page.pdf, layer.page, drawn.raw, scale * math.hypot(outer.a, outer.b))
    if mask is None:
        return None
    mask = mask.rotate(math.degrees(math.atan2(outer.b, outer.a)) - 90 * turns, expand=True)
    across, down = mask.width / whole.width, mask.height / whole.height
    left, top = (own.left - whole.left) * across, (own.top - whole.top) * down
    right, bottom = left + own.width * across, top + own.height * down
    mask = mask.crop((int(left) - 1, int(top) - 1, int(right) + 2, int(bottom) + 2))
    return mask.crop(ink) if (ink := mask.getbbox()) else None


def draws_anything(layer: TextLayer, drawn: TextObject) -> bool:
    """It may not, if this computer lacks its font."""
    scale = min(1, 2000 / max(drawn.bounds.width, drawn.bounds.height, 1))
    scale *= math.hypot(drawn.outer.a, drawn.outer.b)
    mask = _mask(layer.page.pdf, layer.page, drawn.raw, scale)
    return bool(mask and mask.getbbox())


def stem_width(glyphs: list[Image.Image]) -> float:
    """The usual width of their strokes, in ems."""
    rows = (
        data[at : at + glyph.width]
        for glyph in glyphs
        for data in [glyph.tobytes()]
        for at in range(0, len(data), glyph.width)
    )
    return median([len(run) for row in rows for run in _INK.findall(row)] or [0]) / EM


def likeness(glyph: Image.Image, text: str, unknown: float = 0) -> float:
    """From 0 to 1: how much it looks like that text in a common typeface, if any has it."""
    sketch = _sketch(glyph)
    return max((_likeness(sketch, model) for model in _models(text)), default=unknown)


def ink_of(glyph: Image.Image) -> float:
    """The area that it covers, in square ems."""
    return ImageStat.Stat(glyph).sum[0] / 255 / EM**2


def is_blob(glyph: Image.Image) -> bool:
    """A plain disc or square."""
    return ink_of(glyph) * EM**2 > 0.72 * glyph.width * glyph.height and max(
        glyph.size
    ) < 1.2 * min(glyph.size)


def _mask(pdf: Any, page: Any, drawn: Any, scale: float) -> Image.Image | None:
    raw = pdfium.FPDFTextObj_GetRenderedBitmap(pdf, page, drawn, scale)
    if not raw:
        return None
    mask: Image.Image = pypdfium2.PdfBitmap.from_raw(raw).to_pil().getchannel("A")
    return mask


def _sketch(glyph: Image.Image) -> tuple[bytes, float]:
    """Its blurred shape, whatever its weight, and its proportions."""
    small = glyph.resize((_SKETCH, _SKETCH), Image.Resampling.BOX)
    return small.filter(ImageFilter.GaussianBlur(0.8)).tobytes(), glyph.width / glyph.height


def _likeness(one: tuple[bytes, float], other: tuple[bytes, float]) -> float:
    shared = sum(map(min, one[0], other[0]))
    narrow, wide = sorted((one[1], other[1]))
    return shared / (sum(one[0] + other[0]) - shared or 1) * min(1.5 * narrow / wide, 1)


@cache
def _models(text: str) -> list[tuple[bytes, float]]:
    is_latin = bool(text.encode("cp1252", "ignore"))
    fonts = _MODELS if is_latin else [b"Symbol"] * (text in _IN_SYMBOL)
    models = []
    with pypdfium2.PdfDocument.new() as pdf:
        for font in fonts:
            drawn = pdfium.FPDFPageObj_NewTextObj(pdf, font, EM)
            pdfium.FPDFText_SetText(drawn, (ctypes.c_ushort * 4)(*map(ord, text)))
            mask = _mask(pdf, None, drawn, 1)
            pdfium.FPDFPageObj_Destroy(drawn)
            models += [_sketch(mask.crop(ink))] if mask and (ink := mask.getbbox()) else []
    return models
