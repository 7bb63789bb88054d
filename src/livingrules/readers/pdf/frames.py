"""The rectangles of a page that may hold a box's text: tints, frames and backdrops."""

from collections.abc import Iterator

from livingrules.pdf.geometry import Box, around
from livingrules.pdf.pages import Page

_NARROWEST = 6  # in ems
_TOUCHING = 3  # points
_WHITE = 252
_MOST_PIECES = 300  # more are a drawing


def frames_of(page: Page, em: float) -> list[Box]:
    wide = [one for one in page.shapes if one.box.width > _NARROWEST * em][:_MOST_PIECES]
    is_tinted = any(
        one.box.area > 0.9 * page.box.area and (one.kind != "path" or _is_tint(one.fill))
        for one in wide
    )
    found: list[Box] = []
    strips: dict[object, list[Box]] = {}
    for shape in wide:
        if shape.stroke or shape.kind != "path":
            found.append(shape.box)
        elif _is_tint(shape.fill) or (shape.fill and is_tinted):
            strips.setdefault(shape.fill, []).append(shape.box)
    found += [box for boxes in strips.values() for box in _stacked(boxes)]
    found += _ruled(page.rulings, em)
    return [
        box for box in dict.fromkeys(found) if em < box.height and box.area < 0.8 * page.box.area
    ]


def _is_tint(colour: tuple[int, int, int] | None) -> bool:
    return colour is not None and min(colour) < _WHITE


def _stacked(boxes: list[Box]) -> list[Box]:
    """Word processors paint a tint, and draw a frame's sides, a line at a time."""
    whole: list[Box] = []
    for box in sorted(boxes, key=lambda one: one.top):
        for index, above in enumerate(whole):
            offset = max(abs(box.left - above.left), abs(box.right - above.right))
            if offset < _TOUCHING and box.top - above.bottom < _TOUCHING / 2:
                whole[index] = around((above, box))
                break
        else:
            whole.append(box)
    return whole


def _ruled(rulings: list[Box], em: float) -> Iterator[Box]:
    """Frames of four separate lines."""
    level = [one for one in rulings if one.width > _NARROWEST * em][:_MOST_PIECES]
    upright = _stacked([one for one in rulings if one.height > one.width][:_MOST_PIECES])
    for left in upright:
        ends = [
            [one for one in level if abs(one.top - y) < _TOUCHING > abs(one.left - left.left)]
            for y in (left.top, left.bottom)
        ]
        if all(ends):
            box = around((ends[0][0], ends[1][0]))
            if any(
                abs(one.right - box.right) < _TOUCHING > abs(one.top - box.top) for one in upright
            ):
                yield box
