"""Sidebars with no frame: a narrow outer column of prose in another type than the rules'."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from livingrules.pdf.geometry import Box, around
from livingrules.readers.labels import RULE_NUMBER, ends_sentence
from livingrules.readers.pdf.regions import PageLayout
from livingrules.readers.pdf.segments import LineSegment, rows_of

SIDEBAR_WIDTH = 0.36  # of the page's, at most


class Style(NamedTuple):
    """The type that most of some text is set in."""

    size: float
    italic: bool
    family: str


def style_of(segments: Iterable[LineSegment]) -> Style:
    faces: Counter[tuple[float, bool, str]] = Counter()
    for segment in segments:
        for word in segment.words:
            faces[word.face.size, word.face.italic, word.font] += len(word.text)
    size, italic, font = max(faces, key=faces.__getitem__, default=(10, False, ""))
    return Style(round(2 * size) / 2, italic, re.split("[-,]", font)[0][:5])


def find_sidebars(layouts: Sequence[PageLayout], body: Style) -> list[list[Box]]:
    """For each page, a box for each of its sidebar's items."""
    strips = [list(_strips(layout, body)) or list(_cut_in(layout, body)) for layout in layouts]
    pages = sum(map(bool, strips))
    # A last column may happen to hold only an example, but not on page after page.
    is_habit = pages >= max(3, len(layouts) / 3)
    return [
        [box for strip, is_plain in found if is_plain or is_habit for box in _items(layout, strip)]
        for layout, found in zip(layouts, strips, strict=True)
    ]


def _is_prose(segment: LineSegment) -> bool:
    return len(segment.words) > 2 and sum(w.text[0].islower() for w in segment.words) > 1


def _strips(layout: PageLayout, body: Style) -> Iterator[tuple[list[LineSegment], bool]]:
    """Each comes with whether its shape alone shows it to be a sidebar."""
    prose = [one for one in layout.body if _is_prose(one) and style_of([one]) == body]
    if len(prose) < 3:
        return
    text = around(one.box for one in prose)
    measure = max(one.right - one.left for one in prose)
    for strip in (
        [one for one in layout.body if one.right < text.left - layout.em / 2],
        [one for one in layout.body if one.left > text.right + layout.em / 2],
    ):
        words = sum(len(one.words) for one in strip)
        running = [one for one in strip if _is_prose(one)]
        if len(running) < 2 or sum(len(one.words) for one in running) < 0.5 * words:
            continue
        box, lines = around(one.box for one in strip), [row[0].text for row in rows_of(strip)]
        has_rules = any(
            RULE_NUMBER.match(line) and ends_sentence(last) and not line.endswith(".")
            for last, line in pairwise([".", *lines])
        )
        inside = len(layout.within(box))
        if (
            has_rules
            or box.width > SIDEBAR_WIDTH * layout.page.box.width
            or inside > len(strip) + 2
        ):
            continue
        if not any(map(ends_sentence, lines)) or style_of(strip) == body:
            continue
        gap = (box.right, text.left) if box.left < text.left else (text.right, box.left)
        upright = [one.left for one in layout.page.rulings if one.height > 8 * layout.em]
        is_ruled_off = any(gap[0] < x < gap[1] for x in upright) and not any(
            text.left < x < text.right for x in upright
        )
        yield strip, is_ruled_off or box.width < 0.75 * measure


def _cut_in(layout: PageLayout, body: Style) -> Iterator[tuple[list[LineSegment], bool]]:
    """Sidebars that take only part of the page's height, with the text running over or under them."""
    em, runs = layout.em, list[Box]()
    prose = [(one.box, style_of([one]) == body) for one in layout.body if _is_prose(one)]
    for box in sorted((box for box, is_body in prose if not is_body), key=lambda one: one.top):
        near = [
            run
            for run in runs
            if abs(run.left - box.left) < 2 * em and box.top < run.bottom + 4 * em
        ]
        runs = [*(run for run in runs if run not in near), around([box, *near])]
    for run in runs:
        band = layout.page.box._replace(top=run.top - 2 * em, bottom=run.bottom + 1.5 * em)
        over = [
            box
            for box, is_body in prose
            if is_body and box.left < run.right and run.left < box.right
        ]
        beside = [one for one in layout.within(band) if one.box not in over]
        narrowed = [one.box for one in beside if one.right < run.left or one.left > run.right]
        # The lines over or under it span both it and the text beside it.
        is_wrapped = any(
            min(wide.right, box.right) - max(wide.left, box.left) > 6 * em
            for wide in over
            for box in narrowed
        )
        if is_wrapped and run.height > 2 * em:
            yield from _strips(replace(layout, body=beside), body)


def _items(layout: PageLayout, strip: list[LineSegment]) -> Iterator[Box]:
    """An item starts at a title, or after a gap, and holds the pictures and tables below it."""
    whole, rows = around(one.box for one in strip), rows_of(strip)
    reach = whole.grown(2 * layout.em)
    others = [one.box for one in layout.body if one.left < whole.right and whole.left < one.right]
    is_alone = len(others) <= len(strip)  # nothing else stands over or under it
    boxes = (one.box for one in layout.regions if is_alone or one.box.overlap(whole))
    whole = around([whole, *(b for b in boxes if reach.left < b.left and b.right < reach.right)])
    tops = [whole.top]
    for above, row in pairwise(rows):
        step = (row[0].baseline - above[0].baseline) / row[0].size
        is_title = _is_bold(row) and not _is_bold(above) and not ends_sentence(row[-1].text)
        if (is_title and step > 1.45) or (step > 5 and ends_sentence(above[-1].text)):
            tops.append(row[0].top - 1)
    for top, bottom in pairwise([*tops, whole.bottom]):
        yield Box(whole.left - 1, top, whole.right + 1, bottom)


def _is_bold(row: list[LineSegment]) -> bool:
    return all(word.face.bold for segment in row for word in segment.words)
