"""The pictures that stand in a chart's cells."""

from collections.abc import Sequence

from livingrules.pdf.geometry import Box, around
from livingrules.pdf.shapes import Shape
from livingrules.readers.pdf.tables.pieces import CellPiece, TextLine

_SMALLEST = 3.5  # points
_LARGEST_SWATCH = 2.2  # ems


def pictures_on(shapes: Sequence[Shape], box: Box, lines: Sequence[Box], em: float) -> list[Shape]:
    """The shapes within the box that are neither its lines nor its tints."""
    room = box.grown(em / 2)
    return [
        shape
        for shape in shapes
        if min(shape.box.width, shape.box.height) > _SMALLEST
        and room.encloses(shape.box)
        and shape.box.width < 0.8 * box.width
        and (shape.kind == "image" or not shape.is_square or _is_swatch(shape, lines, em))
    ]


def _is_swatch(shape: Shape, lines: Sequence[Box], em: float) -> bool:
    box = shape.box
    is_small = max(box.width, box.height) < min(
        _LARGEST_SWATCH * em, 1.7 * min(box.width, box.height)
    )
    is_seen = shape.stroke or shape.fill not in (None, (255, 255, 255))
    return bool(is_seen) and is_small and not any(map(box.grown(0.7).overlap, lines))


def icons_among(shapes: Sequence[Shape], lines: list[TextLine], size: float) -> list[CellPiece]:
    """Shapes that touch make one icon. One that has words on it is only their backdrop."""
    groups: list[tuple[Box, list[Shape]]] = []
    for shape in shapes:
        met = [group for group in groups if group[0].grown(-0.5).overlap(shape.box)]
        groups = [group for group in groups if not any(group is one for one in met)]
        members = [*(one for group in met for one in group[1]), shape]
        groups.append((around((shape.box, *(group[0] for group in met))), members))
    middles = [piece.box.middle for line in lines for piece in line]
    return [
        CellPiece([], box, box.middle[1] + 0.3 * size, size, shapes=members)
        for box, members in groups
        if not any(box.holds(*middle) for middle in middles)
    ]
