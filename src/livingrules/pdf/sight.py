"""Whether a page's characters can be seen, judged by drawing it with its text and without."""

import math
import unicodedata
from collections.abc import Iterable
from typing import Any

import pypdfium2.raw as pdfium
from PIL import ImageChops

_SCALE = 2  # pixels a point
_LEAST_CONTRAST = 32  # of 255 greys
_SMALLEST_TYPE = 3  # points
_LEAST_SHOWN = 0.6  # of a character's height and width
_FAINT_EDGES = 3  # pixels of a thin stroke's ends that may be too pale to count


class Sight:
    """Tells whether a page's characters can be seen when it is drawn."""

    def __init__(self, page: Any, texts: Iterable[Any]) -> None:
        """`texts` are the page's text objects. They are left switched off."""
        self._height = page.get_height()
        self._whole = _drawn(page)
        for text in texts:
            pdfium.FPDFPageObj_SetIsActive(text, False)
        self._ink = ImageChops.difference(self._whole, _drawn(page)).point(
            lambda grey: 255 * (grey >= _LEAST_CONTRAST)
        )

    def shows(self, char: str, size: float, box: tuple[float, float, float, float]) -> bool:
        """`size` is its type's, and `box` its outline's left, bottom, right and top."""
        left, bottom, right, top = box
        # Some of these are never drawn, and an underscore can lie on an underline.
        if char == "_" or unicodedata.category(char) in ("Cf", "Cc", "Mn"):
            return True
        if size < _SMALLEST_TYPE:
            return False
        left, top = math.floor(left * _SCALE), math.floor((self._height - top) * _SCALE)
        right, bottom = math.ceil(right * _SCALE), math.ceil((self._height - bottom) * _SCALE)
        if right <= 0 or left >= self._ink.width:
            return False
        # Text is drawn on whole pixels, which can move a dash or a stem out of its box.
        for drift in (0, -1, 1):
            ink = self._ink.crop((left + drift, top - 1, right + drift, bottom + 1)).getbbox()
            if (
                ink
                and ink[2] - ink[0] >= (right - left - _FAINT_EDGES) * _LEAST_SHOWN
                and ink[3] - ink[1] >= (bottom - top - _FAINT_EDGES) * _LEAST_SHOWN
            ):
                return True
        is_blank = not self._ink.crop((left, top - 1, right, bottom + 1)).getbbox()
        if not is_blank or unicodedata.category(char) not in ("So", "Sk", "Cn"):
            return False
        # A coloured emoji is a picture, laid over a blank character that stands on the baseline.
        around = (left, min(top, bottom - round(size * _SCALE * 0.7)), right, bottom)
        darkest, lightest = self._whole.crop(around).getextrema()
        return bool(lightest - darkest >= _LEAST_CONTRAST)


def _drawn(page: Any) -> Any:
    return page.render(_SCALE, grayscale=True, draw_annots=False).to_pil().convert("L")
