"""Reading order: a page is cut along its gutters until only single columns are left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from livingrules.pdf.geometry import Box
from livingrules.readers.pdf.segments import LineSegment, rows_of

_NARROWEST_COLUMN = 8  # in ems
_MOST_CANDIDATES = 12


@dataclass(frozen=True)
class _Gutter:
    """`x` is where the right column starts. The two sides hold all that stands beside it."""

    x: float
    left: list[LineSegment]
    right: list[LineSegment]

    @property
    def top(self) -> float:
        return min(segment.baseline for segment in (*self.left, *self.right))

    @property
    def size(self) -> int:
        return len(self.left) + len(self.right)

    def starts_abreast(self, em: float) -> int:
        """How many lines start at it with a line at their left."""
        return sum(
            any(abs(one.baseline - other.baseline) < em for other in self.left)
            for one in self.right
            if abs(one.left - self.x) < 1.5
        )

    @property
    def is_clear(self) -> bool:
        """Whether no more than a few overfull lines reach into it."""
        return sum(one.right > self.x for one in self.left) <= len(self.left) / 4

    @property
    def is_drawn_apart(self) -> bool:
        return max(one.order for one in self.left) < min(one.order for one in self.right)


class Cutter:
    """It remembers where gutters were, which settles pages that have little text."""

    def __init__(self, em: float) -> None:
        self._em = em
        self._known: set[int] = set()

    def learn(self, segments: list[LineSegment], rulings: Sequence[Box]) -> None:
        for x in self._edges(segments):
            for gutter in self._stretches(x, segments, rulings):
                prose = min(self._prose(gutter.left), self._prose(gutter.right))
                if prose >= 10 and gutter.starts_abreast(self._em) >= 3:
                    self._known.add(round(x))

    def columns(
        self, segments: list[LineSegment], rulings: Sequence[Box], regions: Sequence[Box] = ()
    ) -> Iterator[list[LineSegment]]:
        """A region with no text beside it ends the columns above it, as a ruling does."""
        bars = [
            box._replace(top=(middle := box.top + box.height / 2), bottom=middle)
            for box in regions
            if not any(box.top < one.baseline < box.bottom for one in segments)
        ]
        gutters = [
            gutter
            for x in self._edges(segments)
            for gutter in self._stretches(x, segments, [*rulings, *bars])
            if self._divides_columns(gutter) or self._divides_regions(gutter, regions)
        ]
        if not gutters:
            yield from [segments] if segments else []
            return
        longest = max(one.size for one in gutters)
        gutter = max(
            (one for one in gutters if one.size >= 0.85 * longest),
            key=lambda one: (one.is_clear, one.is_drawn_apart, one.size, self._starts(one)),
        )
        beside = {segment.order for segment in (*gutter.left, *gutter.right)}
        rest, top = [segment for segment in segments if segment.order not in beside], gutter.top
        above = [segment for segment in rest if segment.baseline < top]
        below = [segment for segment in rest if segment.baseline >= top]
        for part in (above, gutter.left, gutter.right, below):
            yield from self.columns(part, rulings, regions)

    def _is_known(self, x: float) -> bool:
        return any(round(x) + slack in self._known for slack in (-1, 0, 1))

    def _edges(self, segments: list[LineSegment]) -> list[float]:
        """Where many lines start, where other pages have a column, or where drawing goes back up."""
        if len(segments) < 2:
            return []
        least = min(segment.left for segment in segments) + _NARROWEST_COLUMN * self._em
        groups: list[list[float]] = []
        for x in sorted(segment.left for segment in segments if segment.left > least):
            if groups and x - groups[-1][0] < 1.5:
                groups[-1].append(x)
            else:
                groups.append([x])
        groups.sort(key=lambda group: (not self._is_known(group[0]), -len(group)))
        drawn = sorted(segments, key=lambda segment: segment.order)
        restarts = [
            min(one.left for one in drawn[index : index + 20])
            for index, (last, segment) in enumerate(pairwise(drawn), 1)
            if segment.baseline < last.baseline - 3 * self._em and segment.left > last.left
        ]
        edges = [group[0] for group in groups[:_MOST_CANDIDATES]] + restarts[:_MOST_CANDIDATES]
        return [x for x in dict.fromkeys(edges) if x > least]

    def _crosses(self, segment: LineSegment, x: float) -> bool:
        is_overfull = segment.right < x + 2 * self._em and segment.left < x - 12 * self._em
        return segment.left < x - 0.8 * self._em and segment.right > x and not is_overfull

    def _stretches(
        self, x: float, segments: list[LineSegment], rulings: Sequence[Box]
    ) -> list[_Gutter]:
        """The parts of the page, from the top, through which nothing crosses `x`."""
        em = self._em
        bars = [
            (s.top - 0.1 * s.size, s.baseline + 0.3 * s.size)
            for s in segments
            if self._crosses(s, x)
        ]
        bars += [
            (box.top, box.bottom)
            for box in rulings
            if box.left < x - 3 * em < x + 3 * em < box.right
        ]
        bars.sort(reverse=True)
        stretches, floor = [_Gutter(x, [], [])], float("-inf")
        for segment in sorted(segments, key=lambda one: one.baseline):
            while bars and bars[-1][0] <= segment.baseline - 0.2 * segment.size:
                floor = max(floor, bars.pop()[1])
                if stretches[-1].left or stretches[-1].right:
                    stretches.append(_Gutter(x, [], []))
            if segment.baseline > floor:
                is_right = segment.left > x - 0.8 * em
                (stretches[-1].right if is_right else stretches[-1].left).append(segment)
        whole = [_without_title(one) for one in stretches if one.left and one.right]
        return [
            part for stretch in _flowing_on(whole, segments) for part in self._sections(stretch)
        ]

    def _sections(self, gutter: _Gutter) -> Iterator[_Gutter]:
        """A heading over both columns may be too short to cross the gutter."""
        left, right = gutter.left, gutter.right
        for heading in gutter.left:
            is_bold = all(word.face.bold for word in heading.words)
            if heading.size < (1 if is_bold else 1.15) * self._em:
                continue
            upper = [one for one in right if one.baseline < heading.top]
            lower = right[len(upper) :]
            before = [one for one in left if one.baseline < heading.top]
            is_clear = not lower or lower[0].top > heading.baseline
            if not (before and upper and is_clear):
                continue
            after = left[len(before) :]
            if _when(before) < _when(upper) < min(heading.order, _when(after)):
                yield _Gutter(gutter.x, before, upper)
                left, right = after, lower
        if left and right:
            yield _Gutter(gutter.x, left, right)

    def _starts(self, gutter: _Gutter) -> int:
        return sum(abs(segment.left - gutter.x) < 1.5 for segment in gutter.right)

    def _prose(self, segments: list[LineSegment]) -> int:
        wide = _NARROWEST_COLUMN * self._em
        return sum(len(one.words) >= 4 and one.right - one.left > wide for one in segments)

    def _divides_regions(self, gutter: _Gutter, regions: Sequence[Box]) -> bool:
        """Two charts side by side each have their own title and notes."""
        if max(one.right for one in gutter.left) > gutter.x - self._em or not self._starts(gutter):
            return False
        lefts, rights = (
            [box for box in regions if any(_is_over_or_under(one, box) for one in side)]
            for side in (gutter.left, gutter.right)
        )
        return any(
            left.right < min(gutter.x, right.left)
            and max(left.top, right.top) < min(left.bottom, right.bottom)
            for left in lefts
            for right in rights
        )

    def _divides_columns(self, gutter: _Gutter) -> bool:
        """The gap between a table's columns does not: what it divides is short, and in step."""
        left, right = rows_of(gutter.left), rows_of(gutter.right)
        prose = min(self._prose(gutter.left), self._prose(gutter.right))
        baselines = {round(segment.baseline) for segment in gutter.left}
        in_step = sum(round(row[0].baseline) in baselines for row in right) / len(right)
        is_drawn_apart = gutter.is_drawn_apart
        if self._is_known(gutter.x):
            return prose > 0 or in_step < 0.7 or is_drawn_apart
        if min(len(left), len(right)) < 2 or not self._starts(gutter):
            return is_drawn_apart and len(left) > 3 and prose > 0
        ends = sorted(row[-1].right for row in left)
        if gutter.x - ends[len(ends) // 2] < 0.6 * self._em:
            return False
        if is_drawn_apart:  # so is a table that was set a column at a time
            return prose >= 2 or in_step < 0.9 or abs(len(left) - len(right)) > 1
        rows = min(len(left), len(right))
        if in_step < 0.3:
            return rows >= 4 and prose > 0
        wrapped = min(sum(row[0].text[0].islower() for row in side) for side in (left, right))
        return prose >= max(4, 0.5 * rows) and wrapped >= 0.2 * rows


def _is_over_or_under(segment: LineSegment, box: Box) -> bool:
    shared = segment.box.overlap(box.grown(3 * segment.size))
    return shared is not None and box.left < (shared.left + shared.right) / 2 < box.right


def _without_title(gutter: _Gutter) -> _Gutter:
    """A centred title stands over the middle one of three columns, but is drawn before them all."""
    first = gutter.left[0]
    right = [one for one in gutter.right if one.baseline > first.top or one.order > first.order]
    return _Gutter(gutter.x, gutter.left, right) if right and _when(right) > first.order else gutter


def _flowing_on(stretches: list[_Gutter], segments: list[LineSegment]) -> list[_Gutter]:
    """Columns run on past a caption that crosses them, if they were drawn so."""
    joined: list[_Gutter] = []
    for stretch in stretches:
        last = joined[-1] if joined else stretch
        if _when(last.left) < _when(stretch.left) < _when(last.right) < _when(stretch.right):
            taken = {one.order for one in (*last.left, *last.right, *stretch.left, *stretch.right)}
            passed = [one for one in segments if one.order not in taken]
            left = _column(last.left, passed, stretch.left)
            taken = {one.order for one in left}
            passed = [one for one in passed if one.order not in taken]
            joined[-1] = _Gutter(stretch.x, left, _column(last.right, passed, stretch.right))
        else:
            joined.append(stretch)
    return joined


def _column(
    upper: list[LineSegment], passed: list[LineSegment], lower: list[LineSegment]
) -> list[LineSegment]:
    """Both parts, with the `passed` lines that stand between them and were drawn between them."""
    last, first = upper[-1], lower[0]
    own = (
        one
        for one in passed
        if last.order < one.order < first.order and last.baseline < one.baseline < first.baseline
    )
    return [*upper, *sorted(own, key=lambda one: one.baseline), *lower]


def _when(segments: list[LineSegment]) -> float:
    return median(segment.order for segment in segments)
