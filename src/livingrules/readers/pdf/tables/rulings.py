"""The lines that may divide cells, and the frames that they make."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median

from livingrules.pdf.geometry import Box, around
from livingrules.pdf.shapes import Shape

NEAR = 3.2  # points; lines as close as this are one, as a double rule is
_THICKEST = 4.5
_SHORTEST = 7
_MOST_LINES = 400  # each way
_WHITE = (255, 255, 255)


@dataclass(frozen=True)
class Rulings:
    """Lines with no thickness. `shades` are the upper and lower edges of tinted areas."""

    levels: list[Box]
    uprights: list[Box]
    shades: list[Box]

    @property
    def box(self) -> Box:
        return around((*self.levels, *self.uprights))


def rulings_of(shapes: Sequence[Shape]) -> Rulings:
    lines: list[Box] = []
    tints: list[Shape] = []
    for shape in shapes:
        box = shape.box
        if shape.kind != "path":
            # Flattening a see-through tint makes an image of each band.
            tints += [shape] if box.width > 3 * box.height > 3 * _SHORTEST else []
            continue
        thin, long = sorted((box.width, box.height))
        if shape.rulings:
            lines += shape.rulings
        elif shape.fill and thin < (_THICKEST if shape.is_square else 1.6) and long > 3 * thin:
            lines.append(box)
        elif shape.fill and shape.fill != _WHITE and box.width > _SHORTEST:
            # Word tints each line of a tinted cell again.
            alike = (tint.box.grown(1) for tint in tints[-40:] if tint.fill == shape.fill)
            tints += [] if any(outer.encloses(box) for outer in alike) else [shape]
    edges = [t.box._replace(top=y, bottom=y) for t in tints for y in (t.box.top, t.box.bottom)]
    uprights = _joined(_flipped(line) for line in lines if line.height > line.width)
    levels = _joined(line for line in lines if line.height <= line.width)
    return Rulings(levels, [_flipped(line) for line in uprights], _joined(edges))


def _flipped(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)


def _joined(levels: Iterable[Box]) -> list[Box]:
    """Strokes that run on from one another, as one line."""
    heights: list[list[Box]] = []
    for line in sorted(levels, key=lambda one: one.top + one.bottom):
        if not heights or line.middle[1] - heights[-1][0].middle[1] > 1:
            heights.append([])
        heights[-1].append(line)
    joined: list[Box] = []
    for strokes in heights:
        y = strokes[0].middle[1]
        for index, line in enumerate(sorted(strokes)):
            if index and line.left - joined[-1].right < NEAR:
                joined[-1] = joined[-1]._replace(right=max(joined[-1].right, line.right))
            else:
                joined.append(Box(line.left, y, line.right, y))
    longest = sorted(joined, key=lambda one: -one.width)[:_MOST_LINES]
    return [line for line in longest if line.width > _SHORTEST]


def lattices(rulings: Rulings) -> list[Rulings]:
    """Each set of lines that touch and that has an inner line both ways, the smallest first."""
    found = _touching(rulings)
    for whole in found:
        if (x := _party_wall(whole)) is not None:
            alike = [one for one in found if abs(one.box.width - whole.box.width) < NEAR]
            parts = [part for one in alike for half in _halves(one, x) for part in lattices(half)]
            found = [one for one in found if one not in alike] + parts
            break
    return sorted(found, key=lambda one: one.box.area)


def _party_wall(lattice: Rulings) -> float | None:
    """Where two charts stand back to back: each has rows there that the other lacks."""
    for x in sorted({round(line.left) for line in lattice.uprights}):
        ends = [line.right for line in lattice.levels if abs(line.right - x) < NEAR]
        starts = [line.left for line in lattice.levels if abs(line.left - x) < NEAR]
        shared = sum(line.left + NEAR < x < line.right - NEAR for line in lattice.levels)
        if min(len(ends), len(starts)) > max(2, shared / 2):
            return (median(ends) + median(starts)) / 2
    return None


def _halves(lattice: Rulings, x: float) -> Iterator[Rulings]:
    whole = lattice.box.grown(1)
    for side in (whole._replace(right=x), whole._replace(left=x)):
        levels = (side.overlap(line) for line in lattice.levels)
        uprights = [line for line in lattice.uprights if side.grown(0.5).holds(*line.middle)]
        yield Rulings([one for one in levels if one and one.width > NEAR], uprights, lattice.shades)


def _touching(rulings: Rulings) -> list[Rulings]:
    groups: list[tuple[set[Box], list[Box]]] = []
    for upright in rulings.uprights:
        left, top, right, bottom = upright.grown(NEAR)
        met = {
            line
            for line in rulings.levels
            if top < line.top < bottom and line.left < right and left < line.right
        }
        joined = [group for group in groups if group[0] & met]
        groups = [group for group in groups if not group[0] & met]
        uprights = [upright, *(line for group in joined for line in group[1])]
        groups += [(met.union(*(group[0] for group in joined)), uprights)] if met else []
    found = []
    for levels, uprights in groups:
        lattice = Rulings(sorted(levels), uprights, rulings.shades)
        inner = lattice.box.grown(-_SHORTEST)
        if any(inner.left < line.left < inner.right for line in uprights) and any(
            inner.top < line.top < inner.bottom for line in levels
        ):
            found.append(lattice)
    return found


def stacks(rulings: Rulings) -> Iterator[list[Box]]:
    """Level lines and edges of one length that stand over one another, from the top down."""
    found: dict[Box, list[Box]] = defaultdict(list)
    for line in sorted((*rulings.levels, *rulings.shades), key=lambda one: one.top):
        if line.width > 6 * _SHORTEST:
            like = (k for k in found if abs(k.left - line.left) + abs(k.right - line.right) < NEAR)
            found[next(like, line)].append(line)
    for first in sorted(found, key=lambda one: one.width):
        if len(found[first]) > 2:
            yield found[first]


def places(values: Iterable[float], first: float, last: float, apart: float) -> list[float]:
    """The two ends, and the values between them with those that are close counted once."""
    kept = [first]
    for value in sorted(values):
        if kept[-1] + apart < value < last - apart:
            kept.append(value)
    return [*kept, last]
