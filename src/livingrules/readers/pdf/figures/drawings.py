"""Shapes joined into drawings, and whether a drawing is enough of one to be a picture."""

from collections.abc import Iterable
from dataclasses import dataclass

from livingrules.pdf.geometry import Box, around, covered
from livingrules.pdf.shapes import Shape
from livingrules.readers.pdf.figures.passages import PagePassages

TOUCH = 1.5  # points
_MOST_DRAWINGS = 300
_MANY_CURVES = 8


@dataclass(eq=False)
class Drawing:
    """Shapes that touch one another."""

    box: Box
    shapes: list[Shape]


def tiled(images: Iterable[Shape]) -> list[Drawing]:
    """An image may be cut into strips or tiles, which meet edge to edge."""
    pieces = [Drawing(shape.box, [shape]) for shape in images]
    for start, end, near, far in ((0, 2, 1, 3), (1, 3, 0, 2)):
        last: dict[tuple[int, int], Drawing] = {}
        for piece in sorted(pieces, key=lambda one: one.box[near]):
            key = round(piece.box[start] / 2), round(piece.box[end] / 2)
            if (before := last.get(key)) and abs(piece.box[near] - before.box[far]) < TOUCH:
                before.box = around((before.box, piece.box))
                before.shapes += piece.shapes
                piece.shapes = []
            else:
                last[key] = piece
        pieces = [piece for piece in pieces if piece.shapes]
    return pieces


def joined(pieces: list[Drawing], gap: float) -> list[Drawing]:
    drawings: list[Drawing] = []
    for piece in sorted(pieces, key=lambda one: -one.box.area):
        while True:
            left, top, right, bottom = piece.box.grown(gap)
            met = [
                one
                for one in drawings
                if one.box.left < right and left < one.box.right
                if one.box.top < bottom and top < one.box.bottom
            ]
            if not met:
                break
            for one in met:
                drawings.remove(one)
                one.box = around((one.box, piece.box))
                one.shapes += piece.shapes
                piece = one
        drawings.append(piece)
        if len(drawings) > _MOST_DRAWINGS:  # a map in dots and dashes
            gap *= 2
            drawings = joined(drawings, gap)
    return drawings


def pictures_among(drawings: list[Drawing], text: PagePassages) -> list[Drawing]:
    """Bits join a picture that is near; or one another, as letters drawn in outline do."""
    em, running = text.em, text.lines("prose", "heading", "small print")
    pictures = [one for one in drawings if _is_picture(one, text)]
    bits = []
    for bit in (one for one in drawings if one not in pictures):
        room = bit.box.grown(0.6 * em)
        if any(map(bit.box.grown(em / 4).overlap, running)):
            continue
        near = next((one for one in pictures if one.box.overlap(room)), None)
        if near and max(bit.box.width, bit.box.height) < max(near.box.width, near.box.height):
            near.box = around((near.box, bit.box))
            near.shapes += bit.shapes
        elif not all(shape.kind == "path" and shape.is_square for shape in bit.shapes):
            bits.append(bit)
    pictures += [
        one
        for one in joined(bits, 0.6 * em)
        if len(one.shapes) > 3 and not covered(one.box, running) and _is_lettering(one, text)
    ]
    return joined(pictures, 0)


def _is_lettering(drawing: Drawing, text: PagePassages) -> bool:
    box = drawing.box
    is_large = min(box.width, box.height) > 0.4 * text.em and box.area > 2 * text.em**2
    return is_large and covered(box, text.lines("scrap")) < 0.1


def _is_picture(drawing: Drawing, text: PagePassages) -> bool:
    """Lines and boxes alone are a table or a frame, unless they are a counter or nearly bare."""
    box, em = drawing.box, text.em
    short, long = sorted((box.width, box.height))
    if short > 0.7 * em and any(shape.pixels > 1 for shape in drawing.shapes):
        return short > 1.5 * em or long < 8 * short
    if short < 0.9 * em or long < 1.4 * em:
        return False
    solid = [one for one in drawing.shapes if min(one.box.width, one.box.height) > 2]
    if long < min(1.3 * short, 7 * em) and any(one.box.area > 0.7 * box.area for one in solid):
        return True
    words = [
        line.box
        for passage in text.passages
        for line in passage.segments
        if passage.size > 0.8 * em and box.holds(*line.box.middle)
    ]
    prose = covered(box, text.lines("prose", "small print"))
    curves = sum(
        not one.is_square and not any(one.box.holds(*line.middle) for line in words)
        for one in solid
    )
    if curves > _MANY_CURVES:
        return covered(box, words) < 0.4 and prose < 0.2
    if curves:
        return covered(box, words) < 0.25 and prose < 0.1 and long < 20 * short
    inner = [
        one.box
        for one in drawing.shapes
        if box.grown(-em / 2).holds(*one.box.middle)
        and (one.box.width < 0.9 * box.width or one.box.height < 2)
    ]
    is_bare = not prose and covered(box, text.lines("scrap", "heading")) < 0.06
    return len(inner) > 2 and short > 2 * em and is_bare
