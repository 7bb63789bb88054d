"""Pictures that are drawn as the fill of a path, as word processors draw a shape with a picture in it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PIL import ImageOps

from livingrules.pdf.drawing import Without
from livingrules.pdf.geometry import Box
from livingrules.pdf.pages import Page
from livingrules.pdf.shapes import Shape

_PATTERN = (191, 191, 191)  # pdfium's stand-in for a pattern in colour, and also a common tint
_SMALLEST = 8  # points
_MOST_TRIED = 200
_SAMPLE = 24  # pixels across
_LEAST_CONTRAST = 32  # of 255 greys
_RESOLUTION, _BYTES = 2.5, 0.15  # pixels a point, and bytes a pixel: pdfium tells neither

Draw = Callable[[Box, float, Without], Any]


def mend_picture_fills(page: Page, draw: Draw) -> None:
    """Each such path among the page's shapes becomes an image."""
    suspects = [
        at
        for at, one in enumerate(page.shapes)
        if one.fill == _PATTERN and min(one.box.width, one.box.height) > _SMALLEST
    ]
    for at in suspects[:_MOST_TRIED]:
        shape = page.shapes[at]
        if _is_picture(shape, page, draw):
            pixels = round(shape.box.area * _RESOLUTION**2)
            image = Shape("image", shape.box, address=shape.address, resolution=_RESOLUTION)
            page.shapes[at] = replace(image, pixels=pixels, length=round(pixels * _BYTES))


def _is_picture(shape: Shape, page: Page, draw: Draw) -> bool:
    """Drawn alone, a plain fill shows only its own grey, and the paper round any curves."""
    box = shape.box.grown(-_SMALLEST / 4)
    others = [one for one in page.shapes if one is not shape and one.box.overlap(box)]
    sample = draw(box, _SAMPLE / max(box.width, box.height), Without(others, [page.box]))
    greys = ImageOps.grayscale(sample).histogram()
    darkest, *_, palest = [grey for grey, count in enumerate(greys) if count] * 2
    is_plain = sum(greys[_PATTERN[0] - 1 : _PATTERN[0] + 2]) > sum(greys) / 4
    return not is_plain and palest - darkest > _LEAST_CONTRAST
