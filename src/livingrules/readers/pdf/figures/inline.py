"""Small images and drawings that stand within a line of text, and so are read as its words."""

from livingrules.pdf.geometry import Box, covered
from livingrules.pdf.words import Word
from livingrules.readers.blocks import ICON
from livingrules.readers.labels import RULE_NUMBER
from livingrules.readers.pdf.figures.drawings import Drawing
from livingrules.readers.pdf.figures.passages import PagePassages
from livingrules.readers.pdf.pictures import picture_of
from livingrules.readers.pdf.regions import PageLayout
from livingrules.readers.pdf.rows import BULLET
from livingrules.readers.pdf.segments import IconWord, LineSegment

# In ems of the line.
_LOWEST, _TALLEST, _WIDEST = 0.45, 2.2, 5
_REACH = 1.0
_LARGEST_BULLET = 0.85


def set_in_lines(layout: PageLayout, text: PagePassages, drawings: list[Drawing]) -> list[Drawing]:
    """Puts icons among the body's words, and returns the drawings that are left."""
    scraps = [one for one in text.of_kind("scrap", "diagram") if one.style != text.body]
    labels = {id(line) for passage in scraps for line in passage.segments}
    large = [one.box.grown(layout.em) for one in drawings if one.box.height > 2 * layout.em]
    left = []
    for drawing in sorted(drawings, key=lambda one: one.box.left):
        box = drawing.box
        is_small = box.height < 4 * layout.em and min(box.width, box.height) > 2
        near = [one for one in layout.body if _is_level(one, box)] if is_small else []
        is_figures = any(map(box.overlap, large)) and all(id(one) in labels for one in near)
        if not near or is_figures or not _set(layout, drawing, near):
            left.append(drawing)
    layout.body.sort(key=lambda one: one.order)
    return left


def with_icons_parted(drawings: list[Drawing], text: PagePassages) -> list[Drawing]:
    """Icons in a row, or in one line and the next, may touch and so have been made one drawing."""
    passages = text.of_kind("prose")
    prose = [one.box.grown(text.em / 2) for one in passages]
    lines = [line for one in passages for line in one.segments]
    found = []
    for drawing in drawings:
        box = drawing.box
        is_too_large = box.height > _TALLEST * text.em or box.width > _WIDEST * text.em
        is_in_prose = box.height < 4 * text.em and any(one.encloses(box) for one in prose)
        parts = _parts(drawing) if is_too_large and is_in_prose else []
        are_icons = parts[1:] and all(
            any(_is_level(line, one.box, box.width) for line in lines) for one in parts
        )
        found += parts if are_icons else [drawing]
    return found


def _parts(drawing: Drawing) -> list[Drawing]:
    """Each large shape, with those that lie on it."""
    parts: list[Drawing] = []
    for shape in sorted(drawing.shapes, key=lambda one: -one.box.area):
        if under := next((one for one in parts if one.box.holds(*shape.box.middle)), None):
            under.shapes.append(shape)
        else:
            parts.append(Drawing(shape.box, [shape]))
    return parts


def _is_level(line: LineSegment, box: Box, reach: float = 0) -> bool:
    size = line.size
    return (
        _LOWEST * size < box.height < _TALLEST * size
        and box.width < _WIDEST * size
        and abs(box.middle[1] - line.baseline + 0.35 * size) < 0.45 * size
        and max(line.left - box.right, box.left - line.right) < _REACH * size + reach
    )


def _set(layout: PageLayout, drawing: Drawing, near: list[LineSegment]) -> bool:
    """Joins the lines at its sides into one. False if it is no icon."""
    box, main = drawing.box, max(near, key=lambda one: len(one.words))
    # A die's face may have its number as text.
    labels = [one for one in near if box.grown(1).encloses(one.box)]
    lines = sorted((one for one in near if one not in labels), key=lambda one: one.left)
    words = [word for one in lines for word in one.words]
    if not words or covered(box, map(layout.page.box_of, words)) > 0.3:
        return False  # a highlight, or a frame around a word
    if all(one.kind == "path" and one.is_square and not one.fill for one in drawing.shapes) and (
        box.width > 1.5 * box.height
    ):
        return False
    before = [word for word in words if word.left + word.right < 2 * box.middle[0]]
    after, size = words[len(before) :], main.size
    if not before and (RULE_NUMBER.match(lines[0].text) or BULLET.match(lines[0].text)):
        return False
    if before and BULLET.match(before[-1].text) and before[-1].right > box.middle[0]:
        return False  # it was read as a bullet
    place = (box.left, box.right, main.baseline, (before[-1] if before else after[0]).face)
    is_dot = max(box.width, box.height) < _LARGEST_BULLET * size and len(drawing.shapes) == 1
    if not before and is_dot and after[0].text[0].isalnum():
        word = Word("•", *place)
    else:
        picture = picture_of(layout, box, "inline", labels, shapes=drawing.shapes)
        word = IconWord(ICON, *place, lefts=[box.left], picture=picture)
    word.glued = bool(before) and box.left - before[-1].right < 0.1 * size
    if after:
        after[0].glued = bool(before) and after[0].left - box.right < 0.15 * size
    layout.take(near)
    layout.body.append(LineSegment([*before, word, *after], min(one.order for one in lines)))
    return True
