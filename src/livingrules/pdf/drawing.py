"""Drawing a part of a page in colour, without the things that do not belong to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pypdfium2.raw as pdfium
from pypdfium2 import PdfBitmap, PdfMatrix

from livingrules.pdf.geometry import Box, upright
from livingrules.pdf.pages import Page
from livingrules.pdf.shapes import Shape, object_at
from livingrules.pdf.text_layer import text_objects

_INSET = 0.01  # pixels; so that an image's edge is rounded alike wherever it stands


@dataclass(frozen=True)
class Without:
    """What is not to be drawn: `shapes`, and the text that touches `text` but not `labels`."""

    shapes: Sequence[Shape] = ()
    text: Sequence[Box] = ()
    labels: Sequence[Box] = ()


NOTHING = Without()


class Canvas:
    """An open page, whose images are decoded once however many parts of it are drawn."""

    def __init__(self, opened: Any, page: Page) -> None:
        self.opened, self.page = opened, page

    def draw(self, box: Box, scale: float, without: Without) -> Any:
        hidden = [*without.shapes, *(shape for shape in self.page.shapes if shape.is_huge)]
        off = [object_at(self.opened.raw, shape.address) for shape in hidden]
        off += [
            text
            for text, place in (self._texts if without.text else ())
            if place.overlap(box)
            and any(map(place.overlap, without.text))
            and not any(map(place.overlap, without.labels))
        ]
        width, height = (max(round(side * scale), 1) for side in (box.width, box.height))
        bitmap = PdfBitmap.new_native(width, height, pdfium.FPDFBitmap_BGRx)
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        matrix = (
            self._to_upright()
            .translate(-box.left, -box.top)
            .scale(
                (width - 2 * _INSET) / max(box.width, _INSET),
                (height - 2 * _INSET) / max(box.height, _INSET),
            )
            .translate(_INSET, _INSET)
        )
        for drawn in off:
            pdfium.FPDFPageObj_SetIsActive(drawn, False)
        pdfium.FPDF_RenderPageBitmapWithMatrix(
            bitmap, self.opened, matrix.to_raw(), pdfium.FS_RECTF(0, 0, width, height), 0
        )
        for drawn in off:
            pdfium.FPDFPageObj_SetIsActive(drawn, True)
        return bitmap.to_pil().convert("RGB")

    def _to_upright(self) -> PdfMatrix:
        """From the page as a viewer shows it."""
        page = self.page
        corner = page.box.turned(page.turns, page.rotation)
        (x, y), (a, b), (c, d) = (
            upright(*upright(corner.left + right, corner.top + down, page.rotation), page.turns)
            for right, down in ((0, 0), (1, 0), (0, 1))
        )
        return PdfMatrix(a - x, b - y, c - x, d - y, x, y)

    @cached_property
    def _texts(self) -> list[tuple[Any, Box]]:
        return [(one.raw, one.box(self.page.turns)) for one in text_objects(self.opened)]
