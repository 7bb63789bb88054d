"""Pictures, and the labels that belong to them rather than to the text."""

from livingrules.pdf.pages import Box, Page
from livingrules.readers.pdf.segments import LineSegment

_SMALLEST = 14  # points; anything less is an ornament
_MOST_LABEL_WORDS = 4


def pictures_of(page: Page) -> list[Box]:
    """Not backgrounds; and the strips that one picture may be cut into count once."""
    found: list[Box] = []
    for box in page.pictures:
        if _area(box) > 0.6 * _area(page.box):
            continue
        if found and abs(box.left - found[-1].left) < 1 > abs(box.top - found[-1].bottom):
            found[-1] = found[-1]._replace(bottom=box.bottom)
        else:
            found.append(box)
    return [box for box in found if min(box.right - box.left, box.bottom - box.top) > _SMALLEST]


def labels_in(pictures: list[Box], segments: list[LineSegment], em: float) -> list[LineSegment]:
    """Scraps of small type on a picture. One that holds prose or a chart is only a backdrop."""
    labels = []
    for box in pictures:
        inside = [
            one
            for one in segments
            if box.left < (one.left + one.right) / 2 < box.right
            and box.top < one.baseline < box.bottom
        ]
        is_small = 2 * sum(one.size < 0.7 * em for one in inside) > len(inside)
        if is_small and all(len(one.words) <= _MOST_LABEL_WORDS for one in inside):
            labels += inside
    return labels


def _area(box: Box) -> float:
    return (box.right - box.left) * (box.bottom - box.top)
