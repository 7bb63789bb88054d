"""Pictures, and the labels that belong to them rather than to the text."""

from collections.abc import Sequence

from livingrules.pdf.geometry import Box
from livingrules.pdf.pages import Page
from livingrules.readers.blocks import Omission
from livingrules.readers.pdf.regions import PageLayout
from livingrules.readers.pdf.segments import LineSegment

_SMALLEST = 14  # points; anything less is an ornament
_MOST_LABEL_WORDS = 4


def take_figures(layouts: Sequence[PageLayout]) -> None:
    for layout in layouts:
        number, pictures = layout.page.number, pictures_of(layout.page)
        if labels := labels_in(pictures, layout.body, layout.em):
            layout.take(labels)
            text = " ".join(one.text for one in labels)
            layout.left_out.append(Omission("label in a picture", number, text))
        if not layout.body and any(shape.kind == "image" for shape in layout.page.shapes):
            layout.left_out.append(Omission("page with no text", number))
        else:
            layout.left_out += [Omission("picture", number)] * len(pictures)


def pictures_of(page: Page) -> list[Box]:
    """Not backgrounds; and the strips that one picture may be cut into count once."""
    found: list[Box] = []
    for box in (shape.box for shape in page.shapes if shape.kind == "image"):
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
